//! Archives and entities.

use libquake::formats::bsp::Bsp;
use libquake::formats::entities::{self, Entity};
use libquake::formats::{file_name, pak};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::exchange::Output;

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// An archive's directory. Its files stay in JavaScript's memory.
#[wasm_bindgen]
pub struct Directory {
    directory: pak::Directory<'static>,
    archive_length: u64,
}

#[wasm_bindgen]
impl Directory {
    pub fn header_size() -> usize {
        pak::HEADER_SIZE
    }

    /// Outputs where the directory starts and ends.
    pub fn locate(header: &[u8], archive_length: f64) -> Result<()> {
        let place = pak::Directory::locate(header, archive_length as u64)?;
        Output::default().number(place.start as f64).number(place.end as f64);
        Ok(())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], archive_length: f64) -> Result<Self> {
        let archive_length = archive_length as u64;
        Ok(Self { directory: pak::Directory::parse(bytes, archive_length)?.into_owned(), archive_length })
    }

    pub fn names(&self) -> Vec<String> {
        let name = |entry: pak::Entry| text(file_name::canonical(entry.name).as_deref().unwrap_or(entry.name));
        self.directory.entries().map(name).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.directory.find(name).map(|entry| entry.index)
    }

    /// Outputs where a file starts and ends.
    pub fn place(&self, index: usize) -> Result<()> {
        let entry = self.directory.get(index).ok_or_else(|| crate::error("no such entry"))?;
        let place = entry.place(self.archive_length)?;
        Output::default().number(place.start as f64).number(place.end as f64);
        Ok(())
    }
}

#[wasm_bindgen]
extern "C" {
    /// What collects a map's entities.
    #[wasm_bindgen(typescript_type = "{ field(key: string, value: string): void; end(classname: string): void }")]
    pub type EntitySink;

    #[wasm_bindgen(method)]
    fn field(this: &EntitySink, key: &str, value: &str);

    /// Follows an entity's fields. Its origin, angles and brush model are output.
    #[wasm_bindgen(method)]
    fn end(this: &EntitySink, classname: &str);
}

fn send(entities: &[Entity], sink: &EntitySink) {
    for entity in entities {
        for field in &entity.fields {
            sink.field(&text(&field.key), &text(&field.value));
        }
        let model = entity.brush_model().and_then(|model| model.try_into().ok());
        Output::default().vector(entity.origin()).vector(entity.angles()).index(model);
        sink.end(&text(entity.classname()));
    }
}

#[wasm_bindgen]
pub fn read_entities(bsp: &[u8], sink: &EntitySink) -> Result<()> {
    send(&Bsp::parse(bsp)?.entities()?, sink);
    Ok(())
}

#[wasm_bindgen]
pub fn parse_entities(text: &[u8], sink: &EntitySink) -> Result<()> {
    send(&entities::Entities::parse(text)?, sink);
    Ok(())
}

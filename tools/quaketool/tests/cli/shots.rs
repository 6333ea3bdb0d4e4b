//! Pictures that quaketool has drawn.

use std::io::Cursor;

use crate::workspace::Workspace;

/// The built-in level, small enough to draw many times.
pub const SAMPLE: &str = "sample --game id1 --size 160x90";

#[derive(PartialEq)]
pub struct Shot {
    pub size: [usize; 2],
    pub kind: png::ColorType,
    /// As stored: indices, or channels.
    pub bytes: Vec<u8>,
}

impl Shot {
    pub fn pixel(&self, x: usize, y: usize) -> &[u8] {
        let length = self.bytes.len() / (self.size[0] * self.size[1]);
        &self.bytes[(y * self.size[0] + x) * length..][..length]
    }

    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }
}

impl Workspace {
    #[track_caller]
    pub fn picture(&self, name: &str) -> Shot {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Shot { size: [info.width as usize, info.height as usize], kind: info.color_type, bytes }
    }

    #[track_caller]
    pub fn shot(&self, arguments: &str) -> Shot {
        self.ok(&format!("shot {arguments} -o shot.png"));
        self.picture("shot.png")
    }
}

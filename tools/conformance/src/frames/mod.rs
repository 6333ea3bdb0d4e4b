//! The renderer's vectors: scenes, and the checksums of what id draws for them.

mod bench;
mod c;
mod rust;
mod script;

use std::io::Cursor;

use anyhow::Result;

use crate::options::{Abi, Options};
use crate::suite::{Suite, Tally};
use crate::vectors::VectorFile;
use bench::Bench;
use script::{Expect, Script};

pub const SUITE: Suite = Suite { kinds: &["world", "features", "play"], check, time: bench::time };

/// What the screen is filled with before a frame, to show which pixels were written.
const UNTOUCHED: u8 = 0xA5;

/// A script, loaded through one of the interfaces.
trait Player {
    fn clear_cache(&mut self) -> Result<()>;

    /// Draws one of the script's frames on rayon's current pool, and returns the contents at the eye.
    fn draw(&mut self, frame: usize, screen: &mut Screen) -> Result<i32>;
}

struct Screen {
    color: Vec<u8>,
    depth: Vec<u16>,
    stride: usize,
}

impl Screen {
    fn new([width, height]: [u32; 2]) -> Self {
        let len = width as usize * height as usize;
        Self { color: vec![UNTOUCHED; len], depth: vec![UNTOUCHED.into(); len], stride: width as usize }
    }
}

/// Moves the values in `rect` out of a buffer, and says whether all the others were untouched.
fn take_rect<T: Copy + PartialEq + From<u8>>(buffer: &mut [T], stride: usize, rect: [u32; 4]) -> (Vec<T>, bool) {
    let ([x, y, width, height], untouched) = (rect.map(|number| number as usize), T::from(UNTOUCHED));
    let mut inside = Vec::with_capacity(width * height);
    for row in buffer.chunks_mut(stride).skip(y).take(height) {
        inside.extend_from_slice(&row[x..x + width]);
        row[x..x + width].fill(untouched);
    }
    let is_clean = buffer.iter().fold(true, |is_clean, &value| is_clean & (value == untouched));
    if !is_clean {
        buffer.fill(untouched);
    }
    (inside, is_clean)
}

/// Loads a script, and runs `work` on it.
fn play(
    script: &Script,
    options: &Options,
    bench: Bench,
    mut work: impl FnMut(&mut dyn Player, &mut [Screen]) -> Result<()>,
) -> Result<()> {
    let mut screens: Vec<_> = script.views.iter().map(|view| Screen::new(view.screen)).collect();
    let work = &mut |player: &mut dyn Player| work(player, &mut screens);
    match options.abi {
        Abi::Rust => rust::with_player(script, options, bench, work),
        Abi::C => c::with_player(script, options, work),
    }
}

fn check(file: &VectorFile, options: &Options) -> Result<Tally> {
    let (script, mut tally) = (Script::read(file, options)?, Tally::default());
    play(&script, options, Bench::Play, |player, screens| {
        for (index, frame) in script.frames.iter().enumerate() {
            let (screen, rect) = (&mut screens[frame.view], script.views[frame.view].rect);
            let contents = player.draw(index, screen)?;
            let (color, color_is_clean) = take_rect(&mut screen.color, screen.stride, rect);
            let (depth, depth_is_clean) = take_rect(&mut screen.depth, screen.stride, rect);
            let Some(expect) = &frame.expect else { continue };
            let faults = [
                ("colour", crc32fast::hash(&color) != expect.color),
                ("depth", expect.depth.is_some_and(|crc| crc32fast::hash(bytemuck::cast_slice(&depth)) != crc)),
                ("contents", contents != expect.contents),
                ("pixels outside the rectangle", !(color_is_clean && depth_is_clean)),
            ];
            let faults: Vec<_> = faults.iter().filter(|(_, is_wrong)| *is_wrong).map(|(name, _)| *name).collect();
            tally.record(frame.line, faults.is_empty(), || {
                let (note, place) =
                    (frame.note.as_deref().unwrap_or("no note"), first_difference(file, expect, &color, rect[2]));
                format!("wrong {} in view {} ({note}){}", faults.join(" and "), frame.view, place.unwrap_or_default())
            });
        }
        Ok(())
    })?;
    Ok(tally)
}

/// Where a frame differs from its reference picture, if it has one.
fn first_difference(file: &VectorFile, expect: &Expect, color: &[u8], width: u32) -> Option<String> {
    let mut reader =
        png::Decoder::new(Cursor::new(file.read_beside(expect.color_png.as_ref()?).ok()?)).read_info().ok()?;
    let mut expected = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut expected).ok()?;
    let mut differences = color.iter().zip(&expected).zip(0..).filter(|((drawn, expected), _)| drawn != expected);
    let ((drawn, expected), at) = differences.next()?;
    Some(format!(
        ": {} pixels differ, first ({}, {}): {drawn}, not {expected}",
        differences.count() + 1,
        at % width,
        at / width
    ))
}

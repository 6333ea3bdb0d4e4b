//! The 2-D layer, against a description of each pixel.

use proptest::prelude::*;
use proptest::sample::select;
use quake_formats::lmp::Picture;
use quake_renderer_soft::{Canvas, Error, Pixels, Rect};

use crate::support::{Format, abbey, seeded};

const STRIDE: usize = 47;
const BLANK: u32 = 99;
const TEXT: &[u8] = b"Qu\0\xFF\n";

#[derive(Clone, Copy, Debug)]
enum Stroke {
    Picture,
    Transparent,
    Recolored,
    Text,
    Fill,
    Tile,
    Fade,
}

/// The pixels of the picture, which is 11x7, and of the font, which has characters of 8x8. Some are 0, and some 255.
fn texel(x: i64, y: i64) -> u8 {
    [0, 255, (x + 16 * y) as u8, (3 * x + y) as u8, x as u8][((x + 2 * y) % 5) as usize]
}

fn texels(width: i64, height: i64) -> Vec<u8> {
    (0..width * height).map(|at| texel(at % width, at / width)).collect()
}

impl Stroke {
    const ALL: &[Self] =
        &[Self::Picture, Self::Transparent, Self::Recolored, Self::Text, Self::Fill, Self::Tile, Self::Fade];

    fn draw(self, canvas: &mut Canvas, at: [i32; 2], size: [u32; 2]) {
        let pixels = texels(11, 7);
        let picture = Picture::new(11, 7, &pixels).unwrap();
        match self {
            Self::Picture => canvas.picture(at, &picture),
            Self::Transparent => canvas.transparent_picture(at, &picture),
            Self::Recolored => canvas.recolored_picture(at, &picture, &std::array::from_fn(|index| !(index as u8))),
            Self::Text => canvas.text(at, &Picture::new(128, 128, &texels(128, 128)).unwrap(), TEXT),
            Self::Fill => canvas.fill(at, size, 255),
            Self::Tile => canvas.tile(at, size, &picture),
            Self::Fade => canvas.fade(),
        }
    }

    /// The colour that it gives a cell, if any.
    fn color(self, cell: [i64; 2], at: [i32; 2], size: [u32; 2]) -> Option<u8> {
        let [x, y] = [0, 1].map(|axis| cell[axis] - i64::from(at[axis]));
        let within = |[width, height]: [u32; 2]| (0..width.into()).contains(&x) && (0..height.into()).contains(&y);
        match self {
            Self::Picture => within([11, 7]).then(|| texel(x, y)),
            Self::Transparent => Self::Picture.color(cell, at, size).filter(|&index| index != 255),
            Self::Recolored => Self::Transparent.color(cell, at, size).map(|index| !index),
            Self::Text => {
                let character = within([8 * TEXT.len() as u32, 8]).then(|| i64::from(TEXT[x as usize / 8]))?;
                Some(texel(character % 16 * 8 + x % 8, character / 16 * 8 + y)).filter(|index| (1..255).contains(index))
            }
            Self::Fill => within(size).then_some(255),
            Self::Tile => within(size).then(|| texel(cell[0].rem_euclid(11), cell[1].rem_euclid(7))),
            Self::Fade => (![[0, 0], [2, 1]].contains(&[cell[0].rem_euclid(4), cell[1].rem_euclid(2)])).then_some(0),
        }
    }
}

fn place() -> impl Strategy<Value = [i32; 2]> {
    prop::array::uniform2(prop_oneof![20 => -10..14, 1 => Just(i32::MIN), 1 => Just(i32::MAX)])
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_stroke_colours_its_cells_within_the_clip(
        (stroke, format) in (select(Stroke::ALL), select(&Format::ALL[..])),
        [x, y, width, height] in [0..7u32, 0..7u32, 0..41u32, 0..30u32],
        scale in select(&[0, 1, 1, 2, 3, 5, u32::MAX][..]),
        (origin, at) in (place(), place()),
        size in prop::array::uniform2(prop_oneof![4 => 0..40u32, 1 => Just(u32::MAX)]),
    ) {
        let (clip, mut buffer) = (Rect { x, y, width, height }, vec![BLANK; STRIDE * 36]);
        format.lend(&mut buffer, |pixels| {
            let canvas = Canvas::new(pixels, STRIDE, clip, abbey::palette()).unwrap();
            stroke.draw(&mut canvas.scaled(scale).with_origin(origin), at, size);
        });
        for (index, &pixel) in buffer.iter().enumerate() {
            let place = [index % STRIDE, index / STRIDE].map(|at| at as u32);
            let cell = [0, 1].map(|axis| (i64::from(place[axis]) - i64::from(origin[axis])).div_euclid(scale.max(1).into()));
            let is_inside = (x..clip.right()).contains(&place[0]) && (y..clip.bottom()).contains(&place[1]);
            let expected = stroke.color(cell, at, size).filter(|_| is_inside).map_or(BLANK, |index| {
                let [red, green, blue] = abbey::palette().rgb(index);
                match format {
                    Format::Indexed => index.into(),
                    Format::Rgba => u32::from_le_bytes([red, green, blue, 255]),
                    Format::Bgra => u32::from_le_bytes([blue, green, red, 255]),
                }
            });
            prop_assert_eq!(pixel, expected, "at {:?}", place);
        }
    }
}

#[test]
fn a_font_too_small_for_its_characters_draws_nothing() {
    let mut pixels = [0; 64];
    let mut canvas = Canvas::new(Pixels::Indexed(&mut pixels), 8, Rect::new(0, 0, 8, 8), abbey::palette()).unwrap();
    canvas.text([0, 0], &Picture::new(15, 16, &[7; 240]).unwrap(), TEXT);
    assert_eq!(pixels, [0; 64]);
}

#[test]
fn a_clip_beyond_the_buffer_is_an_error() {
    let rect = Rect::new(1, 1, 3, 2);
    let error = Canvas::new(Pixels::Bgra(&mut [0; 11]), 4, rect, abbey::palette()).unwrap_err();
    assert_eq!(error, Error::Buffer { buffer: "colour", length: 11, stride: 4, rect });
}

//! The palette and its light table.
//!
//! The layout is Quake's, which engines rely on: ramps of 16, of which rows 0 to 7 run from dark to bright and rows
//! 8 to 13 from bright to dark, then 32 colours that light does not affect.

use std::ops::Range;

use quake_math::Vec3;

/// Red, green and blue, from 0 to 255.
pub type Colour = Vec3;

pub const TRANSPARENT: u8 = 255;
/// The colours that light affects.
pub const LIT: Range<usize> = 0..224;
/// The colours that shine by themselves.
pub const GLOWING: Range<usize> = 224..255;

pub const fn rgb(red: u8, green: u8, blue: u8) -> Colour {
    Vec3::new(red as f32, green as f32, blue as f32)
}

pub fn mix(from: Colour, to: Colour, amount: f32) -> Colour {
    from + (to - from) * amount.clamp(0.0, 1.0)
}

/// The colour at `position`, from 0 to 1, among evenly spaced stops.
pub fn gradient(stops: &[Colour], position: f32) -> Colour {
    let position = position.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (position as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], position - index as f32)
}

/// Each row's darkest, middle and brightest colour. Four rows are stone, so that light falls off on it smoothly.
const RAMPS: [[Colour; 3]; 14] = [
    [rgb(0, 0, 0), rgb(108, 108, 110), rgb(240, 240, 240)],   // grey
    [rgb(12, 8, 6), rgb(88, 58, 34), rgb(186, 134, 84)],      // wood; a player's shirt
    [rgb(7, 7, 13), rgb(58, 58, 84), rgb(140, 140, 184)],     // slate
    [rgb(7, 9, 5), rgb(56, 66, 34), rgb(138, 150, 84)],       // moss
    [rgb(16, 3, 4), rgb(104, 18, 20), rgb(220, 62, 48)],      // red
    [rgb(14, 8, 8), rgb(98, 56, 42), rgb(214, 128, 78)],      // brick
    [rgb(24, 16, 5), rgb(146, 102, 34), rgb(255, 224, 120)],  // gold; a player's trousers
    [rgb(15, 12, 11), rgb(122, 95, 64), rgb(255, 214, 146)],  // sunlit stone
    [rgb(22, 16, 36), rgb(94, 66, 106), rgb(196, 136, 150)],  // twilight
    [rgb(70, 42, 66), rgb(192, 112, 98), rgb(255, 204, 140)], // sunset
    [rgb(10, 9, 9), rgb(94, 79, 63), rgb(220, 186, 138)],     // stone
    [rgb(4, 12, 15), rgb(34, 86, 90), rgb(132, 204, 190)],    // water and old copper
    [rgb(6, 5, 7), rgb(56, 47, 46), rgb(146, 126, 106)],      // shaded stone
    [rgb(6, 9, 22), rgb(38, 58, 106), rgb(110, 150, 220)],    // blue
];

pub const FLAME: [Colour; 5] =
    [rgb(56, 6, 2), rgb(160, 34, 6), rgb(236, 108, 18), rgb(255, 198, 66), rgb(255, 250, 208)];
pub const SPIRIT: [Colour; 4] = [rgb(18, 32, 104), rgb(36, 96, 204), rgb(104, 188, 250), rgb(228, 250, 255)];
/// The last is the transparent colour. It is dark, so that a renderer that knows no holes shows them as shadow.
const JEWELS: [Colour; 6] =
    [rgb(24, 110, 70), rgb(80, 190, 110), rgb(110, 40, 150), rgb(210, 40, 60), rgb(255, 255, 255), rgb(18, 14, 22)];

pub struct Palette(Vec<Colour>);

impl Palette {
    pub fn new() -> Self {
        let mut colours = Vec::new();
        for (row, stops) in RAMPS.iter().enumerate() {
            let steps = (0..16).map(|step| if row < 8 { step } else { 15 - step });
            // Steps are finer towards the dark end, where most of a lit picture lies.
            colours.extend(steps.map(|step| gradient(stops, libm::powf(step as f32 / 15.0, 1.25))));
        }
        colours.extend((0..16).map(|step| gradient(&FLAME, step as f32 / 15.0)));
        colours.extend((0..10).map(|step| gradient(&SPIRIT, step as f32 / 9.0)));
        colours.extend(JEWELS);
        Self(colours.into_iter().map(|colour| colour.map(f32::round)).collect())
    }

    pub fn colour(&self, index: u8) -> Colour {
        self.0[usize::from(index)]
    }

    /// The index within `among` that looks most like `colour`. A wrong hue counts for more than a wrong brightness.
    pub fn nearest(&self, colour: Colour, among: Range<usize>) -> u8 {
        let distance = |&index: &usize| {
            let error = self.0[index] - colour;
            let brightness = error.dot(Vec3::new(0.3, 0.55, 0.15));
            let hue = error - Vec3::splat(brightness);
            brightness * brightness + 0.8 * hue.dot(hue)
        };
        among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0) as u8
    }

    /// `gfx/palette.lmp`.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|colour| colour.to_array().map(|channel| channel as u8)).collect()
    }

    /// `gfx/colormap.lmp`: 64 rows from twice as bright down to black, then the number of glowing colours.
    pub fn light_table(&self) -> Vec<u8> {
        let shade = |row: u8, index: u8| {
            if !LIT.contains(&usize::from(index)) {
                return index;
            }
            // Bright light is warm and shadow cool, so that grey lightmaps hint at the sun and the sky.
            let light = f32::from(63 - row) / 31.5;
            let tint = Vec3::splat(1.0) + Vec3::new(0.1, 0.0, -0.2) * (light - 1.0);
            let lit = self.colour(index).zip(tint, |channel, tint| (channel * tint * light).min(255.0));
            self.nearest(lit, LIT)
        };
        (0..64).flat_map(|row| (0..=255).map(move |index| shade(row, index))).chain([32]).collect()
    }
}

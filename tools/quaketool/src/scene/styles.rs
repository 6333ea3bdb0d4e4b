//! The light styles that Quake's game code sets up.

use quake_formats::entities::Entities;
use quake_renderer_soft::{LIGHT_STYLES, Options};

const ON: &str = "m";
const OFF: &str = "a";
const ANIMATED: [&str; 12] = [
    ON,
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
];
/// Light compilers number the lights that can be switched from here.
const FIRST_SWITCHED: usize = 32;
const START_OFF: i32 = 1;

/// Each style's pattern.
pub struct Styles([&'static str; LIGHT_STYLES]);

impl Styles {
    pub fn new(entities: &Entities) -> Self {
        let mut patterns = [""; LIGHT_STYLES];
        patterns[..ANIMATED.len()].copy_from_slice(&ANIMATED);
        patterns[LIGHT_STYLES - 1] = OFF;
        for light in entities.iter().filter(|entity| entity.classname().starts_with(b"light")) {
            if let Ok(style @ FIRST_SWITCHED..LIGHT_STYLES) = usize::try_from(light.integer("style").unwrap_or(0)) {
                patterns[style] = if super::classes::flags(light) & START_OFF == 0 { ON } else { OFF };
            }
        }
        Self(patterns)
    }

    pub fn values(&self, options: &Options, time: f64) -> [i32; LIGHT_STYLES] {
        self.0.map(|pattern| options.style_value(pattern.as_bytes(), time))
    }
}

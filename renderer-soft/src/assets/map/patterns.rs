//! The light styles that Quake's game code sets up.

use quake_formats::entities::Entities;

use crate::LIGHT_STYLES;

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

/// Each style's pattern as a level begins.
pub fn at_start(entities: &Entities) -> [&'static str; LIGHT_STYLES] {
    let mut patterns = [""; LIGHT_STYLES];
    patterns[..ANIMATED.len()].copy_from_slice(&ANIMATED);
    patterns[LIGHT_STYLES - 1] = OFF;
    for light in entities.iter().filter(|entity| entity.classname().starts_with(b"light")) {
        if let Ok(style @ FIRST_SWITCHED..LIGHT_STYLES) = usize::try_from(light.integer("style").unwrap_or(0)) {
            patterns[style] = if light.integer("spawnflags").unwrap_or(0) & START_OFF == 0 { ON } else { OFF };
        }
    }
    patterns
}

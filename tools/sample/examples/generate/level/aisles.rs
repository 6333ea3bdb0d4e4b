//! The two roofed aisles, their arcades, and the ribs that once carried the nave's vault.

use super::arch::Arch;
use super::brush::{Brush, EAST, NORTH, UP, octagon, point, square};
use super::lights::{FLICKER, torch};
use super::map::{Entity, Map};
use super::{BEDROCK, DAIS, ROOF, SIDES};

/// The x of each arch's middle, and of each column between two arches.
const BAYS: [i32; 4] = [-288, -96, 96, 288];
const COLUMNS: [i32; 3] = [-192, 0, 192];
/// The height of the capitals, and of the aisles' ceiling.
const SPRING: i32 = 128;
const CEILING: i32 = ROOF - 16;

pub fn build(map: &mut Map) {
    for side in SIDES {
        enclosure(map, side);
        arcade(map, side);
    }
    south_wall(map);
    ribs(map);
    for (x, style) in [(-192, 0), (0, FLICKER), (192, 0)] {
        map.entities.push(torch([x, 377, 96], style));
    }
    map.entities.extend(COLUMNS.map(|x| torch([x, -377, 96], 0)));
}

fn enclosure(map: &mut Map, side: i32) {
    let width = [side * 224, side * 384];
    map.shell.extend([
        Brush::block([-384, 384], [side * 224, side * 416], [BEDROCK, 0], "paving"),
        Brush::block([-416, 416], width, [CEILING, ROOF], "frieze").facing(UP, "copper").facing(-UP, "planks"),
        Brush::block([-384, 384], [side * 384, side * 416], [CEILING, ROOF + 32], "ashlar"),
        Brush::block([-416, -384], width, [DAIS, CEILING], "ashlar"),
        Brush::block([384, 416], width, [DAIS, CEILING], "ashlar"),
    ]);
    let cornice = Brush::block([-416, 416], [side * 212, side * 224], [CEILING, ROOF], "dressed");
    map.detail.push(cornice.facing(NORTH * -side as f32, "frieze"));
}

fn arcade(map: &mut Map, side: i32) {
    let y = side * 240;
    map.shell.push(Brush::block([-384, 384], [side * 212, side * 384], [SPRING + 16, CEILING], "clip"));
    for x in BAYS {
        let (centre, through) = (point(x, y, SPRING), NORTH * side as f32);
        let arch = Arch { centre, across: EAST, through, half_width: 72.0, pointedness: 1.5, stones: 3 };
        map.detail.extend(arch.ring([0.0, 16.0], [-16.0, 16.0], "dressed"));
        map.detail.extend(arch.spandrels(16.0, CEILING as f32, [-16.0, 16.0], "ashlar"));
    }
    for x in COLUMNS {
        map.rounded.push(Brush::loft(&octagon(x, y, 16, 17), &octagon(x, y, SPRING - 16, 17), "column"));
        map.detail.extend([
            Brush::loft(&square(x, y, 0, 26), &square(x, y, 16, 22), "dressed"),
            Brush::loft(&square(x, y, SPRING - 16, 18), &square(x, y, SPRING, 28), "frieze").facing(UP, "dressed"),
            Brush::block([x - 8, x + 8], [side * 212, side * 256], [SPRING, CEILING], "dressed"),
        ]);
    }
    for end in SIDES {
        let depth = [side * 224, side * 256];
        map.detail.push(Brush::block([end * 360, end * 384], depth, [0, SPRING], "dressed"));
        map.detail.push(Brush::block([end * 376, end * 384], depth, [SPRING, CEILING], "ashlar"));
    }
}

/// Barred windows, through which the sun falls across the aisle.
fn south_wall(map: &mut Map) {
    const SILL: i32 = 64;
    const HEAD: i32 = 160;
    let depth = [-416, -384];
    map.shell.push(Brush::block([-384, 384], depth, [0, SILL], "brick").facing(UP, "dressed"));
    map.shell.push(Brush::block([-384, 384], [-432, -416], [0, ROOF], "sky_dusk"));
    map.shell.push(Brush::block([-384, 384], depth, [SILL, CEILING], "clip"));
    let mut grates = Entity::new("func_wall").with("_shadow", 1).with("_minlight", 90);
    for x in BAYS {
        let centre = point(x, -400, HEAD);
        let arch = Arch { centre, across: EAST, through: NORTH, half_width: 48.0, pointedness: 1.6, stones: 2 };
        map.detail.extend(arch.spandrels(0.0, CEILING as f32, [-16.0, 16.0], "brick"));
        for side in SIDES {
            map.detail.push(Brush::block([x + side * 48, x + side * 96], depth, [SILL, CEILING], "brick"));
        }
        let grate = Brush::block([x - 48, x + 48], [-402, -400], [SILL, HEAD + 72], "skip");
        grates = grates.made_of([grate.facing(NORTH, "{grate")]);
    }
    map.entities.push(grates);
}

fn ribs(map: &mut Map) {
    for x in COLUMNS {
        let centre = point(x, 0, ROOF);
        let arch = Arch { centre, across: NORTH, through: EAST, half_width: 212.0, pointedness: 1.5, stones: 5 };
        let stones = arch.ring([0.0, 32.0], [-8.0, 8.0], "dressed").into_iter().enumerate();
        // The rib nearest the terrace has fallen, but for a stump on each side.
        let standing = |index| x != COLUMNS[0] || matches!(index, 0..1 | 5..7);
        map.detail.extend(stones.filter(|&(index, _)| standing(index)).map(|(_, stone)| stone));
    }
}

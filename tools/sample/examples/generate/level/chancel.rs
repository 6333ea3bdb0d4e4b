//! The east end: the stairs, the gabled front with its towers and rose window, and the shrine behind.

use super::arch::Arch;
use super::brush::{Brush, EAST, NORTH, Projection, UP, octagon, point, square};
use super::lights::{FIRE, FLICKER, OTHER_FLICKER, PULSE, SPIRIT, brazier, lamp, torch};
use super::map::{Entity, Map};
use super::{BEDROCK, DAIS, ROOF, SIDES};

/// The x of the front's outer and inner faces.
const FRONT: [i32; 2] = [576, 624];
/// The height from which the portal's arch springs, and that of the shrine's ceiling.
const SPRING: i32 = 176;
const CEILING: i32 = 320;

pub fn build(map: &mut Map) {
    stairs(map);
    portal(map);
    gable(map);
    for side in SIDES {
        tower(map, side * 224);
    }
    shrine(map);
}

fn stairs(map: &mut Map) {
    map.shell.push(Brush::block([384, 912], [-384, 384], [BEDROCK, DAIS], "ashlar").facing(UP, "paving"));
    for step in 1..=4 {
        let x = 256 + 32 * (step - 1);
        map.detail.push(Brush::block([x, x + 32], [-112, 112], [0, 16 * step], "dressed"));
    }
    for (side, style) in SIDES.into_iter().zip([FLICKER, OTHER_FLICKER]) {
        map.detail.push(Brush::block([320, 384], [side * 112, side * 160], [0, DAIS], "ashlar"));
        map.detail.push(
            Brush::block([316, 384], [side * 108, side * 164], [DAIS, DAIS + 16], "frieze").facing(UP, "dressed"),
        );
        brazier(map, [348, side * 136, DAIS + 16], style);
    }
}

fn portal(map: &mut Map) {
    let centre = point(FRONT[0], 0, SPRING);
    let arch = Arch { centre, across: NORTH, through: EAST, half_width: 64.0, pointedness: 1.7, stones: 4 };
    map.detail.extend(arch.ring([0.0, 16.0], [0.0, 48.0], "dressed"));
    map.detail.extend(arch.ring([16.0, 32.0], [-16.0, 48.0], "frieze"));
    map.detail.extend(arch.spandrels(32.0, CEILING as f32, [0.0, 48.0], "ashlar"));
    for side in SIDES {
        map.shell.push(Brush::block(FRONT, [side * 96, side * 416], [DAIS, CEILING], "ashlar"));
        map.shell.push(Brush::block([384, 576], [side * 384, side * 416], [DAIS, ROOF + 32], "ashlar"));
        map.detail.push(Brush::block(FRONT, [side * 64, side * 80], [DAIS, SPRING], "dressed"));
        map.detail.push(Brush::block([560, 624], [side * 80, side * 96], [DAIS, SPRING], "column"));

        let cloth = Projection { corner: point(0, side * 136 + 24, 304), right: NORTH * -0.672, down: UP * -0.7 };
        let hem = [(-24, 304), (24, 304), (24, 168), (0, 144), (-24, 168)].map(|(y, z)| point(572, side * 136 + y, z));
        map.detail.push(Brush::prism(&hem, EAST * 4.0, "iron").facing(-EAST, "banner").projected(cloth));
    }
}

fn gable(map: &mut Map) {
    const ROSE: i32 = 432;
    map.shell.push(Brush::block(FRONT, [-416, 416], [CEILING, CEILING + 16], "frieze").facing(UP, "dressed"));
    let outline = [(-176, 336), (176, 336), (176, 496), (0, 656), (-176, 496)].map(|(y, z)| point(FRONT[0], y, z));
    map.detail.push(Brush::prism(&outline, EAST * 48.0, "ashlar"));
    map.detail.push(Brush::block([564, 576], [-176, 176], [CEILING, CEILING + 16], "dressed").facing(-EAST, "frieze"));

    for side in SIDES {
        let slope = [(176, 496), (0, 656), (0, 678), (176, 518)].map(|(y, z)| point(564, side * y, z));
        let right = (slope[1] - slope[0]).normalized();
        let along_slope = Projection { corner: slope[0], right, down: EAST.cross(right) * side as f32 };
        map.detail.push(Brush::prism(&slope, EAST * 60.0, "dressed").facing(-EAST, "frieze").projected(along_slope));
    }

    // The texture is a quarter of the window, mirrored into the other three. The frame is two round arches.
    let centre = point(572, 0, ROSE);
    for (across, up) in [(NORTH, UP), (-NORTH, UP), (NORTH, -UP), (-NORTH, -UP)] {
        let spoke = |index: usize, radius: f32| {
            let (sin, cos) = libm::sincosf(index as f32 * std::f32::consts::FRAC_PI_8);
            centre + across * (cos * radius) + up * (sin * radius)
        };
        let pane: Vec<_> = (0..=4).map(|index| spoke(index, 80.0)).chain([centre]).collect();
        let quarter = Projection { corner: centre, right: across * 0.8, down: up * 0.8 };
        map.detail.push(Brush::prism(&pane, EAST * 4.0, "rose").projected(quarter));
        for index in 0..4 {
            let stone = [(index, 80.0), (index + 1, 80.0), (index + 1, 94.0), (index, 94.0)];
            let stone = stone.map(|(index, radius)| spoke(index, radius) - EAST * 4.0);
            map.detail.push(Brush::prism(&stone, EAST * 8.0, "column"));
        }
    }
}

fn tower(map: &mut Map, y: i32) {
    let level = |z, radius| octagon(568, y, z, radius);
    map.detail.extend([
        Brush::loft(&level(DAIS, 48), &level(560, 48), "ashlar"),
        Brush::loft(&level(560, 48), &level(576, 56), "frieze"),
        Brush::loft(&level(576, 56), &level(800, 0), "copper"),
    ]);
    let slit = [(-8, 432), (8, 432), (8, 496), (0, 512), (-8, 496)].map(|(across, z)| point(518, y + across, z));
    map.detail.push(Brush::prism(&slit, EAST * 2.0, "iron").facing(-EAST, "glass"));
    map.entities.push(torch([510, y, 160], 0));
}

fn shrine(map: &mut Map) {
    const ALTAR: i32 = 800;
    map.shell.extend([
        Brush::block([896, 912], [-160, 160], [DAIS, CEILING], "brick"),
        Brush::block([624, 912], [-176, 176], [CEILING, CEILING + 16], "planks"),
    ]);
    let centre = point(896, 0, SPRING);
    let niche = Arch { centre, across: NORTH, through: EAST, half_width: 64.0, pointedness: 1.7, stones: 3 };
    map.detail.extend(niche.ring([0.0, 32.0], [-16.0, 0.0], "dressed"));
    for side in SIDES {
        map.shell.push(Brush::block([624, 912], [side * 160, side * 176], [DAIS, CEILING], "brick"));
        let pier = Brush::block([880, 896], [side * 64, side * 96], [DAIS, SPRING], "dressed");
        map.detail.push(pier.facing(-EAST, "+0rune"));
        map.entities.push(lamp("light_torch_small_walltorch", [736, side * 150, 160], FIRE, 260, 200));
    }
    map.detail.extend([
        Brush::loft(&octagon(ALTAR, 0, DAIS, 60), &octagon(ALTAR, 0, DAIS + 16, 60), "dressed"),
        Brush::loft(&square(ALTAR, 0, DAIS + 16, 16), &square(ALTAR, 0, DAIS + 48, 16), "+0rune")
            .projected(Projection { corner: point(0, 16, DAIS + 48), right: -NORTH, down: -UP })
            .projected(Projection { corner: point(ALTAR - 16, 0, DAIS + 48), right: EAST, down: -UP })
            .facing(UP, "iron"),
    ]);
    map.entities.extend([
        Entity::at("misc_model", [ALTAR, 0, 168])
            .with("model", "progs/armillary.mdl")
            .with("scale", 2)
            .with("angle", 150),
        lamp("light", [ALTAR, 0, 168], SPIRIT, 220, 300),
        lamp("light", [ALTAR + 48, 0, 168], SPIRIT, 260, 90).with("style", PULSE),
    ]);
}

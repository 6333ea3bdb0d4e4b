//! The east end: the stairs, the gabled front with its towers and rose window, and the shrine behind.

use quake_math::Vec3;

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
    map.entities.push(lamp("light", [240, 0, 96], FIRE, 170, 260));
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
        map.detail.push(banner(point(FRONT[0], side * 136, 304), -EAST));
    }
}

/// A cloth that hangs from `top` on a wall that faces `outwards`.
pub fn banner(top: Vec3, outwards: Vec3) -> Brush {
    let right = UP.cross(outwards);
    let hem = [(-24.0, 0.0), (24.0, 0.0), (24.0, 136.0), (0.0, 160.0), (-24.0, 136.0)]
        .map(|(across, down)| top + right * across - UP * down);
    let cloth = Projection { corner: top - right * 24.0, right: right * (32.0 / 48.0), down: UP * (-112.0 / 160.0) };
    Brush::prism(&hem, outwards * 4.0, "iron").facing(outwards, "banner").projected(cloth)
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

    // The texture is a quarter of the window, mirrored into the other three.
    let centre = point(568, 0, ROSE);
    for (across, up) in [(NORTH, UP), (-NORTH, UP), (NORTH, -UP), (-NORTH, -UP)] {
        let rim = (0..=4u8).map(|index| {
            let (sin, cos) = libm::sincosf(f32::from(index) * std::f32::consts::FRAC_PI_8);
            centre + (across * cos + up * sin) * 92.0
        });
        let pane = Brush::prism(&rim.chain([centre]).collect::<Vec<_>>(), EAST * 8.0, "column").facing(-EAST, "rose");
        map.detail.push(pane.projected(Projection { corner: centre, right: across * 0.6875, down: up * 0.6875 }));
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
    map.entities.push(torch([513, y, 160], 0));
}

fn shrine(map: &mut Map) {
    const ALTAR: i32 = 800;
    map.shell.extend([
        Brush::block([896, 912], [-160, 160], [DAIS, CEILING], "mosaic"),
        Brush::block([624, 912], [-176, 176], [CEILING, CEILING + 16], "planks"),
    ]);
    let centre = point(896, 0, SPRING);
    let niche = Arch { centre, across: NORTH, through: EAST, half_width: 64.0, pointedness: 1.7, stones: 3 };
    map.detail.extend(niche.ring([0.0, 32.0], [-16.0, 0.0], "dressed"));
    for side in SIDES {
        map.shell.push(Brush::block([624, 912], [side * 160, side * 176], [DAIS, CEILING], "brick"));
        let pier = Brush::block([880, 896], [side * 64, side * 96], [DAIS, SPRING], "dressed");
        map.detail.push(pier.facing(-EAST, "+0rune").projected(Projection {
            corner: point(0, 0, DAIS),
            right: -NORTH,
            down: -UP,
        }));
        map.entities.push(lamp("light_torch_small_walltorch", [736, side * 153, 160], FIRE, 260, 150));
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
        lamp("light", [ALTAR, 0, 168], SPIRIT, 270, 300),
        lamp("light", [ALTAR + 48, 0, 168], SPIRIT, 260, 90).with("style", PULSE),
    ]);
}

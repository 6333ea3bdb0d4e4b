//! The open court: its floor and sky, the pool, and the terrace where the player starts.

use super::brush::{Brush, EAST, UP, point, square};
use super::chancel::banner;
use super::lights::{LAGOON, SPIRIT, lamp, torch};
use super::map::{Entity, Map};
use super::{BEDROCK, DAIS, ROOF, SIDES, ZENITH};

pub fn build(map: &mut Map) {
    ground_and_sky(map);
    pool(map);
    terrace(map);
}

fn ground_and_sky(map: &mut Map) {
    map.shell.extend([
        Brush::block([-384, -224], [-224, 224], [BEDROCK, 0], "paving"),
        Brush::block([224, 384], [-224, 224], [BEDROCK, 0], "paving"),
        Brush::block([-640, 624], [-416, 416], [ZENITH, ZENITH + 16], "sky_dusk"),
        // Keeps players below the ornaments, which would swell the collision hulls.
        Brush::block([-640, 624], [-416, 416], [ROOF + 128, ZENITH], "clip"),
        Brush::block([-656, -640], [-416, 416], [ROOF, ZENITH], "sky_dusk"),
        Brush::block([624, 640], [-416, 416], [ROOF + 48, ZENITH], "sky_dusk"),
    ]);
    for side in SIDES {
        map.shell.push(Brush::block([-224, 224], [side * 128, side * 224], [BEDROCK, 0], "paving"));
        map.shell.push(Brush::block([-640, 624], [side * 416, side * 432], [ROOF, ZENITH], "sky_dusk"));
    }
}

fn pool(map: &mut Map) {
    const BOTTOM: i32 = -112;
    let rim = |x, y| [Brush::block(x, y, [-16, 0], "dressed"), Brush::block(x, y, [BOTTOM, -16], "mosaic")];
    map.shell.push(Brush::block([-224, 224], [-128, 128], [BEDROCK, BOTTOM], "mosaic"));
    map.shell.push(Brush::block([-208, 208], [-112, 112], [BOTTOM, -8], "*water"));
    for side in SIDES {
        map.shell.extend(rim([-224, 224], [side * 112, side * 128]));
        map.shell.extend(rim([side * 208, side * 224], [-112, 112]));
        map.entities.push(lamp("light", [side * 104, 0, -64], LAGOON, 170, 240));
    }
    // Steps out of the water, at its east end.
    for step in 1..=4 {
        let x = 208 - 24 * step;
        map.detail.push(Brush::block([x, x + 24], [-48, 48], [BOTTOM, -16 * step], "dressed"));
    }
}

fn terrace(map: &mut Map) {
    map.shell.extend([
        Brush::block([-608, -384], [-384, 384], [BEDROCK, DAIS], "ashlar").facing(UP, "paving"),
        Brush::block([-640, -608], [-416, 416], [DAIS, ROOF + 32], "ashlar"),
    ]);
    let ramp = [point(-384, -64, 0), point(-256, -64, 0), point(-384, -64, DAIS)];
    map.detail.push(Brush::prism(&ramp, point(0, 128, 0), "dressed").facing(UP, "paving"));

    for side in SIDES {
        let y = side * 144;
        map.shell.push(Brush::block([-608, -384], [side * 384, side * 416], [DAIS, ROOF + 32], "ashlar"));
        map.entities.push(torch([-601, side * 88, DAIS + 96], 0));
        // A post with a will-o'-the-wisp at each western corner of the pool.
        map.detail.push(Brush::loft(&square(-240, y, 0, 12), &square(-240, y, 48, 8), "dressed"));
        map.entities.push(lamp("light_globe", [-240, y, 64], SPIRIT, 170, 160));
    }

    map.detail.push(banner(point(-608, 0, ROOF + 8), EAST));

    let deck = Brush::block([-480, -416], [-352, -288], [ROOF - 8, ROOF], "iron").facing(UP, "planks");
    let ram = Brush::prism(&square(-448, -320, DAIS, 8), point(0, 0, ROOF - 8 - DAIS), "iron");
    map.entities.extend([
        Entity::new("func_plat").with("height", ROOF - 8 - DAIS).with("_minlight", 60).made_of([deck, ram]),
        Entity::at("info_player_start", [-480, 0, DAIS + 24]).with("angle", 0),
        Entity::at("info_player_deathmatch", [496, 0, DAIS + 24]).with("angle", 180),
        Entity::at("info_intermission", [-290, -80, 64]).with("mangle", "-13 14 0"),
    ]);
}

//! The north aisle's wall and the forge behind it, seen through a pane of glass and reached by a door.

use super::brush::{Brush, EAST, NORTH, Projection, UP, point};
use super::lights::{EMBER, lamp};
use super::map::{Entity, Map};
use super::{BEDROCK, ROOF};

const WALL: [i32; 2] = [384, 416];
const DOOR: [i32; 2] = [-128, -64];
const WINDOW: [i32; 2] = [64, 128];
const SILL: i32 = 32;
const LINTEL: i32 = 128;

pub fn build(map: &mut Map) {
    wall(map);
    room(map);
}

fn wall(map: &mut Map) {
    for x in [[-384, DOOR[0]], [DOOR[1], WINDOW[0]], [WINDOW[1], 384]] {
        map.shell.push(Brush::block(x, WALL, [0, LINTEL], "brick").facing(EAST, "dressed").facing(-EAST, "dressed"));
    }
    map.shell.extend([
        Brush::block(WINDOW, WALL, [0, SILL], "brick").facing(UP, "dressed"),
        Brush::block([-384, 384], WALL, [LINTEL, LINTEL + 16], "frieze").facing(-UP, "dressed"),
        Brush::block([-384, 384], WALL, [LINTEL + 16, ROOF - 16], "brick"),
    ]);
    let leaf = Brush::block(DOOR, [396, 404], [0, LINTEL], "iron").facing(NORTH, "planks").facing(-NORTH, "planks");
    let straps = [16, 96].map(|z| Brush::block(DOOR, [394, 406], [z, z + 16], "iron"));
    let panes = Projection { corner: point(WINDOW[0], 0, LINTEL), right: EAST, down: -UP };
    let glass = Brush::block(WINDOW, [398, 402], [SILL, LINTEL], "skip").facing(NORTH, "glass").facing(-NORTH, "glass");
    map.entities.extend([
        Entity::new("func_door").with("angle", -1).with("_minlight", 80).made_of([leaf]).made_of(straps),
        Entity::new("func_wall").with("alpha", 0.5).with("_minlight", 100).made_of([glass.projected(panes)]),
    ]);
}

fn room(map: &mut Map) {
    const CEILING: i32 = 176;
    map.shell.extend([
        Brush::block([-160, 160], [416, 544], [BEDROCK, 0], "iron").facing(UP, "paving"),
        Brush::block([-160, 160], [544, 608], [BEDROCK, -32], "iron"),
        Brush::block([-160, 160], [544, 608], [-32, -8], "*lava"),
        Brush::block([-160, 160], [608, 624], [-32, CEILING], "brick"),
        Brush::block([-176, -160], [416, 608], [-32, CEILING], "brick"),
        Brush::block([160, 176], [416, 608], [-32, CEILING], "brick"),
        Brush::block([-160, 160], [416, 608], [CEILING, CEILING + 16], "iron"),
    ]);
    map.entities.push(lamp("light", [80, 560, 32], EMBER, 340, 260));
    map.entities.push(lamp("light", [-80, 560, 32], EMBER, 340, 260));
}

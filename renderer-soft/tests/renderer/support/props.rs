//! Models for the room. Each is a square of 32 units that faces -x.

use quake_formats::Animated;
use quake_formats::mdl::{self, Flags, Mdl, Pose, TexCoord, Triangle, Vertex};
use quake_formats::spr::{self, Orientation, PixelFormat, Sprite};
use quake_renderer_soft::{Map, Model};

use super::room::PROP;

/// How far along y the card's frame 1 lies from its frame 0.
pub const CARD_TRAVEL: u8 = 40;

/// An alias model with skins of 16x16.
pub fn card(skins: &[[u8; 256]], flags: Flags) -> Model {
    let corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let poses =
        [0, CARD_TRAVEL].map(|shift| corners.map(|[y, z]| Vertex { position: [0, 32 * y + shift, 32 * z], normal: 0 }));
    let origin = [0.0, -16.0, -16.0].into();
    let parts = mdl::Parts {
        properties: mdl::Properties {
            origin,
            skin_width: 16,
            skin_height: 16,
            flags,
            size: 512.0,
            ..Default::default()
        },
        skins: skins.iter().map(|skin| Animated::Single(&skin[..])).collect(),
        tex_coords: &corners.map(|[s, t]| TexCoord::new(15 * i32::from(s), 15 * i32::from(t), false)),
        triangles: &[[0, 1, 2], [0, 2, 3]].map(|corners| Triangle::new(corners, true)),
        frames: poses.iter().map(|pose| mdl::Frame::single(Pose::new(b"pose", pose))).collect(),
    };
    Model::from_mdl(&Mdl::new(parts).unwrap())
}

pub fn plain_card() -> Model {
    card(&[[PROP; 256]], Flags::empty())
}

pub fn sprite(orientation: Orientation) -> Model {
    let picture = spr::Picture { left: -16, top: 16, width: 32, height: 32, pixels: &[PROP; 32 * 32] };
    let properties = spr::Properties { orientation, radius: 23.0, max_width: 32, max_height: 32, ..Default::default() };
    let parts = spr::Parts { properties, format: PixelFormat::Indexed, frames: vec![Animated::Single(picture)] };
    Model::from_sprite(&Sprite::new(parts).unwrap()).unwrap()
}

/// A brush model, an alias model and a sprite, all of colour [`PROP`].
pub fn one_of_each_kind(room: &Map) -> [Model; 3] {
    [room.model(1).unwrap(), plain_card(), sprite(Orientation::ALL[2])]
}

use alloc::vec::Vec;

use quake_formats::SyncType;
use quake_formats::spr::{Orientation, Sprite};
use quake_math::{Bounds, Vec3};

use super::group::Group;
use super::tame;

pub struct Picture {
    /// Its left and top, rightwards and upwards from the origin.
    pub corner: [f32; 2],
    pub size: [i32; 2],
    pub texels: Vec<u8>,
}

pub struct SpriteModel {
    pub orientation: Orientation,
    pub beam_length: f32,
    pub sync: SyncType,
    pub bounds: Bounds,
    pub frames: Vec<Group>,
    pictures: Vec<Picture>,
}

impl SpriteModel {
    /// The sprite's pixels are indices into the game's palette.
    pub fn new(sprite: &Sprite) -> Self {
        let (properties, mut next) = (sprite.properties(), 0);
        let [across, up] = [properties.max_width, properties.max_height].map(|side| (side / 2) as f32);
        let pictures = sprite.frames().iter().flat_map(|frame| frame.members()).map(|picture| Picture {
            corner: [picture.left, picture.top].map(|side| tame(side as f32)),
            size: [picture.width as i32, picture.height as i32],
            texels: picture.pixels.to_vec(),
        });
        Self {
            orientation: properties.orientation,
            beam_length: tame(properties.beam_length),
            sync: properties.sync,
            bounds: Bounds::new(-Vec3::new(across, across, up), Vec3::new(across, across, up)),
            frames: sprite.frames().iter().map(|frame| Group::new(frame, &mut next)).collect(),
            pictures: pictures.collect(),
        }
    }

    pub fn picture(&self, frame: i32, time: f32) -> &Picture {
        &self.pictures[Group::pick(&self.frames, frame).at(time)]
    }
}

//! A model on its own, in an empty world. A map without light data lights everything fully, from the east.

use anyhow::{Result, ensure};
use quake_formats::bsp::{self, Bsp, BspWriter, Child, ClipChild, Contents, Leaf, Variant};

use quake_formats::mdl::{Mdl, PackedBounds};
use quake_math::{Bounds, Vec3};
use quake_renderer_soft::{Map, Model, ModelKind};

use super::{Prop, World};

#[derive(clap::Args)]
#[command(next_help_heading = "Lone model")]
pub struct Pose {
    /// The frame to show, counting from 0
    #[arg(long, value_name = "N")]
    frame: Option<u16>,
    /// The skin to wear, counting from 0
    #[arg(long, value_name = "N")]
    skin: Option<u16>,
    /// The frame that it is moving from
    #[arg(long, value_name = "N")]
    pub from_frame: Option<u16>,
    /// How far it has come: 0 shows --from-frame, and 1 shows --frame
    #[arg(long, value_name = "0..1", default_value_t = 0.5, requires = "from_frame")]
    #[arg(value_parser = crate::camera::parse::share)]
    blend: f32,
}

impl Pose {
    pub fn is_given(&self) -> bool {
        self.frame.or(self.skin).or(self.from_frame).is_some()
    }
}

pub fn load(bytes: &[u8], pose: &Pose) -> Result<World> {
    let model = Model::load(bytes)?;
    let (frame, skin) = (pose.frame.unwrap_or(0), pose.skin.unwrap_or(0));
    let previous = pose.from_frame.unwrap_or(frame);
    for (what, number, count) in
        [("frame", frame.max(previous), model.frame_count()), ("skin", skin, model.skin_count().max(1))]
    {
        ensure!(usize::from(number) < count, "there is no {what} {number}: the last is {}", count - 1);
    }
    let subject = match model.kind() {
        ModelKind::Alias => around_frames(&Mdl::parse(bytes)?, [previous, frame]),
        ModelKind::Brush | ModelKind::Sprite => model.bounds(),
    };
    let prop = Prop {
        frame: frame.into(),
        skin: skin.into(),
        previous_frame: previous.into(),
        blend: if previous == frame { 1.0 } else { pose.blend },
        ..Prop::new(model, Vec3::ZERO)
    };

    Ok(World { map: empty_map()?, places: Vec::new(), subject: Some(subject), props: vec![prop] })
}

/// The box of all frames would leave a standing monster small, with room to fall over in.
fn around_frames(mdl: &Mdl, frames: [u16; 2]) -> Bounds {
    let poses = frames.iter().flat_map(|&frame| mdl.frames()[usize::from(frame)].poses.members());
    let packed = PackedBounds::around(&Vec::from_iter(poses.flat_map(|pose| pose.vertices).copied()));
    let (scale, origin) = (mdl.properties().scale, mdl.properties().origin);
    let unpack = |position: [u8; 3]| origin + Vec3::from(position.map(f32::from)).zip(scale, |at, step| at * step);
    Bounds::new(unpack(packed.min.position), unpack(packed.max.position))
}

fn empty_map() -> Result<Map> {
    let bounds = Bounds::new(Vec3::splat(-32_000.0), Vec3::splat(32_000.0));
    let leaf = |contents| Leaf {
        contents,
        visibility_offset: None,
        bounds,
        first_leaf_face: 0,
        leaf_face_count: 0,
        ambient: [0; 4],
    };
    let world = bsp::Model {
        stored_bounds: bounds,
        origin: Vec3::ZERO,
        root: Child::Leaf(1),
        clip_roots: [ClipChild::Contents(Contents::EMPTY); 7],
        visible_leaves: 1,
        first_face: 0,
        face_count: 0,
    };
    let mut writer = BspWriter::new(Variant::Bsp29);
    writer.set_records(&[leaf(Contents::SOLID), leaf(Contents::EMPTY)])?.set_records(&[world])?;
    Ok(Map::new(&Bsp::parse(&writer.to_bytes()?)?))
}

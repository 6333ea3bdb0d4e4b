use alloc::vec::Vec;
use core::iter::repeat_n;

use quake_formats::SyncType;
use quake_formats::mdl::{Flags, Mdl, NORMALS, PackedBounds, Vertex};
use quake_math::{Bounds, Vec3};

use super::group::Group;
use super::tame;
use crate::kernel::MAX_LANES;

pub struct AliasFrame {
    /// On the grid, as the file states it.
    pub bounds: Bounds,
    pub poses: Group,
}

/// An alias model, laid out for vector loads. Vertices lie on a grid of 256 points a side.
pub struct AliasModel {
    pub grid_step: Vec3,
    pub grid_corner: Vec3,
    /// Sets the distance from which it is drawn as points.
    pub triangle_size: f32,
    pub has_holes: bool,
    pub flags: Flags,
    pub sync: SyncType,
    pub bounds: Bounds,

    pub skin_width: i32,
    pub skins: Vec<Group>,
    skin_len: usize,
    skin_texels: Vec<u8>,

    pub frames: Vec<AliasFrame>,
    /// On the grid, around each pose's vertices.
    pub pose_bounds: Vec<Bounds>,
    /// Each pose in turn, padded to whole vectors: x, y, z and the normal in the bytes of a word.
    poses: Vec<i32>,

    /// Each vertex's s and t in 16.16, without the seam.
    pub vertex_texels: Vec<[i32; 2]>,
    /// The vertex at each triangle's first, second and third corner, padded to whole vectors.
    pub corner_vertices: [Vec<i32>; 3],
    /// The s and t at each triangle's corners in 16.16, with the seam.
    pub corner_texels: Vec<[[i32; 2]; 3]>,
}

impl AliasModel {
    pub fn new(mdl: &Mdl) -> Self {
        let properties = mdl.properties();
        let (mut next_skin, mut next_pose) = (0, 0);
        let padding = |len: usize| len.next_multiple_of(MAX_LANES) - len;
        let fixed = |texel: [i32; 2]| texel.map(|coordinate| coordinate << 16);
        Self {
            grid_step: properties.scale.map(tame),
            grid_corner: properties.origin.map(tame),
            triangle_size: (f64::from(properties.size) * (1.0 / 11.0)) as f32,
            has_holes: properties.flags.contains(Flags::CUT_OUT),
            flags: properties.flags,
            sync: properties.sync,
            bounds: mdl.bounds(),
            skin_width: properties.skin_width as i32,
            skins: mdl.skins().iter().map(|skin| Group::new(skin, &mut next_skin)).collect(),
            skin_len: properties.skin_width as usize * properties.skin_height as usize,
            skin_texels: mdl.skins().iter().flat_map(|skin| skin.members()).copied().collect::<Vec<_>>().concat(),
            frames: (mdl.frames().iter())
                .map(|frame| AliasFrame {
                    bounds: on_grid(frame.bounds),
                    poses: Group::new(&frame.poses, &mut next_pose),
                })
                .collect(),
            pose_bounds: mdl.poses().map(|pose| on_grid(PackedBounds::around(pose.vertices))).collect(),
            poses: (mdl.poses())
                .flat_map(|pose| pose.vertices.iter().chain(repeat_n(&pose.vertices[0], padding(pose.vertices.len()))))
                .map(pack)
                .collect(),
            vertex_texels: mdl.tex_coords().iter().map(|texel| fixed([texel.s.get(), texel.t.get()])).collect(),
            corner_vertices: [0, 1, 2].map(|corner| {
                let vertices = mdl.triangles().iter().map(|triangle| triangle.indices()[corner] as i32);
                vertices.chain(repeat_n(0, padding(mdl.triangles().len()))).collect()
            }),
            corner_texels: mdl.triangles().iter().map(|triangle| mdl.corner_texels(triangle).map(fixed)).collect(),
        }
    }

    pub fn skin(&self, index: i32, time: f32) -> &[u8] {
        &self.skin_texels[Group::pick(&self.skins, index).at(time) * self.skin_len..][..self.skin_len]
    }

    pub fn frame(&self, index: i32) -> &AliasFrame {
        Group::pick(&self.frames, index)
    }

    pub fn pose(&self, number: usize) -> &[i32] {
        let len = self.vertex_texels.len().next_multiple_of(MAX_LANES);
        &self.poses[number * len..][..len]
    }
}

fn on_grid(bounds: PackedBounds) -> Bounds {
    Bounds::new(bounds.min.position.map(f32::from).into(), bounds.max.position.map(f32::from).into())
}

fn pack(&Vertex { position: [x, y, z], normal }: &Vertex) -> i32 {
    i32::from_le_bytes([x, y, z, if usize::from(normal) < NORMALS.len() { normal } else { 0 }])
}

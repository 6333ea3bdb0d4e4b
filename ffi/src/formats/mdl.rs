//! Alias models.

use quake_formats::mdl::{Mdl, PackedBounds};
use quake_formats::{Animated, SyncType};

use super::bytes::QuakeBytes;
use super::picture::QuakePicture;
use crate::call::{found, get, load};
use crate::pointer::free_handle;
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A model's file, checked.
pub struct QuakeMdl(Mdl<'static>);

/// A model's header.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMdlInfo {
    /// A packed vertex is at `origin` plus its three bytes times these.
    pub scale: [f32; 3],
    /// See `scale`.
    pub origin: [f32; 3],
    /// Where the model's eyes are.
    pub eye_position: [f32; 3],
    /// The radius of a sphere around it.
    pub radius: f32,
    /// The mean area of a triangle.
    pub size: f32,
    /// Trails and other effects, as in the file.
    pub flags: u32,
    /// A flag: whether each entity adds a random offset to the time of groups.
    pub random_sync: u32,
    /// At least 1.
    pub skin_count: u32,
    /// At least 1.
    pub vertex_count: u32,
    /// At least 1.
    pub triangle_count: u32,
    /// At least 1.
    pub frame_count: u32,
}

/// The place of a skin, pose or picture in its group. A single one is a group of one.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMember {
    /// How many members the group has.
    pub count: u32,
    /// When this one ends, in seconds from the start of the loop; 0 for a single one.
    pub end: f32,
}

/// A member of a group, if both exist.
pub(super) fn member<'a, T>(group: Option<&'a Animated<T>>, index: u32) -> Result<(&'a T, QuakeMember), Failure> {
    let group = found(group)?;
    let end = group.intervals().get(index as usize).map_or(0.0, |end| end.get());
    Ok((found(group.members().get(index as usize))?, QuakeMember { count: group.members().len() as u32, end }))
}

/// A picture of a skin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMdlSkin {
    /// Its palette indices.
    pub picture: QuakePicture,
    /// Its place in the skin's group.
    pub member: QuakeMember,
}

/// A triangle, clockwise when seen from outside.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMdlTriangle {
    /// Its vertices' numbers, which are in range.
    pub vertices: [u32; 3],
    /// The column and row of the skin at each corner, with the seam applied.
    pub texels: [[i32; 2]; 3],
    /// A flag: whether it uses the front half of the skin.
    pub faces_front: u32,
}

/// A position and normal for every vertex.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMdlPose {
    /// Its name, such as `run3`.
    pub name: QuakeBytes,
    /// Four bytes a vertex: the packed x, y and z, and a number for `quake_mdl_normal`.
    pub vertices: QuakeBytes,
    /// The least and greatest corner of its box, as the file states them.
    pub bounds: [[f32; 3]; 2],
    /// Likewise for its whole group.
    pub frame_bounds: [[f32; 3]; 2],
    /// Its place in the frame's group.
    pub member: QuakeMember,
}

/// Reads a model. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_load(
    bytes: *const u8,
    size: usize,
    mdl: *mut *mut QuakeMdl,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, mdl, error, |bytes| Mdl::parse(bytes).map(QuakeMdl)) }
}

/// Frees a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_free(mdl: *mut QuakeMdl) {
    // SAFETY: the header's rules.
    unsafe { free_handle(mdl) }
}

/// Describes a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_info(mdl: *const QuakeMdl, info: *mut QuakeMdlInfo) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(mdl, info, |mdl| Ok(describe(&mdl.0))) }
}

fn describe(model: &Mdl) -> QuakeMdlInfo {
    let properties = model.properties();
    QuakeMdlInfo {
        scale: properties.scale.into(),
        origin: properties.origin.into(),
        eye_position: properties.eye_position.into(),
        radius: properties.radius,
        size: properties.size,
        flags: properties.flags.bits(),
        random_sync: (properties.sync == SyncType::Random).into(),
        skin_count: model.skins().len() as u32,
        vertex_count: model.tex_coords().len() as u32,
        triangle_count: model.triangles().len() as u32,
        frame_count: model.frames().len() as u32,
    }
}

/// Gives a member of a skin's group. Member 0 always exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_skin(
    mdl: *const QuakeMdl,
    skin: u32,
    index: u32,
    out: *mut QuakeMdlSkin,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(mdl, out, |QuakeMdl(model)| {
            let (pixels, member) = member(model.skins().get(skin as usize), index)?;
            let size = [model.properties().skin_width, model.properties().skin_height];
            Ok(QuakeMdlSkin { picture: QuakePicture::new(size, pixels, None), member })
        })
    }
}

/// Gives a triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_triangle(
    mdl: *const QuakeMdl,
    index: u32,
    out: *mut QuakeMdlTriangle,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(mdl, out, |QuakeMdl(model)| {
            let triangle = found(model.triangles().get(index as usize))?;
            Ok(QuakeMdlTriangle {
                vertices: triangle.vertices.map(Into::into),
                texels: model.corner_texels(triangle),
                faces_front: triangle.is_front().into(),
            })
        })
    }
}

/// Gives a member of a frame's group. Member 0 always exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mdl_pose(
    mdl: *const QuakeMdl,
    frame: u32,
    index: u32,
    out: *mut QuakeMdlPose,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(mdl, out, |QuakeMdl(model)| {
            let frame = found(model.frames().get(frame as usize))?;
            let (pose, member) = member(Some(&frame.poses), index)?;
            let unpack =
                |bounds: PackedBounds| [bounds.min, bounds.max].map(|corner| model.properties().unpack(corner).into());
            Ok(QuakeMdlPose {
                name: pose.name.into(),
                vertices: zerocopy::IntoBytes::as_bytes(pose.vertices).into(),
                bounds: unpack(pose.bounds),
                frame_bounds: unpack(frame.bounds),
                member,
            })
        })
    }
}

/// The three components of the unit vector that a vertex's fourth byte stands for. They are static.
#[unsafe(no_mangle)]
pub extern "C" fn quake_mdl_normal(number: u8) -> *const f32 {
    core::ptr::from_ref(quake_formats::mdl::normal(number)).cast()
}

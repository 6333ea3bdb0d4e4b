//! The records of a map's file. An index past the end gives `QUAKE_ERROR_NOT_FOUND`.

use core::ffi::c_char;
use core::ops::Range;

use quake_formats::bsp::TextureAxis;
use quake_formats::quake2::bsp::{Bsp, Record, Table};

use super::bsp::QuakeQ2Bsp;
use super::map::{QuakeQ2Leaf, QuakeQ2Model};
use crate::call::{found, get};
use crate::formats::bsp::name;
use crate::formats::bsp::records::{QuakeBspPlane, or_minus_one};
use crate::status::{Failure, QuakeStatus};

/// A run of indices.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Span {
    /// The first.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

impl From<Range<u32>> for QuakeQ2Span {
    fn from(range: Range<u32>) -> Self {
        Self { first: range.start, count: range.len() as u32 }
    }
}

/// The world, or a thing that moves in it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2BspModel {
    /// Its box and its tree.
    pub model: QuakeQ2Model,
    /// Its faces, which are also its surfaces in the mesh.
    pub faces: QuakeQ2Span,
}

/// A split of space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2BspNode {
    /// Its plane.
    pub plane: QuakeBspPlane,
    /// What lies in front, and behind: a node, or leaf `-1 - child` if negative.
    pub children: [i32; 2],
    /// The least and the greatest corner of a box around it.
    pub bounds: [[f32; 3]; 2],
    /// The faces on its plane.
    pub faces: QuakeQ2Span,
}

/// A convex piece of space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2BspLeaf {
    /// Its contents, cluster and area.
    pub leaf: QuakeQ2Leaf,
    /// The least and the greatest corner of a box around it.
    pub bounds: [[f32; 3]; 2],
    /// Indices for `quake_q2_bsp_leaf_face`.
    pub faces: QuakeQ2Span,
    /// Indices for `quake_q2_bsp_leaf_brush`.
    pub brushes: QuakeQ2Span,
}

/// A texture, and how it lies on a surface.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2TexInfo {
    /// For s and t: the texels for each unit of x, y and z, then the value at the origin.
    pub axes: [[f32; 4]; 2],
    /// The game's `SURF_*` bits.
    pub flags: u32,
    /// The strength of its light.
    pub value: i32,
    /// The next frame of its animation, or -1.
    pub next: i32,
    /// The texture's path under `textures/`, without `.wal`, ending in a NUL.
    pub name: [c_char; 36],
}

/// A convex volume that traces run into.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Brush {
    /// Indices for `quake_q2_bsp_brush_side`.
    pub sides: QuakeQ2Span,
    /// The game's `CONTENTS_*` bits.
    pub contents: u32,
}

/// A plane that bounds a brush.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2BrushSide {
    /// It faces out.
    pub plane: QuakeBspPlane,
    /// The index of its texinfo, or -1.
    pub texinfo: i32,
}

fn plane(bsp: &Bsp, index: u32) -> Result<QuakeBspPlane, Failure> {
    let found = found(bsp.planes().get(index))?;
    Ok(QuakeBspPlane { normal: found.plane.normal.into(), dist: found.plane.dist, kind: found.kind.into() })
}

/// Writes what `convert` makes of one record of a table.
unsafe fn record<R: Record, T>(
    bsp: *const QuakeQ2Bsp,
    table: fn(&Bsp<'static>) -> Table<'static, R>,
    index: u32,
    out: *mut T,
    convert: impl FnOnce(&Bsp, R) -> Result<T, Failure>,
) -> QuakeStatus {
    // SAFETY: the caller passes on C's promises.
    unsafe { get(bsp, out, |QuakeQ2Bsp(bsp)| convert(bsp, found(table(bsp).get(index))?)) }
}

/// Describes a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_model(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    model: *mut QuakeQ2BspModel,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::models, index, model, |_, model| {
            Ok(QuakeQ2BspModel {
                model: QuakeQ2Model::new(model.bounds, model.origin, model.head),
                faces: model.faces.into(),
            })
        })
    }
}

/// Describes a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_node(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    node: *mut QuakeQ2BspNode,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::nodes, index, node, |bsp, node| {
            let (children, bounds) = (node.children.map(i32::from), bytemuck::cast(node.bounds));
            Ok(QuakeQ2BspNode { plane: plane(bsp, node.plane)?, children, bounds, faces: node.faces.into() })
        })
    }
}

/// Describes a leaf.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_leaf(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    leaf: *mut QuakeQ2BspLeaf,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::leaves, index, leaf, |_, leaf| {
            Ok(QuakeQ2BspLeaf {
                leaf: QuakeQ2Leaf {
                    contents: leaf.contents.bits(),
                    cluster: or_minus_one(leaf.cluster),
                    area: leaf.area,
                },
                bounds: bytemuck::cast(leaf.bounds),
                faces: leaf.faces.into(),
                brushes: leaf.brushes.into(),
            })
        })
    }
}

/// The index of a face in a leaf.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_leaf_face(bsp: *const QuakeQ2Bsp, index: u32, face: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { record(bsp, Bsp::leaf_faces, index, face, |_, face| Ok(face)) }
}

/// The index of a brush in a leaf.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_leaf_brush(bsp: *const QuakeQ2Bsp, index: u32, brush: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { record(bsp, Bsp::leaf_brushes, index, brush, |_, brush| Ok(brush)) }
}

/// Describes a texinfo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_texinfo(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    texinfo: *mut QuakeQ2TexInfo,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::texinfos, index, texinfo, |_, texinfo| {
            Ok(QuakeQ2TexInfo {
                axes: texinfo.axes.map(TextureAxis::into),
                flags: texinfo.flags.bits(),
                value: texinfo.value,
                next: or_minus_one(texinfo.next),
                name: name(texinfo.name()),
            })
        })
    }
}

/// Describes a brush.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_brush(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    brush: *mut QuakeQ2Brush,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::brushes, index, brush, |_, brush| {
            Ok(QuakeQ2Brush { sides: brush.sides.into(), contents: brush.contents.bits() })
        })
    }
}

/// Describes a side of a brush.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_brush_side(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    side: *mut QuakeQ2BrushSide,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        record(bsp, Bsp::brush_sides, index, side, |bsp, side| {
            Ok(QuakeQ2BrushSide { plane: plane(bsp, side.plane)?, texinfo: or_minus_one(side.texinfo) })
        })
    }
}

//! Traces, contents and visibility.

mod map;
mod quake2;
mod world;

pub use map::CollisionMap;
pub use quake2::{Quake2Map, SCENE_RULES, body_number, quake2_bodies};
pub use world::{Bodies, World};

use pyo3::prelude::*;
use quake_math::{Axes, Vec3};

use crate::convert::{Any, Array, Flag, Result, check_index, fill_array, new_array, or_minus_one, work, zeroed};

records! {
    pub struct Trace {
        fraction: f32,
        end: Vec3,
        normal: Vec3,
        dist: f32,
        node: i32,
        body: i32,
        side: i8,
        start_solid: Flag,
        all_solid: Flag,
        in_open: Flag,
        in_water: Flag,
    }

    pub struct Directions {
        forward: Vec3,
        right: Vec3,
        up: Vec3,
    }
}

impl From<&quake_collision::Trace> for Trace {
    #[inline]
    fn from(trace: &quake_collision::Trace) -> Self {
        Self {
            fraction: trace.fraction,
            end: trace.end,
            normal: trace.plane.normal,
            dist: trace.plane.dist,
            node: or_minus_one(trace.hit.map(|hit| hit.node)),
            body: or_minus_one(trace.body),
            side: trace.hit.map_or(-1, |hit| hit.side as i8),
            start_solid: trace.start_solid.into(),
            all_solid: trace.all_solid.into(),
            in_open: trace.in_open.into(),
            in_water: trace.in_water.into(),
            ..zeroed()
        }
    }
}

#[pyfunction]
pub fn axes<'py>(py: Python<'py>, angles: &Any) -> Result<Array<'py, Directions>> {
    broadcast!(let shape; angles: Vec3);
    fill_array(py, &shape, move |index| {
        let Axes { forward, right, up } = Axes::from_angles(angles.at(index));
        Directions { forward, right, up, ..zeroed() }
    })
}

/// An array with a row of `length` bytes for each query.
fn byte_rows<'py>(
    py: Python<'py>,
    shape: &[usize],
    length: usize,
    write: impl Sync + Fn(usize, &mut [u8]),
) -> Result<Array<'py, u8>> {
    new_array(py, &[shape, &[length]].concat(), |bytes| {
        let rows = bytes.chunks_mut(length.max(1));
        work(py, rows.len(), || rows.enumerate().for_each(|(index, row)| write(index, row)));
        Ok(())
    })
}

/// Item number `index` of a map's `what`.
fn numbered<'a, T>(what: &str, items: &'a [T], index: i64) -> Result<&'a T> {
    check_index(what, index, items.len()).map(|index| &items[index])
}

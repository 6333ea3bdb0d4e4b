//! The hulls and leaves of a Quake map.

use pyo3::prelude::*;
use quake_collision::{Bounds, Hull, Segment, SimdLevel, TraceRule, Vec3};
use quake_formats::bsp::Bsp;

use super::{Trace, byte_rows, numbered};
use crate::convert::{
    Any, Array, Column, FormatError, Result, Vector, array_of, check_index, choose, fill_array, new_array, work,
};

/// The segments traced in one call: enough to keep its lanes busy, and few enough to stay in the cache.
const BATCH: usize = 1024;
const RULES: [(&str, TraceRule); 2] = [("id", TraceRule::Id), ("mvdsv", TraceRule::Mvdsv)];

type Map = quake_collision::CollisionMap;

#[pyclass(frozen, module = "libquake._native")]
pub struct CollisionMap {
    pub(super) map: Map,
    /// The bits in a row of visibility.
    #[pyo3(get)]
    visible_leaves: u32,
}

impl CollisionMap {
    fn hull(&self, model: i64, hull: i64) -> Result<&Hull> {
        numbered("hull", numbered("model", self.map.models(), model)?.hulls(), hull)
    }

    fn leaf_rows<'py>(
        &self,
        leaf: &Any<'py>,
        length: usize,
        write: impl Sync + Fn(&Map, u32, &mut [u8]),
    ) -> Result<Array<'py, u8>> {
        let (py, leaves) = (leaf.py(), Column::<i32>::read("leaf", leaf)?);
        leaves.items().iter().try_for_each(|&leaf| check_index("leaf", leaf, self.map.leaf_count()).map(drop))?;
        byte_rows(py, leaves.shape(), length, |index, row| write(&self.map, leaves.items()[index].cast_unsigned(), row))
    }
}

#[pymethods]
impl CollisionMap {
    #[new]
    fn new(py: Python, data: &[u8]) -> Result<Self> {
        py.detach(|| {
            let bsp = Bsp::parse(data)?;
            let map = Map::new(&bsp, SimdLevel::best()).map_err(|cause| FormatError::new_err(cause.to_string()))?;
            Ok(Self { map, visible_leaves: bsp.world().visible_leaves })
        })
    }

    #[getter]
    fn leaf_count(&self) -> usize {
        self.map.leaf_count()
    }

    fn trace<'py>(&self, start: &Any<'py>, end: &Any, model: i64, hull: i64, rule: &str) -> Result<Array<'py, Trace>> {
        let (py, hull, rule) = (start.py(), self.hull(model, hull)?, choose("rule", rule, &RULES)?);
        broadcast!(let shape; start: Vec3, end: Vec3);
        new_array(py, &shape, |traces| {
            work(py, traces.len(), move || {
                let mut segments = vec![Segment::default(); traces.len().min(BATCH)];
                let mut found = vec![quake_collision::Trace::default(); segments.len()];
                for (traces, first) in traces.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
                    let segments = &mut segments[..traces.len()];
                    for (segment, index) in segments.iter_mut().zip(first..) {
                        segment.start = start.at(index);
                        segment.end = end.at(index);
                    }
                    hull.trace_many(rule, segments, &mut found);
                    traces.iter_mut().zip(&found).for_each(|(trace, found)| *trace = found.into());
                }
            });
            Ok(())
        })
    }

    fn contents<'py>(&self, point: &Any<'py>, model: i64, hull: i64) -> Result<Array<'py, i32>> {
        let (py, hull) = (point.py(), self.hull(model, hull)?);
        broadcast!(let shape; point: Vec3);
        fill_array(py, &shape, move |index| hull.contents(point.at(index)).0)
    }

    fn leaf_at<'py>(&self, py: Python<'py>, point: &Any) -> Result<Array<'py, i32>> {
        broadcast!(let shape; point: Vec3);
        fill_array(py, &shape, move |index| self.map.leaf_at(point.at(index)).cast_signed())
    }

    fn leaves_in_box<'py>(&self, py: Python<'py>, mins: Vector, maxs: Vector) -> Result<Array<'py, i32>> {
        let bounds = Bounds::new(mins.0, maxs.0);
        let mut leaves = vec![0; self.map.leaves_in_box(bounds, &mut [])];
        self.map.leaves_in_box(bounds, &mut leaves);
        array_of(py, &[leaves.len()], &leaves)
    }

    fn ambient_levels<'py>(&self, leaf: &Any<'py>) -> Result<Array<'py, u8>> {
        self.leaf_rows(leaf, 4, |map, leaf, row| row.copy_from_slice(&map.ambient_levels(leaf).unwrap_or_default()))
    }

    fn pvs<'py>(&self, leaf: &Any<'py>) -> Result<Array<'py, u8>> {
        self.leaf_rows(leaf, self.map.row_len(), Map::pvs)
    }

    fn phs<'py>(&self, leaf: &Any<'py>) -> Result<Array<'py, u8>> {
        self.leaf_rows(leaf, self.map.row_len(), Map::phs)
    }

    fn fat_pvs<'py>(&self, py: Python<'py>, point: &Any) -> Result<Array<'py, u8>> {
        broadcast!(let shape; point: Vec3);
        byte_rows(py, &shape, self.map.row_len(), |index, row| self.map.fat_pvs(point.at(index), row))
    }
}

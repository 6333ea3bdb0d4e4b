//! The brushes and clusters of a Quake II map.

use pyo3::prelude::*;
use quake_collision::quake2::{self, Body, Contents, Map, Obstacle, Rule, Scene, Sense, Shape, Sweep};
use quake_math::{Bounds, Vec3};

use super::{byte_rows, numbered};
use crate::convert::{
    Any, Array, Flag, Name, Result, Vector, check_index, choose, fill_array, or_minus_one, overwrite, write_array,
    zeroed,
};

pub const SCENE_RULES: [(&str, Rule); 2] = [("server", Rule::Server), ("client", Rule::Client)];

records! {
    pub struct Trace {
        fraction: f32,
        end: Vec3,
        normal: Vec3,
        dist: f32,
        contents: u32,
        surface_flags: u32,
        surface_value: i32,
        body: i32,
        surface: Name<16>,
        start_solid: Flag,
        all_solid: Flag,
    }

    pub struct Place {
        leaf: i32,
        cluster: i32,
        area: i32,
    }
}

/// The map is 0, a list's bodies count from 1, and none is -1.
#[inline]
pub fn body_number(obstacle: Option<Obstacle>) -> i32 {
    or_minus_one(obstacle.map(|obstacle| if let Obstacle::Body(index) = obstacle { index + 1 } else { 0 }))
}

pub fn quake2_bodies(map: &Map, bodies: &Any) -> Result<Vec<Body>> {
    bodies.try_iter()?.map(|body| read_body(map, &body?)).collect()
}

fn read_body(map: &Map, body: &Any) -> Result<Body> {
    attributes!(body => origin: Vector, model: Option<u32>, angles: Vector, mins: Vector, maxs: Vector);
    model.map(|model| numbered("model", map.models(), model.into())).transpose()?;
    Ok(Body {
        shape: model.map_or(Shape::Box(Bounds::new(mins.0, maxs.0)), Shape::Model),
        origin: origin.0,
        angles: angles.0,
    })
}

/// The start, end, mins, maxs and mask of a batch of sweeps.
type Sweeps<'py> = (Any<'py>, Any<'py>, Vector, Vector, u32);

fn sweep_each<'py, 'map>(
    (start, end, mins, maxs, mask): &Sweeps<'py>,
    trace: impl Send + Fn(&Sweep) -> (quake2::Trace<'map>, Option<Obstacle>),
) -> Result<Array<'py, Trace>> {
    let (py, bounds, mask) = (start.py(), Bounds::new(mins.0, maxs.0), Contents::from_bits_retain(*mask));
    broadcast!(let shape; start: Vec3, end: Vec3);
    let mut sweep = Sweep { bounds, mask, ..Sweep::default() };
    write_array(py, &shape, move |index, record: &mut Trace| {
        sweep.start = start.at(index);
        sweep.end = end.at(index);
        let (trace, obstacle) = &trace(&sweep);
        *record = Trace {
            fraction: trace.fraction,
            end: trace.end,
            normal: trace.plane.normal,
            dist: trace.plane.dist,
            contents: trace.contents.bits(),
            surface_flags: trace.surface.flags.bits(),
            surface_value: trace.surface.value,
            body: body_number(*obstacle),
            start_solid: trace.start_solid.into(),
            all_solid: trace.all_solid.into(),
            ..zeroed()
        };
        // Many traces hit nothing, and looking for the end of a name is a call.
        if trace.fraction < 1.0 {
            overwrite(&mut record.surface.0, trace.surface.name().iter().copied());
        }
    })
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Quake2Map(pub Map);

#[pymethods]
impl Quake2Map {
    #[new]
    fn new(py: Python, data: &[u8]) -> Result<Self> {
        Ok(Self(py.detach(|| Map::load(data))?))
    }

    #[getter]
    fn cluster_count(&self) -> usize {
        self.0.cluster_count()
    }

    fn trace<'py>(&self, sweeps: Sweeps<'py>, bodies: &Any, rule: &str) -> Result<Array<'py, Trace>> {
        let (bodies, rule) = (&quake2_bodies(&self.0, bodies)?, choose("rule", rule, &SCENE_RULES)?);
        sweep_each(&sweeps, |sweep| Scene { map: &self.0, bodies, rule }.trace(sweep))
    }

    fn trace_body<'py>(&self, sweeps: Sweeps<'py>, body: &Any) -> Result<Array<'py, Trace>> {
        let body = read_body(&self.0, body)?;
        sweep_each(&sweeps, |sweep| (self.0.trace_body(&body, sweep), None))
    }

    fn contents<'py>(&self, py: Python<'py>, point: &Any, bodies: &Any, rule: &str) -> Result<Array<'py, u32>> {
        let (bodies, rule) = (&quake2_bodies(&self.0, bodies)?, choose("rule", rule, &SCENE_RULES)?);
        broadcast!(let shape; point: Vec3);
        fill_array(py, &shape, move |index| Scene { map: &self.0, bodies, rule }.contents(point.at(index)).bits())
    }

    fn locate<'py>(&self, py: Python<'py>, point: &Any) -> Result<Array<'py, Place>> {
        broadcast!(let shape; point: Vec3);
        fill_array(py, &shape, move |index| {
            let number = self.0.leaf_at(point.at(index));
            let leaf = &self.0.leaves()[number];
            Place { leaf: number as i32, cluster: or_minus_one(leaf.cluster), area: leaf.area as i32, ..zeroed() }
        })
    }

    fn cluster_set<'py>(&self, py: Python<'py>, cluster: &Any, hearing: bool) -> Result<Array<'py, u8>> {
        broadcast!(let shape; cluster: i32);
        let mut clusters = cluster.items().iter().filter(|&&cluster| cluster != -1);
        clusters.try_for_each(|&cluster| check_index("cluster", cluster, self.0.cluster_count()).map(drop))?;
        let sense = if hearing { Sense::Hearing } else { Sense::Sight };
        byte_rows(py, &shape, self.0.cluster_set_size(), |index, row| {
            self.0.cluster_set(cluster.at(index).try_into().ok(), sense, row);
        })
    }
}

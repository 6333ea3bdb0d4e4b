//! Maps, bodies and traces.

use libquake::collision::{self, Candidate, Hull, Model, Obstacle, Segment, Trace, TraceRule};
use libquake::math::{Bounds, Vec3};
use wasm_bindgen::prelude::*;

use crate::exchange::{Input, Output};
use crate::{Result, error};

fn output(trace: &Trace) {
    let mut out = Output::default();
    out.number(trace.fraction).vector(trace.end).vector(trace.plane.normal).number(trace.plane.dist);
    out.number(trace.all_solid).number(trace.start_solid).number(trace.in_open).number(trace.in_water);
    out.index(trace.body);
}

#[wasm_bindgen]
pub struct CollisionMap(collision::CollisionMap);

#[wasm_bindgen]
impl CollisionMap {
    #[wasm_bindgen(constructor)]
    pub fn new(bsp: &[u8]) -> Result<Self> {
        Ok(Self(collision::CollisionMap::load(bsp)?))
    }

    pub fn model_count(&self) -> usize {
        self.0.models().len()
    }

    pub fn bounds(&self, model: usize) -> Result<()> {
        Output::default().bounds(self.model(model)?.bounds());
        Ok(())
    }

    pub fn contents(&self, model: usize, hull: usize) -> Result<i32> {
        Ok(self.hull(model, hull)?.contents(Input::default().vector()).0)
    }

    pub fn ambient_levels(&self) {
        let mut out = Output::default();
        for level in self.0.ambient_levels(self.0.leaf_at(Input::default().vector())).unwrap_or_default() {
            out.number(level);
        }
    }

    pub fn trace(&self, model: usize, hull: usize) -> Result<()> {
        let mut input = Input::default();
        output(&self.hull(model, hull)?.trace(Segment::new(input.vector(), input.vector())));
        Ok(())
    }

    /// Returns every fraction, then every end, every normal, and a byte of flags for each.
    pub fn trace_many(&self, model: usize, hull: usize, segments: &[f32]) -> Result<Vec<f32>> {
        let segments: &[Segment] = bytemuck::try_cast_slice(segments)
            .map_err(|_| error(format!("segments take 6 numbers each, but there are {}", segments.len())))?;
        let count = segments.len();
        let mut columns = vec![0.0; 7 * count + count.div_ceil(4)];
        let (fractions, rest) = columns.split_at_mut(count);
        let (vectors, flags) = rest.split_at_mut(6 * count);
        let (ends, normals) = bytemuck::cast_slice_mut::<_, Vec3>(vectors).split_at_mut(count);
        let flags: &mut [u8] = bytemuck::cast_slice_mut(flags);
        self.hull(model, hull)?.trace_each(TraceRule::Id, segments, |at, trace| {
            (fractions[at], ends[at], normals[at]) = (trace.fraction, trace.end, trace.plane.normal);
            let bits = [trace.in_water, trace.in_open, trace.start_solid, trace.all_solid];
            flags[at] = bits.into_iter().fold(0, |flags, bit| flags << 1 | u8::from(bit));
        });
        Ok(columns)
    }
}

impl CollisionMap {
    fn model(&self, number: usize) -> Result<&Model> {
        let models = self.0.models();
        models.get(number).ok_or_else(|| missing("model", number, models.len()))
    }

    fn hull(&self, model: usize, number: usize) -> Result<&Hull> {
        let hulls = self.model(model)?.hulls();
        hulls.get(number).ok_or_else(|| missing("hull", number, hulls.len()))
    }
}

#[cold]
pub fn missing(what: &str, number: usize, count: usize) -> JsError {
    // JavaScript's negative numbers arrive wrapped.
    error(format!("{what} {} is out of range (there are {count})", number as i32))
}

enum Shape {
    Brush(Model),
    Box(Bounds),
}

struct Body {
    shape: Shape,
    origin: Vec3,
}

/// The map, which is body 0, and the bodies in it.
#[wasm_bindgen]
pub struct World {
    map: Model,
    bodies: Vec<Body>,
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &CollisionMap) -> Self {
        Self { map: map.0.world().clone(), bodies: Vec::new() }
    }

    pub fn add_brush(&mut self, map: &CollisionMap, model: usize) -> Result<usize> {
        self.bodies.push(Body { shape: Shape::Brush(map.model(model)?.clone()), origin: Input::default().vector() });
        Ok(self.bodies.len())
    }

    pub fn add_box(&mut self) -> usize {
        let mut input = Input::default();
        self.bodies.push(Body { shape: Shape::Box(input.bounds()), origin: input.vector() });
        self.bodies.len()
    }

    pub fn place(&mut self, body: usize) -> Result<()> {
        let found = body.checked_sub(1).and_then(|index| self.bodies.get_mut(index));
        found.ok_or_else(|| error(format!("no body {} was added", body as i32)))?.origin = Input::default().vector();
        Ok(())
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
    }

    pub fn trace(&self) {
        let mut input = Input::default();
        let (segment, mover_size) = (Segment::new(input.vector(), input.vector()), input.bounds());
        let obstacles = [Obstacle::brush(&self.map, Vec3::ZERO)].into_iter().chain(self.obstacles());
        let candidates = (0..).zip(obstacles).map(|(id, obstacle)| Candidate { id, obstacle, mover_size });
        output(&collision::trace_among(segment, candidates));
    }
}

impl World {
    pub fn map(&self) -> &Model {
        &self.map
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle<'_>> + Clone {
        self.bodies.iter().map(|body| match &body.shape {
            Shape::Brush(model) => Obstacle::brush(model, body.origin),
            Shape::Box(size) => Obstacle::solid_box(*size, body.origin),
        })
    }
}

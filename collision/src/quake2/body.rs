//! Things that stand somewhere in the world: its models, moved and turned, and boxes.

use fearless_simd::Simd;
use quake_formats::quake2::Contents;
use quake_math::{Axes, Bounds, Vec3, sin_cos_degrees};

use super::sweep::{Detail, Outcome, sweep_cuboid};
use super::{Map, Surface, Sweep, Trace};

/// What a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// One of the map's models. A number that the map lacks is empty space.
    Model(u32),
    /// A box of [`Contents::MONSTER`], which never turns.
    Box(Bounds),
}

/// A shape at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// What it is.
    pub shape: Shape,
    /// Where it is.
    pub origin: Vec3,
    /// Its pitch, yaw and roll, in degrees.
    pub angles: Vec3,
}

/// A body, with its angles worked out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub shape: Shape,
    pub origin: Vec3,
    turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    sin_cos: [(f32, f32); 3],
    axes: Axes,
}

#[inline(always)]
fn onto(axes: Axes, vector: Vec3) -> Vec3 {
    Vec3::new(vector.dot(axes.forward), -vector.dot(axes.right), vector.dot(axes.up))
}

impl Turn {
    #[inline(always)]
    fn new(angles: Vec3) -> Self {
        let sin_cos @ [pitch, yaw, roll] =
            [sin_cos_degrees(angles.x), sin_cos_degrees(angles.y), sin_cos_degrees(angles.z)];
        Self { sin_cos, axes: Axes::from_sin_cos(pitch, yaw, roll) }
    }

    /// Quirk: negating the angles undoes a turn only when it is about one axis.
    #[inline(always)]
    fn undo(&self, vector: Vec3) -> Vec3 {
        let negated = |angle: usize| (-self.sin_cos[angle].0, self.sin_cos[angle].1);
        onto(Axes::from_sin_cos(negated(0), negated(1), negated(2)), vector)
    }
}

impl Placed {
    #[inline(always)]
    pub fn new(Body { shape, origin, angles }: Body) -> Self {
        let turned = matches!(shape, Shape::Model(_)) && angles != Vec3::ZERO;
        Self { shape, origin, turn: if turned { Some(Turn::new(angles)) } else { None } }
    }

    /// A point of the world in the body's own frame.
    #[inline(always)]
    fn local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.origin;
        self.turn.as_ref().map_or(offset, |turn| onto(turn.axes, offset))
    }

    /// Whether a box of these `bounds` may overlap `felt`, in the body's frame, while its own origin is within `range`.
    #[inline(always)]
    pub fn is_near(&self, felt: &Bounds, range: &Bounds, bounds: &Bounds) -> bool {
        let (centre, mut half) = (self.local((range.min + range.max) * 0.5), (range.max - range.min) * 0.5);
        if let Some(Turn { axes, .. }) = &self.turn {
            let reach = |axis: Vec3| half.dot(axis.map(f32::abs));
            half = Vec3::new(reach(axes.forward), reach(axes.right), reach(axes.up));
        }
        let reached = Bounds::new(centre - half + bounds.min, centre + half + bounds.max);
        let apart = |axis: usize| (reached.min[axis] > felt.max[axis]) | (reached.max[axis] < felt.min[axis]);
        !(apart(0) | apart(1) | apart(2))
    }

    pub fn trace<'map>(&self, map: &'map Map, sweep: &Sweep, detail: Detail) -> Trace<'map> {
        quake_simd::dispatch!(map.simd, simd => self.trace_on(simd, map, sweep, detail))
    }

    #[inline(always)]
    fn trace_on<'map, S: Simd>(&self, simd: S, map: &'map Map, sweep: &Sweep, detail: Detail) -> Trace<'map> {
        match self.shape {
            Shape::Model(model) => {
                // Quirk: the moving box is not turned with the move.
                let local = Sweep { start: self.local(sweep.start), end: self.local(sweep.end), ..*sweep };
                let outcome = match map.models.get(model as usize) {
                    Some(model) => map.sweep_model(simd, model, &local, detail),
                    None => Outcome::CLEAR,
                };
                let mut trace = outcome.into_trace(sweep.at(outcome.fraction), &map.surfaces[outcome.side.surface()]);
                if let Some(turn) = self.turn.as_ref().filter(|_| outcome.fraction != 1.0) {
                    trace.plane.normal = turn.undo(trace.plane.normal);
                }
                trace
            }
            Shape::Box(bounds) => {
                let local = Sweep { start: sweep.start - self.origin, end: sweep.end - self.origin, ..*sweep };
                let outcome = sweep_cuboid(simd, &bounds, &local);
                let mut trace = outcome.into_trace(sweep.at(outcome.fraction), &Surface::NONE);
                // Quirk: the game never sets these for a box.
                trace.plane.sign_bits = 0;
                trace
            }
        }
    }

    pub fn contents(&self, map: &Map, point: Vec3) -> Contents {
        let point = self.local(point);
        match self.shape {
            Shape::Model(model) => {
                (map.models.get(model as usize)).map_or(Contents::empty(), |model| map.model_contents(model, point))
            }
            Shape::Box(Bounds { min, max }) if (0..3).all(|axis| (min[axis]..max[axis]).contains(&point[axis])) => {
                Contents::MONSTER
            }
            Shape::Box(_) => Contents::empty(),
        }
    }
}

impl Shape {
    /// A box around all that a trace can hit in it.
    #[inline(always)]
    pub(super) fn solid_bounds(&self, map: &Map) -> Option<Bounds> {
        match *self {
            Self::Model(model) => map.models.get(model as usize).map(|model| model.brush_bounds),
            Self::Box(bounds) => Some(bounds),
        }
    }

    /// Everything that a trace or a point can find in it.
    #[inline(always)]
    pub(super) fn contents(&self, map: &Map) -> Contents {
        match *self {
            Self::Model(model) => map.models.get(model as usize).map_or(Contents::empty(), |model| model.contents),
            Self::Box(_) => Contents::MONSTER,
        }
    }
}

impl Map {
    /// Sweeps a box against one body alone.
    pub fn trace_body(&self, body: &Body, sweep: &Sweep) -> Trace<'_> {
        quake_simd::dispatch!(self.simd, simd => Placed::new(*body).trace_on(simd, self, sweep, Detail::Everything))
    }

    /// What one body holds at `point`.
    pub fn body_contents(&self, body: &Body, point: Vec3) -> Contents {
        Placed::new(*body).contents(self, point)
    }
}

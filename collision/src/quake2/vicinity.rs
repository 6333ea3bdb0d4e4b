//! The part of a scene around one mover, for a run of short traces.

use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::body::Placed;
use super::sweep::{Detail, Outcome, Shortlist, lesser};
use super::{Body, Impact, Obstacle, Scene, Sweep};

const MAX_BODIES: usize = 8;
/// While every coordinate is within this, [`SLACK`] covers the rounding.
const FARTHEST: f32 = 16384.0;
/// A box that stays further than this from a brush's bounds does not feel it.
const SLACK: f32 = 1.0 / 16.0;
/// The same for a body, whose frame adds more rounding.
const BODY_SLACK: f32 = 0.5;

/// A scene that remembers which brushes and bodies are near one place.
///
/// It gives the scene's own answers everywhere, and gives them several times sooner there.
#[derive(Clone, Debug)]
pub struct Vicinity<'a, B = Body> {
    scene: Scene<'a, B>,
    mask: Contents,
    /// Where a mover's origin may be, and the largest box that it may have, for the rest to be complete.
    focus: Option<(Bounds, Bounds)>,
    brushes: Shortlist,
    bodies: [Option<Neighbour>; MAX_BODIES],
    /// What those bodies are made of.
    near_contents: Contents,
    /// What all of the scene's bodies are made of.
    all_contents: Contents,
}

#[derive(Clone, Copy, Debug)]
struct Neighbour {
    index: u32,
    body: Placed,
    /// Where it is felt, in its own frame.
    felt: Bounds,
}

#[inline(always)]
fn encloses(outer: &Bounds, inner: &Bounds) -> bool {
    let along = |axis: usize| (outer.min[axis] <= inner.min[axis]) & (inner.max[axis] <= outer.max[axis]);
    along(0) & along(1) & along(2)
}

#[inline(always)]
fn is_modest(vector: Vec3) -> bool {
    (vector.x.abs() <= FARTHEST) & (vector.y.abs() <= FARTHEST) & (vector.z.abs() <= FARTHEST)
}

/// All that a box of these `bounds` can feel while its origin is within `range`.
#[inline(always)]
fn swept(range: &Bounds, bounds: &Bounds) -> Bounds {
    Bounds::new(range.min + bounds.min, range.max + bounds.max).grown(SLACK)
}

impl<'a, B: Copy + Into<Body>> Vicinity<'a, B> {
    /// For traces that are stopped by `mask`. Nothing is remembered until [`Self::focus`].
    #[inline(always)]
    pub fn new(scene: Scene<'a, B>, mask: Contents) -> Self {
        let all_contents = scene.bodies.iter().map(|&body| body.into().shape.contents(scene.map)).collect();
        Self {
            scene,
            mask,
            focus: None,
            brushes: Shortlist::default(),
            bodies: [None; MAX_BODIES],
            near_contents: Contents::empty(),
            all_contents,
        }
    }

    /// Remembers what a box of at most `bounds` could touch while its origin is within `range`.
    #[inline]
    pub fn focus(&mut self, range: Bounds, bounds: Bounds) {
        self.focus = self.gather(&range, &bounds).map(|()| (range, bounds));
    }

    /// `None` if there is too much to remember, or it is too far out.
    #[inline(always)]
    fn gather(&mut self, range: &Bounds, bounds: &Bounds) -> Option<()> {
        let map = self.scene.map;
        (is_modest(range.min) & is_modest(range.max) & is_modest(bounds.min) & is_modest(bounds.max)).then_some(())?;
        self.brushes.fill(map, &swept(range, bounds), self.mask)?;
        self.near_contents = Contents::empty();
        let mut slots = self.bodies.iter_mut();
        for (index, &body) in (0..).zip(self.scene.bodies) {
            let body = Placed::new(body.into());
            is_modest(body.origin).then_some(())?;
            let felt = body.shape.solid_bounds(map).map(|solid| solid.grown(BODY_SLACK));
            if let Some(felt) = felt.filter(|felt| body.is_near(felt, range, bounds)) {
                self.near_contents |= body.shape.contents(map);
                *slots.next()? = Some(Neighbour { index, body, felt });
            }
        }
        slots.take(1).for_each(|slot| *slot = None);
        Some(())
    }

    #[inline(always)]
    fn covers(&self, range: &Bounds, bounds: &Bounds) -> bool {
        let inside_out = (bounds.min.x > bounds.max.x) | (bounds.min.y > bounds.max.y) | (bounds.min.z > bounds.max.z);
        self.focus.as_ref().is_some_and(|focus| encloses(&focus.0, range) & encloses(&focus.1, bounds) & !inside_out)
    }

    /// What [`Scene::trace`] gives.
    #[inline(always)]
    pub fn trace(&self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Obstacle>) {
        let (map, sweep) = (self.scene.map, Sweep { start, end, bounds, mask: self.mask });
        // A NaN at either end gets into one of the corners.
        let range =
            Bounds::new(start.zip(end, lesser), end.zip(start, |one, other| if one > other { one } else { other }));
        if !self.covers(&range, &bounds) {
            return self.trace_anywhere(&sweep);
        }
        let swept = swept(&range, &bounds);
        let world_is_clear = self.brushes.is_clear(map, &swept);
        if world_is_clear && self.bodies[0].is_none() {
            let clear = Impact { fraction: 1.0, end: if start == end { start } else { end }, ..Impact::default() };
            return (clear, self.scene.rule.names_world(1.0));
        }
        self.trace_near(&sweep, &range, Some(&swept).filter(|_| !world_is_clear))
    }

    /// `swept` is `None` if no brush is in the way.
    fn trace_near(&self, sweep: &Sweep, range: &Bounds, swept: Option<&Bounds>) -> (Impact, Option<Obstacle>) {
        let map = self.scene.map;
        let mut trace =
            map.world_trace(sweep, swept.map_or(Outcome::CLEAR, |swept| self.brushes.sweep(map, sweep, swept)));
        let bodies = self.bodies.iter().map_while(Option::as_ref);
        let bodies = bodies.filter(|near| near.body.is_near(&near.felt, range, &sweep.bounds));
        let obstacle =
            self.scene.add_bodies(&mut trace, bodies.map(|near| (near.index, &near.body)), sweep, Detail::Impact);
        (trace.into(), obstacle)
    }

    #[cold]
    fn trace_anywhere(&self, sweep: &Sweep) -> (Impact, Option<Obstacle>) {
        let (trace, obstacle) = self.scene.trace(sweep);
        (trace.into(), obstacle)
    }

    /// False if no trace with both ends in `range` can be stopped by anything with a bit of `contents`.
    #[inline]
    pub fn may_hit(&self, range: Bounds, bounds: Bounds, contents: Contents) -> bool {
        (self.brushes.contents | self.near_contents).intersects(contents) || !self.covers(&range, &bounds)
    }

    /// What [`Scene::contents`] gives.
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.scene.contents(point)
    }

    /// What [`Scene::contents`] gives, if that has a bit of `wanted`.
    #[inline(always)]
    pub fn contents_with(&self, point: Vec3, wanted: Contents) -> Option<Contents> {
        if self.all_contents.intersects(wanted) {
            return Some(self.contents(point)).filter(|contents| contents.intersects(wanted));
        }
        Some(self.scene.map.contents_with(point, wanted)? | self.scene.body_contents(point))
    }
}

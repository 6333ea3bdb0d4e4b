//! The part of a scene around one mover, for a run of short traces.

use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::body::Placed;
use super::sweep::{Detail, Group};
use super::{Body, Impact, Obstacle, Scene, Sweep};

const MAX_BODIES: usize = 8;

/// A scene that remembers which brushes and bodies are near one place.
///
/// It gives the scene's own answers everywhere, and gives them several times sooner there.
#[derive(Clone, Debug)]
pub struct Vicinity<'a, B = Body> {
    scene: Scene<'a, B>,
    mask: Contents,
    /// Where a mover's origin may be, and the largest box that it may have, for the rest to be complete.
    focus: Option<(Bounds, Bounds)>,
    brushes: Group,
    bodies: [Option<(u32, Placed)>; MAX_BODIES],
    /// What those brushes and bodies are made of.
    contents: Contents,
    /// What all of the scene's bodies are made of.
    body_contents: Contents,
}

#[inline(always)]
fn encloses(outer: &Bounds, min: Vec3, max: Vec3) -> bool {
    let along = |axis: usize| (outer.min[axis] <= min[axis]) & (max[axis] <= outer.max[axis]);
    along(0) & along(1) & along(2)
}

impl<'a, B: Copy + Into<Body>> Vicinity<'a, B> {
    /// For traces that are stopped by `mask`. Nothing is remembered until [`Self::focus`].
    #[inline]
    pub fn new(scene: Scene<'a, B>, mask: Contents) -> Self {
        let shapes = scene.bodies.iter().map(|&body| body.into().shape);
        let body_contents = shapes.map(|shape| shape.contents(scene.map)).collect();
        let (brushes, contents) = (Group::default(), Contents::empty());
        Self { scene, mask, focus: None, brushes, bodies: [None; MAX_BODIES], contents, body_contents }
    }

    /// Remembers what a box of at most `bounds` could touch while its origin is within `range`.
    pub fn focus(&mut self, range: Bounds, bounds: Bounds) {
        self.focus = self.gather(range, bounds).map(|()| (range, bounds));
    }

    /// `None` if there is too much to remember.
    #[inline(always)]
    fn gather(&mut self, range: Bounds, bounds: Bounds) -> Option<()> {
        let map = self.scene.map;
        let region = Bounds::new(range.min + bounds.min, range.max + bounds.max);
        self.contents = map.gather(region, self.mask, &mut self.brushes)?;
        let mut slots = self.bodies.iter_mut();
        for (index, &body) in (0..).zip(self.scene.bodies) {
            let body = Placed::new(body.into());
            if body.is_near(map, range, bounds) {
                self.contents |= body.shape.contents(map);
                *slots.next()? = Some((index, body));
            }
        }
        slots.take(1).for_each(|slot| *slot = None);
        Some(())
    }

    #[inline(always)]
    fn covers(&self, start: Vec3, end: Vec3, bounds: &Bounds) -> bool {
        self.focus.as_ref().is_some_and(|(range, largest)| {
            encloses(range, start, start) & encloses(range, end, end) & encloses(largest, bounds.min, bounds.max)
        })
    }

    /// What [`Scene::trace`] gives.
    #[inline]
    pub fn trace(&self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Obstacle>) {
        let sweep = Sweep { start, end, bounds, mask: self.mask };
        let (trace, obstacle) = if self.covers(start, end, &bounds) {
            let world = self.scene.map.trace_world(&self.brushes, &sweep, Detail::Impact);
            let bodies = self.bodies.iter().map_while(|slot| slot.as_ref().map(|(index, body)| (*index, body)));
            self.scene.add_bodies(world, bodies, &sweep, Detail::Impact)
        } else {
            self.scene.trace(&sweep)
        };
        (trace.into(), obstacle)
    }

    /// False if [`Self::trace`] is known not to be stopped by anything with a bit of `contents`.
    #[inline]
    pub fn may_hit(&self, start: Vec3, end: Vec3, bounds: Bounds, contents: Contents) -> bool {
        self.contents.intersects(contents) || !self.covers(start, end, &bounds)
    }

    /// What [`Scene::contents`] gives.
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.scene.contents(point)
    }

    /// What [`Scene::contents`] gives, if that has a bit of `wanted`.
    #[inline]
    pub fn contents_with(&self, point: Vec3, wanted: Contents) -> Option<Contents> {
        let possible = self.scene.map.contents(point) | self.body_contents;
        possible.intersects(wanted).then(|| self.contents(point)).filter(|contents| contents.intersects(wanted))
    }
}

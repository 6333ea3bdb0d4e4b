//! The world and a list of bodies, traced as one.

use core::borrow::Borrow;

use quake_formats::quake2::Contents;
use quake_math::Vec3;

use super::body::Placed;
use super::sweep::Detail;
use super::{Body, Map, Shape, Sweep, Trace};

/// Whose way of combining the world and the bodies to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// A trace names the world even if it hits nothing, and ignores the bodies if the world stops it at once.
    #[default]
    Server,
    /// That of prediction: a trace names the world only if it hits it, and boxes have no contents at a point.
    Client,
}

impl Rule {
    /// What a trace names when it has got `fraction` of the way through the world.
    #[inline(always)]
    pub(super) fn names_world(self, fraction: f32) -> Option<Obstacle> {
        (self == Self::Server || fraction < 1.0).then_some(Obstacle::World)
    }
}

/// What a trace through a [`Scene`] ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The map's model 0.
    World,
    /// The body with this index.
    Body(u32),
}

/// The world, and the bodies in it. A host's own type of body can be used as it is, if it converts to [`Body`].
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a, B = Body> {
    /// The world and the bodies' models.
    pub map: &'a Map,
    /// The bodies, whose order can decide a result.
    pub bodies: &'a [B],
    /// How they are combined with the world.
    pub rule: Rule,
}

impl<'a, B: Copy + Into<Body>> Scene<'a, B> {
    /// Sweeps a box through the world and every body.
    #[inline(always)]
    pub fn trace(&self, sweep: &Sweep) -> (Trace<'a>, Option<Obstacle>) {
        let mut trace = self.map.trace(sweep);
        let obstacle = self.add_all_bodies(&mut trace, sweep);
        (trace, obstacle)
    }

    /// It works in place, because copying a trace that was just written stalls the CPU.
    fn add_all_bodies(&self, trace: &mut Trace<'a>, sweep: &Sweep) -> Option<Obstacle> {
        let bodies = (0..).zip(self.bodies).map(|(index, &body)| (index, Placed::new(body.into())));
        self.add_bodies(trace, bodies, sweep, Detail::Everything)
    }

    /// What the world and the bodies hold at `point`.
    pub fn contents(&self, point: Vec3) -> Contents {
        self.map.contents(point) | self.body_contents(point)
    }

    pub(super) fn body_contents(&self, point: Vec3) -> Contents {
        let bodies = self.bodies.iter().map(|&body| body.into());
        bodies
            .filter(|body: &Body| self.rule == Rule::Server || matches!(body.shape, Shape::Model(_)))
            .map(|body| self.map.body_contents(&body, point))
            .collect()
    }

    /// Goes on from the world's trace.
    #[inline(always)]
    pub(super) fn add_bodies(
        &self,
        trace: &mut Trace<'a>,
        bodies: impl Iterator<Item = (u32, impl Borrow<Placed>)>,
        sweep: &Sweep,
        detail: Detail,
    ) -> Option<Obstacle> {
        let mut obstacle = self.rule.names_world(trace.fraction);
        if self.rule == Rule::Server && trace.fraction == 0.0 {
            return obstacle;
        }
        for (index, body) in bodies {
            if trace.all_solid {
                break;
            }
            let against = body.borrow().trace(self.map, sweep, detail);
            // Quirk: a body that the move starts in replaces even a nearer hit.
            if against.start_solid || against.fraction < trace.fraction {
                *trace = Trace { start_solid: trace.start_solid | against.start_solid, ..against };
                obstacle = Some(Obstacle::Body(index));
            }
        }
        obstacle
    }
}

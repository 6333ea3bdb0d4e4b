//! A segment's way through a tree: the one trace, for every kind of hull and both rules.
//!
//! The segment goes down the tree, and is cut at each plane that it crosses. The near part goes on, and the far part
//! waits on a stack. Every cut rounds the points that deeper nodes see, so none can be skipped or reordered.

use arrayvec::ArrayVec;
use fearless_simd::{f32x4, prelude::*};
use quake_math::{Plane, Vec3};

use super::MAX_DEPTH;
use super::treelet::Link;
use crate::{Contents, Hit, Segment, Side, Trace, TraceRule};

/// How far short of a surface a trace stops.
const CLEARANCE: f32 = 1.0 / 32.0;

/// Far parts that can wait without the large stack frame.
const USUAL_DEPTH: usize = 48;

/// A tree that a walk can go down.
pub(super) trait Partition {
    /// A node or leaf below which the whole of `piece` lies.
    fn entry<S: Simd>(&self, simd: S, piece: &Piece) -> Link;

    /// Takes the segment some way down from the node `at`.
    fn step<S: Simd>(&self, simd: S, at: Link, segment: Segment) -> Step;

    /// The plane that distances are measured from.
    fn plane(&self, node: Link) -> Plane;

    fn child(&self, node: Link, back: bool) -> Link;

    /// A node's index and its plane, as the caller knows them.
    fn describe(&self, node: Link) -> (u32, Plane);

    fn contents<S: Simd>(&self, simd: S, point: Vec3) -> Contents;
}

pub(super) struct Step {
    /// Where the segment's start got to.
    pub(super) reached: Link,
    /// Whether it crosses a plane on the way.
    pub(super) crosses: bool,
    /// The slot of the first such plane.
    pub(super) crossed: u32,
}

/// A point, and in the last lane its fraction of the whole segment: a cut moves all four alike.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Station(pub(super) [f32; 4]);

impl Station {
    #[inline(always)]
    fn new(point: Vec3, fraction: f32) -> Self {
        Self([point.x, point.y, point.z, fraction])
    }

    #[inline(always)]
    fn point(self) -> Vec3 {
        Vec3::new(self.0[0], self.0[1], self.0[2])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) from: Station,
    pub(super) to: Station,
}

impl Piece {
    #[inline(always)]
    pub(super) fn whole(segment: Segment) -> Self {
        Self { from: Station::new(segment.start, 0.0), to: Station::new(segment.end, 1.0) }
    }

    #[inline(always)]
    fn segment(&self) -> Segment {
        Segment::new(self.from.point(), self.to.point())
    }

    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, share: f32) -> Station {
        let from = f32x4::load_array(simd, self.from.0);
        Station((from + (f32x4::load_array(simd, self.to.0) - from) * share).to_array())
    }

    /// The share of the piece that lies `clearance` short of `plane`, and whether the piece starts behind it.
    #[inline(always)]
    fn share(&self, plane: Plane, clearance: f32) -> (f32, bool) {
        let (near, far) = (plane.distance(self.from.point()), plane.distance(self.to.point()));
        let behind = near < 0.0;
        let shift = f32::from_bits(clearance.to_bits() | u32::from(behind) << 31);
        let share = if near.abs() < 524_288.0 && near != 0.0 {
            (near - shift) / (near - far)
        } else {
            self.unusual_share(plane, shift, near, near - far)
        };
        let share = if share < 0.0 { 0.0 } else { share };
        (if share > 1.0 { 1.0 } else { share }, behind)
    }

    #[cold]
    #[inline(always)]
    fn unusual_share(&self, plane: Plane, shift: f32, near: f32, drop: f32) -> f32 {
        // Quirk: the distance from an axial plane is one subtraction, which can give a negative zero.
        let axis = plane.normal.to_array().iter().position(|&component| component == 1.0);
        let near = axis.filter(|_| near == 0.0).map_or(near, |axis| (self.from.0[axis] - plane.dist) * 0.0);
        // Quirk: this is f64, which shows only so far from the plane that f32 cannot hold the clearance.
        ((f64::from(near) - f64::from(shift)) / f64::from(drop)) as f32
    }
}

/// A piece that was cut at a node, kept until its near part is done.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    whole: Piece,
    node: Link,
    far: Link,
}

impl Fork {
    pub(super) const NONE: Self =
        Self { whole: Piece { from: Station([0.0; 4]), to: Station([0.0; 4]) }, node: Link(0), far: Link(0) };
}

/// A trace under way.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    piece: Piece,
    /// The fork whose far part was begun last.
    passed: Fork,
    pub(super) at: Link,
    /// What the leaves so far were, as the bits below.
    seen: u8,
}

const OPEN: u8 = 1;
const WATER: u8 = 2;
const SOLID_FIRST: u8 = 4;

impl Walk {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, tree: &impl Partition, segment: Segment) -> Self {
        let piece = Piece::whole(segment);
        Self { piece, passed: Fork::NONE, at: tree.entry(simd, &piece), seen: 0 }
    }

    /// The same as [`Self::new`], with fewer stores.
    #[inline(always)]
    pub(super) fn restart<S: Simd>(&mut self, simd: S, tree: &impl Partition, segment: Segment) {
        let Self { piece, at, seen, .. } = Self::new(simd, tree, segment);
        (self.piece, self.at, self.seen) = (piece, at, seen);
    }

    #[inline(always)]
    pub(super) fn step<S: Simd>(&self, simd: S, tree: &impl Partition) -> Step {
        tree.step(simd, self.at, self.piece.segment())
    }

    /// Cuts the piece at the plane in the slot `crossed`, and goes on with the near part.
    #[inline(always)]
    pub(super) fn cut<S: Simd>(&mut self, simd: S, tree: &impl Partition, rule: TraceRule, crossed: u32) -> Fork {
        let node = self.at.at_slot(crossed);
        let (share, behind) = self.piece.share(tree.plane(node), if rule == TraceRule::Id { CLEARANCE } else { 0.0 });
        let fork = Fork { whole: self.piece, node, far: tree.child(node, !behind) };
        self.piece.to = self.piece.at(simd, share);
        self.at = tree.child(node, behind);
        fork
    }

    /// Notes the leaf that the piece has reached, and says whether the trace can go beyond it.
    #[inline(always)]
    pub(super) fn arrive(&mut self, rule: TraceRule) -> bool {
        let contents = self.at.contents();
        let (solid, empty) = (contents == Contents::SOLID, contents == Contents::EMPTY);
        // Quirk: id gives up at the second solid leaf, even if open space lies ahead.
        let fatal_before = if rule == TraceRule::Id { OPEN | WATER | SOLID_FIRST } else { OPEN | WATER };
        let stopped = solid & (self.seen & fatal_before != 0);
        self.seen |= (u8::from(empty) * OPEN)
            | (u8::from(!empty & !solid) * WATER)
            | (u8::from(solid & (self.seen == 0)) * SOLID_FIRST);
        !stopped
    }

    /// Begins a fork's far part. The first leaf that it reaches is the cut point's, so that needs no lookup.
    #[inline(always)]
    pub(super) fn pass(&mut self, fork: Fork) {
        self.piece = Piece { from: self.piece.to, to: fork.whole.to };
        self.at = fork.far;
        self.passed = fork;
    }

    /// Whether a finished walk went from open space into solid.
    #[inline(always)]
    pub(super) fn has_hit(&self) -> bool {
        (self.at.contents() == Contents::SOLID) & (self.seen & (OPEN | WATER) != 0)
    }

    /// The result of a finished walk of `segment`, but for its hit.
    #[inline(always)]
    pub(super) fn passage(&self, rule: TraceRule, segment: Segment) -> Trace {
        let all_solid = self.seen == SOLID_FIRST;
        Trace {
            all_solid,
            start_solid: self.seen & SOLID_FIRST != 0,
            in_open: self.seen & OPEN != 0,
            in_water: self.seen & WATER != 0,
            ..Trace::clear(if rule == TraceRule::Mvdsv && all_solid { segment.start } else { segment.end })
        }
    }

    /// Adds the hit to the `trace` of a segment from `start`.
    #[inline(always)]
    pub(super) fn record_hit<S: Simd>(
        &self,
        simd: S,
        tree: &impl Partition,
        rule: TraceRule,
        start: Vec3,
        trace: &mut Trace,
    ) {
        let Fork { whole, node, .. } = self.passed;
        let behind = tree.plane(node).distance(whole.from.point()) < 0.0;
        let mut stop = self.piece.from;
        // This spares a player who stands on the floor a lookup.
        let at_open_start = !trace.start_solid && stop.point() == start;
        if rule == TraceRule::Mvdsv {
            stop = whole.at(simd, whole.share(tree.plane(node), CLEARANCE).0);
        } else if !at_open_start && tree.contents(simd, stop.point()) == Contents::SOLID {
            stop = back_out(tree, whole, node, stop);
        }

        let (node, plane) = tree.describe(node);
        // Quirk: id subtracts the normal from zero, so its zeros stay positive; mvdsv negates them.
        let zero = if behind && rule == TraceRule::Id { 0.0 } else { -0.0 };
        let facing = |value: f32| f32::from_bits(value.to_bits() ^ u32::from(behind) << 31);
        trace.plane = Plane { normal: plane.normal.map(|value| facing(value) + zero), dist: facing(plane.dist) };
        trace.hit = Some(Hit { node, side: if behind { Side::Back } else { Side::Front } });
        trace.end = stop.point();
        trace.fraction = stop.0[3];
    }
}

/// Quirk: id backs a `stop` out of solid by tenths of the piece, and leaves it in if that passes the piece's start.
#[cold]
#[inline(never)]
fn back_out(tree: &impl Partition, whole: Piece, node: Link, mut stop: Station) -> Station {
    let simd = quake_simd::token::baseline();
    let mut share = whole.share(tree.plane(node), CLEARANCE).0;
    while tree.contents(simd, stop.point()) == Contents::SOLID {
        share = (f64::from(share) - 0.1) as f32;
        if share < 0.0 || share.is_nan() {
            break;
        }
        stop = whole.at(simd, share);
    }
    stop
}

/// Traces one segment. The result is written in place: copying what was just stored field by field stalls the CPU.
#[inline(always)]
pub(super) fn trace<S: Simd>(simd: S, tree: &impl Partition, rule: TraceRule, segment: &Segment, out: &mut Trace) {
    if try_trace::<S, USUAL_DEPTH>(simd, tree, rule, *segment, out).is_none() {
        trace_deeply(tree, rule, segment, out);
    }
}

/// Traces a segment that is cut at very many nested planes. Only this call pays for a stack that any tree fits.
#[cold]
#[inline(never)]
fn trace_deeply(tree: &impl Partition, rule: TraceRule, segment: &Segment, out: &mut Trace) {
    try_trace::<_, MAX_DEPTH>(quake_simd::token::baseline(), tree, rule, *segment, out);
}

/// Traces one segment, unless more than `DEPTH` far parts would have to wait.
#[inline(always)]
pub(super) fn try_trace<S: Simd, const DEPTH: usize>(
    simd: S,
    tree: &impl Partition,
    rule: TraceRule,
    segment: Segment,
    out: &mut Trace,
) -> Option<()> {
    let mut waiting = ArrayVec::<Fork, DEPTH>::new();
    let mut walk = Walk::new(simd, tree, segment);
    loop {
        while !walk.at.is_leaf() {
            match walk.step(simd, tree) {
                Step { reached, crosses: false, .. } => walk.at = reached,
                Step { crossed, .. } => waiting.try_push(walk.cut(simd, tree, rule, crossed)).ok()?,
            }
        }
        if !walk.arrive(rule) {
            break;
        }
        let Some(fork) = waiting.pop() else { break };
        walk.pass(fork);
    }
    *out = walk.passage(rule, segment);
    if walk.has_hit() {
        walk.record_hit(simd, tree, rule, segment.start, out);
    }
    Some(())
}

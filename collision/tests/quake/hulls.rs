use proptest::prelude::*;
use quake_collision::*;
use quake_formats::bsp::{Bsp, ClipChild};

use crate::{hostile_point, sample_at, seeded, segment};

/// A tree walked one node at a time, as the specification words it.
struct Plain {
    planes: Vec<MapPlane>,
    nodes: Vec<HullNode>,
    root: i32,
}

impl Plain {
    fn sample(hull: usize) -> Self {
        let bsp = Bsp::parse(quake_sample::MAP).unwrap();
        let child = |child| match child {
            ClipChild::Node(node) => node as i32,
            ClipChild::Contents(contents) => contents.0,
        };
        let nodes = bsp.clip_nodes().iter().map(|it| HullNode { plane: it.plane, children: it.children.map(child) });
        let root = child(bsp.world().clip_roots[hull - 1]);
        Self { planes: bsp.planes().iter().collect(), nodes: nodes.collect(), root }
    }

    /// Planes across x, from `levels` down to 1, each with air in front. Behind the last is solid.
    fn comb(levels: usize) -> Self {
        let plane = |level| MapPlane { plane: Plane { normal: [1.0, 0.0, 0.0].into(), dist: level as f32 }, kind: 0 };
        let behind = |level| if level + 1 == levels { -2 } else { level as i32 + 1 };
        let nodes = (0..levels).map(|level| HullNode { plane: level as u32, children: [-1, behind(level)] });
        Self { planes: (1..=levels).rev().map(plane).collect(), nodes: nodes.collect(), root: 0 }
    }

    fn prepare(&self) -> Result<Hull, Error> {
        Hull::from_arrays(&self.planes, &self.nodes, &[self.root], SimdLevel::best()).map(|mut hulls| hulls.remove(0))
    }

    fn distance(&self, node: i32, point: Vec3) -> f32 {
        self.planes[self.nodes[node as usize].plane as usize].plane.distance(point)
    }

    fn contents(&self, mut node: i32, point: Vec3) -> i32 {
        while node >= 0 {
            node = self.nodes[node as usize].children[usize::from(self.distance(node, point) < 0.0)];
        }
        node
    }

    /// Says whether the trace goes on.
    fn visit(&self, node: i32, [from, to]: [(Vec3, f32); 2], trace: &mut Trace) -> bool {
        if node < 0 {
            trace.start_solid |= node == -2;
            trace.all_solid &= node == -2;
            trace.in_open |= node == -1;
            return true;
        }
        let (near, far) = (self.distance(node, from.0), self.distance(node, to.0));
        let (children, back) = (self.nodes[node as usize].children, usize::from(near < 0.0));
        if (near < 0.0) == (far < 0.0) {
            return self.visit(children[back], [from, to], trace);
        }
        let mut share = ((near + [-0.03125, 0.03125][back]) / (near - far)).clamp(0.0, 1.0);
        let at = |share: f32| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
        let mut cut = at(share);
        if !self.visit(children[back], [from, cut], trace) {
            return false;
        }
        if self.contents(children[1 - back], cut.0) != -2 {
            return self.visit(children[1 - back], [cut, to], trace);
        }
        if !trace.all_solid {
            while self.contents(self.root, cut.0) == -2 && f64::from(share) >= 0.1 {
                share = (f64::from(share) - 0.1) as f32;
                cut = at(share);
            }
            (trace.end, trace.fraction) = cut;
            trace.hit = Some(Hit { node: node as u32, side: [Side::Front, Side::Back][back] });
        }
        false
    }

    fn assert_same(&self, hull: &Hull, segment: Segment) {
        let got = hull.trace(segment);
        let mut expected = Trace { all_solid: true, in_open: false, plane: got.plane, ..Trace::clear(segment.end) };
        self.visit(self.root, [(segment.start, 0.0), (segment.end, 1.0)], &mut expected);
        assert_eq!(got, expected, "{segment:?}");
        assert_eq!(hull.contents(segment.start).0, self.contents(self.root, segment.start));
    }
}

#[test]
fn wide_nodes_and_grids_give_what_a_plain_walk_does_at_every_level() {
    let (maps, plains): (Vec<_>, _) = (SimdLevel::available().map(sample_at).collect(), [1, 2].map(Plain::sample));
    let from_arrays = plains[0].prepare().unwrap();
    proptest!(seeded(20_000), |(segment in segment())| {
        plains[0].assert_same(&from_arrays, segment);
        for map in &maps {
            plains.iter().zip(&map.world().hulls()[1..]).for_each(|(plain, hull)| plain.assert_same(hull, segment));
        }
    });
}

#[test]
fn many_at_once_give_what_each_does_alone() {
    let map = sample_at(SimdLevel::best());
    proptest!(seeded(60), |(segments in prop::collection::vec(segment(), 0..300), hull in 0..3usize, mvdsv: bool)| {
        let (hull, rule) = (&map.world().hulls()[hull], if mvdsv { TraceRule::Mvdsv } else { TraceRule::Id });
        let mut traces = vec![Trace { fraction: -1.0, ..Trace::default() }; segments.len()];
        hull.trace_many(rule, &segments, &mut traces);
        prop_assert_eq!(traces, segments.iter().map(|&segment| hull.trace_by(rule, segment)).collect::<Vec<_>>());
    });
}

#[test]
fn any_floats_end_with_the_same_result_at_every_level() {
    let maps: Vec<_> = SimdLevel::available().map(sample_at).collect();
    proptest!(seeded(500), |(start in hostile_point(), end in hostile_point())| {
        let answers = |map: &CollisionMap| {
            let mut traces = [Trace::default(); 40];
            map.world().hulls()[1].trace_many(TraceRule::Mvdsv, &[Segment::new(start, end); 40], &mut traces);
            map.fat_pvs(start, &mut [0; 64]);
            map.leaves_in_box(Bounds::new(start, end), &mut []);
            format!("{:?}", (map.world().hulls()[0].trace(Segment::new(start, end)), traces[39], map.leaf_at(start)))
        };
        prop_assert!(maps.iter().all(|map| answers(map) == answers(&maps[0])));
    });
}

#[test]
fn a_segment_can_be_cut_at_every_level_of_the_deepest_tree() {
    let plain = Plain::comb(MAX_DEPTH);
    let (hull, outwards) = (plain.prepare().unwrap(), Segment::new([1.5, 0.0, 0.0].into(), [3000.0, 0.0, 0.0].into()));
    plain.assert_same(&hull, outwards);
    let mut traces = [Trace::default(); 100];
    hull.trace_many(TraceRule::Id, &[outwards; 100], &mut traces);
    assert_eq!(traces, [Trace::clear(outwards.end); 100]);
}

#[test]
fn unusable_trees_are_refused() {
    let refusal = |levels, damage: fn(&mut [HullNode])| {
        let mut plain = Plain::comb(levels);
        damage(&mut plain.nodes);
        plain.prepare().unwrap_err()
    };
    assert_eq!(refusal(100_000, |_| ()), Error::TooDeep { node: 0 });
    assert_eq!(refusal(9, |nodes| nodes[8].children[0] = 3), Error::TooDeep { node: 0 });
    assert_eq!(refusal(9, |nodes| nodes[8].children[0] = 9), Error::NoSuchNode { node: 9, count: 9 });
    assert_eq!(refusal(9, |nodes| nodes[8].plane = 9), Error::NoSuchPlane { plane: 9, count: 9 });
    let doubled = refusal(60, |nodes| nodes.iter_mut().for_each(|node| node.children[0] = node.children[1]));
    assert!(matches!(doubled, Error::TooShared { .. }));
}

#[test]
fn an_axial_type_overrides_the_normal_but_the_normal_is_reported() {
    let mut plain = Plain::comb(1);
    plain.planes[0].plane.normal = [0.6, 0.8, 0.0].into();
    let trace = plain.prepare().unwrap().trace(Segment::new([9.0, -50.0, 0.0].into(), [-7.0, -50.0, 0.0].into()));
    assert_eq!((trace.end.x, trace.plane), (1.03125, plain.planes[0].plane));
}

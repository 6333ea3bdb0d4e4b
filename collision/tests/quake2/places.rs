use proptest::prelude::*;
use quake_collision::quake2::{Body, Child, Contents, Map, Portals, Sense, Shape};
use quake_math::{Bounds, Vec3};
use quake_sample::quake2::YARD;

use super::{seeded, walk, yard};

#[test]
fn a_point_on_a_plane_is_in_front_of_it() {
    let map = yard();
    assert_eq!(map.contents(Vec3::new(256.0, 0.0, 64.0)), Contents::SOLID);
    assert_eq!(map.contents(Vec3::new(288.0, 0.0, 64.0)), Contents::empty());
    let area = |x| map.leaves()[map.leaf_at(Vec3::new(x, 0.0, 64.0))].area;
    assert_eq!([0.0, -0.0, -1e-30].map(area), [1, 1, 2]);
}

#[test]
fn a_box_meets_leaves_up_to_the_capacity() {
    let (map, mut leaves) = (yard(), [0; 8]);
    let across = Bounds::new(Vec3::new(-8.0, -8.0, 200.0), Vec3::new(8.0, 8.0, 208.0));
    let found = map.leaves_in_box(map.world().head, across, &mut leaves);
    let expected = [across.max, across.min].map(|corner| map.leaf_at(corner) as u32);
    assert_eq!((&leaves[..found.count], found.top), (&expected[..], Some(0)));
    let found = map.leaves_in_box(map.world().head, across, &mut []);
    assert_eq!((found.count, found.top), (0, Some(0)));
    assert_eq!(map.leaves_in_box(Child::Node(9999), across, &mut leaves).count, 0);
}

#[test]
fn clusters_see_and_hear_their_sets() {
    let map = yard();
    let set = |cluster, sense| {
        let mut set = [9; 2];
        map.cluster_set(cluster, sense, &mut set);
        set
    };
    assert_eq!(
        [set(Some(1), Sense::Sight), set(Some(1), Sense::Hearing), set(None, Sense::Hearing)],
        [[2, 9], [3, 9], [0, 9]]
    );
    let east = Child::Leaf(map.leaf_at(Vec3::new(8.0, 0.0, 64.0)) as u32);
    assert_eq!([east, map.world().head].map(|head| map.any_leaf_in_set(head, &[2])), [false, true]);
}

#[test]
fn an_open_portal_joins_its_areas() {
    let mut portals = Portals::new(&yard());
    let bits = |portals: &Portals, area| {
        let mut bits = [0];
        portals.area_bits(area, &mut bits);
        bits[0]
    };
    for (open, expected) in [(false, 0b010), (true, 0b110), (false, 0b010)] {
        portals.set_open(1, open);
        portals.set_open(500, true);
        assert_eq!((portals.is_open(1), portals.connected(2, 1), bits(&portals, 1)), (open, open, expected));
        assert_eq!((portals.connected(0, 1), portals.connected(7, 7), bits(&portals, 0)), (false, false, 0b111));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_world_holds_what_its_own_tree_does(steps in [-70..70i8, -70..70, -8..40], nudge in -1..=1i8) {
        let (map, point) = (yard(), Vec3::from(steps.map(f32::from)) * 8.0);
        let point = point.map([f32::next_down, |along| along, f32::next_up][(nudge + 1) as usize]);
        let world = Body { shape: Shape::Model(0), origin: Vec3::ZERO, angles: Vec3::ZERO };
        prop_assert_eq!(map.contents(point), map.body_contents(&world, point));
    }

    #[test]
    fn a_damaged_map_is_refused_or_can_be_traced(damage in prop::collection::vec((0..YARD.len(), any::<u8>()), 1..6)) {
        let mut bytes = YARD.to_vec();
        damage.into_iter().for_each(|(at, value)| bytes[at] = value);
        if let Ok(map) = Map::load(&bytes) {
            prop_assert!((0.0..=1.0).contains(&map.trace(&walk([-500.0, -400.0, 90.0], [500.0, 400.0, 0.0])).fraction));
            prop_assert!(map.leaf_at(Vec3::new(100.0, -300.0, 8.0)) < map.leaves().len());
            Portals::new(&map).set_open(1, true);
        }
    }
}

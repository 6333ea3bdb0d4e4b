use proptest::prelude::*;
use quake_collision::*;
use quake_formats::bsp::Bsp;

use crate::{point, sample_at, seeded};

fn bit(row: &[u8], leaf: u32) -> bool {
    row[(leaf as usize - 1) / 8] >> ((leaf - 1) % 8) & 1 != 0
}

#[test]
fn a_map_takes_less_than_twice_its_file_and_can_be_shared() {
    fn shareable(map: impl Send + Sync + 'static) -> impl Sized {
        map
    }
    let map = sample_at(SimdLevel::best());
    assert!(map.memory() < 2 * quake_sample::MAP.len(), "{} bytes", map.memory());
    shareable(map);
}

#[test]
fn what_is_heard_is_what_is_seen_from_what_is_seen() {
    let (map, bsp) = (sample_at(SimdLevel::best()), Bsp::parse(quake_sample::MAP).unwrap());
    let row_of = |write: &dyn Fn(&mut [u8])| {
        let mut row = vec![0x55; map.row_len()];
        write(&mut row);
        row
    };
    let leaves = bsp.world().visible_leaves;
    let seen: Vec<_> = (0..=leaves).map(|leaf| row_of(&|row| bsp.visible_from(leaf as usize, row))).collect();
    for leaf in (1..=leaves).step_by(7) {
        let own = &seen[leaf as usize];
        assert_eq!(&row_of(&|row| map.pvs(leaf, row)), own);
        let heard = row_of(&|row| map.phs(leaf, row));
        let by_way_of = |other| (1..=leaves).any(|near| bit(own, near) && bit(&seen[near as usize], other));
        assert!((1..=leaves).all(|other| bit(&heard, other) == (bit(own, other) || by_way_of(other))));
    }
}

#[test]
fn the_leaf_of_a_point_is_among_those_around_it() {
    let map = sample_at(SimdLevel::best());
    proptest!(seeded(2000), |(point in point())| {
        let (leaf, mut leaves, mut row) = (map.leaf_at(point), [0; 256], vec![0; map.row_len()]);
        let count = map.leaves_in_box(Bounds::new(point, point).grown(20.0), &mut leaves);
        map.fat_pvs(point, &mut row);
        prop_assert!(leaf == 0 || leaves[..count].contains(&leaf) && bit(&row, leaf));
        prop_assert_eq!(map.leaves_in_box(Bounds::new(point, point).grown(20.0), &mut []), count);
    });
}

#[test]
fn each_game_picks_the_hull_that_was_made_for_a_box() {
    let picks = |sizes: HullSizes| sizes.boxes().iter().map(|&size| sizes.hull_for(size)).collect::<Vec<_>>();
    assert_eq!(picks(HullSizes::Quake), [0, 1, 2]);
    assert_eq!(picks(HullSizes::HalfLife), [0, 1, 2, 3]);
    assert_eq!(picks(HullSizes::Hexen2), [0, 1, 5, 3, 3, 5]);
}

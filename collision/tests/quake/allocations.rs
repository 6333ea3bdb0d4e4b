use quake_collision::*;

use crate::sample_at;
use crate::world::cube;

#[test]
fn no_query_and_no_link_allocates() {
    let map = sample_at(SimdLevel::best());
    let mut world = World::new(map.models()).unwrap();
    (1..3000).for_each(|id| world.insert(id, cube(Solidity::Box, Vec3::ZERO, 16.0)).unwrap());
    let segment = Segment::new(quake_sample::START.into(), Vec3::ZERO);
    let allocations = allocation_counter::measure(|| {
        (1..3000).for_each(|id| world.link(id, Vec3::new((id % 55) as f32, (id / 55) as f32, 0.0) * 128.0));
        world.trace(&Move { segment, size: PLAYER_SIZE, ..Move::default() });
        map.world().hulls()[0].trace_many(TraceRule::Id, &[segment; 64], &mut [Trace::default(); 64]);
        map.phs(map.leaf_at(segment.start), &mut [0; 256]);
        map.fat_pvs(segment.start, &mut [0; 256]);
        map.leaves_in_box(segment.envelope(), &mut [0; 16]);
    });
    assert_eq!(allocations.count_total, 0);
}

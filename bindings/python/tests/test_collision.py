"""Hulls, visibility and bodies."""

import pickle

import numpy as np
import pytest

import libquake as lq

ABOVE, BELOW, EAST = (-480, 0, 120), (-480, 0, 0), (0, 0, 120)


def test_a_trace_stops_short_of_the_floor(solid: lq.CollisionMap) -> None:
    point, player = solid.trace(ABOVE, BELOW), solid.trace(ABOVE, BELOW, hull=lq.Hull.PLAYER)
    assert [point.end[2], player.end[2], point.normal.tolist(), point.dist] == [64.03125, 88.03125, [0, 0, 1], 64]
    assert solid.trace([ABOVE, ABOVE, BELOW], [BELOW, EAST, BELOW]).clear.tolist() == [False, True, False]


def test_a_large_batch_equals_its_traces_one_by_one(solid: lq.CollisionMap) -> None:
    starts, ends = np.random.default_rng(1).uniform((-500, -300, 0), (500, 300, 200), (2, 9000, 3))
    traces = solid.trace(starts, ends, rule="mvdsv")
    assert all(traces[at] == solid.trace(starts[at], ends[at], rule="mvdsv") for at in range(0, 9000, 13))


def test_contents_and_visibility(solid: lq.CollisionMap) -> None:
    points = [ABOVE, BELOW, (0, 0, -40)]
    assert solid.contents(points).tolist() == [lq.Contents.EMPTY, lq.Contents.SOLID, lq.Contents.WATER]
    air, wall, water = solid.leaf_at(points)
    assert (wall, solid.ambient_levels(water)[0]) == (0, 255)
    assert air in solid.leaves_in_box(np.subtract(ABOVE, 1), np.add(ABOVE, 1))
    seen = solid.pvs(air)
    assert [seen[air], seen[water], seen[wall], seen.all()] == [True, True, False, False]
    assert (solid.phs(air) >= seen).all()
    assert (solid.fat_pvs(ABOVE) >= seen).all()


def test_numbers_that_a_map_lacks_are_errors(solid: lq.CollisionMap) -> None:
    for hull, model in ((3, 0), (-1, 0), (0, 99)):
        with pytest.raises(IndexError, match="is out of range"):
            solid.trace(ABOVE, BELOW, hull=hull, model=model)
    with pytest.raises(IndexError, match="leaf -1"):
        solid.pvs([1, -1])
    with pytest.raises(ValueError, match="whole number"):
        solid.pvs(1.5)
    with pytest.raises(ValueError, match='rule must be one of \\["id", "mvdsv"\\]'):
        solid.trace(ABOVE, BELOW, rule="qw")  # type: ignore[arg-type]


def test_a_world_is_a_mapping_of_bodies(solid: lq.CollisionMap) -> None:
    world, monster = lq.World(solid), lq.Body((-300, 0, 120), monster=True)
    world.update({7: monster, 2: lq.Body((-300, 0, 120), trigger=True), 9: lq.Body(model=1)})
    assert (list(world), world[7], world[9].model, world.triggers(7)) == ([2, 7, 9], monster, 1, [2])
    assert world.trace(ABOVE, [EAST, BELOW, EAST], mover=[-1, -1, 7]).body.tolist() == [7, 0, -1]
    assert world.trace(ABOVE, EAST, mins=lq.PLAYER_MINS, maxs=lq.PLAYER_MAXS).end[0] == -332.03125
    assert world.trace(ABOVE, EAST, mode="no_monsters").clear
    assert dict(pickle.loads(pickle.dumps(world))) == dict(world)

    world.place([7, 2], [(-200, 0, 120), ABOVE])
    assert (world.trace(ABOVE, EAST).end[0], world.triggers(7)) == (-216.03125, [])
    del world[7]
    assert [world.trace(ABOVE, EAST).clear, 7 in world, -1 in world] == [True, False, False]
    with pytest.raises(KeyError):
        world.place(7, ABOVE)
    with pytest.raises(ValueError, match="0"):
        world[0] = monster
    with pytest.raises(ValueError, match=r"mins: expected three numbers, not \(1, 2\)"):
        world[1] = lq.Body(mins=(1, 2))
    with pytest.raises(IndexError, match="model 99"):
        world[1] = lq.Body(model=99)


def test_quake2(yard: lq.quake2.CollisionMap) -> None:
    contents, start = lq.quake2.Contents, (100, 0, 50)
    ice = yard.trace(start, (100, 0, -50))
    assert [ice.end[2], ice.contents, ice.surface_flags] == [0.03125, contents.SOLID, lq.quake2.SurfaceFlags.SLICK]
    door = lq.quake2.Body((200, 0, 0), model=1)
    assert yard.trace(start, (400, 0, 50), bodies=[lq.quake2.Body((0, 300, 0)), door]).body == 2
    assert yard.trace_body(door, start, (400, 0, 50), mins=(-8, -8, -8), maxs=(8, 8, 8)).end[0] == 183.96875
    assert yard.contents([(200, -300, 50), (200, 0, 50)], bodies=[door]).tolist() == [contents.WATER, contents.SOLID]
    places = yard.locate([start, (-100, 0, 50)])
    assert (places.cluster.tolist(), places.area.tolist()) == ([0, 1], [1, 2])
    assert yard.pvs([0, 1, -1]).tolist() == [[True, False], [False, True], [False, False]]
    assert yard.phs(0).all()

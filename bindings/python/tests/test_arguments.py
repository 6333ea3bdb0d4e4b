"""What every call does with its arguments, and what records do."""

import io
import pickle
from array import array
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import libquake as lq
from libquake._records import Field

START = (-480, 0, 120)
ENDS = np.random.default_rng(1).integers(-900, 900, (6, 3)).astype(np.float32)


@pytest.mark.parametrize(
    "ends",
    [
        ENDS.tolist(),
        [tuple(end) for end in ENDS],
        list(ENDS),
        ENDS.astype(np.float64),
        ENDS.astype(np.int16),
        ENDS.astype(">f4"),
        np.asfortranarray(ENDS),
        np.asfortranarray(ENDS, np.float64),
        ENDS.repeat(2, axis=1)[:, ::2],
        ENDS[::-1].copy()[::-1],
        np.frombuffer(b"\0" + ENDS.tobytes(), np.float32, offset=1).reshape(-1, 3),
        np.frombuffer(b"\0" + ENDS.astype(np.float64).tobytes(), np.float64, offset=1).reshape(-1, 3),
    ],
)
def test_any_kind_of_array_gives_the_same(solid: lq.CollisionMap, ends: Any) -> None:
    assert solid.trace(START, ends) == solid.trace(START, ENDS)
    assert solid.trace(START, ends[4]) == solid.trace(START, ENDS)[4]


def test_arguments_broadcast(solid: lq.CollisionMap) -> None:
    pairs = solid.trace(ENDS[:4, None], ENDS)
    assert (pairs.shape, pairs.end.shape) == ((4, 6), (4, 6, 3))
    assert all(pairs[row, column] == solid.trace(ENDS[row], ENDS[column]) for row, column in np.ndindex(4, 6))
    assert solid.trace([START], ENDS) == solid.trace(START, ENDS)
    assert solid.trace(START, []).shape == solid.trace(START, np.empty((0, 3))).shape == (0,)
    assert solid.pvs([]).shape == (0, solid.leaf_count)


@pytest.mark.parametrize(
    ("end", "error", "message"),
    [
        ((1, 2), ValueError, r"end must have shape \(3,\) or \(\.\.\., 3\), not \(2,\)"),
        (ENDS.T, ValueError, r"end must have shape .* not \(3, 6\)"),
        (5, ValueError, r"end must have shape .* not \(\)"),
        (ENDS[:4], ValueError, r"end is a batch of shape \(4,\), which does not broadcast to \(6,\)"),
        ([[1, 2, 3], [4]], ValueError, "end is not an array"),
        ("1 2 3", TypeError, "end must hold real numbers"),
        (None, TypeError, "end must hold real numbers"),
        (ENDS * 1j, TypeError, "end must hold real numbers"),
    ],
)
def test_a_wrong_argument_is_named(solid: lq.CollisionMap, end: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        solid.trace(ENDS, end)


def test_a_batch_too_large_for_memory_is_an_exception(solid: lq.CollisionMap) -> None:
    points = np.zeros((100_000, 3), np.float32)
    with pytest.raises((MemoryError, ValueError)):
        lq.World(solid).trace(points[:, None, None], points[:, None], mover=np.zeros(100_000))


def test_any_kind_of_source_gives_the_same(game: lq.Game, tmp_path: Path) -> None:
    data, path = game.read("gfx/palette.lmp"), tmp_path / "palette.lmp"
    path.write_bytes(data)
    sources: list[lq.Source] = [path, str(path), bytearray(data), memoryview(data), array("B", data), io.BytesIO(data)]
    for source in [*sources, np.frombuffer(data, np.uint8)]:
        assert lq.read_palette(source).tobytes() == data
    for wrong in (None, 768, io.StringIO("text")):
        with pytest.raises(TypeError, match="a path, bytes or a binary file"):
            lq.read_palette(wrong)  # type: ignore[arg-type]


def test_records_index_as_arrays_do() -> None:
    players = lq.quakeworld.Players.at(ENDS)
    players[1].velocity = (1, 2, 3)
    players[2:4].dead = True
    players.origin[5, 2] = 7
    assert players.velocity[1].tolist() == [1, 2, 3]
    assert players[players.dead].origin.tolist() == ENDS[2:4].tolist()
    assert [player.origin[2] for player in players][-1] == 7
    assert isinstance(players[0].water_jump_time, np.float32)

    assert np.asarray(players) is players.array

    before = players.copy()
    players[players.dead] = lq.quakeworld.Players.at(START)
    assert (players.dead.sum(), before.dead.sum()) == (0, 2)
    assert pickle.loads(pickle.dumps(before)) == before != players
    with pytest.raises(AttributeError):
        players.orign = 0


def test_every_field_has_the_type_that_it_is_annotated_with(level: lq.Level, yard: lq.quake2.CollisionMap) -> None:
    bsp, mesh, second = level.bsp, level.bsp.mesh(), lq.quake2.Bsp(level.game.read("maps/yard.bsp"))
    demo = lq.Demo(b"-1\n")
    made: list[lq.Records] = [
        *(bsp.planes, bsp.texinfos, bsp.faces, bsp.nodes, bsp.clip_nodes, bsp.leaves, bsp.models),
        *(mesh.vertices, mesh.surfaces, second.texinfos, second.brushes, second.brush_sides, second.models),
        *(lq.axes(START), level.collision.trace(START, START), yard.trace(START, START), yard.locate(START)),
        *(demo.entities, demo.client),
    ]
    rules: Any
    for rules in (lq.quakeworld, lq.mvdsv, lq.netquake, lq.quake2):
        players = rules.Players.at(START)
        made += [players, rules.Physics(yard if rules is lq.quake2 else level.collision).step(players)]

    def leaves(kind: type[lq.Records]) -> set[type]:
        return {leaf for child in kind.__subclasses__() for leaf in leaves(child)} or {kind}

    assert {type(records) for records in made} == leaves(lq.Records)
    for records in made:
        members: dict[str, Any] = {name: getattr(type(records), name) for name in dir(type(records))}
        declared = {name: vars(it)["__orig_class__"].__args__[0] for name, it in members.items() if type(it) is Field}
        assert declared == {name: records.array[name].dtype.type for name in records.array.dtype.names or ()}

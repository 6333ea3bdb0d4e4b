"""Every game's movement has the bits of the original code. Players carry their own state from step to step."""

from pathlib import Path
from typing import Any

import numpy as np
from reference import Line, files, map_path, read

import libquake as lq

DEGREES_IN_A_STEP = 360 / 65536


def put(records: lq.Records, values: Line) -> None:
    for name, value in values.items():
        setattr(records, name, value)


def check(records: lq.Records, expected: Line, line: Line) -> None:
    """Compares the bits of each field that `expected` has. Lists of touches are padded with -1."""
    wanted = records.copy()
    for name in expected.keys() & set(records.array.dtype.names or ()):
        value = expected[name]
        if name == "touches":
            value = (value + [-1] * 16)[: len(records.array[name])]
        wanted.array[name] = -1 if value is None else value
    assert all(records.array[it].tobytes() == wanted.array[it].tobytes() for it in records.array.dtype.names or ()), (
        f"{records} is not {wanted}, at {line}"
    )


def place_bodies(world: lq.World, line: Line) -> None:
    if "bodies" in line:
        world.clear()
        for number, body in enumerate(line["bodies"], 1):
            solid = body.get("solid", "bsp" if "model" in body else "box")
            shape = {"model": body["model"]} if solid == "bsp" else {"mins": body["mins"], "maxs": body["maxs"]}
            if solid != "not":
                role = {key: body[key] for key in ("monster", "item") if key in body}
                world[number] = lq.Body(body["origin"], trigger=solid == "trigger", **shape, **role)
    for moved in line.get("moved", ()):
        world.place(moved["body"], moved["origin"])


@files("pmove/quakeworld-*", "pmove/mvdsv-*")
def test_quakeworld(path: Path) -> None:
    header, lines = read(path)
    rules: Any = lq.mvdsv if header["kind"] == "mvdsv" else lq.quakeworld
    world, player = lq.World(lq.CollisionMap(map_path(header))), rules.Players.at((0, 0, 0))

    def state(fields: Line) -> Line:
        fields = dict(fields)
        if "type" in fields:
            fields["move_type"] = lq.mvdsv.MoveType[fields.pop("type").upper()]
        if "old_buttons" in fields:
            fields["jump_held"] = fields.pop("old_buttons") & 2
        return fields

    for line in lines:
        if "vars" in line:
            physics = rules.Physics(world, **{key: it for key, it in line["vars"].items() if key != "air_accelerate"})
        place_bodies(world, line)
        put(player, state(line.get("state", {})))
        command = dict(line["cmd"], **({"steer": line["view"]} if "view" in line else {}))
        outcome = physics.step(player, jump=command.pop("buttons") & 2, **command)
        expected = state(line["expect"])
        check(player, expected, line)
        # A spectator's water is not recorded.
        check(outcome, {key: it for key, it in expected.items() if it is not None or key == "ground"}, line)


@files("pmove/netquake-[!s]*", "pmove/netquake-slope")
def test_netquake(path: Path) -> None:
    header, lines = read(path)
    world, player = lq.World(lq.CollisionMap(map_path(header))), lq.netquake.Players.at((0, 0, 0))

    def state(fields: Line) -> Line:
        fields = dict(fields, move_type=lq.netquake.MoveType[fields["move_type"].upper()])
        fields["model_angles"] = fields.pop("angles")
        return fields

    interrupted = 0
    for line in lines:
        if "bodies" in line:
            reacting = {number for number, body in enumerate(line["bodies"], 1) if "on_touch" in body}
        if "vars" in line:
            player.gravity = line["vars"].pop("entity_gravity")
            physics = lq.netquake.Physics(world, **line["vars"])
        place_bodies(world, line)
        if "state" in line:
            put(player, state(line["state"]))
        outcome = physics.step(player, seconds=line["cmd"].pop("dt"), **line["cmd"])
        expected = line["expect"]
        # Python cannot run game code in the middle of a move. Such a move must get as far as that touch.
        if reacted := [at for at, body in enumerate(expected["touches"]) if body in reacting]:
            assert outcome.touches[: reacted[0] + 1].tolist() == expected["touches"][: reacted[0] + 1]
            put(player, state({key: value for key, value in expected.items() if key != "touches"}))
            interrupted += 1
        else:
            check(player, state(expected), line)
            check(outcome, dict(expected, touch_count=len(expected["touches"])), line)
    assert interrupted < len(lines) / 20


@files("quake2/pmove-*")
def test_quake2(path: Path) -> None:
    header, lines = read(path)
    solid, player = lq.quake2.CollisionMap(map_path(header)), lq.quake2.Players.at((0, 0, 0))

    def state(fields: Line) -> Line:
        return {
            "origin": np.divide(fields["origin"], 8),
            "velocity": np.divide(fields["velocity"], 8),
            "delta_angles": np.multiply(fields["delta_angles"], DEGREES_IN_A_STEP),
            "gravity": fields["gravity"],
            "flags": fields["flags"],
            "timer": fields["time"],
            "move_type": fields["type"],
        }

    for line in lines:
        if "scene" in line:
            bodies = [lq.quake2.Body(**body) for body in line["scene"].pop("bodies")]
            physics = lq.quake2.Physics(solid, **line["scene"])
        if "state" in line:
            put(player, state(line["state"]))
        forward, side, up = line["move"]
        angles, snap = np.multiply(line["angles"], DEGREES_IN_A_STEP), line.get("snap_initial", False)
        outcome = physics.step(
            player,
            angles=angles,
            forward=forward,
            side=side,
            up=up,
            msec=line["msec"],
            snap_initial=snap,
            bodies=bodies,
        )
        check(player, state(line["expect"]), line)
        check(outcome, line["expect"], line)

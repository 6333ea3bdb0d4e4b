"""Times the installed package beside the same work in Rust, pass by pass, and prints the best of each."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import libquake as lq

QUERIES, PLAYERS, STEPS, VIEWS, FRAMES_OF_SOUND = 65536, 4096, 8, 32, 1 << 20

Points = NDArray[np.float32]


class Job(NamedTuple):
    items: int
    batches: tuple[int, ...]
    run: Callable[[int], int]
    """One pass in batches of a size. It returns the nanoseconds taken."""


def open_points(models: Any, fits: Callable[[Points], NDArray[np.bool_]]) -> tuple[Points, Points]:
    """Places where a player fits, and ends within 128 units of them along each axis."""
    random, points = np.random.default_rng(1), np.empty((0, 3), np.float32)
    while len(points) < QUERIES:
        tried = random.uniform(models.mins[0], models.maxs[0], (QUERIES, 3)).astype(np.float32).clip(-4000, 4000)
        points = np.concatenate([points, tried[fits(tried)]])
    return points[:QUERIES], (points[:QUERIES] + random.uniform(-128, 128, (QUERIES, 3))).astype(np.float32)


def split(values: Any, batch: int) -> list[Any]:
    return [values[at] if batch == 1 else values[at : at + batch] for at in range(0, len(values), batch)]


def time_calls(call: Callable[[Any, Any], object], first: Any, second: Any, batch: int, repeats: int = 1) -> int:
    arguments = list(zip(split(first, batch), split(second, batch), strict=True)) * repeats
    start = time.perf_counter_ns()
    for one, other in arguments:
        call(one, other)
    return time.perf_counter_ns() - start


def prepare(bsp: lq.Bsp, bsp2: lq.quake2.Bsp, folder: Path) -> dict[str, Job]:
    """The jobs, whose inputs are also written to `folder`."""
    level, solid2 = lq.Level(bsp, lq.Game.sample()), lq.quake2.CollisionMap(bsp2)
    solid, world, mins, maxs = level.collision, lq.World(level.collision), lq.PLAYER_MINS, lq.PLAYER_MAXS
    points, ends = open_points(bsp.models, lambda it: solid.contents(it, hull=1) == lq.Contents.EMPTY)
    points2, ends2 = open_points(bsp2.models, lambda it: solid2.trace(it, it, mins=mins, maxs=maxs).clear)
    angles = np.random.default_rng(1).uniform((0, -180, 0), (0, 180, 0), (PLAYERS, 3)).astype(np.float32)
    inputs: dict[str, Any] = {"points": points, "ends": ends, "points2": points2, "ends2": ends2, "angles": angles}
    for name, data in {"map": bytes(bsp), "map2": bytes(bsp2), **inputs}.items():
        (folder / name).write_bytes(data)

    def queries(call: Callable[[Any, Any], object], starts: Points, ends: Points) -> Job:
        return Job(QUERIES, (1, 64, 1024, QUERIES), partial(time_calls, call, starts, ends))

    def steps(rules: Any, place: object, origins: Points) -> Job:
        physics = rules.Physics(place)

        def step(players: object, angles: Points) -> None:
            physics.step(players, angles=angles, forward=400)

        def run(batch: int) -> int:
            return time_calls(step, rules.Players.at(origins[:PLAYERS]), angles, batch, STEPS)

        return Job(PLAYERS * STEPS, (1, 64, 1024, PLAYERS), run)

    def views(width: int, height: int, count: int) -> Job:
        renderer, model = lq.Renderer(level, width, height, disable="skybox"), level.model("progs/armillary.mdl")
        actors = [lq.Actor(model, origin) for origin in points[VIEWS:][:count].tolist()]
        draw = partial(renderer.draw, actors=actors)
        return Job(VIEWS, (1, VIEWS), partial(time_calls, draw, points[:VIEWS], angles[:VIEWS]))

    mixer = lq.Mixer()
    for number in range(32):
        mixer.add_loop(mixer.load(level.game.read("sound/ambience/fire1.wav")), [number] * 3)
    mixer.listen((0, 0, 0), (0, -1, 0))

    def mix(batch: int) -> int:
        return time_calls(lambda frames, _: mixer.mix(frames), [batch], [None], 1, FRAMES_OF_SOUND // batch)

    return {
        "trace": queries(lambda start, end: solid.trace(start, end, hull=1), points, ends),
        "contents": queries(lambda point, _: solid.contents(point, hull=1), points, ends),
        "world trace": queries(lambda start, end: world.trace(start, end, mins=mins, maxs=maxs), points, ends),
        "quake2 trace": queries(lambda start, end: solid2.trace(start, end, mins=mins, maxs=maxs), points2, ends2),
        "quakeworld": steps(lq.quakeworld, solid, points),
        "mvdsv": steps(lq.mvdsv, solid, points),
        "netquake": steps(lq.netquake, solid, points),
        "quake2": steps(lq.quake2, solid2, points2),
        "84x84": views(84, 84, 0),
        "640x360, 50 actors": views(640, 360, 50),
        "mix": Job(FRAMES_OF_SOUND, (512, 4096, 65536), mix),
    }


def main() -> None:
    game, parser = lq.Game.sample(), argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", help="the program that `cargo build --release --example baseline` makes")
    parser.add_argument("--map", default=game.read("maps/sample.bsp"), help="a Quake map")
    parser.add_argument("--quake2-map", default=game.read("maps/yard.bsp"), help="a Quake II map")
    parser.add_argument("--passes", type=int, default=7)
    parser.add_argument("--job", action="append", help="time only this; it can be repeated")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs = prepare(lq.Bsp(options.map), lq.quake2.Bsp(options.quake2_map), Path(folder))
        with subprocess.Popen([options.baseline, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as rust:

            def in_rust(name: str, batch: int) -> int:
                assert rust.stdin
                assert rust.stdout
                rust.stdin.write(f"{name} {batch}\n".encode())
                rust.stdin.flush()
                return int(rust.stdout.readline())

            print(f"{'ns an item':20}{'batch':>8}{'Rust':>12}{'Python':>12}{'ratio':>8}")
            for name in options.job or jobs:
                for batch in jobs[name].batches:
                    passes = [(in_rust(name, batch), jobs[name].run(batch)) for _ in range(options.passes)]
                    alone, bound = np.min(passes, axis=0) / jobs[name].items
                    print(f"{name:20}{batch:8}{alone:12.1f}{bound:12.1f}{bound / alone:8.2f}", flush=True)


if __name__ == "__main__":
    main()

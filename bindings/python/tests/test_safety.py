"""Threads, forks, damaged files and wild numbers. A panic would arrive as a BaseException, and fail a test."""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import libquake as lq

POINTS = np.random.default_rng(1).uniform((-500, -300, 0), (500, 300, 200), (20_000, 3)).astype(np.float32)
WILD = [np.nan, np.inf, -np.inf, 3e38, -1e20, 1e-40, 0, 100, -300]


@pytest.fixture
def no_thread_switches() -> Iterator[None]:
    """Another thread now runs only when this one lets go of the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("no_thread_switches")
def test_work_releases_the_gil(level: lq.Level, yard: lq.quake2.CollisionMap) -> None:
    def lets_another_thread_run(job: Callable[[], object]) -> bool:
        gate, ran = threading.Lock(), threading.Event()
        gate.acquire()

        def wait_and_run() -> None:
            with gate:
                ran.set()

        other = threading.Thread(target=wait_and_run)
        other.start()
        gate.release()
        released = any((job(), ran.is_set())[1] for _ in range(2000))
        other.join()
        return released

    solid, renderer, mixer, out = level.collision, lq.Renderer(level), lq.Mixer(), np.empty((50_000, 2), np.int16)
    world, physics, players = lq.World(solid), lq.netquake.Physics(solid), lq.netquake.Players.at(POINTS)
    assert not lets_another_thread_run(lambda: sum(range(100)))
    assert lets_another_thread_run(lambda: solid.trace(POINTS, POINTS[0]))
    assert lets_another_thread_run(lambda: world.trace(POINTS, POINTS[0]))
    assert lets_another_thread_run(lambda: yard.trace(POINTS, POINTS[0]))
    assert lets_another_thread_run(lambda: physics.step(players))
    assert lets_another_thread_run(lambda: lq.CollisionMap(level.bsp))
    assert lets_another_thread_run(lambda: mixer.mix_into(out))
    assert lets_another_thread_run(renderer.draw)


def test_threads_can_share_everything(level: lq.Level) -> None:
    renderer, mixer, world = lq.Renderer(level, 64, 48, threads=2), lq.Mixer(), lq.World(level.collision)
    physics = lq.netquake.Physics(world)

    def job(number: int) -> bytes:
        world[number + 1] = lq.Body((0, 0, 5000))
        players = lq.netquake.Players.at(POINTS[:200])
        physics.step(players, forward=300)
        mixer.mix(1000)
        return renderer.draw(players.origin[:4]).color.tobytes() + world.trace(POINTS, POINTS[0]).array.tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(job, range(12)))) == 1
    assert (mixer.clock, len(world)) == (12_000, 12)


@pytest.mark.skipif(sys.platform != "linux", reason="only there is forking usual")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_renderer_with_threads_works_after_a_fork(level: lq.Level) -> None:
    renderer = lq.Renderer(level, 64, 48, threads=2)
    picture = renderer.draw().color
    child = multiprocessing.get_context("fork").Process(
        target=lambda: np.testing.assert_array_equal(renderer.draw().color, picture), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def use_map(data: bytes) -> object:
    bsp = lq.Bsp(data)
    tables = bsp.faces, bsp.nodes, bsp.leaves, bsp.models, bsp.clip_nodes, bsp.surface_edges, bsp.texinfos
    return tables, bsp.textures, bsp.mesh(), bsp.replace(entities=bsp.entities()), lq.CollisionMap(bsp).pvs(1)


def use_quake2_map(data: bytes) -> object:
    solid = lq.quake2.CollisionMap(data)
    return lq.quake2.Bsp(data).mesh(), solid.pvs(solid.locate(POINTS[:99]).cluster), solid.trace(POINTS[:99], POINTS[0])


@pytest.mark.parametrize(
    ("name", "reader"),
    [
        ("maps/sample.bsp", use_map),
        ("maps/yard.bsp", use_quake2_map),
        ("progs/flame.mdl", lq.read_mdl),
        ("progs/s_light.spr", lq.read_sprite),
        ("gfx/env/duskdn.tga", lq.read_tga),
        ("sound/ambience/fire1.wav", lq.read_wav),
    ],
)
def test_a_damaged_file_loads_or_is_a_format_error(game: lq.Game, name: str, reader: Callable[[bytes], object]) -> None:
    random, original, refused = np.random.default_rng(1), game.read(name), 0
    for attempt in range(200):
        data = bytearray(original)
        for place in random.integers(min(len(data), 128) if attempt % 2 else len(data), size=2):
            data[place] = random.choice([0, 1, 127, 128, 255])
        try:
            reader(bytes(data))
        except lq.FormatError:
            refused += 1
    assert 0 < refused < 200


def test_wild_numbers_are_harmless(level: lq.Level, yard: lq.quake2.CollisionMap) -> None:
    first, second = np.random.default_rng(1).choice(WILD, (2, 300, 3))
    solid, world = level.collision, lq.World(level.collision)
    world.update({number: lq.Body(first[number], mins=second[number]) for number in range(1, 20)})
    results: list[Any] = [it.trace(first, second) for it in (solid, world, yard)]
    results += [solid.fat_pvs(first), solid.contents(first), yard.locate(first), lq.axes(first)]
    rules: Any
    for rules in (lq.quakeworld, lq.mvdsv, lq.netquake):
        results.append(rules.Physics(world).step(rules.Players.at(first, second), forward=first[:, 0]))
    results.append(lq.quake2.Physics(yard).step(lq.quake2.Players.at(POINTS[:300], second), forward=first[:, 0]))
    actors = [lq.Actor(level.model("progs/flame.mdl"), it, it, -5, scale=it[0], blend=it[1]) for it in first[:30]]
    for value in WILD:
        renderer = lq.Renderer(level, 9, 7, fov=value, aspect=value)
        results.append(renderer.draw(first, second, time=first[:, 1], actors=actors, particles=(second, 1)).color)
    assert {len(result) for result in results} == {300}

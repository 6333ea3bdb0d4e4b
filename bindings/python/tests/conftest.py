"""The built-in level, for every test."""

import pytest

import libquake as lq


@pytest.fixture(scope="session")
def game() -> lq.Game:
    return lq.Game.sample()


@pytest.fixture(scope="session")
def level() -> lq.Level:
    return lq.Level.sample()


@pytest.fixture(scope="session")
def solid(level: lq.Level) -> lq.CollisionMap:
    return level.collision


@pytest.fixture(scope="session")
def yard(game: lq.Game) -> lq.quake2.CollisionMap:
    return lq.quake2.CollisionMap(game.read("maps/yard.bsp"))

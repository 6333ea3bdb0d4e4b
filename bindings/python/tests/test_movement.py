"""What the four games' players have in common, and a little of each."""

import pickle
from typing import Any

import numpy as np
import pytest

import libquake as lq

START = (-480, 0, 100)
QUAKE = [lq.quakeworld, lq.mvdsv, lq.netquake]


@pytest.fixture(params=[*QUAKE, lq.quake2], ids=lambda rules: rules.__name__)
def rules(request: pytest.FixtureRequest) -> Any:
    return request.param


@pytest.fixture
def physics(rules: Any, solid: lq.CollisionMap, yard: lq.quake2.CollisionMap) -> Any:
    return rules.Physics(yard if rules is lq.quake2 else solid)


def test_a_batch_moves_as_its_players_do_alone(rules: Any, physics: Any) -> None:
    random = np.random.default_rng(1)
    batch = rules.Players.at(START, random.uniform(-180, 180, (5, 8, 3)) * (0, 1, 0))
    alone, forward = batch.copy(), random.uniform(100, 400, 8)
    for _ in range(60):
        outcomes = physics.step(batch, forward=forward, side=50)
        for index in np.ndindex(batch.shape):
            assert physics.step(alone[index], forward=forward[index[1]], side=50) == outcomes[index]
    assert batch == alone
    assert len(np.unique(batch.origin[..., 1])) > 30


def test_a_slice_moves_in_place(rules: Any, physics: Any) -> None:
    players = pickle.loads(pickle.dumps(rules.Players.at([START] * 4)))
    pickle.loads(pickle.dumps(physics)).step(players[::2], angles=(0, 90, 0), forward=400)
    assert (players.velocity[:, 1] > 0).tolist() == [True, False, True, False]
    assert players.angles[:, 1].tolist() == [90, 0, 90, 0]


def test_a_step_that_fails_moves_nobody(rules: Any, physics: Any) -> None:
    players = rules.Players.at([START] * 4)
    with pytest.raises(ValueError, match=r"forward is a batch of shape \(3,\), which does not broadcast to \(4,\)"):
        physics.step(players, forward=[1, 2, 3])
    if rules is not lq.netquake:
        with pytest.raises(ValueError, match="msec must be a whole number from 0 to 255, not 256"):
            physics.step(players, msec=[1, 2, 3, 256])
    if rules is not lq.quakeworld:
        players.move_type[3] = 9
        with pytest.raises(IndexError, match="move_type 9"):
            physics.step(players)
    assert (players.origin == START).all()
    with pytest.raises(TypeError, match="Players"):
        physics.step((lq.mvdsv if rules is lq.quakeworld else lq.quakeworld).Players.at(START))
    players.array.setflags(write=False)
    with pytest.raises(ValueError, match="players cannot be written"):
        physics.step(players)


@pytest.mark.parametrize("rules", QUAKE)
def test_players_jump_and_run_into_bodies(rules: Any, physics: Any) -> None:
    physics.world[40] = lq.Body((-420, 0, 100))
    players = rules.Players.at([START] * 2)
    for _ in range(50):
        outcomes = physics.step(players, forward=400)
    assert (players.origin == (-452.03125, 0, 88.03125)).all()
    assert 40 in outcomes.touches[0]
    physics.step(players, jump=[False, True])
    assert (players.velocity[:, 2] > 200).tolist() == [False, True]
    assert list(physics.world) == [40]
    assert physics.world.trace((-500, 0, 100), (-460, 0, 100)).clear


@pytest.mark.parametrize("rules", QUAKE)
def test_settings(rules: Any, solid: lq.CollisionMap) -> None:
    physics = pickle.loads(pickle.dumps(rules.Physics(solid, gravity=0)))
    assert physics.settings.keys() == rules.Settings.__annotations__.keys()
    assert (physics.settings["gravity"], physics.settings["max_speed"]) == (0, 320)
    player = rules.Players.at(START)
    physics.step(player)
    assert tuple(player.origin) == START
    with pytest.raises(TypeError, match="gravitas"):
        rules.Physics(solid, gravitas=1)


def test_quake2_keeps_to_the_games_precision(yard: lq.quake2.CollisionMap) -> None:
    physics, player = lq.quake2.Physics(yard), lq.quake2.Players.at((0.3, 0, 60), (0, 450, 0))
    for _ in range(50):
        outcome = physics.step(player, up=-1e9)
    assert [player.origin[0], outcome.view_angles[1], outcome.ground] == [0.25, 90, 0]
    assert player.flags == lq.quake2.Flags.ON_GROUND | lq.quake2.Flags.DUCKED
    with pytest.raises(ValueError, match="must be from -4096"):
        physics.step(lq.quake2.Players.at((5000, 0, 0)))

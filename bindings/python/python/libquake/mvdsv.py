"""Player movement as in mvdsv and ezQuake."""

from enum import IntEnum
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native, quakeworld
from ._movement import BasePhysics, BasePlayers, run
from ._records import Field
from .collision import CollisionMap, World


class Settings(quakeworld.Settings, total=False):
    """QuakeWorld's settings, and six more. Those are off by default, but for `ktjump`."""

    bunnyspeedcap: float
    ktjump: float
    slidefix: bool
    airstep: bool
    pground: bool
    rampjump: bool


class MoveType(IntEnum):
    """How a player moves."""

    NORMAL = 0
    OLD_SPECTATOR = 1
    SPECTATOR = 2
    DEAD = 3
    FLY = 4
    NONE = 5
    LOCK = 6


class Players(BasePlayers):
    """mvdsv's players. Make them with `at`."""

    __slots__ = ()
    _rules = _native.Mvdsv
    water_jump_time = Field[np.float32]()
    """The seconds left of a leap out of water."""
    jump_msec = Field[np.uint32]()
    """The time since a jump, for up to 50, in which a held button jumps again. mvdsv's server zeroes it each step."""
    jump_held = Field[np.bool_]()
    on_ground = Field[np.bool_]()
    move_type = Field[np.uint8]()
    """A `MoveType`."""


class Physics(BasePhysics):
    """mvdsv's rules in a world. The players of a batch meet its solid bodies, but not one another."""

    _rules: _native.Mvdsv

    def __init__(self, world: World | CollisionMap, **settings: Unpack[Settings]) -> None:
        super().__init__(world)
        self._rules = _native.Mvdsv(self.world._world, settings)

    def step(
        self,
        players: Players,
        *,
        angles: ArrayLike | None = None,
        forward: ArrayLike = 0,
        side: ArrayLike = 0,
        up: ArrayLike = 0,
        jump: ArrayLike = False,
        msec: ArrayLike = 13,
    ) -> quakeworld.Outcomes:
        """Runs a command for each player, in place, as `quakeworld.Physics.step` does."""
        return quakeworld.Outcomes(run(Players, players, self._rules.step, (angles, forward, side, up), jump, msec))

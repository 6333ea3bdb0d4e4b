"""Player movement as in id's QuakeWorld."""

from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._movement import BasePhysics, BasePlayers, run
from ._records import Field, Records
from .collision import CollisionMap, World


class Settings(TypedDict, total=False):
    """The server's settings. The defaults are id's: see `Physics.settings`."""

    gravity: float
    entity_gravity: float
    stop_speed: float
    max_speed: float
    spectator_max_speed: float
    accelerate: float
    water_accelerate: float
    friction: float
    water_friction: float


class Players(BasePlayers):
    """QuakeWorld's players. Make them with `at`."""

    __slots__ = ()
    _rules = _native.QuakeWorld
    water_jump_time = Field[np.float32]()
    """The seconds left of a leap out of water."""
    jump_held = Field[np.bool_]()
    """Jump must be released before the next jump."""
    dead = Field[np.bool_]()
    spectator = Field[np.bool_]()


class Outcomes(Records):
    """What a step found. The map is body 0."""

    __slots__ = ()
    ground = Field[np.int32]()
    """The body that the player stands on, or -1."""
    water_type = Field[np.int32]()
    """The `Contents` at the feet, or empty."""
    touches = Field[np.int32]()
    """The bodies touched, in order, and then -1."""
    water_level = Field[np.uint8]()
    """How many of feet, waist and eyes are in liquid."""
    blocked = Field[np.uint8]()
    """What the first slide ran into: 1 for a floor, plus 2 for a wall, plus 4 for any other slope."""


class Physics(BasePhysics):
    """QuakeWorld's rules in a world. The players of a batch meet its solid bodies, but not one another."""

    _rules: _native.QuakeWorld

    def __init__(self, world: World | CollisionMap, **settings: Unpack[Settings]) -> None:
        super().__init__(world)
        self._rules = _native.QuakeWorld(self.world._world, settings)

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
        steer: ArrayLike | None = None,
    ) -> Outcomes:
        """Runs a command for each player, in place. Each argument is one value for all, or one for each.

        `forward`, `side` (rightwards) and `up` are the speeds wished for, in units a second. A command of up to 255
        `msec` is run whole, where id's server halves those above 50. `steer` gives angles to move by, if they differ
        from the command's.
        """
        return Outcomes(run(Players, players, self._rules.step, (angles, forward, side, up), jump, msec, steer))

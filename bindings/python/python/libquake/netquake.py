"""Player movement as in NetQuake, with QuakeC 1.01's rules for jumping and swimming."""

from enum import IntEnum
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
    friction: float
    edge_friction: float
    stop_speed: float
    max_speed: float
    accelerate: float
    max_velocity: float
    no_step: bool
    roll_angle: float
    roll_speed: float


class MoveType(IntEnum):
    """How a player moves."""

    WALK = 0
    FLY = 1
    NOCLIP = 2
    NONE = 3
    TOSS = 4
    BOUNCE = 5


class Players(BasePlayers):
    """NetQuake's players. Make them with `at`."""

    __slots__ = ()
    _rules = _native.NetQuake
    time = Field[np.float64]()
    """The server's clock for this player, in seconds. Each step adds its length."""
    model_angles = Field[np.float32]()
    """How the player's model is turned."""
    old_origin = Field[np.float32]()
    """The last place where the player was not stuck."""
    punch = Field[np.float32]()
    """The kick of a weapon, in degrees."""
    move_dir = Field[np.float32]()
    """The velocity of a leap out of water."""
    gravity = Field[np.float32]()
    """A factor of the server's gravity."""
    teleport_time = Field[np.float32]()
    """Until this time the player cannot walk backwards, and a leap out of water lasts."""
    pause_time = Field[np.float32]()
    """Until this time the player is held still."""
    ground = Field[np.uint32]()
    """The last body that the player stood on."""
    water_level = Field[np.int32]()
    """How many of feet, waist and eyes are in liquid."""
    water_type = Field[np.int32]()
    on_ground = Field[np.bool_]()
    jump_released = Field[np.bool_]()
    water_jump = Field[np.bool_]()
    dead = Field[np.bool_]()
    move_type = Field[np.uint8]()
    """A `MoveType`."""


class Outcomes(Records):
    """The bodies that a step ran into, and the triggers that it ended in. The map is body 0."""

    __slots__ = ()
    touches = Field[np.int32]()
    """The first 16 in order, and then -1."""
    touch_count = Field[np.uint32]()


class Physics(BasePhysics):
    """NetQuake's rules in a world. The players of a batch meet its bodies, but not one another.

    A step has the world to itself, so give each thread its own.
    """

    _rules: _native.NetQuake

    def __init__(self, world: World | CollisionMap, **settings: Unpack[Settings]) -> None:
        super().__init__(world)
        self._rules = _native.NetQuake(self.world._world, settings)

    def step(
        self,
        players: Players,
        *,
        angles: ArrayLike | None = None,
        forward: ArrayLike = 0,
        side: ArrayLike = 0,
        up: ArrayLike = 0,
        jump: ArrayLike = False,
        seconds: ArrayLike = 1 / 72,
        fix_angle: ArrayLike = False,
    ) -> Outcomes:
        """Runs a frame for each player, in place. Each argument is one value for all, or one for each.

        `forward`, `side` (rightwards) and `up` are the speeds wished for, in units a second. With `fix_angle` the
        model does not follow the view.
        """
        return Outcomes(run(Players, players, self._rules.step, (angles, forward, side, up), jump, seconds, fix_angle))

"""Player movement as in Quake II 3.21.

Values are in map units and degrees. A step takes the nearest that the game's 16 bits can hold: origins and velocities
in eighths from -4096 to 4095.875, angles in 65,536ths of a turn, and whole speeds.
"""

from collections.abc import Iterable
from enum import IntEnum, IntFlag

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._movement import BasePlayers, run
from .._records import Field, Records
from .collision import Body, CollisionMap, Contents, Rule


class MoveType(IntEnum):
    """How a player moves."""

    NORMAL = 0
    SPECTATOR = 1
    DEAD = 2
    GIB = 3
    FROZEN = 4


class Flags(IntFlag):
    """What a player is doing."""

    DUCKED = 1
    JUMP_HELD = 2
    ON_GROUND = 4
    WATER_JUMP = 8
    LANDING = 16
    TELEPORTED = 32
    NO_PREDICTION = 64


class Players(BasePlayers):
    """Quake II's players. Make them with `at`."""

    __slots__ = ()
    _rules = _native.Quake2
    delta_angles = Field[np.float32]()
    """Added to a command's angles."""
    gravity = Field[np.int16]()
    flags = Field[np.uint8]()
    """`Flags`."""
    timer = Field[np.uint8]()
    """What is left of a water jump, a landing or a teleport, in steps of 8 ms."""
    move_type = Field[np.uint8]()
    """A `MoveType`."""


class Outcomes(Records):
    """What a step found. The map is body 0, and the step's bodies count from 1."""

    __slots__ = ()
    view_angles = Field[np.float32]()
    view_height = Field[np.float32]()
    mins = Field[np.float32]()
    maxs = Field[np.float32]()
    ground = Field[np.int32]()
    """The body that the player stands on, or -1."""
    water_type = Field[np.uint32]()
    touches = Field[np.int32]()
    """The bodies touched, in order, and then -1."""
    water_level = Field[np.uint8]()
    """How many of feet, waist and eyes are in liquid."""


class Physics:
    """Quake II's rules in a map. `air_accelerate` steers in the air as in QuakeWorld."""

    def __init__(
        self,
        map: CollisionMap,
        *,
        rule: Rule = "server",
        mask: int = Contents.MASK_PLAYER,
        air_accelerate: bool = False,
    ) -> None:
        if not isinstance(map, CollisionMap):
            raise TypeError(f"expected a quake2.CollisionMap, not {type(map).__module__}.{type(map).__name__}")
        self.__setstate__((map, rule, mask, air_accelerate))

    def __getstate__(self) -> tuple[CollisionMap, Rule, int, bool]:
        return self._setup

    def __setstate__(self, setup: tuple[CollisionMap, Rule, int, bool]) -> None:
        self._setup = setup
        self._rules = _native.Quake2(setup[0]._map, *setup[1:])

    def step(
        self,
        players: Players,
        *,
        angles: ArrayLike | None = None,
        forward: ArrayLike = 0,
        side: ArrayLike = 0,
        up: ArrayLike = 0,
        msec: ArrayLike = 16,
        snap_initial: ArrayLike = False,
        bodies: Iterable[Body] = (),
    ) -> Outcomes:
        """Runs a command for each player, in place. They meet `bodies`, but not one another.

        `forward`, `side` (rightwards) and `up` are the speeds wished for. An `up` of 10 or more jumps, and one below 0
        ducks. `snap_initial` first nudges a player who was moved from outside out of any wall.
        """
        moves = (angles, forward, side, up)
        return Outcomes(run(Players, players, self._rules.step, moves, msec, snap_initial, bodies))

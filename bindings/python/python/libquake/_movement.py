"""What the four games' movement shares."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._records import ZERO, Field, Records
from .collision import CollisionMap, World


class BasePlayers(Records):
    """All that one step hands to the next. It is plain data: copy it to try another future."""

    __slots__ = ()
    _rules: ClassVar[type[_native.QuakeWorld | _native.Mvdsv | _native.NetQuake | _native.Quake2]]

    origin = Field[np.float32]()
    """The middle of the box, 24 above the feet."""
    velocity = Field[np.float32]()
    """In units a second."""
    angles = Field[np.float32]()
    """Pitch, yaw and roll in degrees. A step that is given none keeps these."""

    def __init__(self, array: NDArray[np.void]) -> None:
        if not isinstance(array, np.ndarray) or array.dtype.names is None:
            raise TypeError("expected an array of players; Players.at makes them from origins")
        super().__init__(array)

    @classmethod
    def at(cls, origin: ArrayLike, angles: ArrayLike = ZERO) -> Self:
        """Players who stand still: one for an origin of shape (3,), and a batch for (..., 3)."""
        return cls(cls._rules.spawn(origin, angles))


def run(
    kind: type[BasePlayers], players: BasePlayers, step: Callable[..., NDArray[np.void]], *command: object
) -> NDArray[np.void]:
    """Runs a native step, which needs the players side by side in memory."""
    if not isinstance(players, kind):
        raise TypeError(f"expected {kind.__module__}.Players, not {type(players).__module__}.{type(players).__name__}")
    if players.array.flags.c_contiguous:
        return step(players.array, *command)
    gathered = players.array.copy()
    outcomes = step(gathered, *command)
    players.array[...] = gathered
    return outcomes


class BasePhysics:
    """Movement in a Quake map. The players of a batch meet the world's bodies, but not one another."""

    _rules: _native.QuakeWorld | _native.Mvdsv | _native.NetQuake

    def __init__(self, world: World | CollisionMap) -> None:
        if not isinstance(world, World | CollisionMap):
            raise TypeError(f"expected a World or a CollisionMap, not {type(world).__name__}")
        self._world = world if isinstance(world, World) else World(world)

    @property
    def world(self) -> World:
        """The bodies that players run into. They can be changed between steps."""
        return self._world

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every setting."""
        return self._rules.settings()

    def __getstate__(self) -> tuple[World, dict[str, Any]]:
        return self.world, self.settings

    def __setstate__(self, state: tuple[World, dict[str, Any]]) -> None:
        type(self).__init__(self, state[0], **state[1])

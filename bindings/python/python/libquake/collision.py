"""Traces, contents and visibility in Quake's maps.

A point has shape (3,), and a batch of them (..., 3). The arguments of a call broadcast against one another.
"""

from collections.abc import Iterator, MutableMapping
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _files, _native
from ._files import Source
from ._records import ZERO, Field, Records, Triple, unpack_rows
from .bsp import Bsp

PLAYER_MINS: Triple = (-16.0, -16.0, -24.0)
PLAYER_MAXS: Triple = (16.0, 16.0, 32.0)


class Contents(IntEnum):
    """What fills a region of space."""

    EMPTY = -1
    SOLID = -2
    WATER = -3
    SLIME = -4
    LAVA = -5
    SKY = -6
    CURRENT_EAST = -9
    CURRENT_NORTH = -10
    CURRENT_WEST = -11
    CURRENT_SOUTH = -12
    CURRENT_UP = -13
    CURRENT_DOWN = -14


class Hull(IntEnum):
    """The box that a hull is made for, in Quake. Half-Life and Hexen II have other sizes, and more numbers."""

    POINT = 0
    PLAYER = 1
    LARGE = 2


class Axes(Records):
    """The unit vectors of something that has been turned."""

    __slots__ = ()
    forward = Field[np.float32]()
    right = Field[np.float32]()
    up = Field[np.float32]()


def axes(angles: ArrayLike) -> Axes:
    """The directions for pitch (positive looks down), yaw (positive turns left) and roll, in degrees."""
    return Axes(_native.axes(angles))


class Traces(Records):
    """How far segments got, and what they met."""

    __slots__ = ()
    fraction = Field[np.float32]()
    """The share of the way that is free, from 0 to 1. By id's rule it is 1 if `all_solid`."""
    end = Field[np.float32]()
    """Where it stopped: 1/32 short of what it hit."""
    normal = Field[np.float32]()
    """Of the surface hit, or zeros."""
    dist = Field[np.float32]()
    """Of that surface's plane, from its body's origin."""
    node = Field[np.int32]()
    """The node or clip node hit, or -1."""
    body = Field[np.int32]()
    """In a `World`, the body hit or started in, where the map is 0. Otherwise -1."""
    side = Field[np.int8]()
    """0 if the node was hit from the front, 1 from behind, or -1."""
    start_solid = Field[np.bool_]()
    all_solid = Field[np.bool_]()
    """It never left solid."""
    in_open = Field[np.bool_]()
    in_water = Field[np.bool_]()
    """It passed through liquid or sky."""

    @property
    def clear(self) -> NDArray[np.bool_]:
        """It got all the way, and did not begin in solid."""
        return (self.fraction >= 1) & ~self.start_solid


class CollisionMap:
    """A map's hulls, leaves and visibility. It never changes, and any number of threads can use it."""

    def __init__(self, bsp: Bsp | Source) -> None:
        source = bytes(bsp) if isinstance(bsp, Bsp) else bsp
        self._data, self._map = _files.parse(source, lambda data: (data, _native.CollisionMap(data)))

    @property
    def leaf_count(self) -> int:
        """The number of leaves, with those of brush models."""
        return self._map.leaf_count

    def trace(
        self, start: ArrayLike, end: ArrayLike, *, hull: int = 0, model: int = 0, rule: Literal["id", "mvdsv"] = "id"
    ) -> Traces:
        """Follows segments through one `Hull` of the world, or of a brush model, until they enter solid."""
        return Traces(self._map.trace(start, end, model, hull, rule))

    def contents(self, point: ArrayLike, *, hull: int = 0, model: int = 0) -> NDArray[np.int32]:
        """The `Contents` at points. In a hull for boxes, solid means that the box does not fit."""
        return self._map.contents(point, model, hull)[()]

    def leaf_at(self, point: ArrayLike) -> NDArray[np.int32]:
        """The leaves that hold points."""
        return self._map.leaf_at(point)[()]

    def leaves_in_box(self, mins: ArrayLike, maxs: ArrayLike) -> NDArray[np.int32]:
        """The leaves that one box reaches, but for solid ones, from front to back."""
        return self._map.leaves_in_box(mins, maxs)

    def ambient_levels(self, leaf: ArrayLike) -> NDArray[np.uint8]:
        """How loud water, sky, slime and lava are in leaves, of shape (..., 4)."""
        return self._map.ambient_levels(leaf)

    def pvs(self, leaf: ArrayLike) -> NDArray[np.bool_]:
        """What leaves may see, of shape (..., leaf_count): ``pvs(a)[b]`` says whether leaf a may see leaf b."""
        return self._by_leaf(self._map.pvs(leaf))

    def phs(self, leaf: ArrayLike) -> NDArray[np.bool_]:
        """What leaves may hear, as in `pvs`."""
        return self._by_leaf(self._map.phs(leaf))

    def fat_pvs(self, point: ArrayLike) -> NDArray[np.bool_]:
        """What may be seen from within 8 units of points, as in `pvs`: what a server sends to a client there."""
        return self._by_leaf(self._map.fat_pvs(point))

    def _by_leaf(self, rows: NDArray[np.uint8]) -> NDArray[np.bool_]:
        # Bit 0 is leaf 1.
        seen = np.zeros((*rows.shape[:-1], self.leaf_count), np.bool_)
        count = self._map.visible_leaves
        seen[..., 1 : count + 1] = unpack_rows(rows, count)
        return seen

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._data,)


@dataclass(frozen=True)
class Body:
    """Something that can be hit or touched: one of the map's brush models, or else a box. Bodies do not turn."""

    origin: ArrayLike = ZERO
    _: KW_ONLY
    model: int | None = None
    mins: ArrayLike = PLAYER_MINS
    """With `maxs`, the box around the origin. A brush model has its own."""
    maxs: ArrayLike = PLAYER_MAXS
    trigger: bool = False
    """It stops nothing, and is reported to what touches it."""
    owner: int = 0
    """A body never hits its owner, nor what it owns."""
    monster: bool = False
    """Missiles hit it from further away."""
    item: bool = False
    """It is touched from further away."""


class World(MutableMapping[int, Body]):
    """The bodies on a map, by numbers of your choice from 1 to 1,048,575. In results the map itself is body 0."""

    def __init__(self, map: CollisionMap) -> None:
        self.map = map
        self._world = _native.World(map._map)

    def trace(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        mins: ArrayLike = ZERO,
        maxs: ArrayLike = ZERO,
        mode: Literal["normal", "no_monsters", "missile"] = "normal",
        mover: ArrayLike = -1,
    ) -> Traces:
        """Moves a box, by default a point, along segments through the map and its solid bodies.

        Against brushes, the box is that of the nearest hull. `mover` is the body that moves, or -1: it passes through
        itself, its owner and what it owns. ``no_monsters`` meets brushes alone.
        """
        return Traces(self._world.trace(start, end, mins, maxs, mode, mover))

    def place(self, id: ArrayLike, origin: ArrayLike) -> None:
        """Puts bodies at new origins."""
        self._world.place(id, origin)

    def triggers(self, id: int) -> list[int]:
        """The triggers that a body touches, in id's order."""
        return self._world.triggers(id)

    def clear(self) -> None:
        """Removes every body."""
        for id in self:
            del self[id]

    def __getitem__(self, id: int) -> Body:
        return Body(**self._world.get(id))

    def __setitem__(self, id: int, body: Body) -> None:
        if not isinstance(body, Body):
            raise TypeError(f"expected a Body, not {type(body).__name__}")
        self._world.set(id, body)

    def __delitem__(self, id: int) -> None:
        self._world.remove(id)

    def __iter__(self) -> Iterator[int]:
        return iter(self._world.ids())

    def __len__(self) -> int:
        return len(self._world.ids())

    def __reduce__(self) -> tuple[type[Self], tuple[CollisionMap], None, None, Iterator[tuple[int, Body]]]:
        return type(self), (self.map,), None, None, iter(self.items())

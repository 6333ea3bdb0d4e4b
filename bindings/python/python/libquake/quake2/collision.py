"""Traces, contents and visibility. In results the map is body 0, and a list's bodies count from 1."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from enum import IntFlag
from typing import Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _files, _native
from .._files import Source
from .._records import ZERO, Field, Records, unpack_rows
from ..collision import PLAYER_MAXS, PLAYER_MINS
from .formats import Bsp

Rule: TypeAlias = Literal["server", "client"]
"""Whose way of combining the map and the bodies to follow: the server's, or that of a client's prediction."""


class Contents(IntFlag):
    """What fills a brush. As a mask, what stops a trace."""

    SOLID = 1
    WINDOW = 1 << 1
    AUX = 1 << 2
    LAVA = 1 << 3
    SLIME = 1 << 4
    WATER = 1 << 5
    MIST = 1 << 6
    AREA_PORTAL = 1 << 15
    PLAYER_CLIP = 1 << 16
    MONSTER_CLIP = 1 << 17
    CURRENT_EAST = 1 << 18
    CURRENT_NORTH = 1 << 19
    CURRENT_WEST = 1 << 20
    CURRENT_SOUTH = 1 << 21
    CURRENT_UP = 1 << 22
    CURRENT_DOWN = 1 << 23
    ORIGIN = 1 << 24
    MONSTER = 1 << 25
    DEAD_MONSTER = 1 << 26
    DETAIL = 1 << 27
    TRANSLUCENT = 1 << 28
    LADDER = 1 << 29

    MASK_SOLID = SOLID | WINDOW
    MASK_DEAD_PLAYER = MASK_SOLID | PLAYER_CLIP
    MASK_PLAYER = MASK_DEAD_PLAYER | MONSTER
    MASK_MONSTER = MASK_SOLID | MONSTER_CLIP | MONSTER
    MASK_SHOT = MASK_SOLID | MONSTER | DEAD_MONSTER
    MASK_OPAQUE = SOLID | SLIME | LAVA
    MASK_LIQUID = WATER | SLIME | LAVA


class SurfaceFlags(IntFlag):
    """The properties of a textured surface."""

    LIGHT = 1
    SLICK = 1 << 1
    SKY = 1 << 2
    WARP = 1 << 3
    TRANSLUCENT_33 = 1 << 4
    TRANSLUCENT_66 = 1 << 5
    FLOWING = 1 << 6
    NO_DRAW = 1 << 7


@dataclass(frozen=True)
class Body:
    """One of the map's brush models, or else a box of `Contents.MONSTER`, which never turns."""

    origin: ArrayLike = ZERO
    _: KW_ONLY
    model: int | None = None
    angles: ArrayLike = ZERO
    mins: ArrayLike = PLAYER_MINS
    maxs: ArrayLike = PLAYER_MAXS


class Traces(Records):
    """How far boxes got, and what stopped them."""

    __slots__ = ()
    fraction = Field[np.float32]()
    end = Field[np.float32]()
    normal = Field[np.float32]()
    dist = Field[np.float32]()
    contents = Field[np.uint32]()
    """Those of the brush that stopped it."""
    surface_flags = Field[np.uint32]()
    surface_value = Field[np.int32]()
    body = Field[np.int32]()
    """What it hit, or -1. By the server's rule it is 0 even if it hit nothing."""
    surface = Field[np.bytes_]()
    """The first 15 bytes of the texture's name."""
    start_solid = Field[np.bool_]()
    all_solid = Field[np.bool_]()

    @property
    def clear(self) -> NDArray[np.bool_]:
        """It got all the way, and did not begin in solid."""
        return (self.fraction >= 1) & ~self.start_solid


class Places(Records):
    """Where points are in a map."""

    __slots__ = ()
    leaf = Field[np.int32]()
    cluster = Field[np.int32]()
    """-1 in solid."""
    area = Field[np.int32]()


class CollisionMap:
    """A map's brushes and visibility. It never changes, and any number of threads can use it."""

    def __init__(self, bsp: Bsp | Source) -> None:
        source = bytes(bsp) if isinstance(bsp, Bsp) else bsp
        self._data, self._map = _files.parse(source, lambda data: (data, _native.Quake2Map(data)))

    def trace(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        mins: ArrayLike = ZERO,
        maxs: ArrayLike = ZERO,
        mask: int = Contents.MASK_PLAYER,
        bodies: Iterable[Body] = (),
        rule: Rule = "server",
    ) -> Traces:
        """Sweeps a box, by default a point, along segments through the map and `bodies`."""
        return Traces(self._map.trace((start, end, mins, maxs, mask), bodies, rule))

    def trace_body(
        self,
        body: Body,
        start: ArrayLike,
        end: ArrayLike,
        *,
        mins: ArrayLike = ZERO,
        maxs: ArrayLike = ZERO,
        mask: int = Contents.MASK_PLAYER,
    ) -> Traces:
        """Sweeps a box against one body alone."""
        return Traces(self._map.trace_body((start, end, mins, maxs, mask), body))

    def contents(self, point: ArrayLike, *, bodies: Iterable[Body] = (), rule: Rule = "server") -> NDArray[np.uint32]:
        """The `Contents` of the map and `bodies` at points."""
        return self._map.contents(point, bodies, rule)[()]

    def locate(self, point: ArrayLike) -> Places:
        """The leaves, clusters and areas that hold points."""
        return Places(self._map.locate(point))

    def pvs(self, cluster: ArrayLike) -> NDArray[np.bool_]:
        """What clusters may see, of shape (..., clusters): ``pvs(a)[b]`` says whether a may see b."""
        return unpack_rows(self._map.cluster_set(cluster, False), self._map.cluster_count)

    def phs(self, cluster: ArrayLike) -> NDArray[np.bool_]:
        """What clusters may hear, as in `pvs`."""
        return unpack_rows(self._map.cluster_set(cluster, True), self._map.cluster_count)

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._data,)

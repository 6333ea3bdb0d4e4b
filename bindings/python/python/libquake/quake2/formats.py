"""Maps and pictures. A range is a pair: the first index, and the one after the last. An index of -1 means none."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .. import _files, _native
from .._files import Source
from .._records import Field, Records, read_only
from ..entities import Entity, read_entities
from ..game import Game
from ..media import Picture
from ..tables import Mesh, Planes


class TexInfos(Records):
    """Textures, and how they lie on surfaces."""

    __slots__ = ()
    axes = Field[np.float32]()
    """Shape (2, 4): a direction and an offset for the texture's columns, and for its rows."""
    flags = Field[np.uint32]()
    """`SurfaceFlags`."""
    value = Field[np.int32]()
    next = Field[np.int32]()
    """The next frame of its animation."""
    name = Field[np.bytes_]()
    """The path under ``textures/``, without ``.wal``."""


class Brushes(Records):
    """Convex volumes."""

    __slots__ = ()
    contents = Field[np.uint32]()
    sides = Field[np.uint32]()
    """Its range of `Bsp.brush_sides`."""


class BrushSides(Records):
    """The planes that bound brushes, facing out."""

    __slots__ = ()
    plane = Field[np.uint32]()
    texinfo = Field[np.int32]()


class BrushModels(Records):
    """The world, then the things that move in it."""

    __slots__ = ()
    mins = Field[np.float32]()
    maxs = Field[np.float32]()
    faces = Field[np.uint32]()
    """Its range of a mesh's surfaces."""


@dataclass(frozen=True, eq=False)
class Wal:
    """A texture."""

    name: str
    pixels: NDArray[np.uint8] = field(repr=False)
    """Indices into the palette of ``pics/colormap.pcx``, of shape (height, width)."""
    next: str
    """The next frame of its animation, or an empty string."""
    flags: int
    contents: int
    value: int


def read_wal(source: Source) -> Wal:
    """Reads a WAL texture."""
    return Wal(**_files.parse(source, _native.read_wal))


def read_pcx(source: Source) -> Picture:
    """Reads a PCX picture."""
    return Picture(**_files.parse(source, _native.read_pcx))


class Bsp:
    """A BSP38 or QBSP map, checked once."""

    def __init__(self, source: Source) -> None:
        self._data, (variant, self._text, warnings) = _files.parse(source, lambda it: (it, _native.quake2_info(it)))
        self.variant: str = variant
        self.warnings: list[str] = warnings
        """The damage that is worked around."""

    def entities(self) -> list[Entity]:
        """A new list of the entities. The first is the world."""
        return read_entities(self._text)

    def mesh(self, game: Game | None = None) -> Mesh:
        """Every face as triangles. A texture has the size of its file in `game`, or else 16 by 16."""

        def size(name: bytes) -> tuple[int, ...] | None:
            data = game.find(f"textures/{name.decode(errors='surrogateescape')}.wal") if game else None
            return None if data is None else read_wal(data).pixels.shape[::-1]

        names = self.texinfos.name.tolist()
        sizes = {name: size(name) for name in set(names)}
        return Mesh._of(_native.quake2_mesh(self._data, [sizes[name] for name in names]))

    @cached_property
    def checksum(self) -> int:
        """The number by which a server and its clients agree that they have the same map."""
        return _native.quake2_checksum(self._data)

    @cached_property
    def planes(self) -> Planes:
        """The planes of brushes and trees."""
        return Planes(self._table("planes"))

    @cached_property
    def texinfos(self) -> TexInfos:
        """The textures."""
        return TexInfos(self._table("texinfos"))

    @cached_property
    def brushes(self) -> Brushes:
        """What traces run into."""
        return Brushes(self._table("brushes"))

    @cached_property
    def brush_sides(self) -> BrushSides:
        """The sides of every brush."""
        return BrushSides(self._table("brush_sides"))

    @cached_property
    def models(self) -> BrushModels:
        """The world, then the brush models: an entity's ``*3`` means model 3."""
        return BrushModels(self._table("models"))

    def _table(self, name: str) -> NDArray[np.void]:
        return read_only(_native.quake2_table(self._data, name))

    def __bytes__(self) -> bytes:
        return self._data

    def __repr__(self) -> str:
        return f"<quake2.Bsp: {self.variant}, {len(self._data)} bytes>"

"""MDL and SPR files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _files, _native
from ._files import Source
from ._records import Triple

Member = TypeVar("Member")


@dataclass(frozen=True, eq=False)
class Group(Generic[Member]):
    """A frame or a skin: one member, or several that play in a loop."""

    members: list[Member]
    ends: list[float]
    """When each member ends, in seconds from the start of the loop. It is empty for a lone member."""


@dataclass(frozen=True, eq=False)
class Pose:
    """Where a model's vertices are."""

    name: str
    vertices: NDArray[np.float32] = field(repr=False)
    """Shape (vertices, 3), in the model's own space."""
    normals: NDArray[np.float32] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Mdl:
    """An alias model."""

    frames: list[Group[Pose]] = field(repr=False)
    skins: list[Group[NDArray[np.uint8]]] = field(repr=False)
    """Palette indices, of shape (height, width)."""
    triangles: NDArray[np.uint32] = field(repr=False)
    """Vertex numbers, of shape (triangles, 3), clockwise when seen from outside."""
    texels: NDArray[np.int32] = field(repr=False)
    """The skin's column and row at each corner, of shape (triangles, 3, 2), with the seam applied."""
    flags: int
    eye: Triple
    random_sync: bool
    """Each entity should play the groups with an offset of its own."""
    warnings: list[str]


class Orientation(IntEnum):
    """Which way a sprite faces."""

    PARALLEL_UPRIGHT = 0
    FACING_UPRIGHT = 1
    PARALLEL = 2
    ORIENTED = 3
    PARALLEL_ORIENTED = 4


@dataclass(frozen=True, eq=False)
class SpritePicture:
    """One picture of a sprite. A pixel is a map unit wide."""

    pixels: NDArray[np.uint8] = field(repr=False)
    """Palette indices of shape (height, width), or RGBA in a sprite of version 32."""
    left: int
    """Its left edge, rightwards from the entity's origin."""
    top: int
    """Its top edge, upwards from the entity's origin."""


@dataclass(frozen=True, eq=False)
class Sprite:
    """Flat pictures that stand in the world."""

    frames: list[Group[SpritePicture]] = field(repr=False)
    orientation: Orientation
    palette: NDArray[np.uint8] | None = field(repr=False)
    """A Half-Life sprite's own colours."""
    random_sync: bool
    warnings: list[str]


def _groups(groups: list[tuple[list[float], list[Any]]], member: Callable[..., Member]) -> list[Group[Member]]:
    return [Group([member(**fields) for fields in members], ends) for ends, members in groups]


def read_mdl(source: Source) -> Mdl:
    """Reads an MDL file."""
    parts = _files.parse(source, _native.read_mdl)
    return Mdl(_groups(parts.pop("frames"), Pose), _groups(parts.pop("skins"), lambda pixels: pixels), **parts)


def read_sprite(source: Source) -> Sprite:
    """Reads an SPR file of version 1, 2 or 32."""
    parts = _files.parse(source, _native.read_sprite)
    return Sprite(_groups(parts.pop("frames"), SpritePicture), Orientation(parts.pop("orientation")), **parts)

"""The records of a map, and its triangles.

A range is a pair: the first index, and the one after the last. An index of -1 means none.
"""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ._records import Field, Records


class Planes(Records):
    """The points whose dot product with `normal` is `dist`."""

    __slots__ = ()
    normal = Field[np.float32]()
    dist = Field[np.float32]()


class TexInfos(Records):
    """How textures lie on faces."""

    __slots__ = ()
    axes = Field[np.float32]()
    """Shape (2, 4): a direction and an offset for the texture's columns, and for its rows."""
    texture = Field[np.int32]()
    flags = Field[np.uint32]()


class Faces(Records):
    """Convex polygons."""

    __slots__ = ()
    plane = Field[np.uint32]()
    surface_edges = Field[np.uint32]()
    """Its range of `Bsp.surface_edges`."""
    texinfo = Field[np.uint32]()
    styles = Field[np.uint8]()
    """The light style of each of its lightmaps, up to the first 255."""
    back = Field[np.bool_]()
    """It faces against the plane's normal."""


class Nodes(Records):
    """The splits of the drawing trees."""

    __slots__ = ()
    plane = Field[np.uint32]()
    children = Field[np.int32]()
    """In front of the plane, and behind it: a node or, if negative, the leaf ``~child``."""
    mins = Field[np.float32]()
    maxs = Field[np.float32]()
    faces = Field[np.uint32]()


class ClipNodes(Records):
    """The splits of the collision trees."""

    __slots__ = ()
    plane = Field[np.uint32]()
    children = Field[np.int32]()
    """In front of the plane, and behind it: a clip node or, if negative, `Contents`."""


class Leaves(Records):
    """Convex regions. Leaf 0 stands for all solid space."""

    __slots__ = ()
    contents = Field[np.int32]()
    mins = Field[np.float32]()
    maxs = Field[np.float32]()
    leaf_faces = Field[np.uint32]()
    """Its range of `Bsp.leaf_faces`."""
    ambient = Field[np.uint8]()
    """The loudness of water, sky, slime and lava."""


class BrushModels(Records):
    """The world, then its doors, lifts and other brush models."""

    __slots__ = ()
    mins = Field[np.float32]()
    maxs = Field[np.float32]()
    faces = Field[np.uint32]()
    roots = Field[np.int32]()
    """The top of each of eight hulls: as a node's child for hull 0, and as a clip node's for the others."""


class Vertices(Records):
    """The corners of a mesh, interleaved as a GPU takes them."""

    __slots__ = ()
    position = Field[np.float32]()
    normal = Field[np.float32]()
    texture = Field[np.float32]()
    """Its place in the texture, which spans 0 to 1 from the top left and repeats."""
    lightmap = Field[np.float32]()
    """Its place in the atlas, which spans 0 to 1 from the top left."""


class Surfaces(Records):
    """Each face's part of a mesh."""

    __slots__ = ()
    vertices = Field[np.uint32]()
    triangles = Field[np.uint32]()
    texture = Field[np.int32]()
    """An index into the map's textures or, in Quake II, its texinfos."""
    tile = Field[np.uint32]()
    """The left, top, width and height of its first style in the atlas. Further styles follow to the right."""
    styles = Field[np.int32]()
    """Its light styles, and then -1."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Every face of a map as triangles."""

    vertices: Vertices
    surfaces: Surfaces
    """One for each face, in order."""
    triangles: NDArray[np.uint32] = field(repr=False)
    """Vertex numbers, of shape (triangles, 3), anticlockwise from the front."""
    atlas: NDArray[np.uint8] = field(repr=False)
    """Every lightmap in RGB, where 128 shows a texture at its own brightness."""
    light: NDArray[np.uint8] = field(repr=False)
    """The atlas with each face's styles summed into its first tile, so that one lookup lights it."""

    @classmethod
    def _of(cls, parts: dict[str, Any]) -> Self:
        return cls(Vertices(parts.pop("vertices")), Surfaces(parts.pop("surfaces")), **parts)

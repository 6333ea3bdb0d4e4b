"""Maps of Quake, Hexen II and Half-Life."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _files, _native
from ._files import Source, StrPath
from ._records import read_only
from .archives import check_palette
from .entities import Entity, read_entities, write_entities
from .media import Texture
from .tables import BrushModels, ClipNodes, Faces, Leaves, Mesh, Nodes, Planes, TexInfos


class Bsp:
    """A map of any variant, checked once. It never changes: `replace` makes another.

    Each part is decoded when it is first asked for. Every index in a record lies inside its table.
    """

    def __init__(self, source: Source) -> None:
        self._data, (variant, self._entity_endings) = _files.parse(source, lambda data: (data, _native.bsp_info(data)))
        self.variant: str = variant
        """Such as ``BSP29`` or ``BSP2``."""

    def entities(self) -> list[Entity]:
        """A new list of the entities, to be changed and given to `replace`. The first is the world."""
        return read_entities(_native.bsp_entity_text(self._data))

    def mesh(self, lit: Source | None = None) -> Mesh:
        """Every face as triangles, with the map's own light or that of a ``.lit`` file."""
        return Mesh._of(_native.bsp_mesh(self._data, None if lit is None else _files.read(lit)))

    def replace(
        self,
        *,
        entities: Iterable[Mapping[str, str]] | None = None,
        textures: Iterable[Texture | None] | None = None,
        lumps: Mapping[str, bytes] | None = None,
        bspx: Mapping[str, bytes] | None = None,
    ) -> Self:
        """This map with other parts, and the rest kept byte for byte. A result that would not load is an error.

        `lumps` and `bspx` name only the lumps to change. An empty BSPX lump is removed.
        """
        lumps = dict(lumps or {})
        if entities is not None:
            lumps["entities"] = write_entities(entities) + b"\0"
        stored = None
        if textures is not None:
            textures = list(textures)
            for texture in filter(None, textures):
                check_palette(texture, needs_own=self.variant == "BSP30")
            stored = [texture.data if texture else None for texture in textures]
        return type(self)(_native.bsp_replace(self._data, lumps, list((bspx or {}).items()), stored))

    def save(self, path: StrPath) -> None:
        """Writes the file. If that fails, what was at `path` stays."""
        _files.save(path, self._data)

    @cached_property
    def warnings(self) -> list[str]:
        """The damage that engines, and this reader, work around."""
        return _native.bsp_warnings(self._data)

    @cached_property
    def checksums(self) -> tuple[int, int]:
        """QuakeWorld's ``checksum`` and ``checksum2``."""
        return _native.bsp_checksums(self._data)

    @cached_property
    def textures(self) -> tuple[Texture | None, ...]:
        """The textures, with ``None`` for one that the compiler did not find."""
        return tuple(Texture(**parts) if parts else None for parts in _native.bsp_textures(self._data))

    @cached_property
    def lumps(self) -> Mapping[str, bytes]:
        """The fifteen lumps as stored."""
        return MappingProxyType(dict(_native.bsp_lumps(self._data)))

    @cached_property
    def bspx(self) -> Mapping[str, bytes]:
        """The lumps that follow those."""
        return MappingProxyType(dict(_native.bsp_bspx(self._data)))

    @cached_property
    def vertices(self) -> NDArray[np.float32]:
        """Shape (vertices, 3)."""
        return self._table("vertices")

    @cached_property
    def edges(self) -> NDArray[np.uint32]:
        """Vertex numbers, of shape (edges, 2)."""
        return self._table("edges")

    @cached_property
    def surface_edges(self) -> NDArray[np.int32]:
        """The faces' outlines: edge numbers, negated where the face runs against the edge."""
        return self._table("surface_edges")

    @cached_property
    def leaf_faces(self) -> NDArray[np.uint32]:
        """The leaves' lists of faces."""
        return self._table("leaf_faces")

    @cached_property
    def planes(self) -> Planes:
        """The planes of nodes, clip nodes and faces."""
        return Planes(self._table("planes"))

    @cached_property
    def texinfos(self) -> TexInfos:
        """How the textures lie on the faces."""
        return TexInfos(self._table("texinfos"))

    @cached_property
    def faces(self) -> Faces:
        """The polygons of every model."""
        return Faces(self._table("faces"))

    @cached_property
    def nodes(self) -> Nodes:
        """The drawing trees, which are also hull 0."""
        return Nodes(self._table("nodes"))

    @cached_property
    def clip_nodes(self) -> ClipNodes:
        """The trees of the other hulls."""
        return ClipNodes(self._table("clip_nodes"))

    @cached_property
    def leaves(self) -> Leaves:
        """The leaves of the drawing trees."""
        return Leaves(self._table("leaves"))

    @cached_property
    def models(self) -> BrushModels:
        """The world, then the brush models: an entity's ``*3`` means model 3."""
        return BrushModels(self._table("models"))

    def _table(self, name: str) -> NDArray[Any]:
        return read_only(_native.bsp_table(self._data, name))

    def __bytes__(self) -> bytes:
        return self._data

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._data,)

    def __repr__(self) -> str:
        return f"<Bsp: {self.variant}, {len(self._data)} bytes>"

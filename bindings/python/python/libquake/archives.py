"""PAK and WAD files."""

import os
from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _files, _native
from ._files import Source, StrPath
from .media import Picture, Texture

Lump: TypeAlias = Texture | Picture | NDArray[np.uint8] | bytes

_TEXTURE_TYPES = {"WAD2": 0x44, "WAD3": 0x43}


class Pak(Mapping[str, bytes]):
    """An archive's files by name, in any letter case and with either slash.

    Given a path, it reads the directory alone, and each file when it is asked for. Names can hold anything, ``..``
    included, so check one before using it as a path.
    """

    def __init__(self, source: Source) -> None:
        is_path = isinstance(source, str | os.PathLike)
        self._pak = _native.Pak.open(source) if is_path else _native.Pak(_files.read(source))  # type: ignore[arg-type]
        self._names = dict.fromkeys(self._pak.names())
        self.warnings: list[str] = self._pak.warnings()
        """The damage that was tolerated."""

    def size(self, name: str) -> int:
        """A file's length, without reading it."""
        if (size := self._pak.size(name)) is None:
            raise KeyError(name)
        return size

    def __getitem__(self, name: str) -> bytes:
        if (data := self._pak.read(name)) is None:
            raise KeyError(name)
        return data

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._pak.size(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<Pak of {len(self)} files>"


class Wad(Mapping[str, Lump]):
    """The lumps of a WAD2 or WAD3 file by name, in any letter case.

    Each is decoded when it is asked for: as a `Texture`, a `Picture`, a palette of shape (256, 3), or else bytes.
    """

    def __init__(self, source: Source) -> None:
        self._wad = _files.parse(source, _native.Wad)
        self._lumps: dict[str, tuple[int, str, int]] = {}
        for index, (name, kind) in enumerate(self._wad.lumps()):
            self._lumps.setdefault(name.lower(), (index, name, kind))
        self.version: str = self._wad.version()
        """``WAD2`` or ``WAD3``."""
        self.warnings: list[str] = self._wad.warnings()
        """The lumps that cannot be read."""

    def raw(self, name: str) -> tuple[int, bytes]:
        """A lump's type and bytes, as `write_wad` takes them."""
        index, _, kind = self._lumps[name.lower()]
        return kind, self._wad.read(index)

    def __getitem__(self, name: str) -> Lump:
        match self._wad.decode(self._lumps[name.lower()][0]):
            case "texture", parts:
                return Texture(**parts)
            case "picture", parts:
                return Picture(**parts)
            case _, parts:
                lump: Lump = parts["value"]
                return lump

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.lower() in self._lumps

    def __iter__(self) -> Iterator[str]:
        return (name for _, name, _ in self._lumps.values())

    def __len__(self) -> int:
        return len(self._lumps)

    def __repr__(self) -> str:
        return f"<Wad of {len(self)} lumps>"


def write_pak(path: StrPath, files: Mapping[str, Source]) -> None:
    """Writes an archive of these files, in this order."""
    _files.save(path, _native.write_pak([(name, _files.read(source)) for name, source in files.items()]))


def write_wad(
    path: StrPath, lumps: Mapping[str, Texture | tuple[int, bytes]], version: Literal["WAD2", "WAD3"] = "WAD2"
) -> None:
    """Writes a WAD of textures, and of other lumps that are given as their type and bytes."""

    def stored(lump: Texture | tuple[int, bytes]) -> tuple[int, bytes]:
        if not isinstance(lump, Texture):
            return lump
        check_palette(lump, needs_own=version == "WAD3")
        return _TEXTURE_TYPES.get(version, 0), lump.data

    _files.save(path, _native.write_wad(version, [(name, *stored(lump)) for name, lump in lumps.items()]))


def check_palette(texture: Texture, *, needs_own: bool) -> None:
    """Refuses a texture whose indices would mean other colours in the file that it is put in."""
    if texture.mips and (texture.palette is not None) != needs_own:
        mismatch = "lacks the palette that Half-Life's files need" if needs_own else "has a palette of its own"
        raise _native.FormatError(f"texture {texture.name!r} {mismatch}")

"""Pictures, colours and sounds."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _files, _native
from ._files import Source


@dataclass(frozen=True, eq=False)
class Picture:
    """Palette indices. ``palette[picture.pixels]`` is the picture in RGB."""

    pixels: NDArray[np.uint8] = field(repr=False)
    """Shape (height, width). A PCX file in true colour has a third axis."""
    palette: NDArray[np.uint8] | None = field(repr=False)
    """Shape (256, 3), unless it uses the game's."""


@dataclass(frozen=True, eq=False)
class Texture:
    """A texture of a map or a WAD."""

    name: str
    width: int
    height: int
    mips: list[NDArray[np.uint8]] = field(repr=False)
    """Palette indices in four sizes, each half the one before. It is empty if the map leaves them to a WAD."""
    palette: NDArray[np.uint8] | None = field(repr=False)
    """A Half-Life texture's own colours."""
    data: bytes = field(repr=False)
    """The texture as files store it, which is what is written back."""


@dataclass(frozen=True, eq=False)
class Wav:
    """A sound."""

    samples: NDArray[np.int16] = field(repr=False)
    """Shape (frames, channels)."""
    rate: int
    """Frames a second."""
    looped: tuple[int, int] | None
    """The first frame of its loop, and the one after the last."""
    warnings: list[str]


def read_palette(source: Source) -> NDArray[np.uint8]:
    """Reads ``palette.lmp``: red, green and blue, of shape (256, 3)."""
    return _files.parse(source, _native.read_palette)


def read_colormap(source: Source) -> NDArray[np.uint8]:
    """Reads ``colormap.lmp``: what each colour becomes from the brightest light down, of shape (64, 256)."""
    return _files.parse(source, _native.read_colormap)


def read_lmp(source: Source, name: str = "") -> Picture:
    """Reads a ``.lmp`` picture. ``conchars`` and ``pop`` have no header, and are known by `name` or their path."""
    if not name and isinstance(source, str | os.PathLike):
        name = Path(source).name
    return Picture(**_files.parse(source, lambda data: _native.read_lmp(data, name)))


def read_tga(source: Source) -> NDArray[np.uint8]:
    """Reads a TGA picture as RGBA, of shape (height, width, 4)."""
    return _files.parse(source, _native.read_tga)


def read_wav(source: Source) -> Wav:
    """Reads integer or float PCM, and keeps 16 bits of it."""
    return Wav(**_files.parse(source, _native.read_wav))

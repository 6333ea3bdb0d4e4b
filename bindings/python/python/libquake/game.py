"""Finding a game's files."""

import errno
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import Parsed, StrPath
from .media import read_colormap, read_palette


class Game:
    """Game folders and their PAK files, searched as engines do. Names may be in any letter case.

    A later folder hides an earlier one. An ``id1`` or ``baseq2`` beside the first lies beneath them all, and the
    folder of a whole install stands for that base game.
    """

    def __init__(self, folder: StrPath, *more: StrPath) -> None:
        self._given = tuple(Path(path).expanduser().absolute() for path in (folder, *more))
        self._path = _native.SearchPath(list(self._given))

    @staticmethod
    def sample() -> "Game":
        """The built-in game, with ``maps/sample.bsp``, a few models and sounds, and Quake II's ``maps/yard.bsp``."""
        return _SampleGame()

    @property
    def folders(self) -> list[Path]:
        """The folders, from the base game up."""
        return self._path.folders()

    @cached_property
    def palette(self) -> NDArray[np.uint8]:
        """Red, green and blue, of shape (256, 3). ``palette[pixels]`` turns indices into RGB."""
        return self._parse("gfx/palette.lmp", read_palette)

    @cached_property
    def colormap(self) -> NDArray[np.uint8]:
        """The light table, of shape (64, 256)."""
        return self._parse("gfx/colormap.lmp", read_colormap)

    def read(self, name: StrPath) -> bytes:
        """A file's bytes, or `FileNotFoundError`."""
        if (data := self.find(name)) is None:
            raise FileNotFoundError(errno.ENOENT, f"No such file in {self!r}", os.fspath(name))
        return data

    def find(self, name: StrPath, *, beside: str | None = None) -> bytes | None:
        """A file's bytes, if there is one.

        With the name of a map as `beside`, a file from a game beneath the map's does not count: such a ``.lit`` or
        ``.ent`` belongs to another map of the same name.
        """
        return self._path.read(os.fspath(name), beside)

    def locate(self, name: StrPath) -> str | None:
        """Where a file is, if there is one, with an archive as if it were a folder."""
        return self._path.locate(os.fspath(name))

    def _parse(self, name: str, parser: Callable[[bytes], Parsed]) -> Parsed:
        """Runs `parser` on a file's bytes. If it fails, the error says where the file is."""
        data = self.read(name)
        try:
            return parser(data)
        except _native.FormatError as error:
            error.args = (f"{self.locate(name)}: {error}",)
            raise

    def __contains__(self, name: StrPath) -> bool:
        return self.locate(name) is not None

    def __reduce__(self) -> tuple[type["Game"], tuple[Path, ...]]:
        return type(self), self._given

    def __repr__(self) -> str:
        return f"Game({', '.join(repr(str(path)) for path in self._given)})"


class _SampleGame(Game):
    def __init__(self) -> None:
        self._given = ()
        self._path = _native.SearchPath([])

    def find(self, name: StrPath, *, beside: str | None = None) -> bytes | None:
        return _native.sample_file(os.fspath(name))

    def locate(self, name: StrPath) -> str | None:
        return None if self.find(name) is None else os.fspath(name)

    def __repr__(self) -> str:
        return "Game.sample()"

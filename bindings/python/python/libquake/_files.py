"""Reading from whatever the caller has, and writing whole files."""

import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import FormatError

if TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    Buffer = bytes | bytearray | memoryview

Parsed = TypeVar("Parsed")


class Readable(Protocol):
    def read(self) -> bytes: ...


StrPath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = StrPath | Buffer | NDArray[np.uint8] | Readable
"""A path, the bytes of a file, or a file that is open in binary mode."""


def read(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    if isinstance(source, str | os.PathLike):
        return Path(source).read_bytes()
    try:
        return memoryview(source).tobytes()  # type: ignore[arg-type]
    except TypeError:
        if hasattr(source, "read") and isinstance(data := source.read(), bytes):
            return data
    raise TypeError(f"expected a path, bytes or a binary file, not {type(source).__name__}")


def parse(source: Source, parser: Callable[[bytes], Parsed]) -> Parsed:
    """Runs `parser` on a file's bytes. If it fails, the error has the file's path."""
    try:
        return parser(read(source))
    except FormatError as error:
        if isinstance(source, str | os.PathLike):
            error.args = (f"{os.fspath(source)}: {error}",)
        raise


def save(path: StrPath, data: bytes) -> None:
    """Replaces a file with `data`, or leaves it as it was."""
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device is written to, not replaced.
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()

"""The reference vectors, which are not part of this repository.

They are looked for in `../shared`, beside it, or in the folder that `QUAKE_SHARED` names. A test of them is skipped
only if there is no such variable and no such folder.
"""

import gzip
import json
import os
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pytest
from numpy.typing import ArrayLike

Line: TypeAlias = dict[str, Any]

ROOT = Path(__file__).parents[3]
SHARED = Path(os.environ.get("QUAKE_SHARED", ROOT.parent / "shared"))

needs_shared = pytest.mark.skipif(
    "QUAKE_SHARED" not in os.environ and not SHARED.exists(), reason=f"there are no reference vectors in {SHARED}"
)


def files(*patterns: str) -> pytest.MarkDecorator:
    """Runs a test on each file that matches. A pattern that matches none is a path, and fails to open."""
    folder = SHARED / "reference"
    paths = [path for it in patterns for path in sorted(folder.glob(f"{it}.jsonl.gz")) or [folder / it]]
    return pytest.mark.parametrize("path", [pytest.param(path, id=path.name, marks=needs_shared) for path in paths])


def read(path: Path) -> tuple[Line, list[Line]]:
    """A file's header and its cases."""
    with gzip.open(path) as file:
        # Without this, -0 would lose its sign.
        header, *lines = (json.loads(line, parse_int=lambda it: -0.0 if it == "-0" else int(it)) for line in file)
    assert lines
    return header, lines


def map_path(header: Line) -> Path:
    return Path(SHARED, "data", header["data"], header["map"])


def column(lines: list[Line], key: str, missing: object = None) -> list[Any]:
    return [missing if (value := line.get(key)) is None else value for line in lines]


def assert_same_bits(got: ArrayLike, expected: ArrayLike, name: str) -> None:
    got = np.asarray(got)
    wanted = np.asarray(expected, got.dtype)
    bits = f"u{got.itemsize}" if got.dtype.kind == "f" else got.dtype
    np.testing.assert_array_equal(got.view(bits), wanted.view(bits), name, strict=True)

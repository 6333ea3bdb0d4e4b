"""Structured arrays with typed attributes."""

from collections.abc import Iterator
from typing import Any, Generic, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Triple: TypeAlias = tuple[float, float, float]
ZERO: Triple = (0.0, 0.0, 0.0)

Scalar = TypeVar("Scalar", bound=np.generic)


class Records:
    """A batch of records, of any shape.

    Each field is an array of that shape, with one more axis if it is a vector. It is a view, so writing to it changes
    the records. In a single record, a field that is not a vector is a NumPy scalar. Indexing follows NumPy's rules.
    """

    __slots__ = ("array",)

    def __init__(self, array: NDArray[np.void]) -> None:
        self.array = array
        """The structured array that holds the records."""

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the batch: ``()`` for a single record."""
        return self.array.shape

    def copy(self) -> Self:
        """Records that share nothing with these."""
        return type(self)(self.array.copy())

    __copy__ = copy

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.array, dtype) if copy else np.asarray(self.array, dtype)

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Self]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: Any) -> Self:  # noqa: ANN401
        if isinstance(index, str):
            raise TypeError(f"a field is an attribute: use .{index}")
        index = index if isinstance(index, tuple) else (index,)
        # With an ellipsis, a single record is a view too.
        return type(self)(self.array[index if any(part is ... for part in index) else (*index, ...)])

    def __setitem__(self, index: Any, records: Self) -> None:  # noqa: ANN401
        if type(records) is not type(self):
            raise TypeError(f"expected {type(self)}, not {type(records)}")
        self.array[index] = records.array

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and np.array_equal(self.array, other.array)

    def __repr__(self) -> str:
        names = self.array.dtype.names or ()
        if self.shape:
            return f"<{type(self).__name__} of shape {self.shape}: {', '.join(names)}>"
        return f"{type(self).__name__}({', '.join(f'{name}={self.array[name]}' for name in names)})"


class Field(Generic[Scalar]):
    """One field of `Records`."""

    def __set_name__(self, owner: type[Records], name: str) -> None:
        self.name = name

    @overload
    def __get__(self, records: None, owner: type[Records]) -> Self: ...
    @overload
    def __get__(self, records: Records, owner: type[Records]) -> NDArray[Scalar]: ...
    def __get__(self, records: Records | None, owner: type[Records]) -> Any:
        if records is None:
            return self
        values = records.array[self.name]
        return values if values.ndim else values[()]

    def __set__(self, records: Records, values: ArrayLike) -> None:
        records.array[self.name] = values


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    array.setflags(write=False)
    return array


def unpack_rows(rows: NDArray[np.uint8], count: int) -> NDArray[np.bool_]:
    """The first `count` bits of each row of bytes."""
    return np.unpackbits(rows, axis=-1, count=count, bitorder="little").view(np.bool_)

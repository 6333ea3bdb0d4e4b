"""The entities of a map."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping

from . import _files, _native
from ._files import Source
from ._records import ZERO, Triple


class Entity(MutableMapping[str, str]):
    """Something placed in a map: keys and their values as written.

    A key that the file repeats gives its last value, as in engines, and is written back as often as it was read.
    """

    __slots__ = ("fields",)

    def __init__(self, fields: Mapping[str, str] | Iterable[tuple[str, str]] = (), /, **more: str) -> None:
        self.fields: list[tuple[str, str]] = list(_fields(fields))
        """Every key and value, in order."""
        self.update(more)

    @property
    def classname(self) -> str:
        """The ``classname``, or an empty string."""
        return self.get("classname", "")

    @property
    def origin(self) -> Triple:
        """The ``origin``, or zeros."""
        return self.vector("origin")

    @property
    def angles(self) -> Triple:
        """Pitch, yaw and roll from ``angles``, or a yaw from ``angle``, or zeros."""
        return _native.entity_angles(self.fields)

    @property
    def brush_model(self) -> int | None:
        """The number in a ``model`` such as ``*3``."""
        return _native.entity_brush_model(self.fields)

    @property
    def wads(self) -> list[str]:
        """The paths in ``wad``, as they were on the author's disk."""
        return _native.entity_wads(self.fields)

    def number(self, key: str, default: float = 0.0) -> float:
        """A value as the game reads a number: what follows it is ignored, and other text is 0."""
        return _native.entity_number(self[key]) if key in self else default

    def vector(self, key: str, default: Triple = ZERO) -> Triple:
        """A value as three numbers. Those that are left out are 0."""
        return _native.entity_vector(self[key]) if key in self else default

    def __getitem__(self, key: str) -> str:
        for own, value in reversed(self.fields):
            if own == key:
                return value
        raise KeyError(key)

    def __setitem__(self, key: str, value: str) -> None:
        if not isinstance(key, str) or not isinstance(value, str):
            raise TypeError(f"an entity's keys and values are strings, not {key!r}: {value!r}")
        place = next((place for place, field in enumerate(self.fields) if field[0] == key), len(self.fields))
        self.fields[place:] = [(key, value), *(field for field in self.fields[place:] if field[0] != key)]

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self.fields = [field for field in self.fields if field[0] != key]

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self.fields))

    def __len__(self) -> int:
        return len(dict(self.fields))

    def __copy__(self) -> "Entity":
        return Entity(self)

    def __repr__(self) -> str:
        return f"Entity({dict(self.fields)!r})"


def _fields(entity: Mapping[str, str] | Iterable[tuple[str, str]]) -> Iterable[tuple[str, str]]:
    if isinstance(entity, Entity):
        return entity.fields
    return entity.items() if isinstance(entity, Mapping) else entity


def read_entities(source: Source) -> list[Entity]:
    """Reads entity text, such as an ``.ent`` file."""
    return [Entity(fields) for fields in _files.parse(source, _native.read_entities)]


def write_entities(entities: Iterable[Mapping[str, str]]) -> bytes:
    """The text of these entities, as compilers write it."""
    return _native.write_entities([list(_fields(entity)) for entity in entities])

"""NetQuake's demos, in protocols 15, 666 and 999."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from . import _files, _native
from ._files import Source
from ._records import Field, Records, Triple


class Message(NamedTuple):
    """A message from the server."""

    kind: str
    """Such as ``time``, ``update``, ``sound``, ``print`` or ``server_info``."""
    fields: dict[str, Any]
    """Its values. An ``update`` has the entity's whole state, with its baseline applied."""
    block: int
    """The packet that it came in."""
    view_angles: Triple
    """Where the player was looking."""


class Sightings(Records):
    """The state of an entity in a block."""

    __slots__ = ()
    block = Field[np.uint32]()
    time = Field[np.float32]()
    """The server's clock, in seconds. It starts again with each level."""
    origin = Field[np.float32]()
    angles = Field[np.float32]()
    entity = Field[np.uint16]()
    model = Field[np.uint16]()
    """Model 1 is the first of the ``server_info`` message's ``models``."""
    frame = Field[np.uint16]()
    skin = Field[np.uint8]()
    colormap = Field[np.uint8]()
    effects = Field[np.uint8]()


class Statuses(Records):
    """The recording player's state in a block."""

    __slots__ = ()
    block = Field[np.uint32]()
    time = Field[np.float32]()
    angles = Field[np.float32]()
    velocity = Field[np.float32]()
    """In units a second, to the nearest 16 towards zero."""
    items = Field[np.uint32]()
    health = Field[np.int16]()
    armor = Field[np.uint16]()
    ammo = Field[np.uint16]()
    stocks = Field[np.uint16]()
    """Shells, nails, rockets and cells."""
    weapon_model = Field[np.uint16]()
    view_height = Field[np.int8]()
    on_ground = Field[np.bool_]()
    in_water = Field[np.bool_]()


class Demo:
    """A recording. Iterating gives its messages, and raises `FormatError` on reaching one that is damaged."""

    def __init__(self, source: Source) -> None:
        self._data, (track, warnings) = _files.parse(source, lambda data: (data, _native.demo_info(data)))
        self.track: int = track
        """The CD track that plays in place of the level's own, or -1."""
        self.warnings: list[str] = warnings
        """The damage that was tolerated, such as a last block that is cut off."""

    @cached_property
    def entities(self) -> Sightings:
        """Every ``update`` message, as one table."""
        return Sightings(_native.demo_entities(self._data))

    @cached_property
    def client(self) -> Statuses:
        """Every ``client_data`` message, as one table."""
        return Statuses(_native.demo_client(self._data))

    def __iter__(self) -> Iterator[Message]:
        return map(Message._make, _native.DemoMessages(self._data))

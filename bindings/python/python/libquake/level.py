"""A map, with the files that go with it."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, Self

from . import _files, _native
from ._files import Source, StrPath
from ._native import FormatError
from ._records import Triple
from .bsp import Bsp
from .collision import CollisionMap
from .entities import Entity, read_entities, write_entities
from .game import Game


class Model:
    """An MDL, SPR or BSP file, prepared for drawing. `Level.model` also gives a map's own brush models."""

    kind: Literal["alias", "sprite", "brush"]
    mins: Triple
    """With `maxs`, a box around it in all of its frames."""
    maxs: Triple
    frame_count: int
    skin_count: int

    def __init__(self, source: Source) -> None:
        self._adopt(_files.parse(source, _native.Model))

    def _adopt(self, prepared: _native.Model) -> Self:
        vars(self).update(prepared.info())
        self._prepared = prepared
        return self

    def __repr__(self) -> str:
        return f"<Model: {self.kind}, {self.frame_count} frames>"


class Level:
    """A map in a game, which has its palette, models, skybox and WADs. Each part is prepared when it is first used.

    `lit` is a file of coloured light, and `entities` replace the map's own. `load` finds both.
    """

    def __init__(
        self,
        bsp: Bsp | Source,
        game: Game,
        *,
        lit: Source | None = None,
        entities: Iterable[Mapping[str, str]] | None = None,
    ) -> None:
        self.bsp = bsp if isinstance(bsp, Bsp) else Bsp(bsp)
        self.game = game
        self.lit = None if lit is None else _files.read(lit)
        self.entities = self.bsp.entities() if entities is None else [Entity(entity) for entity in entities]
        self._models: dict[str, Model] = {}

    @classmethod
    def load(cls, game: Game, name: StrPath) -> Self:
        """The game's map ``e1m1`` or ``maps/e1m1.bsp``, with its ``.lit`` and ``.ent`` files."""
        name = os.fspath(name)
        stem = name[:-4] if name.lower().endswith(".bsp") else name
        stem = stem if f"{stem}.bsp" in game or stem.lower().startswith(("maps/", "maps\\")) else f"maps/{stem}"
        path = f"{stem}.bsp"
        bsp = game._parse(path, Bsp)
        names = (stem + ending for ending in bsp._entity_endings)
        replacements = (game._parse(it, read_entities) for it in names if game.find(it, beside=path))
        entities = next(filter(None, replacements), None)
        return cls(bsp, game, lit=game.find(f"{stem}.lit", beside=path), entities=entities)

    @classmethod
    def sample(cls) -> Self:
        """The built-in level."""
        return cls.load(Game.sample(), "sample")

    @cached_property
    def collision(self) -> CollisionMap:
        """The map, for traces and movement."""
        return CollisionMap(self.bsp)

    @property
    def start(self) -> Entity:
        """The first ``info_player_start``, or else ``info_player_deathmatch``. Without one, `LookupError`."""
        for classname in ("info_player_start", "info_player_deathmatch"):
            if starts := self.find(classname):
                return starts[0]
        raise LookupError("the map has no place for a player to start")

    def find(self, classname: str) -> list[Entity]:
        """The entities of a class."""
        return [entity for entity in self.entities if entity.classname == classname]

    def model(self, name: str) -> Model:
        """A brush model such as ``*3``, or the game's file such as ``progs/ogre.mdl``. Each is prepared once."""
        if name not in self._models:
            if name.startswith("*"):
                self._models[name] = Model.__new__(Model)._adopt(self._drawn.model(int(name[1:])))
            else:
                self._models[name] = self.game._parse(name, Model)
        return self._models[name]

    @cached_property
    def _drawn(self) -> _native.RenderMap:
        parts = self._with_wad_textures(), write_entities(self.entities), self.game.palette.tobytes()
        try:
            return _native.RenderMap(*parts, self.lit)
        except FormatError as error:
            warnings.warn(f"the coloured light is left out: {error}", stacklevel=4)
            return _native.RenderMap(*parts, None)

    @cached_property
    def _skybox(self) -> _native.Skybox | None:
        if (name := self._drawn.skybox_name()) is None:
            return None
        try:
            sides = [self.game.read(f"gfx/env/{name}{side}.tga") for side in _native.Skybox.SUFFIXES]
            return _native.Skybox(sides, self.game.palette.tobytes())
        except (FileNotFoundError, FormatError) as error:
            warnings.warn(f"the skybox is left out: {error}", stacklevel=4)
            return None

    def _with_wad_textures(self) -> bytes:
        """The map's file with the textures that it only names, as Half-Life's do, put in."""
        data = bytes(self.bsp)
        if not _native.bsp_blank_textures(data):
            return data
        names = (name for world in self.entities[:1] for name in _native.entity_wad_files(world.fields))
        data = _native.bsp_complete(data, list(filter(None, map(self.game.find, names))))
        if missing := _native.bsp_blank_textures(data):
            warnings.warn(f"{missing} textures are in neither the map nor its game's WADs", stacklevel=5)
        return data

    def __getstate__(self) -> dict[str, object]:
        return {"bsp": self.bsp, "game": self.game, "lit": self.lit, "entities": self.entities, "_models": {}}

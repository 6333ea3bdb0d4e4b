"""Quake's formats, collision, movement, mixer and software renderer, with the same bits as id's code.

Start from `Level.sample`, or from `Level.load` with a `Game` of your own. Movement is in the modules `quakeworld`,
`mvdsv` and `netquake`, and all of Quake II in `quake2`.
"""

from . import mvdsv, netquake, quake2, quakeworld
from ._files import Source
from ._native import FormatError, __version__
from ._records import Records
from .archives import Pak, Wad, write_pak, write_wad
from .bsp import Bsp
from .collision import PLAYER_MAXS, PLAYER_MINS, Axes, Body, CollisionMap, Contents, Hull, Traces, World, axes
from .demo import Demo, Message
from .entities import Entity, read_entities, write_entities
from .game import Game
from .level import Level, Model
from .media import Picture, Texture, Wav, read_colormap, read_lmp, read_palette, read_tga, read_wav
from .mixer import Mixer
from .models import Mdl, Sprite, read_mdl, read_sprite
from .render import Actor, Frame, Light, Renderer
from .tables import Mesh

__all__ = [
    "PLAYER_MAXS", "PLAYER_MINS", "Actor", "Axes", "Body", "Bsp", "CollisionMap", "Contents", "Demo", "Entity",
    "FormatError", "Frame", "Game", "Hull", "Level", "Light", "Mdl", "Mesh", "Message", "Mixer", "Model", "Pak",
    "Picture", "Records", "Renderer", "Source", "Sprite", "Texture", "Traces", "Wad", "Wav", "World", "__version__",
    "axes", "mvdsv", "netquake", "quake2", "quakeworld", "read_colormap", "read_entities", "read_lmp", "read_mdl",
    "read_palette", "read_sprite", "read_tga", "read_wav", "write_entities", "write_pak", "write_wad",
]  # fmt: skip

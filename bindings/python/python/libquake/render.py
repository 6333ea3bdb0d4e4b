"""The software renderer."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._records import ZERO
from .level import Level, Model


class Actor(NamedTuple):
    """A model at a place. A frame or skin that the model lacks is its first."""

    model: Model
    origin: ArrayLike = ZERO
    angles: ArrayLike = ZERO
    frame: int = 0
    skin: int = 0
    colors: tuple[int, int] | None = None
    """A player's shirt and trousers: rows of the palette, from 0 to 15."""
    opacity: float = 1.0
    scale: float = 1.0
    previous_frame: int | None = None
    blend: float = 1.0
    """How far the pose has come from `previous_frame`, at 0, to `frame`, at 1."""
    sync: float = 0.0
    """Seconds added to the time, for the animation of groups."""


class Light(NamedTuple):
    """A light that is not in the lightmaps."""

    origin: ArrayLike
    radius: float = 200.0
    """How far it reaches. It is also its brightness at the centre, where 128 is normal light."""
    color: ArrayLike = (1.0, 1.0, 1.0)
    min: float = 0.0
    """Walls that would get less than this get nothing."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Frame:
    """One picture, or a batch of them. The renderer draws straight into these arrays."""

    color: NDArray[np.uint8]
    """Shape (..., height, width, 4), or (..., height, width) for palette indices."""
    depth: NDArray[np.int16]
    """Shape (..., height, width): 32768 over the distance along the view. It is negative in empty space."""
    contents: NDArray[np.int32]
    """The `Contents` at each eye."""

    def distance(self) -> NDArray[np.float32]:
        """The depth in map units along the view, and infinity where there is none."""
        return np.divide(32768, self.depth, out=np.full(self.depth.shape, np.inf, np.float32), where=self.depth > 0)

    def __getitem__(self, index: int | slice) -> Self:
        """Some pictures of a batch, which share its memory."""
        return type(self)(self.color[index], self.depth[index], self.contents[index, ...])

    def __repr__(self) -> str:
        return f"<Frame: color {self.color.shape}, depth {self.depth.shape}>"


class Renderer:
    """Draws a level at one size. It keeps a cache of lit surfaces, and draws for one caller at a time.

    `fov` is the horizontal field of view in degrees, and `aspect` a pixel's width over its height. `warp` makes the
    picture wobble under water, though not its depth. `classic` with the ``indexed`` format gives the very pixels of
    id's WinQuake. `disable` names features of the default picture to do without, such as ``fog`` or ``wide_view``.
    `statics` are always there, without player colours. `threads` share out a batch's views, or the work on one view.
    The picture does not depend on them.
    """

    def __init__(
        self,
        level: Level,
        width: int = 640,
        height: int = 480,
        *,
        format: Literal["rgba", "bgra", "indexed"] = "rgba",
        fov: float = 90.0,
        aspect: float = 1.0,
        warp: bool = True,
        classic: bool = False,
        disable: Iterable[str] = (),
        statics: Iterable[Actor] = (),
        threads: int = 1,
    ) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"expected a Level, not {type(level).__name__}")
        setup = {
            "width": operator.index(width),
            "height": operator.index(height),
            "format": format,
            "fov": fov,
            "aspect": aspect,
            "warp": warp,
            "classic": classic,
            "disable": [disable] if isinstance(disable, str) else list(disable),
            "threads": threads,
            "statics": list(statics),
            "skybox": None if classic else level._skybox,
        }
        self._renderer = _native.Renderer(
            level._drawn, level.game.palette.tobytes(), level.game.colormap.tobytes(), setup
        )
        self._eye, self._angles = level._drawn.start()

    def draw(
        self,
        origin: ArrayLike | None = None,
        angles: ArrayLike | None = None,
        *,
        time: ArrayLike = 0.0,
        actors: Sequence[Actor] | Sequence[Sequence[Actor]] = (),
        weapon: Actor | None = None,
        lights: Sequence[Light] = (),
        particles: tuple[ArrayLike, ArrayLike] | None = None,
        styles: Mapping[int, int | str] | None = None,
        out: Frame | None = None,
    ) -> Frame:
        """Draws what an eye sees, by default from the player's start. An eye is 22 above a player's origin.

        `origin`, `angles` and `time` broadcast to a batch of views. `actors` is one list for all of them, or a list
        for each. `particles` are origins and palette indices. `styles` gives light styles a value, where 264 is
        normal, or a pattern such as ``"mmnmmommo"``; the others are as the game begins the level. `out` is drawn
        into, in place of new arrays.
        """
        if isinstance(actors, Actor):
            actors = [actors]
        per_view = len(actors) > 0 and not isinstance(actors[0], Actor)
        scene = (actors if per_view else [actors], weapon, lights, particles, list(styles.items()) if styles else ())
        buffers = self._renderer.draw(
            self._eye if origin is None else origin,
            self._angles if angles is None else angles,
            time,
            scene,
            None if out is None else (out.color, out.depth, out.contents),
        )
        return Frame(*buffers) if out is None else out

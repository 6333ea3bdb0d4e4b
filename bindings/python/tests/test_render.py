"""Frames, batches of them, and what can stand in them."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import libquake as lq

EYE, AHEAD = (-480, 0, 110), (-400, 0, 110)


def same(first: lq.Frame, second: lq.Frame) -> bool:
    return np.array_equal(first.color, second.color) and np.array_equal(first.depth, second.depth)


def test_formats_show_the_same_picture(level: lq.Level) -> None:
    rgba, bgra, indexed = (
        lq.Renderer(level, 97, 61, format=format, classic=True).draw().color for format in ("rgba", "bgra", "indexed")
    )
    assert (rgba.shape, indexed.shape) == ((61, 97, 4), (61, 97))
    assert np.array_equal(rgba, bgra[..., [2, 1, 0, 3]])
    # In 32 bits, light does not go through the palette.
    assert np.abs(rgba[..., :3] - level.game.palette[indexed].astype(int)).mean() < 4
    assert len(np.unique(indexed)) > 30


def test_depth_agrees_with_a_trace(level: lq.Level) -> None:
    frame = lq.Renderer(level, 65, 65).draw(EYE, (0, 180, 0))
    wall = level.collision.trace(EYE, (-2000, 0, 110))
    assert frame.distance()[32, 32] == pytest.approx(EYE[0] - wall.end[0], rel=0.01)
    assert [frame.distance().dtype, frame.contents] == [np.float32, lq.Contents.EMPTY]


@pytest.mark.parametrize("threads", [1, 2, 9])
def test_a_batch_equals_its_views_one_by_one(level: lq.Level, threads: int) -> None:
    eyes, yaws = np.array([[EYE], [(0, 0, -40)]]), np.array([(0, yaw, 0) for yaw in (0, 90, 200)])
    sphere, alone = level.model("progs/armillary.mdl"), lq.Renderer(level, 80, 60)
    actors = [[lq.Actor(sphere, AHEAD, frame=view % 2, colors=(view, view))] for view in range(6)]
    frames = lq.Renderer(level, 80, 60, threads=threads).draw(eyes, yaws, time=[1, 2, 3], actors=actors)
    assert frames.contents.tolist() == [[lq.Contents.EMPTY] * 3, [lq.Contents.WATER] * 3]
    for view, (row, column) in enumerate(np.ndindex(2, 3)):
        assert same(frames[row][column], alone.draw(eyes[row, 0], yaws[column], time=column + 1, actors=actors[view]))
    assert alone.draw(np.empty((0, 3))).color.shape == (0, 60, 80, 4)


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize("eye", [EYE, (0, 0, -40), (9000, 0, 0)])
def test_every_value_of_out_is_written(level: lq.Level, eye: Any, classic: bool) -> None:
    renderer = lq.Renderer(level, 403, 301, classic=classic)
    frames = renderer.draw([eye, eye])
    for index, filler in enumerate((1, 77)):
        out = frames[index]
        out.color[...] = out.depth[...] = filler
        assert renderer.draw(eye, out=out) is out
    assert same(frames[0], frames[1])


def test_each_part_of_a_scene_shows(level: lq.Level) -> None:
    renderer, sphere = lq.Renderer(level, 160, 120), lq.Actor(level.model("progs/armillary.mdl"), AHEAD)
    changes: list[dict[str, Any]] = [
        {"origin": (-400, 9, 110)}, {"angles": (0, 40, 0)}, {"frame": 1}, {"colors": (3, 3)}, {"opacity": 0.5},
        {"scale": 2}, {"frame": 1, "previous_frame": 0, "blend": 0.5}, {"model": level.model("progs/s_light.spr")},
    ]  # fmt: skip
    door = lq.Actor(level.model("*1"), np.subtract(AHEAD, level.model("*1").mins))
    scenes: list[dict[str, Any]] = [
        {}, {"time": 5}, {"actors": [sphere]}, {"actors": [door]}, {"weapon": sphere._replace(origin=(-440, 0, 100))},
        {"lights": [lq.Light(AHEAD, 300)]}, {"lights": [lq.Light(AHEAD, 300, (1, 0, 0))]}, {"particles": (AHEAD, 251)},
        {"styles": {0: 100}}, {"styles": {0: "z"}}, *({"actors": [sphere._replace(**it)]} for it in changes),
    ]  # fmt: skip
    pictures = [renderer.draw(EYE, **scene).color.tobytes() for scene in scenes]
    setups: list[dict[str, Any]] = [{"fov": 110}, {"aspect": 0.8}, {"disable": "fog"}, {"disable": ["skybox"]}]
    pictures += [lq.Renderer(level, 160, 120, **setup).draw(EYE).color.tobytes() for setup in setups]
    assert len(set(pictures)) == len(pictures)
    assert same(lq.Renderer(level, 160, 120, statics=[sphere]).draw(EYE), renderer.draw(EYE, actors=[sphere]))


def test_wrong_arguments(level: lq.Level) -> None:
    setup: dict[str, Any]
    for setup in ({"width": 0}, {"height": 9000}, {"format": "rgb"}, {"threads": 0}, {"disable": ["rain"]}):
        with pytest.raises(ValueError, match=r"must be|no feature"):
            lq.Renderer(level, **setup)
    renderer, sphere = lq.Renderer(level, 8, 4), lq.Actor(level.model("progs/armillary.mdl"))
    frame = renderer.draw()
    cases: list[tuple[dict[str, Any], type[Exception], str]] = [
        ({"origin": [EYE] * 2, "out": frame}, ValueError, r"color must have shape \(2, 4, 8, 4\), not \(4, 8, 4\)"),
        ({"out": lq.Frame(frame.color[::-1], frame.depth, frame.contents)}, ValueError, "color must be C-contiguous"),
        ({"out": lq.Frame(frame.color, frame.depth * 1.0, frame.contents)}, TypeError, "depth must be .* int16"),  # type: ignore[arg-type]
        ({"actors": [[sphere], []]}, ValueError, "2 lists of actors for 1 views"),
        ({"actors": [sphere._replace(model="progs/ogre.mdl")]}, TypeError, "must be a Model"),  # type: ignore[arg-type]
        ({"actors": [sphere._replace(colors=(16, 0))]}, IndexError, "colour 16"),
        ({"styles": {64: 0}}, IndexError, "light style 64"),
    ]
    for arguments, error, message in cases:
        with pytest.raises(error, match=message):
            renderer.draw(**arguments)


def test_a_level_takes_textures_from_wads_and_warns_of_what_is_missing(level: lq.Level, tmp_path: Path) -> None:
    textures = list(filter(None, level.bsp.textures))
    names = ("gfx/palette.lmp", "gfx/colormap.lmp")
    lq.write_pak(tmp_path / "pak0.pak", {name: level.game.read(name) for name in names})
    named_only = [lq.Texture(it.name, it.width, it.height, [], None, it.data[:24] + bytes(16)) for it in textures]
    entities = [{**level.entities[0], "wad": r"C:\quake\Abbey.wad"}, *level.entities[1:]]
    bsp = level.bsp.replace(textures=named_only, entities=entities)

    with pytest.warns(UserWarning, match=f"{len(textures)} textures are in neither"):
        lq.Renderer(lq.Level(bsp, lq.Game(tmp_path)), classic=True)
    lq.write_wad(tmp_path / "abbey.wad", {texture.name: texture for texture in textures})
    completed = pickle.loads(pickle.dumps(lq.Level(bsp, lq.Game(tmp_path), lit=b"QLIT\1\0\0\0")))
    with pytest.warns(UserWarning, match="coloured light is left out"):
        assert same(lq.Renderer(completed, classic=True).draw(), lq.Renderer(level, classic=True).draw())
    with pytest.warns(UserWarning, match="skybox is left out"):
        lq.Renderer(completed)

"""Frames and sound have the bits of the original code, and real files load."""

import zlib
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest
from reference import SHARED, Line, files, needs_shared, read

import libquake as lq

DATA = SHARED / "data"


@files(
    "frames/play-e1m2",
    "frames/features-mixed",
    "frames/features-alias-colors",
    "frames/world-e1m1",
    "frames/features-warp",
)
def test_frames(path: Path) -> None:
    """Of each file, the views that fill their screen: Python draws no others."""
    header, lines = read(path)
    level = lq.Level(DATA / header["data"] / header["map"], lq.Game(DATA / header["common"]))
    models = [lq.Model(path.parent / name) if name.startswith("./") else level.model(name) for name in header["models"]]

    def actor(fields: Line) -> lq.Actor:
        return lq.Actor(**{**fields, "model": models[fields["model"]]})

    statics = [actor(fields) for fields in header["statics"]]
    renderers = {
        number: lq.Renderer(
            level, *view["screen"], format="indexed", classic=True, fov=view["fov_x"], aspect=view["aspect"],
            warp="warp" in view, statics=statics,
        )
        for number, view in enumerate(header["views"])
        if view["rect"] == [0, 0, *view["screen"]]
    }  # fmt: skip
    scene: Line = {}
    drawn = 0
    for line in lines:
        scene |= line
        if "expect" not in line or scene["view"] not in renderers:
            continue
        particles = np.reshape(scene["particles"], (-1, 4))
        frame = renderers[scene["view"]].draw(
            scene["origin"],
            scene["angles"],
            time=scene["time"],
            actors=[actor(fields) for fields in scene["entities"]],
            weapon=scene["weapon"] and actor(scene["weapon"]),
            lights=[lq.Light(**light) for light in scene["lights"]],
            particles=(particles[:, :3], particles[:, 3]),
            styles=dict(enumerate(scene["styles"])),
        )
        expected = line["expect"]
        assert (zlib.crc32(frame.color.data), frame.contents) == (expected["color"], expected["contents"]), line
        assert expected.get("depth") in (None, zlib.crc32(frame.depth.data)), line
        drawn += 1
    assert drawn >= 10


@files("mixer/moving-*", "mixer/ambients-22050", "mixer/override-44100", "mixer/as8bit-11025", "mixer/out_*")
def test_sound(path: Path) -> None:
    header, lines = read(path)
    channels, dtype = header.get("output_channels", 2), np.uint8 if header.get("output_bits") == 8 else np.int16
    mixer = lq.Mixer(header["rate"], channels=channels, exact=True, seed=header["random_seed"])
    mixer.listen((0, 0, 0), (0, 0, 0), entity=0, seconds=0)
    samples: dict[int | None, int] = {}
    entity = 0
    for line in lines:
        # In id's mixer, a sample that it refused still takes a voice from another sound, as a silent one does.
        if line["op"] in ("start", "local") and line["sample"] not in samples:
            line = {"entity": entity, "channel": -1, **line, "op": "start", "sample": 0, "volume": 0}
        match line.pop("op"):
            case "load":
                folder = path.parent if line["path"].startswith("synthetic/") else DATA / header["data"]
                with nullcontext() if line["expect"]["loaded"] else pytest.raises(ValueError, match="mono"):
                    samples[line["sample"]] = mixer.load(folder / line["path"], as_8bit=line.get("as_8bit", False))
            case "set":
                volumes = {"master": "volume", "ambient": "ambient_level", "ambient_fade": "ambient_fade"}
                mixer.set_volumes(**{name: line.get(key) for name, key in volumes.items()})
                if "ambient_samples" in line:
                    mixer.set_ambients(*map(samples.get, line["ambient_samples"]))
            case "start":
                mixer.play(samples[line.pop("sample")], **line)
            case "local":
                mixer.play_local(samples[line["sample"]])
            case "static":
                volume, attenuation = line["volume"] / 255, line["attenuation"] / 64
                mixer.add_loop(samples[line["sample"]], line["origin"], volume=volume, attenuation=attenuation)
            case "stop":
                mixer.stop(**line)
            case "stop_all":
                mixer.stop_all()
            case "listener":
                entity, levels, seconds = line["view_entity"], line["ambient"], line["frame_time"]
                mixer.listen(line["origin"], line["right"], entity=entity, ambient_levels=levels, seconds=seconds)
            case "paint":
                assert zlib.crc32(mixer.mix(line["frames"], dtype).data) == line["expect"]["crc"]
            case unknown:
                pytest.fail(f"unknown operation {unknown}")
    assert mixer.clock > 0


@needs_shared
def test_every_file_loads() -> None:
    def read_map(path: Path) -> None:
        if path.read_bytes()[:4] in (b"IBSP", b"QBSP"):
            assert len(lq.quake2.Bsp(path).mesh(lq.Game(DATA / "quake2")).triangles)
        else:
            bsp = lq.Bsp(path)
            copy = bsp.replace(entities=bsp.entities(), textures=bsp.textures)
            assert (copy.entities(), copy.mesh().vertices) == (bsp.entities(), bsp.mesh().vertices)

    def read_demo(path: Path) -> None:
        demo = lq.Demo(path)
        kinds = Counter(message.kind for message in demo)
        assert (kinds["update"], kinds["client_data"]) == (len(demo.entities), len(demo.client))

    readers = {
        ".bsp": read_map, ".dem": read_demo, ".mdl": lq.read_mdl, ".spr": lq.read_sprite, ".wav": lq.read_wav,
        ".wad": lambda path: dict(lq.Wad(path)), ".wal": lq.quake2.read_wal, ".pcx": lq.quake2.read_pcx,
    }  # fmt: skip
    for ending, reader in readers.items():
        paths = list(DATA.rglob(f"*{ending}"))
        assert paths, ending
        for path in paths:
            reader(path)

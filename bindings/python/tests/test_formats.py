"""Maps, archives, models, sounds and demos."""

import errno
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest

import libquake as lq


def test_tables_lead_to_the_corners_of_the_mesh(level: lq.Level) -> None:
    bsp, mesh = level.bsp, level.bsp.mesh()
    assert (bsp.variant, bsp.warnings, len(mesh.surfaces)) == ("BSP29", [], len(bsp.faces))
    for face, surface in zip(bsp.faces[::50], mesh.surfaces[::50], strict=True):
        edges = bsp.surface_edges[slice(*face.surface_edges)]
        corners = bsp.vertices[bsp.edges[abs(edges), (edges < 0).astype(int)]]
        drawn = mesh.vertices[slice(*surface.vertices)]
        assert sorted(corners.tolist()) == sorted(drawn.position.tolist())
        assert np.array_equal(drawn.normal[0], bsp.planes.normal[face.plane] * (-1 if face.back else 1))
        assert surface.texture == bsp.texinfos.texture[face.texinfo]
    assert mesh.triangles.max() == len(mesh.vertices) - 1
    assert np.ptp(mesh.light, axis=2).max() == 0 < np.ptp(bsp.mesh(level.lit).light, axis=2).max()


def test_nodes_lead_to_the_leaf_at_a_point(level: lq.Level) -> None:
    bsp, point = level.bsp, (0, 0, -40)
    child = bsp.models.roots[0, 0]
    while child >= 0:
        plane = bsp.planes[bsp.nodes.plane[child]]
        child = bsp.nodes.children[child, int(plane.normal @ point < plane.dist)]
    assert ~child == level.collision.leaf_at(point)
    assert bsp.leaves.contents[~child] == lq.Contents.WATER
    with pytest.raises(ValueError, match="read-only"):
        bsp.leaves.contents = 0


def test_a_map_is_written_back(level: lq.Level, tmp_path: Path) -> None:
    entities, textures = level.bsp.entities(), level.bsp.textures[::-1]
    entities[0]["message"] = "Café \udce1"
    changed = level.bsp.replace(entities=[*entities, {"classname": "light"}], textures=textures, bspx={"NOTE": b"hi"})
    changed.save(tmp_path / "a.bsp")
    again = lq.Bsp(tmp_path / "a.bsp")
    assert again.entities() == [*entities, lq.Entity(classname="light")] != level.bsp.entities()
    assert b'"Caf\xc3\xa9 \xe1"' in again.lumps["entities"]
    assert [it and it.data for it in again.textures] == [it and it.data for it in textures]
    assert dict(again.bspx) == {**level.bsp.bspx, "NOTE": b"hi"}
    assert [name for name, lump in again.lumps.items() if lump != level.bsp.lumps[name]] == ["entities", "textures"]
    assert bytes(pickle.loads(pickle.dumps(again))) == bytes(changed)


def test_a_map_that_would_not_load_is_not_made(level: lq.Level) -> None:
    with pytest.raises(lq.FormatError, match="out of range"):
        level.bsp.replace(lumps={"planes": b""})
    with pytest.raises(ValueError, match="must be one of"):
        level.bsp.replace(lumps={"plains": b""})
    with pytest.raises(lq.FormatError, match="quote"):
        level.bsp.replace(entities=[{"message": 'a "b"'}])


def test_a_failed_save_changes_nothing(level: lq.Level, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def fill_the_disk(path: Path, data: bytes) -> None:
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left")

    (tmp_path / "a.bsp").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"No space left: .*a\.bsp"):
        level.bsp.save(tmp_path / "a.bsp")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_entities_keep_repeated_keys_and_read_as_the_game_does() -> None:
    (entity,) = lq.read_entities(b'{\r\n"a" "1"\r\n"origin" "1 2"\r\n"a" "2.5x"\r\n"angle" "90" "model" "*3"}')
    assert (entity["a"], entity.number("a"), entity.number("b", 7), len(entity)) == ("2.5x", 2.5, 7, 4)
    assert (entity.origin, entity.angles, entity.brush_model, entity.classname) == ((1, 2, 0), (0, 90, 0), 3, "")
    assert lq.write_entities([entity]).count(b'"a"') == 2
    entity["a"] = "3"
    del entity["angle"]
    assert entity.fields == [("a", "3"), ("origin", "1 2"), ("model", "*3")]
    with pytest.raises(TypeError, match="strings"):
        entity["light"] = 300  # type: ignore[assignment]


def test_errors_name_the_file_and_the_cause(game: lq.Game, tmp_path: Path) -> None:
    path = tmp_path / "cut.bsp"
    path.write_bytes(game.read("maps/sample.bsp")[:5000])
    for reader in (lq.Bsp, lq.CollisionMap, lq.Pak, lq.Wad, lq.read_mdl, lq.Model, lq.quake2.Bsp):
        with pytest.raises(lq.FormatError, match=r"cut\.bsp: \w+"):
            reader(path)
    for opener in (lq.Bsp, lq.Pak, lq.Game, game.read):
        with pytest.raises(FileNotFoundError, match="absent"):
            opener(tmp_path / "absent")


def test_a_pak_is_a_mapping(tmp_path: Path) -> None:
    path = tmp_path / "pak0.pak"
    lq.write_pak(path, {"maps/A.txt": b"one", "b": bytearray(b"")})
    for pak in (lq.Pak(path), lq.Pak(path.read_bytes())):
        assert dict(pak) == {"maps/A.txt": b"one", "b": b""}
        assert (pak["MAPS\\a.txt"], pak.size("maps/a.txt"), pak.get("c"), "B" in pak) == (b"one", 3, None, True)


def test_a_mod_lies_over_its_base_game(game: lq.Game, level: lq.Level, tmp_path: Path) -> None:
    for folder in ("id1", "mod"):
        (tmp_path / folder).mkdir()
    files = {name: game.read(name) for name in ("maps/sample.bsp", "maps/sample.lit", "gfx/palette.lmp")}
    lq.write_pak(tmp_path / "id1/PAK0.PAK", files)
    lq.write_pak(tmp_path / "mod/pak0.pak", {"maps/sample.bsp": bytes(level.bsp), "maps/sample.ent": b'{"a" "b"}'})
    base, mod = lq.Game(tmp_path), pickle.loads(pickle.dumps(lq.Game(tmp_path / "mod")))
    assert [folder.name for folder in mod.folders] == ["id1", "mod"]
    assert "PAK0.PAK" in mod.locate("GFX/palette.lmp")
    assert np.array_equal(mod.palette, game.palette)
    assert (lq.Level.load(base, "SAMPLE.BSP").lit, "maps/sample.ent" in base) == (level.lit, False)
    modded = lq.Level.load(mod, "maps/sample.bsp")
    assert [modded.lit, modded.entities] == [None, [lq.Entity(a="b")]]
    with pytest.raises(LookupError, match="start"):
        _ = modded.start


@pytest.mark.parametrize("name", ["maps/a.bsp", "maps/a.ent", "gfx/palette.lmp", "gfx/colormap.lmp", "progs/a.mdl"])
def test_a_games_bad_file_is_named(level: lq.Level, tmp_path: Path, name: str) -> None:
    files = {"maps/a.bsp": bytes(level.bsp), "progs/a.mdl": level.game.read("progs/flame.mdl")}
    files |= {table: level.game.read(table) for table in ("gfx/palette.lmp", "gfx/colormap.lmp")}
    lq.write_pak(tmp_path / "pak0.pak", files | {name: b'{ "cut'})

    def use_every_file() -> None:
        loaded = lq.Level.load(lq.Game(tmp_path), "a")
        lq.Renderer(loaded, 8, 8, classic=True, statics=[lq.Actor(loaded.model("progs/a.mdl"))])

    with pytest.raises(lq.FormatError, match=rf"pak0\.pak.{name}: "):
        use_every_file()


@pytest.mark.parametrize("text", [b"", b"\r\n", b"// Nothing yet.\n"])
def test_a_blank_entity_file_leaves_the_maps_own(level: lq.Level, tmp_path: Path, text: bytes) -> None:
    lq.write_pak(tmp_path / "pak0.pak", {"maps/a.bsp": bytes(level.bsp), "maps/a.ent": text})
    assert lq.Level.load(lq.Game(tmp_path), Path("maps/a.bsp")).entities == level.bsp.entities()


def test_an_interrupted_save_leaves_nothing(level: lq.Level, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def interrupt(*_: object) -> None:
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        level.bsp.save(tmp_path / "a.bsp")
    assert list(tmp_path.iterdir()) == []


def test_a_wad_decodes_its_lumps(level: lq.Level, tmp_path: Path) -> None:
    texture, path = next(filter(None, level.bsp.textures)), tmp_path / "a.wad"
    picture = struct.pack("<2i", 3, 2) + bytes(range(6))
    lumps = {"Pic": (0x42, picture), "palette": (0x40, level.game.palette.tobytes()), "note": (0, b"hi")}
    lq.write_wad(path, {texture.name: texture, **lumps})
    wad = lq.Wad(path)
    assert (wad.version, list(wad), wad["NOTE"], wad.raw("pic")) == (
        "WAD2",
        [texture.name, *lumps],
        b"hi",
        lumps["Pic"],
    )
    again, decoded, palette = wad[texture.name], wad["pic"], wad["palette"]
    assert isinstance(again, lq.Texture)
    assert [mip.shape for mip in again.mips] == [(texture.height >> it, texture.width >> it) for it in range(4)]
    assert np.array_equal(again.mips[0], texture.mips[0])
    assert isinstance(decoded, lq.Picture)
    assert decoded.pixels.tolist() == lq.read_lmp(picture).pixels.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert isinstance(palette, np.ndarray)
    assert np.array_equal(palette, level.game.palette)
    with pytest.raises(lq.FormatError, match="palette"):
        lq.write_wad(path, {"a": texture}, "WAD3")


def test_models_and_sprites(game: lq.Game) -> None:
    data = game.read("progs/flame2.mdl")
    flame, prepared = lq.read_mdl(data), lq.Model(data)
    assert [(len(frame.members), len(frame.ends)) for frame in flame.frames] == [(6, 6), (6, 6)]
    vertices = np.concatenate([pose.vertices for frame in flame.frames for pose in frame.members])
    assert (tuple(vertices.min(0)), tuple(vertices.max(0))) == (prepared.mins, prepared.maxs)
    assert np.allclose(np.linalg.norm(flame.frames[0].members[0].normals, axis=1), 1, atol=1e-5)
    assert flame.texels.shape == (*flame.triangles.shape, 2)
    assert (flame.texels < flame.skins[0].members[0].shape[::-1]).all()

    (frame,) = lq.read_sprite(game.read("progs/s_light.spr")).frames
    assert [0 < -it.left < it.pixels.shape[1] and 0 < it.top < it.pixels.shape[0] for it in frame.members] == [True] * 6


def test_pictures_and_sounds(game: lq.Game) -> None:
    assert lq.read_tga(game.read("gfx/env/duskup.tga")).shape == (160, 160, 4)
    assert game.colormap.tobytes() == game.read("gfx/colormap.lmp")[:-1]
    assert lq.read_lmp(bytes(16384), "gfx/conchars.lmp").pixels.shape == (128, 128)
    with pytest.raises(lq.FormatError, match="read_colormap"):
        lq.read_lmp(game.read("gfx/colormap.lmp"))
    data = game.read("sound/ambience/fire1.wav")
    wav = lq.read_wav(data)
    assert (wav.rate, wav.samples.shape[1], wav.looped) == (11025, 1, (0, len(wav.samples)))
    assert (wav.samples // 256 + 128).astype(np.uint8).tobytes() in data


def test_a_demo_gives_messages_and_tables() -> None:
    def block(data: bytes) -> bytes:
        return struct.pack("<i3f", len(data), 10, 20, 0) + data

    baseline = struct.pack("<BH4B", 22, 5, 7, 0, 0, 0) + struct.pack("<hB", 80, 0) * 3
    update = struct.pack("<BBh", 0x82, 5, 160)
    client = struct.pack("<BHbih6B", 15, 1 << 5, 3, 1, 100, 25, 25, 0, 0, 0, 1)
    data = b"2\n" + block(baseline + b"\x08hello\0") + block(struct.pack("<Bf", 7, 1.5) + client + update)
    demo = lq.Demo(data)
    messages = list(demo)
    assert [message.kind for message in messages] == ["spawn_baseline", "print", "time", "client_data", "update"]
    assert (demo.track, messages[1]) == (2, ("print", {"text": "hello"}, 0, (10, 20, 0)))
    (seen,), (status,) = demo.entities, demo.client
    assert messages[4].fields["origin"] == tuple(seen.origin) == (20, 10, 10)
    assert [seen.time, seen.block, seen.entity, seen.model] == [1.5, 1, 5, 7]
    assert [status.health, status.velocity.tolist(), status.angles.tolist()] == [100, [48, 0, 0], [10, 20, 0]]
    with pytest.raises(lq.FormatError, match="block 2"):
        list(lq.Demo(data + block(b"\x7f")))


def test_a_quake2_map(game: lq.Game) -> None:
    bsp = lq.quake2.Bsp(game.read("maps/yard.bsp"))
    assert (bsp.entities()[0].classname, len(bsp.models)) == ("worldspawn", 2)
    (ladder,) = bsp.brushes[bsp.brushes.contents & lq.quake2.Contents.LADDER != 0]
    planes = bsp.planes[bsp.brush_sides[slice(*ladder.sides)].plane]
    assert (planes.normal @ (-270, 0, 40) < planes.dist).all()
    assert len(bsp.mesh().surfaces) == bsp.models.faces.max()

"""Traces, contents and visibility have the bits of the original code."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from reference import Line, assert_same_bits, column, files, map_path, read

import libquake as lq

TRACE_FIELDS = ("fraction", "end", "normal", "dist", "all_solid", "start_solid")


def batches(lines: Iterable[Line], *keys: str) -> Iterable[tuple[Line, list[Line]]]:
    """The lines that agree in `keys`, and the first of them."""
    groups = defaultdict(list)
    for line in lines:
        groups[json.dumps([line.get(key) for key in keys])].append(line)
    return ((group[0], group) for group in groups.values())


def check(records: lq.Records, lines: list[Line], *names: str) -> None:
    for name in names:
        assert_same_bits(getattr(records, name), column(column(lines, "expect"), name, -1), name)


@files("collision/trace-*", "collision/mvdsv-trace-*")
def test_traces(path: Path) -> None:
    header, lines = read(path)
    solid = lq.CollisionMap(map_path(header))
    for first, batch in batches(lines, "model", "hull"):
        start, end = column(batch, "start"), column(batch, "end")
        rule: Any = "id" if header["kind"] == "trace" else "mvdsv"
        traces = solid.trace(start, end, model=first["model"], hull=first["hull"], rule=rule)
        check(traces, batch, *TRACE_FIELDS, "in_open", "in_water", "node", "side")


@files("collision/point-*")
def test_points(path: Path) -> None:
    header, lines = read(path)
    bsp = lq.Bsp(map_path(header))
    solid = lq.CollisionMap(bsp)
    assert bsp.checksums == (header["checksum"], header["checksum2"])
    for first, batch in batches(lines, "model"):
        contents = [solid.contents(column(batch, "point"), model=first["model"], hull=hull) for hull in range(3)]
        assert np.transpose(contents).tolist() == column(column(batch, "expect"), "contents")

    lines = [line for line in lines if line["model"] == 0]
    points, expected = column(lines, "point"), column(lines, "expect")
    leaves = solid.leaf_at(points)
    assert leaves.tolist() == column(expected, "leaf")
    assert solid.ambient_levels(leaves).tolist() == column(expected, "ambient")
    in_boxes = [solid.leaves_in_box(line["box_min"], line["box_max"]).tolist() for line in lines]
    assert in_boxes == column(expected, "box_leaves")
    # The checksums cover a row's spare bits, which only the packed rows have.
    for name, rows, seen in (
        ("pvs_crc", solid._map.pvs(leaves), solid.pvs(leaves)),
        ("fat_pvs_crc", solid._map.fat_pvs(points), solid.fat_pvs(points)),
    ):
        assert [zlib.crc32(row) for row in rows] == column(expected, name)
        whole = rows.shape[1] - 1
        assert np.array_equal(np.packbits(seen[:, 1:], axis=1, bitorder="little")[:, :whole], rows[:, :whole])


@files("quake2/trace-*")
def test_quake2_traces(path: Path) -> None:
    header, lines = read(path)
    bsp = lq.quake2.Bsp(map_path(header))
    solid = lq.quake2.CollisionMap(bsp)
    assert bsp.checksum == header["checksum"]
    for first, batch in batches(lines, "mins", "maxs", "mask", "body"):
        start, end = column(batch, "start"), column(batch, "end")
        box = {key: first[key] for key in ("mins", "maxs", "mask")}
        if "body" in first:
            traces = solid.trace_body(lq.quake2.Body(**first["body"]), start, end, **box)
        else:
            traces = solid.trace(start, end, **box)
        check(traces, batch, *TRACE_FIELDS, "contents")
        surfaces = [[it.surface.decode(), it.surface_flags, it.surface_value] for it in traces]  # type: ignore[attr-defined]
        assert surfaces == column(column(batch, "expect"), "surface", ["", 0, 0])


@files("quake2/point-*")
def test_quake2_points(path: Path) -> None:
    header, lines = read(path)
    solid = lq.quake2.CollisionMap(map_path(header))
    lines = [line for line in lines if line["op"] == "point"]
    check(solid.locate(column(lines, "point")), lines, "leaf", "cluster", "area")
    assert solid.contents(column(lines, "point")).tolist() == column(column(lines, "expect"), "contents")

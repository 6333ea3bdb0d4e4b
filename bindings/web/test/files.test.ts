import assert from "node:assert/strict";
import { test } from "node:test";

import { CollisionMap, Mixer, Model, Pak, parseEntities, readEntities, RenderMap, Renderer } from "../src/index.js";
import { type Bytes, Picture, Skybox } from "../src/index.js";
import { bsp, colormap, game, pakOf, palette } from "./fixtures.js";

test("an archive finds a file by any spelling, and lends its own bytes", () => {
  const bytes = pakOf({ "Maps\\E1M1.BSP": Uint8Array.of(1, 2, 3), empty: new Uint8Array() });
  const pak = new Pak(bytes);
  assert.deepEqual(pak.names, ["maps/e1m1.bsp", "empty"]);
  assert.deepEqual(pak.read("maps/E1m1.bsp"), Uint8Array.of(1, 2, 3));
  assert.equal(pak.read(0).buffer, bytes.buffer);
  assert.equal(pak.read("empty").length, 0);
  for (const name of ["other", 2, -1, 0.5]) assert.equal(pak.find(name), undefined);
  assert.throws(() => pak.read("other"), /^Error: other: no such file/);
});

test("a file that lies outside its archive fails alone", () => {
  const bytes = pakOf({ good: Uint8Array.of(1), bad: Uint8Array.of(2) });
  bytes.writeUInt32LE(1000, bytes.length - 4);
  const pak = new Pak(bytes);
  assert.throws(() => pak.read("bad"), /entry 1/);
  assert.deepEqual(pak.read("good"), Uint8Array.of(1));
});

test("entities have their fields, places and models", () => {
  const entities = readEntities(bsp);
  assert.equal(entities[0]?.fields.get("message"), "The Drowned Abbey");
  const find = (name: string): unknown => {
    const { origin, angles, brushModel } = entities.find(({ classname }) => classname === name) ?? {};
    return [origin, angles, brushModel];
  };
  assert.deepEqual(find("info_player_deathmatch"), [[496, 0, 88], [0, 180, 0], undefined]);
  assert.deepEqual(find("func_plat"), [[0, 0, 0], [0, 0, 0], 1]);
});

test("entity text keeps any key, and names the line of a fault", () => {
  const [entity] = parseEntities('{\r\n"__proto__" "é"\r\n"a" "1"\r\n"a" "2"\r\n}');
  assert.deepEqual(
    [...(entity?.fields ?? [])],
    [
      ["__proto__", "é"],
      ["a", "2"],
    ],
  );
  assert.throws(() => parseEntities('{\n"a" "1"\n"b" }'), /line 3/);
});

test("bytes come as a buffer, or as any view of one", () => {
  const padded = Uint8Array.from([0, ...bsp, 0]);
  for (const bytes of [bsp.slice().buffer, new DataView(padded.buffer, 1, bsp.length)]) {
    assert.deepEqual(readEntities(bytes), readEntities(bsp));
  }
  assert.throws(() => readEntities("e1m1.bsp" as unknown as Bytes), /expected a file's bytes, not \[object String]/);
  assert.throws(() => readEntities(new ArrayBuffer(2 ** 29 + 1)), /over the limit of 512 MiB/);
});

const mixer = new Mixer(11_025);
const sides = Skybox.fileNames("dusk").map((name) => game.read(name));
const loaders: [string, Uint8Array, (bytes: Uint8Array) => unknown][] = [
  ["archive", pakOf({ palette }), (bytes) => new Pak(bytes)],
  ["entities", bsp, readEntities],
  ["collision map", bsp, (bytes) => new CollisionMap(bytes)],
  ["render map", bsp, (bytes) => new RenderMap(bytes)],
  ["coloured light", game.read("maps/sample.lit"), (lit) => new RenderMap(bsp, { lit })],
  ["model", game.read("progs/flame.mdl"), (bytes) => new Model(bytes)],
  ["sprite", game.read("progs/s_light.spr"), (bytes) => new Model(bytes)],
  ["palette", palette, (bytes) => new Renderer(bytes, colormap)],
  ["skybox", game.read("gfx/env/duskrt.tga"), (bytes) => new Skybox(sides.with(0, bytes), palette)],
  ["sound", game.read("sound/ambience/fire1.wav"), mixer.loadSample.bind(mixer, 0)],
];

/** A panic would be a `WebAssembly.RuntimeError`. */
function namesACause(error: unknown): boolean {
  return error instanceof Error && error.name === "Error" && /\w: \w| Hz /.test(error.message);
}

for (const [name, good, load] of loaders) {
  test(`${name}: a damaged file loads or names its fault, and a good one loads afterwards`, () => {
    assert.throws(() => load(good.subarray(0, 10)), namesACause);
    // Every word of the header, made huge and made negative.
    for (let at = 0; at < 128; at += 4) {
      for (const word of [0x7fff_fff0, -1]) {
        const damaged = Buffer.from(good);
        damaged.writeInt32LE(word, at);
        try {
          load(damaged);
        } catch (error) {
          assert.ok(namesACause(error), `at byte ${at}: ${String(error)}`);
        }
      }
    }
    load(good);
  });
}

test("what has been freed says so, and what was made from it lives on", () => {
  const map = new RenderMap(bsp);
  const model = map.model(1);
  map.free();
  map.free();
  assert.throws(() => map.model(1), /this RenderMap has been freed/);
  const frame = { map: new RenderMap(bsp), entities: [{ model, origin: [0, 0, 0] as const }] };
  assert.ok(new Renderer(palette, colormap).draw(frame, new Picture(64, 48)).visibleFaces > 0);
});

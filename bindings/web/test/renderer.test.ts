import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { Contents, Model, Picture, RenderMap, Renderer, Skybox } from "../src/index.js";
import type { Entity, Feature, Frame, RenderOptions } from "../src/index.js";
import { bsp, colormap, game, palette } from "./fixtures.js";

const map = new RenderMap(bsp, { lit: game.read("maps/sample.lit") });
const sphere: Entity = { model: new Model(game.read("progs/armillary.mdl")), origin: [-420, 0, 110] };
const flame: Entity = { model: new Model(game.read("progs/flame.mdl")), origin: [-440, 10, 110] };

function checksum(frame: Partial<Frame>, options?: RenderOptions): number {
  using picture = new Picture(160, 100);
  using renderer = new Renderer(palette, colormap, options);
  renderer.draw({ map, ...frame }, picture);
  return crc32(picture.pixels);
}

function assertAllDiffer(checksums: Record<string, number>): void {
  const seen = new Map<number, string>();
  for (const [name, checksum] of Object.entries(checksums)) {
    assert.equal(seen.get(checksum), undefined, `${name} draws as another does`);
    seen.set(checksum, name);
  }
}

test("a map and a model describe themselves", () => {
  assert.deepEqual(map.start, { origin: [-480, 0, 110], angles: [0, 0, 0] });
  assert.equal(map.skyboxName, "dusk");
  const { fogDensity, fogColor, skyFog, waterOpacity, lavaOpacity } = map.atmosphere;
  const air = [fogDensity, ...fogColor, skyFog, waterOpacity, lavaOpacity];
  assert.deepEqual(air, [0.022, 0.42, 0.3, 0.4, 0.1, 0.6, 1].map(Math.fround));
  assert.deepEqual([sphere.model.frameCount, sphere.model.skinCount, map.model(1).skinCount], [2, 1, 0]);
});

test("a frame fills its rectangle with opaque pixels and true depths, and touches nothing else", () => {
  const picture = new Picture(64, 48);
  const down = { map, origin: [-480, 0, 96], angles: [90, 0, 0], rect: [8, 4, 32, 20] } as const;
  assert.equal(new Renderer(palette, colormap).draw(down, picture).contents, Contents.EMPTY);
  picture.depth.forEach((depth, at) => {
    const [x, y] = [at % 64, Math.floor(at / 64)];
    const isInside = x >= 8 && x < 40 && y >= 4 && y < 24;
    assert.equal(picture.pixels[4 * at + 3], isInside ? 255 : 0);
    // The floor is 32 below.
    assert.ok(Math.abs(depth - (isInside ? 32768 / 32 : 0)) <= 1);
  });
});

test("pixels are a view, which is taken anew after the memory has grown", () => {
  const picture = new Picture(8, 8);
  const before = picture.pixels.fill(7);
  assert.equal(picture.pixels.buffer, before.buffer);
  new Picture(4096, 4096).free();
  assert.equal(before.length, 0);
  assert.equal(picture.pixels[0], 7);
  assert.ok(new Renderer(palette, colormap).draw({ map }, picture).visibleFaces > 0);
});

test("every part of a frame shows", () => {
  const skybox = new Skybox(
    Skybox.fileNames("dusk").map((name) => game.read(name)),
    palette,
  );
  const light = { origin: [-440, 0, 90], radius: 200 } as const;
  const underWater = { origin: [-100, 0, -60] } as const;
  const furnished = new RenderMap(bsp, { lit: game.read("maps/sample.lit") });
  furnished.addStatic({ ...sphere, origin: [-400, 0, 110] });
  const frames: Record<string, Partial<Frame>> = {
    bare: {},
    whiteLight: { map: new RenderMap(bsp) },
    statics: { map: furnished },
    origin: { origin: [-470, 0, 110] },
    angles: { angles: [0, 10, 0] },
    time: { time: 1 },
    styles: { styles: [100] },
    fov: { fov: 60 },
    aspect: { aspect: 5 / 6 },
    skybox: { skybox },
    fog: { atmosphere: { ...map.atmosphere, fogDensity: 0.2 } },
    water: { atmosphere: { ...map.atmosphere, waterOpacity: 1 } },
    light: { lights: [light] },
    redLight: { lights: [{ ...light, color: [1, 0, 0] }] },
    particle: { particles: Float32Array.of(-440, 0, 110, 250) },
    underWater,
    unwarped: { ...underWater, warp: false },
    weapon: { weapon: { ...sphere, origin: [-410, 0, 110] } },
    flame: { entities: [flame] },
    sync: { entities: [{ ...flame, sync: 0.25 }] },
    entity: { entities: [sphere] },
    turned: { entities: [{ ...sphere, angles: [0, 40, 0] }] },
    frame: { entities: [{ ...sphere, frame: 1 }] },
    blend: { entities: [{ ...sphere, previousFrame: 1, blend: 0.5 }] },
    opacity: { entities: [{ ...sphere, opacity: 0.5 }] },
    scale: { entities: [{ ...sphere, scale: 0.5 }] },
    colors: { entities: [{ ...sphere, colors: [2, 3] }] },
  };
  assertAllDiffer(Object.fromEntries(Object.entries(frames).map(([name, frame]) => [name, checksum(frame)])));
});

test("every option shows", () => {
  assertAllDiffer({
    default: checksum({}),
    classic: checksum({}, { classic: true }),
    classicFog: checksum({}, { classic: true, features: { FOG: true } }),
    noFog: checksum({}, { features: { FOG: false } }),
    perspective: checksum({}, { perspective: 64 }),
    pixelScale: checksum({}, { pixelScale: 2 }),
    mipBias: checksum({}, { mipBias: -2 }),
  });
});

test("the classic preset is the default with every feature off", () => {
  const features: Record<Feature, false> = {
    WIDE_VIEW: false,
    WEAPON_AT_ANY_FOV: false,
    SCALED_PARTICLES: false,
    FULL_SIZE_WARP: false,
    PROJECTED_SKY: false,
    SMOOTH_SKY: false,
    HOLES: false,
    TRANSLUCENCY: false,
    ENTITY_SCALE: false,
    LIT_LIQUIDS: false,
    FITTED_TEXTURES: false,
    LIGHTMAP_SCALES: false,
    SKYBOX: false,
    FOG: false,
    COLORED_LIGHT: false,
    BLENDED_POSES: false,
    GLIDING_STYLES: false,
    FLAME_FLICKER: false,
    CLAMPED_DEPTH: false,
  };
  assert.equal(checksum({}, { features }), checksum({}, { classic: true }));
});

test("an indexed picture is converted through the palette, and can be tinted before or after", () => {
  const [indexed, picture] = [new Picture(64, 48, "indexed"), new Picture(64, 48)];
  const renderer = new Renderer(palette, colormap, { classic: true });
  renderer.draw({ map }, indexed);
  renderer.convert(indexed, picture);
  const colors = [...indexed.pixels].flatMap((index) => [...palette.subarray(3 * index, 3 * index + 3), 255]);
  assert.deepEqual([...picture.pixels], colors);

  const tint = { flashes: [{ color: [255, 0, 0], strength: 128 }], gamma: 0.8 } as const;
  renderer.tint(picture, tint);
  const tinted = picture.pixels.slice();
  assert.ok(tinted.every((level, at) => at % 4 !== 0 || level >= 128));
  renderer.convert(indexed, picture, tint);
  assert.deepEqual(picture.pixels, tinted);
});

test("a light style follows its pattern", () => {
  const [classic, gliding] = [true, false].map((classic) => new Renderer(palette, colormap, { classic }));
  assert.deepEqual([classic?.styleValue("am", 0.15), gliding?.styleValue("am", 0.15)], [264, 132]);
  assert.deepEqual(
    [0, 0.15].map((time) => classic?.styleValues(map, time)[4]),
    [264, 0],
  );
});

test("a bad argument is named, and leaves nothing behind for the next frame", () => {
  for (const width of [0, -1, 1.5, 8193, NaN]) assert.throws(() => new Picture(width, 1), /from 1 to 8192/);
  assert.throws(() => new Picture(1, 1, "bgra" as "rgba"), /rgba or indexed, not bgra/);
  assert.throws(() => map.model(5), /model 5 is out of range/);
  assert.throws(() => new Skybox([], palette), /6 sides, not 0/);
  assert.throws(() => checksum({}, { features: { FROG: true } } as RenderOptions), /no feature FROG/);

  const [renderer, picture] = [new Renderer(palette, colormap), new Picture(160, 100)];
  const draw = (frame: Partial<Frame>) => () => renderer.draw({ map, entities: [sphere], ...frame }, picture);
  assert.throws(draw({ rect: [100, 0, 100, 100] }), /160x100/);
  assert.throws(draw({ styles: Array<number>(65).fill(0) }), /up to 64/);
  assert.throws(draw({ particles: new Float32Array(5) }), /4 numbers each/);
  assert.throws(() => {
    renderer.convert(picture, picture);
  }, /into itself/);
  assert.throws(() => {
    renderer.convert(new Picture(1, 1, "indexed"), picture);
  }, /the same size/);
  renderer.draw({ map }, picture);
  assert.equal(crc32(picture.pixels), checksum({}));
});

// Checks the package against the reference vectors: `check.js FOLDER`, where FOLDER holds `data` and `reference`.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";

import { init, Player, type Rect } from "../src/index.js";
import { at, type Read } from "./files.js";
import { readScript } from "./frames.js";
import { playerOf, readSteps, readTraces } from "./moves.js";

const folder = at(process.argv, 2);
const read: Read = (path) => readFile(join(folder, path));

/** Each case passes or not. */
type Check = (name: string) => Promise<boolean[]>;

function checksum(buffer: Uint8ClampedArray | Int16Array, stride: number, [x, y, width, height]: Rect): number {
  let crc = 0;
  for (let row = y; row < y + height; row++) crc = crc32(buffer.subarray(row * stride + x).subarray(0, width), crc);
  return crc;
}

/** Files give the shortest decimal of each 32-bit float, and count -0 as 0. */
function areEqual(found: unknown[], expected: unknown[]): boolean {
  const rounded = (value: unknown): unknown => (typeof value === "number" ? Math.fround(value) + 0 : value);
  return isDeepStrictEqual(found.flat().map(rounded), expected.flat().map(rounded));
}

const frames: Check = async (name) => {
  const script = await readScript(read, name, "indexed");
  using renderer = script.newRenderer(true);
  const results = script.shots.flatMap(({ view, frame, expect }) => {
    const picture = at(script.pictures, view);
    const { contents } = renderer.draw(frame, picture);
    if (!expect) return [];
    const [color, depth] = [picture.pixels, picture.depth].map((buffer) => checksum(buffer, picture.width, frame.rect));
    return color === expect.color && depth === (expect.depth ?? depth) && contents === expect.contents;
  });
  for (const picture of script.pictures) picture.free();
  return results;
};

const traces: Check = async (name) => {
  const [map, lines] = await readTraces(read, name);
  return lines.map(({ start, end, model, hull, expect }) => {
    const trace = map.trace(start, end, { model, hull });
    const flags = [trace.allSolid, trace.startSolid, trace.inOpen, trace.inWater];
    const expectedFlags = [expect.all_solid, expect.start_solid, expect.in_open, expect.in_water];
    return areEqual(
      [trace.fraction, trace.end, trace.normal, trace.dist, flags],
      [expect.fraction, expect.end, expect.normal, expect.dist, expectedFlags],
    );
  });
};

const commands: Check = async (name) => {
  const fields = (player: Player): unknown[] => [player.origin, player.velocity, player.jumpHeld, player.waterJumpTime];
  let player = new Player([0, 0, 0]);
  return (await readSteps(read, name)).map(({ world, command, settings, expect, ...step }) => {
    player = step.player ?? player;
    for (const { body, origin } of step.moved) world.place(body, origin);
    const { ground = null, waterLevel, waterType, touches } = player.run(world, command, settings);
    // The files give a spectator no footing.
    return (
      areEqual([...fields(player), touches], [...fields(playerOf(expect)), expect.touches]) &&
      (player.spectator ||
        areEqual([ground, waterLevel, waterType], [expect.ground, expect.water_level, expect.water_type]))
    );
  });
};

await init();
const suites = [
  ["frames", "", frames],
  ["collision", "trace-", traces],
  ["pmove", "quakeworld-", commands],
] as const;
for (const [kind, prefix, check] of suites) {
  const names = await readdir(join(folder, "reference", kind));
  let [passed, total] = [0, 0];
  for (const name of names.filter((name) => name.startsWith(prefix) && name.endsWith(".jsonl.gz"))) {
    const results = await check(name);
    if (results.includes(false)) console.error(`${name}: first mismatch in case ${results.indexOf(false) + 1}`);
    passed += results.filter(Boolean).length;
    total += results.length;
  }
  console.log(`${kind}: ${passed} of ${total}`);
  if (total === 0 || passed < total) process.exitCode = 1;
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { CollisionMap, Contents, Player, PLAYER_SIZE, TraceFlags, World } from "../src/index.js";
import type { Command, MoveOutcome, MoveSettings, Vec3 } from "../src/index.js";
import { bsp } from "./fixtures.js";

const map = new CollisionMap(bsp);
/** On the terrace, whose floor is at 64. */
const START: Vec3 = [-480, 0, 88.03125];
const IN_POOL: Vec3 = [-100, 0, -60];

test("a trace stops just short of the floor, in each hull", () => {
  const { fraction, ...rest } = map.trace([-480, 0, 120], [-480, 0, 56], { hull: 1 });
  assert.equal(fraction, (120 - START[2]) / 64);
  const flags = { allSolid: false, startSolid: false, inOpen: true, inWater: false };
  assert.deepEqual(rest, { end: START, normal: [0, 0, 1], dist: 88, ...flags, body: undefined });
  assert.deepEqual(map.trace([-480, 0, 120], [-480, 0, 56]).end, [-480, 0, 64.03125]);
});

test("many traces at once equal those made one by one", () => {
  const segments = Float32Array.from({ length: 6 * 301 }, (_, at) => 400 * Math.sin(at * at));
  const point = (at: number): Vec3 => [...segments.subarray(at, at + 3)] as unknown as Vec3;
  const traces = Array.from({ length: 301 }, (_, index) => map.trace(point(6 * index), point(6 * index + 3)));
  const many = map.traceMany(segments);
  assert.deepEqual(
    [...many.fractions],
    traces.map(({ fraction }) => fraction),
  );
  assert.deepEqual(
    [...many.ends],
    traces.flatMap(({ end }) => end),
  );
  assert.deepEqual(
    [...many.normals],
    traces.flatMap(({ normal }) => normal),
  );
  const names = { ALL_SOLID: "allSolid", START_SOLID: "startSolid", IN_OPEN: "inOpen", IN_WATER: "inWater" } as const;
  for (const flag of Object.keys(names) as (keyof typeof names)[]) {
    const found = [...many.flags].map((flags) => (flags & TraceFlags[flag]) !== 0);
    assert.deepEqual(
      found,
      traces.map((trace) => trace[names[flag]]),
    );
    assert.ok(found.includes(true) && found.includes(false), flag);
  }
  assert.equal(map.traceMany(new Float32Array()).flags.length, 0);
});

test("a point has its contents and its ambient sound", () => {
  assert.equal(map.contents(IN_POOL), Contents.WATER);
  assert.equal(map.contents([-480, 0, 80]), Contents.EMPTY);
  assert.equal(map.contents([-480, 0, 80], { hull: 1 }), Contents.SOLID);
  assert.deepEqual(map.ambientLevels(IN_POOL).slice(0, 2), [255, 255]);
});

test("a bad argument is named", () => {
  assert.throws(() => map.trace(START, START, { hull: 3 }), /hull 3 is out of range \(there are 3\)/);
  assert.throws(() => map.trace(START, START, { model: "*3" as unknown as number }), /whole numbers, not \*3 and 0/);
  assert.throws(() => map.contents(START, { hull: 1.5 }), /whole numbers, not 0 and 1.5/);
  assert.throws(() => map.bounds(-1), /model -1 is out of range \(there are 5\)/);
  assert.throws(() => map.contents([1, 2] as unknown as Vec3), /expected a vector/);
  assert.throws(() => map.traceMany(new Float32Array(7)), /6 numbers each, but there are 7/);
  assert.throws(() => {
    new World(map).place(0, START);
  }, /no body 0 was added/);
  assert.throws(() => new Player(START).run(new World(map), { msec: 16.7, angles: START }), /whole number/);
});

test("a world's bodies block until they are moved or removed", () => {
  const world = new World(map);
  const east = (): unknown => {
    const { body, end } = world.trace(START, [-380, 0, START[2]], PLAYER_SIZE);
    return [body, end[0]];
  };
  const box = world.addBox(PLAYER_SIZE, [-400, 0, 88]);
  assert.deepEqual(east(), [box, -432.03125]);
  world.place(box, [-420, 0, 88]);
  assert.deepEqual(east(), [box, -452.03125]);
  world.clear();
  assert.deepEqual(east(), [undefined, -380]);

  const { min, max } = map.bounds(3);
  const middle = (axis: 0 | 1 | 2): number => (min[axis] + max[axis]) / 2;
  const door = world.addBrush(map, 3, [-420 - middle(0), -middle(1), 88 - middle(2)]);
  assert.equal(world.trace(START, [-380, 0, START[2]]).body, door);
});

function run(player: Player, count: number, wish: Partial<Command>, settings?: MoveSettings): MoveOutcome | undefined {
  const world = new World(map);
  const command = { msec: 20, angles: [0, 0, 0] as const, ...wish };
  return Array.from({ length: count }, () => player.run(world, command, settings)).at(-1);
}

test("a player runs at the server's speed", () => {
  const [player, slow] = [new Player(START), new Player(START)];
  assert.equal(run(player, 12, { forward: 400 })?.ground, 0);
  run(slow, 12, { side: 400 }, { maxSpeed: 100 });
  assert.deepEqual(
    [player.velocity, slow.velocity].flat().map((speed) => Math.round(speed) + 0),
    [320, 0, 0, 0, -100, 0],
  );
});

test("a player jumps, and a copy predicts the same jump", () => {
  const player = new Player(START);
  const copy = player.clone();
  assert.equal(run(player, 5, { jump: true })?.ground, undefined);
  assert.ok(player.jumpHeld && player.origin[2] > 100);
  assert.deepEqual(copy.origin, START);
  run(copy, 5, { jump: true });
  assert.deepEqual(copy, player);
});

test("a player swims, and a spectator passes through the floor", () => {
  const outcome = run(new Player(IN_POOL), 1, {});
  assert.deepEqual([outcome?.waterLevel, outcome?.waterType], [3, Contents.WATER]);
  const spectator = Object.assign(new Player(START), { spectator: true });
  run(spectator, 20, { up: -400 });
  assert.ok(spectator.origin[2] < 0);
});

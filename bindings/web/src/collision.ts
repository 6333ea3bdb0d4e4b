import * as wasm from "../wasm/quake.js";
import { Input, Output } from "./exchange.js";
import { Handle } from "./handle.js";
import type { Bounds, Bytes, Vec3 } from "./types.js";
import { asFile } from "./wasm.js";

/** What space is filled with. Other games' maps have other numbers too. */
export const Contents = { EMPTY: -1, SOLID: -2, WATER: -3, SLIME: -4, LAVA: -5, SKY: -6 } as const;

/** The box of a player. */
export const PLAYER_SIZE: Bounds = { min: [-16, -16, -24], max: [16, 16, 32] };
/** The box of a point. */
export const POINT_SIZE: Bounds = { min: [0, 0, 0], max: [0, 0, 0] };

/** Which of a map's hulls to ask. */
export interface HullChoice {
  /** 0, the world, by default. Entities name the others as `*1` and so on. */
  readonly model?: number;
  /** 0 for a point, which is the default; 1 for a player; 2 for a large monster. */
  readonly hull?: number;
}

/** How far a move got, and what it met. */
export interface Trace {
  /** The share of the way that is free, from 0 to 1. It is also 1 if the trace never left solid. */
  readonly fraction: number;
  /** Where it stopped: 1/32 short of what it hit. */
  readonly end: Vec3;
  /** Of the surface hit, facing the start, or zeros. */
  readonly normal: Vec3;
  /** That surface's distance from its body's origin. */
  readonly dist: number;
  /** It never left solid. */
  readonly allSolid: boolean;
  /** It began in solid. */
  readonly startSolid: boolean;
  /** It passed through empty space. */
  readonly inOpen: boolean;
  /** It passed through liquid or sky. */
  readonly inWater: boolean;
  /** In a {@link World}, the body hit or started in. */
  readonly body: number | undefined;
}

/** The bits of {@link Traces.flags}, which mean what the fields of a {@link Trace} do. */
export const TraceFlags = { ALL_SOLID: 1, START_SOLID: 2, IN_OPEN: 4, IN_WATER: 8 } as const;

/** Many traces, field by field. */
export interface Traces {
  /** One number a trace. */
  readonly fractions: Float32Array;
  /** Three numbers a trace. */
  readonly ends: Float32Array;
  /** Three numbers a trace. */
  readonly normals: Float32Array;
  /** {@link TraceFlags} for each trace. */
  readonly flags: Uint8Array;
}

/** Wasm would take a name as 0, and cut a fraction off. */
function checkChoice(model: number, hull: number): void {
  if (Number.isInteger(model) && Number.isInteger(hull)) return;
  throw new TypeError(`a model and a hull are whole numbers, not ${model} and ${hull}`);
}

function lastTrace(): Trace {
  const out = new Output();
  return {
    fraction: out.number(),
    end: out.vector(),
    normal: out.vector(),
    dist: out.number(),
    allSolid: out.flag(),
    startSolid: out.flag(),
    inOpen: out.flag(),
    inWater: out.flag(),
    body: out.index(),
  };
}

/** A map, prepared for traces. */
export class CollisionMap extends Handle {
  /** @internal */
  declare readonly raw: wasm.CollisionMap;
  /** How many brush models it has, the world included. */
  readonly modelCount: number;

  /** Prepares a BSP file. */
  constructor(bsp: Bytes) {
    super(() => new wasm.CollisionMap(asFile(bsp)));
    this.modelCount = this.raw.model_count();
  }

  /** The box around a model. */
  bounds(model = 0): Bounds {
    this.raw.bounds(model);
    return new Output().bounds();
  }

  /** What is at `point`: see {@link Contents}. */
  contents(point: Vec3, { model = 0, hull = 0 }: HullChoice = {}): number {
    checkChoice(model, hull);
    new Input().vector(point);
    return this.raw.contents(model, hull);
  }

  /** How loud water, sky, slime and lava are at `point`, from 0 to 255, for a mixer's listener. */
  ambientLevels(point: Vec3): [number, number, number, number] {
    new Input().vector(point);
    this.raw.ambient_levels();
    const out = new Output();
    return [out.number(), out.number(), out.number(), out.number()];
  }

  /** Goes from `start` towards `end` until it enters solid. */
  trace(start: Vec3, end: Vec3, { model = 0, hull = 0 }: HullChoice = {}): Trace {
    checkChoice(model, hull);
    new Input().vector(start).vector(end);
    this.raw.trace(model, hull);
    return lastTrace();
  }

  /** As {@link trace}, but faster, for segments of six numbers each: a start and an end. */
  traceMany(segments: Float32Array, { model = 0, hull = 0 }: HullChoice = {}): Traces {
    checkChoice(model, hull);
    asFile(segments);
    const columns = this.raw.trace_many(model, hull, segments);
    const count = segments.length / 6;
    return {
      fractions: columns.subarray(0, count),
      ends: columns.subarray(count, 4 * count),
      normals: columns.subarray(4 * count, 7 * count),
      flags: new Uint8Array(columns.buffer, 7 * count * columns.BYTES_PER_ELEMENT, count),
    };
  }
}

/** A map, which is body 0, with solid bodies in it, which are numbered from 1 as they are added. */
export class World extends Handle {
  /** @internal */
  declare readonly raw: wasm.World;

  /** The bare map. */
  constructor(map: CollisionMap) {
    super(() => new wasm.World(map.raw));
  }

  /** Adds a brush model of `map`, such as a door, and returns the body's number. */
  addBrush(map: CollisionMap, model: number, origin: Vec3 = [0, 0, 0]): number {
    new Input().vector(origin);
    return this.raw.add_brush(map.raw, model);
  }

  /** Adds a box around `origin`, such as another player, and returns the body's number. */
  addBox(size: Bounds, origin: Vec3): number {
    new Input().bounds(size).vector(origin);
    return this.raw.add_box();
  }

  /** Puts a body somewhere else. It pushes nothing aside. */
  place(body: number, origin: Vec3): void {
    new Input().vector(origin);
    this.raw.place(body);
  }

  /** Removes every body but the map. */
  clear(): void {
    this.raw.clear();
  }

  /** Moves a box from `start` towards `end`, until it meets a body. */
  trace(start: Vec3, end: Vec3, size: Bounds = POINT_SIZE): Trace {
    new Input().vector(start).vector(end).bounds(size);
    this.raw.trace();
    return lastTrace();
  }
}

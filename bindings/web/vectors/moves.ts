// The vectors of traces and of QuakeWorld's commands, in the package's own types.

import { CollisionMap, Player, World } from "../src/index.js";
import type { Command, MoveSettings, Vec3 } from "../src/index.js";
import { type Read, readLines } from "./files.js";

const BUTTON_JUMP = 2;

async function readWithMap(read: Read, path: string): Promise<[CollisionMap, unknown[]]> {
  const [header, lines] = (await readLines(read, path)) as [{ data: string; map: string }, unknown[]];
  return [new CollisionMap(await read(`data/${header.data}/${header.map}`)), lines];
}

export interface TraceLine {
  model: number;
  hull: number;
  start: Vec3;
  end: Vec3;
  expect: Record<"fraction" | "dist", number> &
    Record<"end" | "normal", Vec3> &
    Record<"all_solid" | "start_solid" | "in_open" | "in_water", boolean>;
}

export async function readTraces(read: Read, name: string): Promise<[CollisionMap, TraceLine[]]> {
  return (await readWithMap(read, `collision/${name}`)) as [CollisionMap, TraceLine[]];
}

interface State {
  origin: Vec3;
  velocity: Vec3;
  old_buttons: number;
  water_jump_time: number;
}

interface CommandLine {
  vars?: Record<string, number>;
  bodies?: ({ origin: Vec3 } & ({ model: number } | Record<"mins" | "maxs", Vec3>))[];
  moved?: { body: number; origin: Vec3 }[];
  state?: State & { dead: boolean; spectator: boolean };
  view?: Vec3;
  cmd: Command & { buttons: number };
  expect: State & { touches: number[]; ground: number | null; water_level: number; water_type: number };
}

export interface Step {
  world: World;
  settings: MoveSettings;
  moved: NonNullable<CommandLine["moved"]>;
  /** Replaces the player of the step before. */
  player?: Player;
  command: Command;
  expect: CommandLine["expect"];
}

export function playerOf({ origin, velocity, old_buttons, water_jump_time }: State): Player {
  const jumpHeld = (old_buttons & BUTTON_JUMP) !== 0;
  return Object.assign(new Player(origin), { velocity, jumpHeld, waterJumpTime: water_jump_time });
}

function worldOf(map: CollisionMap, bodies: NonNullable<CommandLine["bodies"]>): World {
  const world = new World(map);
  for (const body of bodies) {
    if ("model" in body) world.addBrush(map, body.model, body.origin);
    else world.addBox({ min: body.mins, max: body.maxs }, body.origin);
  }
  return world;
}

export async function readSteps(read: Read, name: string): Promise<Step[]> {
  const [map, lines] = (await readWithMap(read, `pmove/${name}`)) as [CollisionMap, CommandLine[]];
  const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  let [world, settings] = [new World(map), {}];
  return lines.map(({ vars, bodies, moved = [], state, view, cmd, expect }) => {
    if (vars) settings = Object.fromEntries(Object.entries(vars).map(([key, value]) => [camelCase(key), value]));
    if (bodies) {
      world = worldOf(map, bodies);
      // So that the steps can be run again.
      moved = [...bodies.map(({ origin }, index) => ({ body: index + 1, origin })), ...moved];
    }
    const player = state && Object.assign(playerOf(state), { dead: state.dead, spectator: state.spectator });
    const { msec, angles, forward, side, up, buttons } = cmd;
    const command = { msec, angles, steering: view, forward, side, up, jump: (buttons & BUTTON_JUMP) !== 0 };
    return { world, settings, moved, player, command, expect };
  });
}

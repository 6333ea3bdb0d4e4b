import * as wasm from "../wasm/quake.js";
import type { World } from "./collision.js";
import { Input, Output } from "./exchange.js";
import type { Vec3 } from "./types.js";

const MAX_MSEC = 255;

/** What a player does for a moment. Speeds are in units a second, and 0 by default. */
export interface Command {
  /** For how long: a whole number of milliseconds, up to 255. id's game splits commands above 50. */
  readonly msec: number;
  /** Where the player looks. */
  readonly angles: Vec3;
  /** The angles to steer by, for a host that sets others than `angles` before the move. */
  readonly steering?: Vec3;
  /** The speed wished for, forwards. Running is 400. */
  readonly forward?: number;
  /** To the right. */
  readonly side?: number;
  /** Upwards, when swimming or flying. */
  readonly up?: number;
  /** Jumps, or swims up. */
  readonly jump?: boolean;
}

/** The server's settings. What is left out has id's value, which is given here. */
export interface MoveSettings {
  /** Downward acceleration: 800. */
  readonly gravity?: number;
  /** A factor of `gravity` for this player: 1. */
  readonly entityGravity?: number;
  /** Below this speed, ground friction is as strong as at it: 100. */
  readonly stopSpeed?: number;
  /** The most that a player can wish for: 320. */
  readonly maxSpeed?: number;
  /** The same for a spectator: 500. */
  readonly spectatorMaxSpeed?: number;
  /** The share of the wished speed that is gained in a second: 10. */
  readonly accelerate?: number;
  /** The same when swimming: 10. */
  readonly waterAccelerate?: number;
  /** The share of speed that is lost in a second on the ground: 4. */
  readonly friction?: number;
  /** The same for each level of water: 4. */
  readonly waterFriction?: number;
}

/** What a command found. */
export interface MoveOutcome {
  /** The body that the player stands on. */
  readonly ground: number | undefined;
  /** How many of feet, waist and eyes are in liquid. */
  readonly waterLevel: number;
  /** The contents at the feet, if they are in liquid, or else empty. */
  readonly waterType: number;
  /** The bodies touched, in order. One can come twice. */
  readonly touches: number[];
}

/** A player who moves as in QuakeWorld. It is plain data: to predict, copy it and run the commands since. */
export class Player {
  /** The middle of the box, 24 above the feet. The eye is 22 higher. */
  origin: Vec3;
  /** In units a second. */
  velocity: Vec3 = [0, 0, 0];
  /** The player has jumped, and must let go before the next jump. */
  jumpHeld = false;
  /** The seconds left of a leap out of water. */
  waterJumpTime = 0;
  /** The dead cannot accelerate or jump. */
  dead = false;
  /** Spectators fly through everything. */
  spectator = false;

  /** A player at rest. */
  constructor(origin: Vec3) {
    this.origin = origin;
  }

  /** A copy that moves apart from this one. */
  clone(): Player {
    return Object.assign(new Player(this.origin), this);
  }

  /** Runs one command. */
  run(world: World, command: Command, settings: MoveSettings = {}): MoveOutcome {
    const { msec, angles, steering = angles, forward = 0, side = 0, up = 0, jump = false } = command;
    if (!Number.isInteger(msec) || msec < 0 || msec > MAX_MSEC) {
      throw new RangeError(`msec is a whole number from 0 to ${MAX_MSEC}, not ${msec}`);
    }
    const input = new Input().number(msec).flag(jump).vector(angles).number(forward).number(side).number(up);
    input.number(settings.gravity ?? NaN).number(settings.entityGravity ?? NaN);
    input.number(settings.stopSpeed ?? NaN);
    input.number(settings.maxSpeed ?? NaN).number(settings.spectatorMaxSpeed ?? NaN);
    input.number(settings.accelerate ?? NaN).number(settings.waterAccelerate ?? NaN);
    input.number(settings.friction ?? NaN).number(settings.waterFriction ?? NaN);
    input.vector(this.origin).vector(this.velocity).vector(steering);
    input.flag(this.jumpHeld).number(this.waterJumpTime).flag(this.dead).flag(this.spectator);
    wasm.move_player(world.raw);

    const out = new Output();
    this.origin = out.vector();
    this.velocity = out.vector();
    this.jumpHeld = out.flag();
    this.waterJumpTime = out.number();
    const touches: number[] = [];
    const outcome = { ground: out.index(), waterLevel: out.number(), waterType: out.number(), touches };
    for (let left = out.number(); left > 0; left--) touches.push(out.number());
    return outcome;
  }
}

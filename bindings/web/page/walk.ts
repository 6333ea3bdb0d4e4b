// A player in a level.

import { type Command, Player, type Vec3 } from "../src/index.js";
import type { Level } from "./level.js";

const EYE_HEIGHT = 22;
const LONGEST_FALL = 256;
const STEP_HEIGHT = 18;
/** How fast the eye follows the feet up a step, in units a millisecond. */
const STEP_SPEED = 0.16;

export class Walk {
  readonly player: Player;
  readonly #start: Vec3;
  /** Below this, the player has fallen out of the map. */
  readonly #bottom: number;
  #isOnGround = false;
  /** How far the eye still is below its place, after a step up. */
  #lag = 0;

  constructor(readonly level: Level) {
    const [x, y, z] = level.map.start.origin;
    // Quake starts a player one unit up, clear of the floor.
    this.#start = [x, y, z - EYE_HEIGHT + 1];
    this.#bottom = level.collision.bounds().min[2] - LONGEST_FALL;
    this.player = new Player(this.#start);
  }

  get eye(): Vec3 {
    const [x, y, z] = this.player.origin;
    return [x, y, z + EYE_HEIGHT - this.#lag];
  }

  /** Returns whether the player jumped. */
  move(command: Command): boolean {
    const { player } = this;
    const [wasOnGround, wasJumpHeld, oldHeight] = [this.#isOnGround, player.jumpHeld, player.origin[2]];
    const { ground } = player.run(this.level.world, command);
    if (player.origin[2] < this.#bottom && !player.spectator) {
      Object.assign(player, new Player(this.#start), { spectator: true });
    }
    this.#isOnGround = ground !== undefined && !player.spectator;
    const rise = wasOnGround && this.#isOnGround ? Math.max(player.origin[2] - oldHeight, 0) : 0;
    this.#lag = Math.min(Math.max(this.#lag + rise - STEP_SPEED * command.msec, 0), STEP_HEIGHT);
    return wasOnGround && !wasJumpHeld && player.jumpHeld;
  }
}

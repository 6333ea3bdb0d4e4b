// The keyboard and the mouse.

import type { Command, Vec3 } from "../src/index.js";

const RUN_SPEED = 400;
const DEGREES_PER_PIXEL = 0.12;
const STEEPEST_PITCH = 89;

export class Controls {
  #pitch = 0;
  #yaw = 0;
  readonly #held = new Set<string>();
  /** Those pressed since the last command, which may be up again. */
  readonly #tapped = new Set<string>();

  /** `actions` are called by the codes of their keys. */
  constructor(canvas: HTMLCanvasElement, actions: Partial<Record<string, () => void>>) {
    const isLocked = (): boolean => document.pointerLockElement === canvas;
    document.addEventListener("pointerlockchange", () => document.body.classList.toggle("walking", isLocked()));
    canvas.addEventListener("click", () => {
      // Where the lock is refused, dragging still looks around.
      Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!isLocked() && buttons === 0) return;
      this.look([this.#pitch + movementY * DEGREES_PER_PIXEL, this.#yaw - movementX * DEGREES_PER_PIXEL, 0]);
    });
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      actions[event.code]?.();
      this.#held.add(event.code);
      this.#tapped.add(event.code);
    });
    canvas.addEventListener("keyup", ({ code }) => this.#held.delete(code));
    canvas.addEventListener("blur", () => {
      this.#held.clear();
    });
  }

  get angles(): Vec3 {
    return [this.#pitch, this.#yaw, 0];
  }

  look([pitch, yaw]: Vec3): void {
    this.#pitch = Math.min(Math.max(pitch, -STEEPEST_PITCH), STEEPEST_PITCH);
    this.#yaw = yaw % 360 || 0;
  }

  command(msec: number): Command {
    const isDown = (...codes: string[]): boolean =>
      codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
    const speed = (...codes: string[]): number => (isDown(...codes) ? RUN_SPEED : 0);
    const forward = speed("KeyW", "ArrowUp") - speed("KeyS", "ArrowDown");
    const side = speed("KeyD", "ArrowRight") - speed("KeyA", "ArrowLeft");
    const command = { msec, angles: this.angles, forward, side, up: speed("Space"), jump: isDown("Space") };
    this.#tapped.clear();
    return command;
  }
}

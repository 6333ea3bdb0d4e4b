// Joins the page's parts, and runs a frame whenever the browser wants one.

import { init, Pak } from "../src/index.js";
import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { archiveSource } from "./files.js";
import type { Level } from "./level.js";
import { Menu } from "./menu.js";
import { report } from "./messages.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Walk } from "./walk.js";

/** Quake splits longer commands. */
const LONGEST_COMMAND_MSEC = 50;
/** After a pause, such as in a hidden tab, the game does not catch up. */
const LONGEST_FRAME_MSEC = 200;
const FIGURES_EVERY_MSEC = 250;

const canvas = element("view", HTMLCanvasElement);
const classic = element("classic", HTMLInputElement);
const sound = element("sound", HTMLInputElement);

class App {
  readonly #speaker = new Speaker();
  readonly #controls = new Controls(canvas, {
    KeyF: () => {
      if (this.#walk) this.#walk.player.spectator = !this.#walk.player.spectator;
    },
    KeyR: () => {
      if (this.#walk) this.#restart(this.#walk.level);
    },
  });
  #walk: Walk | undefined;
  #screen: Screen | undefined;
  /** In whole milliseconds, as commands are. */
  #clock = 0;
  #figuresDue = 0;

  constructor() {
    const turnSound = (): void => {
      this.#speaker.turn(sound.checked);
    };
    sound.addEventListener("change", turnSound);
    canvas.addEventListener("click", turnSound);
    classic.addEventListener("change", () => {
      if (this.#walk) this.#replaceScreen(this.#walk.level);
    });
  }

  enter(level: Level): void {
    this.#walk?.level.free();
    this.#restart(level);
    this.#replaceScreen(level);
    this.#speaker.enter(level);
    element("title", HTMLElement).textContent = level.title;
  }

  frame(now: number): void {
    const [walk, screen] = [this.#walk, this.#screen];
    if (!walk || !screen) return;
    const msec = Math.min(Math.floor(now) - this.#clock, LONGEST_FRAME_MSEC);
    this.#clock = Math.floor(now);
    for (let left = msec; left > 0; left -= LONGEST_COMMAND_MSEC) {
      if (walk.move(this.#controls.command(Math.min(left, LONGEST_COMMAND_MSEC)))) this.#speaker.jump();
    }

    const { map, skybox, collision } = walk.level;
    const [origin, angles, time] = [walk.eye, this.#controls.angles, now / 1000];
    this.#speaker.update({ origin, angles, ambientLevels: collision.ambientLevels(origin) }, msec / 1000);
    const styles = screen.renderer.styleValues(map, time);
    const elapsed = screen.show({ map, skybox, origin, angles, time, styles });

    if (now < this.#figuresDue) return;
    this.#figuresDue = now + FIGURES_EVERY_MSEC;
    element("position", HTMLElement).textContent = walk.player.origin.map(Math.round).join(", ");
    element("speed", HTMLElement).textContent = `${canvas.width}×${canvas.height} in ${elapsed.toFixed(1)} ms`;
  }

  #restart(level: Level): void {
    this.#walk = new Walk(level);
    this.#controls.look(level.map.start.angles);
  }

  #replaceScreen(level: Level): void {
    this.#screen?.free();
    this.#screen = new Screen(canvas, level, classic.checked);
  }
}

try {
  await init();
  const app = new App();
  new Menu(archiveSource("Built in", await Pak.builtIn()), app.enter.bind(app));
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    app.frame(now);
  });
} catch (error) {
  report("libquake cannot start", error);
}

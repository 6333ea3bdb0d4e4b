// The canvas, and what draws on it.

import { Contents, type Frame, Picture, Renderer, type Tint } from "../src/index.js";
import type { Level } from "./level.js";

/** The most pixels to draw. The browser stretches them over a larger canvas. */
const MOST_PIXELS = { modern: 1920 * 1080, classic: 640 * 400 };
const LONGEST_SIDE = 8192;

/** What Quake lays over the picture in a liquid. */
const FLASHES = new Map<number, Tint["flashes"]>([
  [Contents.WATER, [{ color: [130, 80, 50], strength: 128 }]],
  [Contents.SLIME, [{ color: [0, 25, 5], strength: 150 }]],
  [Contents.LAVA, [{ color: [255, 80, 0], strength: 150 }]],
]);

export class Screen {
  readonly renderer: Renderer;
  #picture = new Picture(1, 1);
  /** The classic picture is drawn here first. */
  #indexed: Picture | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    level: Level,
    private readonly classic: boolean,
  ) {
    this.renderer = new Renderer(level.palette, level.colormap, { classic });
    canvas.classList.toggle("classic", classic);
  }

  /** Returns the milliseconds that drawing took, without the browser's share. */
  show(frame: Frame): number {
    this.#fit();
    const start = performance.now();
    const { contents } = this.renderer.draw(frame, this.#indexed ?? this.#picture);
    const flashes = FLASHES.get(contents);
    if (this.#indexed) this.renderer.convert(this.#indexed, this.#picture, { flashes });
    else if (flashes) this.renderer.tint(this.#picture, { flashes });
    const elapsed = performance.now() - start;

    const image = new ImageData(this.#picture.pixels, this.#picture.width);
    this.canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    return elapsed;
  }

  free(): void {
    for (const part of [this.renderer, this.#picture, this.#indexed]) part?.free();
  }

  #fit(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const most = this.classic ? MOST_PIXELS.classic : MOST_PIXELS.modern;
    const scale = Math.min(devicePixelRatio, Math.sqrt(most / (clientWidth * clientHeight)));
    const side = (length: number): number => Math.min(Math.max(Math.round(length * scale), 1), LONGEST_SIDE);
    const [width, height] = [side(clientWidth), side(clientHeight)];
    if (width === this.#picture.width && height === this.#picture.height) return;

    this.#picture.free();
    this.#indexed?.free();
    this.#picture = new Picture(width, height);
    this.#indexed = this.classic ? new Picture(width, height, "indexed") : undefined;
    Object.assign(this.canvas, { width, height });
  }
}

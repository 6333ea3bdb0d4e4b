import * as wasm from "../wasm/quake.js";
import { Handle } from "./handle.js";
import { memory } from "./wasm.js";

/**
 * `rgba` is four bytes a pixel, as in an `ImageData`. `indexed` is a palette index a pixel: id's format and the fastest,
 * but without fog or coloured light.
 */
export type PixelFormat = "rgba" | "indexed";

const FORMATS: readonly PixelFormat[] = ["rgba", "indexed"];

/**
 * Colour and depth to draw into, in the wasm module's memory.
 *
 * {@link pixels} and {@link depth} are views of that memory. Any other call may make it grow, which leaves older views
 * empty. So take them anew after each frame, which costs next to nothing, and `slice()` what you keep.
 */
export class Picture extends Handle {
  /** @internal */
  declare readonly raw: wasm.Picture;

  /** A picture of zeros, up to 8192 pixels on a side. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly format: PixelFormat = "rgba",
  ) {
    super(() => {
      if (!FORMATS.includes(format)) throw new TypeError(`a picture is ${FORMATS.join(" or ")}, not ${format}`);
      return new wasm.Picture(width, height, format === "indexed");
    });
  }

  /** From the top row down, ready for `new ImageData(picture.pixels, picture.width)`. */
  get pixels(): Uint8ClampedArray<ArrayBuffer> {
    const length = this.width * this.height * (this.format === "indexed" ? 1 : 4);
    return new Uint8ClampedArray(memory().buffer, this.raw.color_address(), length);
  }

  /** 32768 divided by each pixel's distance along the view. Negative is empty space. */
  get depth(): Int16Array<ArrayBuffer> {
    return new Int16Array(memory().buffer, this.raw.depth_address(), this.width * this.height);
  }
}

// Records cross to and from Rust as numbers in one buffer, in the order in which the Rust module of the same name as
// the caller's reads or writes them.

import { exchange_address } from "../wasm/quake.js";
import type { Rect } from "./frame.js";
import type { Bounds, Vec3 } from "./types.js";
import { memory } from "./wasm.js";

const LENGTH = 128;

let numbers = new Float64Array();

function buffer(): Float64Array {
  // A view of memory that has since grown is empty.
  if (numbers.length === 0) numbers = new Float64Array(memory().buffer, exchange_address(), LENGTH);
  return numbers;
}

/** Writes a record for the very next call into Rust. */
export class Input {
  readonly #numbers = buffer();
  #at = 0;

  number(value: number): this {
    this.#numbers[this.#at++] = value;
    return this;
  }

  flag(value: boolean): this {
    return this.number(value ? 1 : 0);
  }

  vector(value: Vec3): this {
    if ((value as Partial<Vec3> | undefined)?.length !== 3) throw new TypeError("expected a vector: [x, y, z]");
    return this.number(value[0]).number(value[1]).number(value[2]);
  }

  rect([x, y, width, height]: Rect): this {
    return this.number(x).number(y).number(width).number(height);
  }

  bounds(value: Bounds): this {
    return this.vector(value.min).vector(value.max);
  }
}

/** Reads the record that the last call into Rust wrote. */
export class Output {
  readonly #numbers = buffer();
  #at = 0;

  number(): number {
    return this.#numbers[this.#at++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  index(): number | undefined {
    const index = this.number();
    return index < 0 ? undefined : index;
  }

  vector(): Vec3 {
    return [this.number(), this.number(), this.number()];
  }

  bounds(): Bounds {
    return { min: this.vector(), max: this.vector() };
  }
}

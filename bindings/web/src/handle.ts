/// <reference lib="esnext.disposable" preserve="true" />

import { memory } from "./wasm.js";

interface Raw {
  free(): void;
}

/** Owns memory in the wasm module. The garbage collector frees that too, but late, for it cannot see its size. */
export abstract class Handle {
  /** @internal Each subclass declares its own type for this, which keeps the glue out of the public types. */
  readonly raw: Raw;
  #isFreed = false;

  /** @internal */
  protected constructor(make: () => Raw) {
    memory();
    this.raw = make();
  }

  /** Frees it now, after which using it throws. What was made from it stays usable. */
  free(): void {
    if (this.#isFreed) return;
    this.#isFreed = true;
    this.raw.free();
    Object.defineProperty(this, "raw", {
      get: () => {
        throw new Error(`this ${this.constructor.name} has been freed`);
      },
    });
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.free();
  }
}

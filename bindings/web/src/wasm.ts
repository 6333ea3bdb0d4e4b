// Loading the wasm module, and reaching its memory.

import instantiate, { type InitInput } from "../wasm/quake.js";
import type { Bytes } from "./types.js";

/** Well within the 4 GiB that the module can address, which must also hold what is made of a file. */
const MAX_FILE_MIB = 512;

let loading: Promise<void> | undefined;
let loaded: WebAssembly.Memory | undefined;

/**
 * Loads the wasm module. Later calls do nothing, unless this one fails.
 *
 * @param source The package's `quake.wasm`, if it is not served from its place beside the JavaScript.
 */
export function init(source?: URL | string | Bytes): Promise<void> {
  return (loading ??= load(source ?? new URL("../wasm/quake_bg.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

async function load(source: URL | string | Bytes): Promise<void> {
  const input = source instanceof URL || typeof source === "string" ? await open(source) : source;
  loaded = (await instantiate({ module_or_path: input as InitInput })).memory;
}

/** @internal As `fetch`, which in Node cannot read files. */
export async function open(url: URL | string): Promise<Response> {
  if (typeof process === "object" && String(url).startsWith("file:")) {
    const bytes = await process.getBuiltinModule("node:fs/promises").readFile(new URL(url));
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)}: HTTP status ${response.status}`);
  return response;
}

/** @internal Throws unless {@link init} is done. The memory's buffer is replaced whenever it grows. */
export function memory(): WebAssembly.Memory {
  if (!loaded) throw new Error("libquake is not loaded: await init() first");
  return loaded;
}

/** @internal */
export function asBytes(data: Bytes): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError(`expected a file's bytes, not ${Object.prototype.toString.call(data)}`);
}

/** @internal Bytes that are about to be copied into the module. */
export function asFile(data: Bytes): Uint8Array {
  const bytes = asBytes(data);
  if (bytes.length > MAX_FILE_MIB * 2 ** 20) throw new RangeError(`the file is over the limit of ${MAX_FILE_MIB} MiB`);
  return bytes;
}

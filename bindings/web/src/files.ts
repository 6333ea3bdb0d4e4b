import * as wasm from "../wasm/quake.js";
import { Output } from "./exchange.js";
import { Handle } from "./handle.js";
import type { Bytes, Vec3 } from "./types.js";
import { asBytes, asFile, memory, open } from "./wasm.js";

/** A PAK archive. Names match in any letter case, and with either slash. */
export class Pak extends Handle {
  /** @internal */
  declare readonly raw: wasm.Directory;
  readonly #bytes: Uint8Array;
  /** Its files' names, in its own order, in lower case and with `/`. They are the archive's text: show them as such. */
  readonly names: readonly string[];

  /** Reads the directory. It keeps `bytes`, and copies nothing else of them. */
  constructor(bytes: Bytes) {
    const archive = asBytes(bytes);
    super(() => {
      wasm.Directory.locate(archive.subarray(0, wasm.Directory.header_size()), archive.length);
      return new wasm.Directory(placed(archive), archive.length);
    });
    this.#bytes = archive;
    this.names = this.raw.names();
  }

  /** Loads the built-in level, `maps/sample.bsp`, with its palette, light table, models, skybox and sounds. */
  static async builtIn(): Promise<Pak> {
    const response = await open(new URL("../wasm/sample.pak", import.meta.url));
    return new Pak(await response.arrayBuffer());
  }

  /** A view of a file's bytes, if there is such a file. A number is a place in {@link names}. */
  find(name: string | number): Uint8Array | undefined {
    const index = typeof name === "string" ? this.raw.find(name) : name;
    if (index === undefined || !(index in this.names)) return undefined;
    this.raw.place(index);
    return placed(this.#bytes);
  }

  /** As {@link find}, but throws if there is no such file. */
  read(name: string | number): Uint8Array {
    const bytes = this.find(name);
    if (!bytes) throw new Error(`${name}: no such file in the archive`);
    return bytes;
  }
}

function placed(archive: Uint8Array): Uint8Array {
  const out = new Output();
  return archive.subarray(out.number(), out.number());
}

/** Something placed in a map. */
export interface MapEntity {
  /** Its `classname`, or nothing. */
  readonly classname: string;
  /** Its `origin`, or zeros. */
  readonly origin: Vec3;
  /** From `angles` or `angle`, or zeros. */
  readonly angles: Vec3;
  /** The number of its brush model, from a `model` such as `*3`. The map need not have that many. */
  readonly brushModel: number | undefined;
  /** Each key's last value, as written. Bytes that are not UTF-8 become U+FFFD. */
  readonly fields: ReadonlyMap<string, string>;
}

/** The entities of a BSP file. The first is the world. */
export function readEntities(bsp: Bytes): MapEntity[] {
  return collect(wasm.read_entities, bsp);
}

/** The entities of an `.ent` file. */
export function parseEntities(text: Bytes | string): MapEntity[] {
  return collect(wasm.parse_entities, typeof text === "string" ? new TextEncoder().encode(text) : text);
}

function collect(parse: typeof wasm.parse_entities, bytes: Bytes): MapEntity[] {
  memory();
  const entities: MapEntity[] = [];
  let fields = new Map<string, string>();
  parse(asFile(bytes), {
    field: (key, value) => fields.set(key, value),
    end(classname) {
      const out = new Output();
      entities.push({ classname, origin: out.vector(), angles: out.vector(), brushModel: out.index(), fields });
      fields = new Map();
    },
  });
  return entities;
}

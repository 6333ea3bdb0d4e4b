// The files that the user has opened, and the search through them.

import { Pak, readEntities } from "../src/index.js";
import { report } from "./messages.js";

/** An archive, or a loose map with its coloured light. */
export interface Source {
  readonly name: string;
  /** The paths of the maps to walk in. */
  readonly maps: readonly string[];
  find(path: string): Uint8Array | undefined;
}

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

export function litPath(map: string): string {
  return `${map.replace(/\.bsp$/i, "")}.lit`;
}

export function archiveSource(name: string, pak: Pak): Source {
  // Those that start with `b_` are boxes of ammunition and health.
  const maps = new Set(pak.names.filter((path) => /(^|\/)(?!b_)[^/]*\.bsp$/.test(path)));
  return { name, maps: [...maps].sort(byNumber), find: (path) => pak.find(path) };
}

async function read(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

async function open(file: File, lit: File | undefined): Promise<Source> {
  const bytes = await read(file);
  const isArchive = /\.pak$/i.test(file.name) || new TextDecoder().decode(bytes.subarray(0, 4)) === "PACK";
  if (isArchive) return archiveSource(file.name, new Pak(bytes));
  // What is not a map gets no place in the list.
  readEntities(bytes);
  const files = new Map([[file.name, bytes]]);
  if (lit) files.set(litPath(file.name), await read(lit));
  return { name: file.name, maps: [file.name], find: (path) => files.get(path) };
}

/** Opens files that came together, in the order in which a game lays its archives over one another. */
export async function openFiles(files: File[]): Promise<Source[]> {
  const litOf = (map: File): File | undefined =>
    files.find(({ name }) => name.toLowerCase() === litPath(map.name).toLowerCase());
  const [sources, lits] = [[] as Source[], new Set(files.map(litOf))];
  for (const file of files.toSorted((first, second) => byNumber(first.name, second.name))) {
    if (lits.has(file)) continue;
    try {
      if (/\.lit$/i.test(file.name)) throw new Error("open it together with its BSP file");
      sources.push(await open(file, litOf(file)));
    } catch (error) {
      report(file.name, error);
    }
  }
  return sources;
}

/** Sources to search, in order. */
export class Game {
  constructor(private readonly sources: readonly Source[]) {}

  /** What `use` makes of the first file at `path` that it takes. Those that it refuses are reported. */
  load<T>(path: string, use: (bytes: Uint8Array) => T): T | undefined {
    for (const source of this.sources) {
      try {
        const bytes = source.find(path);
        if (bytes) return use(bytes);
      } catch (error) {
        report(`${path} in ${source.name}`, error);
      }
    }
    return undefined;
  }

  find(path: string): Uint8Array | undefined {
    return this.load(path, (bytes) => bytes);
  }
}

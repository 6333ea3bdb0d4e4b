// The built-in level, and files made from it.

import { init, Pak } from "../src/index.js";

await init();

export const game = await Pak.builtIn();
export const bsp = game.read("maps/sample.bsp");
export const palette = game.read("gfx/palette.lmp");
export const colormap = game.read("gfx/colormap.lmp");

export function pakOf(files: Record<string, Uint8Array>): Buffer {
  const header = Buffer.alloc(12, "PACK");
  let offset = header.length;
  const records = Object.entries(files).map(([name, { length }]) => {
    const record = Buffer.alloc(64);
    record.write(name);
    record.writeUInt32LE(offset, 56);
    record.writeUInt32LE(length, 60);
    offset += length;
    return record;
  });
  header.writeUInt32LE(offset, 4);
  header.writeUInt32LE(64 * records.length, 8);
  return Buffer.concat([header, ...Object.values(files), ...records]);
}

/** The built-in map under another title, which is no longer than its own. */
export function retitled(title: string): Buffer {
  const [copy, old] = [Buffer.from(bsp), 'The Drowned Abbey"'];
  copy.write(`${title}"`.padEnd(old.length), copy.indexOf(old));
  return copy;
}

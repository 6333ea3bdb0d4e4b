// Vector files: gzip'd JSON Lines that start with a header. This runs in Node and in a browser.

/** Reads a file, given its path from the folder that holds `data` and `reference`. */
export type Read = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** A file's header, and its other lines. */
export async function readLines(read: Read, path: string): Promise<[header: unknown, lines: unknown[]]> {
  const stream = new Blob([await read(`reference/${path}`)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(stream).text()).trimEnd().split("\n");
  const [header, ...rest] = lines.map((line): unknown => JSON.parse(line));
  return [header, rest];
}

export function at<T>(values: ArrayLike<T>, index: number): T {
  const value = values[index];
  if (value === undefined) throw new RangeError(`there is no item ${index}`);
  return value;
}

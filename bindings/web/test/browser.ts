// A browser, and a server of files for it.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { type Browser, chromium } from "playwright-core";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("..", import.meta.url));

/** Starts the browser that `$CHROMIUM` names, or else `chromium` on the PATH. */
export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to a browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves the files of `folder`, and those of `fallback` that it lacks, on the loopback interface. */
export async function serve(folder: string, fallback = folder): Promise<{ url: string } & AsyncDisposable> {
  // Without the header, a browser would unpack `.gz` files itself.
  const [first, second] = [folder, fallback].map((path) =>
    sirv(path, { dev: true, setHeaders: (response) => response.setHeader("Content-Encoding", "identity") }),
  );
  const server = createServer((request, response) => first?.(request, response, () => second?.(request, response)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}

// The packed tarball, installed in an empty folder, runs the examples of the README and the manual.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";

import { Picture, RenderMap, Renderer } from "../src/index.js";
import { DIST, launch, serve } from "./browser.js";
import { bsp, colormap, palette } from "./fixtures.js";

const PACKAGE = join(DIST, "..");
const folder = mkdtempSync(join(tmpdir(), "libquake-"));
after(() => {
  rmSync(folder, { recursive: true });
});

function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: folder, encoding: "utf8" });
}

/** The first block of code in this language. */
function block(document: string, language: string): string {
  const text = readFileSync(join(PACKAGE, "../..", document), "utf8");
  return text.split(`\n\`\`\`${language}\n`)[1]?.split("```")[0] ?? assert.fail(`${document} has no ${language}`);
}

const tarball = run("npm", "pack", "--ignore-scripts", "--silent", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--prefix", ".", `./${tarball}`);
writeFileSync(join(folder, "readme.mjs"), block("README.md", "js"));
writeFileSync(join(folder, "manual.mjs"), block("docs/web.md", "js"));
writeFileSync(join(folder, "index.html"), block("docs/web.md", "html"));

test("the examples run in Node", () => {
  assert.equal(run("node", "readme.mjs"), `${1280 * 720 * 4}\n`);
  assert.equal(run("node", "manual.mjs"), block("docs/web.md", "text"));
});

test("the examples agree with the types, which need no browser's", () => {
  const types = ["--lib", "es2022", "--types", "node", "--typeRoots", join(PACKAGE, "node_modules/@types")];
  const options = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", ...types];
  assert.equal(run(join(PACKAGE, "node_modules/.bin/tsc"), ...options, "readme.mjs", "manual.mjs"), "");
});

test("in a browser, the manual's page has the pixels that Node draws, and the package's own page starts", async () => {
  const picture = new Picture(640, 360);
  new Renderer(palette, colormap).draw({ map: new RenderMap(bsp) }, picture);

  await using site = await serve(folder);
  await using browser = await launch();
  const page = await browser.newPage();
  await page.goto(site.url);
  const drawn = await page.waitForFunction(() => {
    const pixels = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 640, 360).data;
    return pixels?.[3] ? new Uint8Array(pixels) : undefined;
  });
  assert.equal(crc32((await drawn.jsonValue()) ?? ""), crc32(picture.pixels));

  await page.goto(`${site.url}/node_modules/libquake/dist/`);
  await page.getByText("The Drowned Abbey").waitFor();
});

import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { DIST, launch, serve } from "./browser.js";
import { bsp, game, pakOf, palette, retitled } from "./fixtures.js";

const [site, browser] = [await serve(DIST), await launch()];
after(() => Promise.all([browser.close(), site[Symbol.asyncDispose]()]));

/** Runs `check` in a page that has come up, and fails on any error that the page did not handle. */
function pageTest(name: string, check: (page: Page) => Promise<void>): void {
  test(name, async () => {
    await using page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(site.url);
    await shows(page, "#position", /^-480, 0, 88$/);
    await check(page);
    assert.deepEqual(errors, []);
  });
}

/** Looks in every frame, so that it misses no place that the player passes. */
async function shows(page: Page, selector: string, text: RegExp | string): Promise<void> {
  await page.waitForFunction(([selector, text]) => document.querySelector(selector)?.textContent.match(text), [
    selector,
    text,
  ] as const);
}

function pick(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  const picked = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
  return page.setInputFiles("#files", picked);
}

async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")] as const,
  );
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}

/** The colours of the next frame. */
function colors(page: Page): Promise<number[]> {
  return page.locator("#view").evaluate(async (canvas: HTMLCanvasElement) => {
    await new Promise(requestAnimationFrame);
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0)))];
  });
}

async function walksOn(page: Page): Promise<void> {
  await page.locator("#view").focus();
  await page.keyboard.down("KeyS");
  await shows(page, "#position", /^-[56]\d\d, 0, 88$/);
  await page.keyboard.up("KeyS");
}

pageTest("the built-in level is drawn in full colour, or in the palette's", async (page) => {
  await shows(page, "#title", "The Drowned Abbey");
  assert.ok((await colors(page)).length > 2000);
  await page.check("#classic");
  const { length } = await colors(page);
  assert.ok(length > 50 && length <= 256);
});

pageTest("the player runs down the ramp and into the pool, and starts again", async (page) => {
  await page.click("#view");
  await page.keyboard.down("KeyW");
  await shows(page, "#position", /^-?\d+, -?\d+, -\d+$/);
  await page.keyboard.up("KeyW");
  await page.keyboard.press("KeyR");
  await shows(page, "#position", /^-480, 0, 88$/);
});

pageTest("a player who falls out of a map starts again, flying", async (page) => {
  // Lump 14 starts with the world's model, in which byte 40 is the root of the player's hull. -1 is empty space.
  const floorless = retitled("Floorless");
  floorless.writeInt32LE(-1, floorless.readUInt32LE(4 + 8 * 14) + 40);
  await pick(page, { "floorless.bsp": floorless });
  await shows(page, "#position", /^-480, 0, -\d+$/);
  await shows(page, "#position", /^-480, 0, 89$/);
});

pageTest("the mouse is locked by a click, and turns the player", async (page) => {
  await page.mouse.click(100, 200);
  await page.locator("body.walking").waitFor();
  // A quarter turn to the right faces south.
  await page.dispatchEvent("#view", "pointermove", { movementX: 750 });
  await page.keyboard.down("KeyW");
  await shows(page, "#position", /^-480, -\d\d+, \d+$/);
});

pageTest("sound starts with a click, and stops with its switch", async (page) => {
  const heard = await page.evaluateHandle(() => {
    const heard = { peak: 0, context: undefined as BaseAudioContext | undefined };
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      override start(when?: number): void {
        heard.peak = Math.max(heard.peak, ...(this.buffer?.getChannelData(0) ?? []));
        heard.context = this.context;
        super.start(when);
      }
    };
    return heard;
  });
  await page.click("#view");
  await page.waitForFunction(({ peak, context }) => peak > 0.02 && (context?.currentTime ?? 0) > 0.3, heard);
  await page.evaluate(() => {
    document.exitPointerLock();
  });
  await page.uncheck("#sound");
  await page.waitForFunction(({ context }) => context?.state === "suspended", heard);
});

pageTest("a dropped map opens, with the built-in palette", async (page) => {
  await drop(page, "MINE.BSP", retitled("Mine"));
  await shows(page, "#title", /^Mine$/);
  assert.equal(await page.inputValue("#maps"), "MINE");
  assert.ok((await colors(page)).length > 2000);
  await walksOn(page);
});

pageTest("archives offer their maps, and lend their palette to all but the built-in level", async (page) => {
  const maps = { "maps/e1m10.bsp": retitled("Ten"), "MAPS\\E1M2.BSP": retitled("Two"), "maps/b_box.bsp": bsp };
  const reds = palette.map((level, at) => (at % 3 === 0 ? level : 0));
  const isAllRed = async (): Promise<boolean> => (await colors(page)).every((color) => (color & 0xffff00) === 0);
  await page.check("#classic");
  await pick(page, { "pak1.pak": pakOf(maps), "PAK0.PAK": pakOf({ "gfx/palette.lmp": reds }) });
  await shows(page, "#title", /^Two$/);
  assert.deepEqual(await page.locator("option").allTextContents(), ["sample", "e1m2", "e1m10"]);
  assert.ok(await isAllRed());

  await page.selectOption("#maps", "e1m10");
  await shows(page, "#title", /^Ten$/);
  await page.selectOption("#maps", "sample");
  assert.ok(!(await isAllRed()));
  assert.ok(await page.isHidden("#message"));
});

pageTest("a bad file shows its fault, and the walk goes on", async (page) => {
  const faults: [string, Uint8Array, RegExp][] = [
    ["cut.bsp", bsp.subarray(0, 50_000), /^cut\.bsp: .*cut short/],
    ["empty.bsp", new Uint8Array(), /^empty\.bsp: .*cut short/],
    ["photo.pak", palette, /^photo\.pak: .*PACK/],
    ["alone.lit", game.read("maps/sample.lit"), /^alone\.lit: open it together/],
    ["sounds.pak", pakOf({ palette }), /^sounds\.pak: it has no maps/],
    ["broken.pak", pakOf({ "maps/broken.bsp": palette }), /^maps\/broken\.bsp: .*version/],
  ];
  for (const [name, bytes, message] of faults) {
    await pick(page, { [name]: bytes });
    await shows(page, "#message-text", message);
    assert.equal(await page.inputValue("#maps"), "sample");
  }
  await page.click("#dismiss");
  assert.ok(await page.isHidden("#message"));
  await walksOn(page);
});

pageTest("a map opens without the files around it that are bad", async (page) => {
  const paths = ["maps/a.lit", "gfx/colormap.lmp", "gfx/env/duskup.tga", "progs/flame.mdl", "sound/ambience/fire1.wav"];
  const junk = Object.fromEntries(paths.map((path) => [path, palette.subarray(0, 9)]));
  await pick(page, { "a.pak": pakOf({ "maps/a.bsp": retitled("Opened"), ...junk }) });
  await shows(page, "#title", /^Opened$/);
  assert.equal((await page.innerText("#message-text")).trim().split("\n").length, paths.length);
  await walksOn(page);
});

pageTest("names stay text", async (page) => {
  await pick(page, { "<i>.pak": pakOf({ "maps/<i>.bsp": retitled("<i>title") }), "<i>.bsp": palette });
  await shows(page, "#title", "<i>title");
  await shows(page, "#message-text", "<i>.bsp: ");
  assert.equal(await page.inputValue("#maps"), "<i>");
  assert.equal(await page.locator("optgroup").last().getAttribute("label"), "<i>.pak");
  assert.equal(await page.locator("i").count(), 0);
});

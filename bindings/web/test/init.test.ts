import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { init, parseEntities, Picture } from "../src/index.js";

test("nothing works before the module is loaded, and loading can be tried again", async () => {
  assert.throws(() => new Picture(1, 1), /await init\(\) first/);
  assert.throws(() => parseEntities(""), /await init\(\) first/);
  await assert.rejects(init(new URL("missing.wasm", import.meta.url)), /ENOENT/);

  await init(await readFile(new URL("../wasm/quake_bg.wasm", import.meta.url)));
  const picture = new Picture(1, 1);
  await init();
  assert.equal(picture.pixels.length, 4);
});

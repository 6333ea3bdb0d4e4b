// Times the package in Chromium: `bench.js [--bench NAME] [--view N] [--passes N] FOLDER FILE...`, where FOLDER holds
// `data` and `reference`, and each FILE is the bare name of a vector file. `timing.ts` has the benchmarks.

import { parseArgs } from "node:util";

import { DIST, launch, serve } from "../test/browser.js";
import { at } from "./files.js";
import type { Job, time } from "./timing.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    bench: { type: "string", default: "play" },
    view: { type: "string", default: "2" },
    passes: { type: "string", default: "3" },
  },
});
await using site = await serve(DIST, at(positionals, 0));
await using browser = await launch();
const page = await browser.newPage();
// Any address of the site will do, so long as no script runs there.
await page.goto(`${site.url}/style.css`);

for (const file of positionals.slice(1)) {
  const job = { file, bench: values.bench as Job["bench"], view: Number(values.view), passes: Number(values.passes) };
  const nanoseconds = await page.evaluate(
    async ([module, job]) => ((await import(module)) as { time: typeof time }).time(job),
    ["/vectors/timing.js", job] as const,
  );
  console.log(`${file}: ${nanoseconds.toFixed(1)} ns a case`);
}

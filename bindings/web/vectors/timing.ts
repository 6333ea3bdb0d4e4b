// The benchmarks, which run in a page. Each gives the nanoseconds of a case, in the best of its passes.

import { init, Mixer, Pak, Picture, Player } from "../src/index.js";
import { at, type Read } from "./files.js";
import { readScript } from "./frames.js";
import { readSteps, readTraces } from "./moves.js";

export interface Job {
  bench: keyof typeof BENCHES;
  file: string;
  view: number;
  passes: number;
}

/** A pass, and its number of cases. */
type Work = [pass: () => void, cases: number];

const read: Read = async (path) => {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
};

/** Each pass starts with no surface cached. */
async function frames({ file, view }: Job, style: "classic" | "converted" | "color"): Promise<Work> {
  const script = await readScript(read, file, style === "color" ? "rgba" : "indexed");
  const picture = at(script.pictures, view);
  const screen = new Picture(picture.width, picture.height);
  const fog = { fogDensity: 0.05, fogColor: [0.3, 0.3, 0.3], skyFog: 0.5 } as const;
  const shots = script.shots.filter((shot) => shot.view === view);
  const foggy = shots.map(({ frame }) => ({ ...frame, atmosphere: { ...frame.map.atmosphere, ...fog } }));
  const pass = (): void => {
    using renderer = script.newRenderer(style !== "color");
    for (const frame of foggy) {
      renderer.draw(frame, picture);
      if (style === "converted") renderer.convert(picture, screen);
    }
  };
  return [pass, shots.length];
}

/** So that a pass is much longer than a tick of the browser's clock. */
function repeated(pass: () => void, cases: number): Work {
  const times = 10;
  const passes = (): void => {
    for (let count = 0; count < times; count++) pass();
  };
  return [passes, cases * times];
}

const BENCHES = {
  play: (job: Job) => frames(job, "classic"),
  convert: (job: Job) => frames(job, "converted"),
  color: (job: Job) => frames(job, "color"),

  async trace({ file }: Job) {
    const [map, lines] = await readTraces(read, file);
    return repeated(() => {
      for (const line of lines) map.trace(line.start, line.end, line);
    }, lines.length);
  },

  async batch({ file }: Job) {
    const [map, lines] = await readTraces(read, file);
    const batches = new Map<string, { model: number; hull: number; numbers: number[] }>();
    for (const { model, hull, start, end } of lines) {
      const batch = batches.get(`${model} ${hull}`) ?? { model, hull, numbers: [] };
      batch.numbers.push(...start, ...end);
      batches.set(`${model} ${hull}`, batch);
    }
    const calls = [...batches.values()].map((batch) => [Float32Array.from(batch.numbers), batch] as const);
    return repeated(() => {
      for (const [segments, hull] of calls) map.traceMany(segments, hull);
    }, lines.length);
  },

  async command({ file }: Job) {
    const steps = await readSteps(read, file);
    let player = new Player([0, 0, 0]);
    return repeated(() => {
      for (const step of steps) {
        for (const { body, origin } of step.moved) step.world.place(body, origin);
        player = step.player?.clone() ?? player;
        player.run(step.world, step.command, step.settings);
      }
    }, steps.length);
  },

  /** 70 loops, each with a sample of its own, at 48,000 Hz. It reads no file. */
  async mix() {
    const [mixer, fire] = [new Mixer(48_000), (await Pak.builtIn()).read("sound/ambience/fire1.wav")];
    for (let sample = 0; sample < 70; sample++) {
      mixer.loadSample(sample, fire);
      mixer.addStatic({ sample, origin: [sample, 100, 0] });
    }
    const [left, right, updates] = [new Float32Array(800), new Float32Array(800), 600];
    return repeated(() => {
      for (let count = 0; count < updates; count++) {
        mixer.update({ origin: [0, 0, 0], angles: [0, count, 0] }, left.length / 48_000);
        mixer.mixPlanar(left, right);
      }
    }, updates * left.length);
  },
} satisfies Record<string, (job: Job) => Promise<Work>>;

export async function time(job: Job): Promise<number> {
  await init();
  const [pass, cases] = await BENCHES[job.bench](job);
  const milliseconds = Array.from({ length: job.passes }, () => {
    const start = performance.now();
    pass();
    return performance.now() - start;
  });
  return (Math.min(...milliseconds) * 1e6) / cases;
}

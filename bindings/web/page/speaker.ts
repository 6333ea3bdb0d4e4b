// The level's sounds, through Web Audio.

import { type Listener, Mixer } from "../src/index.js";
import type { Level } from "./level.js";

const RATE = 44_100;
/** How far the mixer stays ahead of the device. Quake's own lead is a tenth of a second too. */
const LEAD_FRAMES = RATE / 10;

const [WATER, WIND, FIRE, JUMP] = [0, 1, 2, 3];
const PATHS = ["ambience/water1", "ambience/wind2", "ambience/fire1", "player/plyrjmp8"];

export class Speaker {
  readonly #mixer = new Mixer(RATE);
  #context: AudioContext | undefined;
  /** The frame of the context's clock at which what has been queued ends. */
  #end = 0;

  /** Browsers allow sound only in answer to a click or a key. */
  turn(isOn: boolean): void {
    this.#context ??= new AudioContext({ sampleRate: RATE });
    void (isOn ? this.#context.resume() : this.#context.suspend());
  }

  enter({ game, fires }: Level): void {
    this.#mixer.stopAll();
    PATHS.forEach((path, sample) => {
      game.load(`sound/${path}.wav`, (wav) => {
        this.#mixer.loadSample(sample, wav);
      });
    });
    this.#mixer.setAmbientSamples({ water: WATER, sky: WIND });
    for (const origin of fires) this.#mixer.addStatic({ sample: FIRE, origin, volume: 0.5, attenuation: 3 });
  }

  jump(): void {
    if (this.#context?.state === "running") this.#mixer.startLocal(JUMP);
  }

  update(listener: Listener, seconds: number): void {
    this.#mixer.update(listener, seconds);
    const context = this.#context;
    if (context?.state !== "running") return;

    // Buffers that start on whole frames join without a click.
    const now = Math.ceil(context.currentTime * RATE);
    const start = Math.max(this.#end, now);
    if (start >= now + LEAD_FRAMES) return;
    this.#end = now + LEAD_FRAMES;
    const buffer = context.createBuffer(2, this.#end - start, RATE);
    this.#mixer.mixPlanar(buffer.getChannelData(0), buffer.getChannelData(1));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(start / RATE);
  }
}

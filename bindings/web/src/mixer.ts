import * as wasm from "../wasm/quake.js";
import { Input } from "./exchange.js";
import { Handle } from "./handle.js";
import type { Bytes, Vec3 } from "./types.js";
import { asFile, memory } from "./wasm.js";

/** The most frames that cross at once. id's mixer works in blocks of 512, which this must not cut. */
const CHUNK = 4096;

/** What is fixed when a mixer is made. */
export interface MixerOptions {
  /** Gives WinQuake's very samples, with all of its faults. By default they are mended. */
  readonly exact?: boolean;
  /** Resamples smoothly. By default frames are repeated, which is Quake's sound. */
  readonly interpolate?: boolean;
  /** How many started sounds can play at once: 8 by default. */
  readonly voices?: number;
}

/** A sample at a place. */
export interface PlacedSound {
  /** The sample's number. */
  readonly sample: number;
  /** Where it is. It does not move. */
  readonly origin: Vec3;
  /** From 0 to 1, which is the default. */
  readonly volume?: number;
  /** It fades out over `1000 / attenuation` units: 1 by default. With 0 it is heard everywhere. */
  readonly attenuation?: number;
}

/** A sound that an entity makes once, or until it is stopped if its sample loops. */
export interface Sound extends PlacedSound {
  /** Who makes it: 0 by default. */
  readonly entity?: number;
  /** It replaces the entity's sound on this channel. The default, 0, replaces none. */
  readonly channel?: number;
}

/** Who is listening, and where. */
export interface Listener {
  /** The position of the ears. */
  readonly origin: Vec3;
  /** Where the listener looks. */
  readonly angles: Vec3;
  /** The entity whose sounds are heard in full on both sides: 1 by default. */
  readonly entity?: number;
  /** From the collision map's `ambientLevels`. Without them the ambients are silent. */
  readonly ambientLevels?: readonly [number, number, number, number];
}

/** The settings that can change while sound plays. */
export interface Volumes {
  /** The gain of all voices: 0.7 at first. */
  readonly master?: number;
  /** The gain of the ambients: 0.3 at first. */
  readonly ambient?: number;
  /** How fast the ambients fade, in 255ths of full level a second: 100 at first. */
  readonly ambientFade?: number;
}

/** Voices in, stereo PCM out. Samples go by numbers below 2,048 that you choose. It opens no device. */
export class Mixer extends Handle {
  /** @internal */
  declare readonly raw: wasm.Mixer;

  /** A silent mixer for `rate` frames a second, such as an `AudioContext`'s `sampleRate`. */
  constructor(rate: number, { exact = false, interpolate = false, voices }: MixerOptions = {}) {
    super(() => new wasm.Mixer(rate, exact, interpolate, voices));
  }

  /** Makes a WAV file sample `number`, and stops the voices that played the old one. */
  loadSample(number: number, wav: Bytes): void {
    this.raw.load_sample(number, asFile(wav));
  }

  /** Frees a sample, and stops the voices that play it. */
  removeSample(number: number): void {
    this.raw.remove_sample(number);
  }

  /** Changes the volumes that are given. */
  setVolumes({ master, ambient, ambientFade }: Volumes): void {
    this.raw.set_volumes(master, ambient, ambientFade);
  }

  /** Chooses the ambients' samples, which must loop. Quake has `ambience/water1.wav` and, for the sky, `wind2.wav`. */
  setAmbientSamples(samples: { water?: number; sky?: number; slime?: number; lava?: number }): void {
    this.raw.set_ambient_samples(samples.water, samples.sky, samples.slime, samples.lava);
  }

  /** Returns whether it plays: not if it is out of earshot, has no sample, or finds no voice. */
  start({ sample, origin, entity = 0, channel = 0, volume = 1, attenuation = 1 }: Sound): boolean {
    new Input().vector(origin);
    return this.raw.start(sample, entity, channel, volume, attenuation);
  }

  /** Starts a sample as the listener's own. Returns whether it plays. */
  startLocal(sample: number): boolean {
    return this.raw.start_local(sample);
  }

  /** Adds a loop, such as a torch's, that stays until {@link stopAll}. Returns whether it plays: its sample must loop. */
  addStatic({ sample, origin, volume = 1, attenuation = 1 }: PlacedSound): boolean {
    new Input().vector(origin);
    return this.raw.add_static(sample, volume * 255, attenuation);
  }

  /** Stops what `entity` plays on `channel`. */
  stop(entity: number, channel: number): void {
    this.raw.stop(entity, channel);
  }

  /** Stops every voice and forgets the static sounds, as between levels. The samples stay. */
  stopAll(): void {
    this.raw.stop_all();
  }

  /** Moves the listener, and fades the ambients by the `seconds` since the last update. Call it every frame. */
  update({ origin, angles, entity = 1, ambientLevels }: Listener, seconds: number): void {
    const input = new Input().vector(origin).vector(angles);
    ambientLevels?.forEach((level) => input.number(level));
    this.raw.update(entity, ambientLevels !== undefined, seconds);
  }

  /** Fills `output` with the next frames: left, right, left and so on. */
  mix(output: Float32Array | Int16Array): void {
    for (let at = 0; at < output.length; at += 2 * CHUNK) {
      const frames = Math.min(CHUNK, Math.floor((output.length - at) / 2));
      output.set(output instanceof Int16Array ? this.#integers(frames) : this.#floats(frames), at);
    }
  }

  /** Fills the two channels of an `AudioBuffer` or a worklet's output with the next frames. */
  mixPlanar(left: Float32Array, right: Float32Array): void {
    if (left.length !== right.length) throw new RangeError("the two channels differ in length");
    for (let at = 0; at < left.length; at += CHUNK) {
      const mixed = this.#floats(Math.min(CHUNK, left.length - at));
      for (let frame = 0; 2 * frame < mixed.length; frame++) {
        left[at + frame] = mixed[2 * frame] ?? 0;
        right[at + frame] = mixed[2 * frame + 1] ?? 0;
      }
    }
  }

  /** Moves on as if `frames` had been mixed. */
  skip(frames: number): void {
    this.raw.skip(frames);
  }

  #floats(frames: number): Float32Array {
    const address = this.raw.mix_f32(frames);
    return new Float32Array(memory().buffer, address, 2 * frames);
  }

  #integers(frames: number): Int16Array {
    const address = this.raw.mix_i16(frames);
    return new Int16Array(memory().buffer, address, 2 * frames);
  }
}

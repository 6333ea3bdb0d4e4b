import assert from "node:assert/strict";
import { test } from "node:test";

import { Mixer, type MixerOptions } from "../src/index.js";
import { game } from "./fixtures.js";

const [FIRE, JUMP] = [0, 1];
/** Facing east, so that north is to the left. */
const LISTENER = { origin: [0, 0, 0], angles: [0, 0, 0] } as const;

function newMixer(options?: MixerOptions): Mixer {
  const mixer = new Mixer(48_000, options);
  mixer.loadSample(FIRE, game.read("sound/ambience/fire1.wav"));
  mixer.loadSample(JUMP, game.read("sound/player/plyrjmp8.wav"));
  return mixer;
}

function burning(options?: MixerOptions): Mixer {
  const mixer = newMixer(options);
  assert.ok(mixer.addStatic({ sample: FIRE, origin: [100, 100, 0] }));
  mixer.update(LISTENER, 0);
  return mixer;
}

function mixed(mixer: Mixer, frames = 10_000): Int16Array {
  const output = new Int16Array(2 * frames);
  mixer.mix(output);
  return output;
}

/** Whether the left and the right are heard. */
function sides(mixer: Mixer): boolean[] {
  const output = mixed(mixer, 2000);
  return [0, 1].map((side) => output.some((value, at) => at % 2 === side && value !== 0));
}

test("a sound is heard on its side until it is stopped", () => {
  const mixer = newMixer();
  assert.ok(mixer.start({ sample: FIRE, origin: [0, 100, 0], entity: 7, channel: 2 }));
  assert.deepEqual(sides(mixer), [true, false]);
  mixer.update({ ...LISTENER, angles: [0, 180, 0] }, 0);
  assert.deepEqual(sides(mixer), [false, true]);
  mixer.stop(7, 2);
  assert.deepEqual(sides(mixer), [false, false]);
  assert.ok(mixer.startLocal(JUMP));
  assert.deepEqual(sides(mixer), [true, true]);
});

test("ambients fade in with the listener's levels", () => {
  const mixer = newMixer();
  mixer.setAmbientSamples({ sky: FIRE });
  mixer.update({ ...LISTENER, ambientLevels: [255, 0, 0, 0] }, 1);
  assert.deepEqual(sides(mixer), [false, false]);
  mixer.update({ ...LISTENER, ambientLevels: [0, 255, 0, 0] }, 1);
  assert.deepEqual(sides(mixer), [true, true]);
});

test("a loop is silenced by the volume, by stopping all, and with its sample", () => {
  const [muted, stopped, removed] = [burning(), burning(), burning()];
  muted.setVolumes({ master: 0 });
  stopped.stopAll();
  removed.removeSample(FIRE);
  assert.deepEqual(
    [burning(), muted, stopped, removed].map((mixer) => sides(mixer)[0]),
    [true, false, false, false],
  );
});

test("every kind of output has the same sound, and skipping keeps time", () => {
  const integers = mixed(burning());
  const floats = new Float32Array(integers.length);
  burning().mix(floats);
  assert.deepEqual(
    floats,
    Float32Array.from(integers, (value) => value / 32768),
  );

  const planes = [new Float32Array(10_000), new Float32Array(10_000)] as const;
  burning().mixPlanar(...planes);
  assert.deepEqual(
    planes,
    [0, 1].map((side) => floats.filter((_, at) => at % 2 === side)),
  );

  const late = burning();
  late.skip(9000);
  assert.deepEqual(mixed(late, 1000), integers.subarray(18_000));
});

test("options change the sound, and bad ones are named", () => {
  assert.notDeepEqual(mixed(burning({ exact: true })), mixed(burning()));
  assert.notDeepEqual(mixed(burning({ interpolate: true })), mixed(burning()));
  assert.throws(() => new Mixer(10), /10 Hz/);
  assert.throws(() => new Mixer(48_000, { voices: 5000 }), /voices/);
  assert.throws(() => {
    newMixer().removeSample(2048);
  }, /2048/);
});

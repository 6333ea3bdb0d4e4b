import * as wasm from "../wasm/quake.js";
import { Input, Output } from "./exchange.js";
import type { Atmosphere, Entity } from "./frame.js";
import { Handle } from "./handle.js";
import type { Bounds, Bytes, Vec3 } from "./types.js";
import { asFile, memory } from "./wasm.js";

/** @internal Writes an entity, without its model and colours. */
export function sendPose(entity: Omit<Entity, "colors">): Input {
  const { origin, angles = [0, 0, 0], frame = 0, skin = 0, sync = 0 } = entity;
  const { previousFrame = 0, blend = 1, opacity = 1, scale = 1 } = entity;
  const input = new Input().vector(origin).vector(angles).number(frame).number(skin).number(sync);
  return input.number(previousFrame).number(blend).number(opacity).number(scale);
}

/** A map, prepared for drawing. */
export class RenderMap extends Handle {
  /** @internal */
  declare readonly raw: wasm.RenderMap;
  /** A player's eye at the start, or the middle of a map that has no start. */
  readonly start: { readonly origin: Vec3; readonly angles: Vec3 };
  /** The fog and the opacity of liquids that it asks for. */
  readonly atmosphere: Atmosphere;
  /** The skybox that it asks for: see {@link Skybox.fileNames}. */
  readonly skyboxName: string | undefined;

  /**
   * Prepares a BSP file.
   *
   * @param extras.lit The map's coloured light. One that was made for another build of the map is an error.
   * @param extras.palette The game's palette, which textures that have their own, as Half-Life's do, are converted to.
   */
  constructor(bsp: Bytes, { lit, palette }: { lit?: Bytes; palette?: Bytes } = {}) {
    super(() => new wasm.RenderMap(asFile(bsp), lit && asFile(lit), palette && asFile(palette)));
    this.skyboxName = this.raw.describe();
    const out = new Output();
    this.start = { origin: out.vector(), angles: out.vector() };
    this.atmosphere = {
      fogDensity: out.number(),
      fogColor: out.vector(),
      skyFog: out.number(),
      waterOpacity: out.number(),
      slimeOpacity: out.number(),
      lavaOpacity: out.number(),
      teleporterOpacity: out.number(),
    };
  }

  /** The brush model that entities name as `*number`. */
  model(number: number): Model {
    return new Model(wasm.Model.brush(this.raw, number));
  }

  /** Adds an entity that never moves, such as a torch. It is drawn in every frame that may see it. */
  addStatic(entity: Omit<Entity, "colors">): void {
    sendPose(entity);
    this.raw.add_static(entity.model.raw);
  }
}

/** Something that an entity can look like. */
export class Model extends Handle {
  /** @internal */
  declare readonly raw: wasm.Model;
  /** A box around it in all of its frames. */
  readonly bounds: Bounds;
  /** How many frames it has. */
  readonly frameCount: number;
  /** How many skins it has: none, unless it is an MDL. */
  readonly skinCount: number;

  /** Prepares an MDL, SPR or BSP file. */
  constructor(bytes: Bytes);
  /** @internal */
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- only the first is public
  constructor(raw: wasm.Model);
  constructor(source: Bytes | wasm.Model) {
    super(() => (source instanceof wasm.Model ? source : wasm.Model.load(asFile(source))));
    this.raw.describe();
    const out = new Output();
    this.bounds = out.bounds();
    this.frameCount = out.number();
    this.skinCount = out.number();
  }
}

/** Six pictures of the distance. */
export class Skybox extends Handle {
  /** @internal */
  declare readonly raw: wasm.Skybox;

  /** Prepares six TGA files, in the order of {@link fileNames}. Indexed pictures get the nearest colours of `palette`. */
  constructor(tgas: readonly Bytes[], palette: Bytes) {
    super(() => {
      const sides = new wasm.Sides();
      try {
        for (const tga of tgas) sides.add(asFile(tga));
        return sides.join(asFile(palette));
      } finally {
        sides.free();
      }
    });
  }

  /** Where a game keeps the sides of the skybox of this name. */
  static fileNames(name: string): string[] {
    memory();
    return wasm.Skybox.suffixes().map((suffix) => `gfx/env/${name}${suffix}.tga`);
  }
}

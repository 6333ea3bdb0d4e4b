import * as wasm from "../wasm/quake.js";
import { Input, Output } from "./exchange.js";
import type { Entity, Frame, FrameOutcome } from "./frame.js";
import { Handle } from "./handle.js";
import type { Picture } from "./picture.js";
import { type RenderMap, sendPose } from "./scenery.js";
import type { Bytes, Vec3 } from "./types.js";
import { asFile } from "./wasm.js";

const LIGHT_STYLES = 64;

/** A way in which the picture may depart from id's. All but `FLAME_FLICKER` are on by default. */
export type Feature =
  | "WIDE_VIEW"
  | "WEAPON_AT_ANY_FOV"
  | "SCALED_PARTICLES"
  | "FULL_SIZE_WARP"
  | "PROJECTED_SKY"
  | "SMOOTH_SKY"
  | "HOLES"
  | "TRANSLUCENCY"
  | "ENTITY_SCALE"
  | "LIT_LIQUIDS"
  | "FITTED_TEXTURES"
  | "LIGHTMAP_SCALES"
  | "SKYBOX"
  | "FOG"
  | "COLORED_LIGHT"
  | "BLENDED_POSES"
  | "GLIDING_STYLES"
  | "FLAME_FLICKER"
  | "CLAMPED_DEPTH";

/** How a renderer draws. */
export interface RenderOptions {
  /** Starts with no feature on. An indexed picture then has the very pixels of id's WinQuake. */
  readonly classic?: boolean;
  /** Turns single features on or off. */
  readonly features?: Readonly<Partial<Record<Feature, boolean>>>;
  /** The pixels between points with exact perspective: 8 by default. */
  readonly perspective?: 1 | 4 | 8 | 16 | 32 | 64;
  /** Draws this many times smaller, and shows each pixel as a square. */
  readonly pixelScale?: number;
  /** Added to the mip level: positive is blurrier. */
  readonly mipBias?: number;
}

/** What is laid over a whole picture. */
export interface Tint {
  /** For a liquid, damage or a pickup, in order. Each moves every colour `strength` 256ths towards its own, of bytes. */
  readonly flashes?: readonly { readonly color: Vec3; readonly strength: number }[];
  /** 1 changes nothing, and less is brighter. */
  readonly gamma?: number;
}

/** Draws frames, on the calling thread. */
export class Renderer extends Handle {
  /** @internal */
  declare readonly raw: wasm.Renderer;

  /** Takes a game's `gfx/palette.lmp` and `gfx/colormap.lmp`. */
  constructor(palette: Bytes, colormap: Bytes, options: RenderOptions = {}) {
    super(() => new wasm.Renderer(asFile(palette), asFile(colormap), options.classic ?? false));
    for (const [name, isOn] of Object.entries(options.features ?? {})) this.raw.set_feature(name, isOn);
    this.raw.configure(options.perspective, options.pixelScale, options.mipBias);
  }

  /** A light style's value at `time`. Its pattern has a letter for each tenth of a second, from `a`, dark, to `z`. */
  styleValue(pattern: string, time: number): number {
    return this.raw.style_value(pattern, time);
  }

  /** Every style's value at `time`, as Quake's game code has them when the level begins. */
  styleValues(map: RenderMap, time: number): number[] {
    return [...this.raw.style_values(map.raw, time)];
  }

  /** Draws a frame's colour and depth into `picture`. */
  draw(frame: Frame, picture: Picture): FrameOutcome {
    this.#stage(frame);
    const { map, rect = [0, 0, picture.width, picture.height], aspect = 1, fov = 90, warp = true } = frame;
    const { origin = map.start.origin, angles = map.start.angles, atmosphere: air = map.atmosphere } = frame;
    const { time = 0, styles = [] } = frame;
    if (styles.length > LIGHT_STYLES) throw new RangeError(`a frame has up to ${LIGHT_STYLES} light styles`);

    const input = new Input()
      .rect(rect)
      .number(aspect)
      .number(fov)
      .flag(warp !== false)
      .flag(typeof warp === "object");
    if (typeof warp === "object") input.rect(warp.rect).number(warp.aspect);
    input.vector(origin).vector(angles).number(time).number(air.fogDensity).vector(air.fogColor).number(air.skyFog);
    input.number(air.waterOpacity).number(air.slimeOpacity).number(air.lavaOpacity).number(air.teleporterOpacity);
    input.number(styles.length);
    for (const value of styles) input.number(value);
    this.raw.draw(map.raw, picture.raw);

    const out = new Output();
    return { contents: out.number(), visibleFaces: out.number(), triangles: out.number() };
  }

  /** Gives `to`, an RGBA picture, the colours of an indexed one of the same size. */
  convert(indexed: Picture, to: Picture, tint: Tint = {}): void {
    if (indexed === to) throw new TypeError("a picture cannot be converted into itself");
    this.raw.convert(indexed.raw, to.raw, flashBytes(tint), tint.gamma ?? 1);
  }

  /** Tints an RGBA picture in place. An indexed one gets its tint from {@link convert}. */
  tint(picture: Picture, tint: Tint): void {
    this.raw.tint(picture.raw, flashBytes(tint), tint.gamma ?? 1);
  }

  #stage({ entities = [], weapon, lights = [], particles, skybox }: Frame): void {
    this.raw.clear_stage();
    for (const entity of entities) this.#stageEntity(entity, false);
    if (weapon) this.#stageEntity(weapon, true);
    for (const { origin, radius, min = 0, color } of lights) {
      new Input().vector(origin).vector(color ?? [1, 1, 1]);
      this.raw.stage_light(radius, min);
    }
    if (particles) this.raw.stage_particles(particles);
    if (skybox) this.raw.stage_skybox(skybox.raw);
  }

  #stageEntity(entity: Entity, isWeapon: boolean): void {
    const input = sendPose(entity).flag(entity.colors !== undefined);
    if (entity.colors) input.number(entity.colors[0]).number(entity.colors[1]);
    this.raw.stage_entity(entity.model.raw, isWeapon);
  }
}

function flashBytes({ flashes = [] }: Tint): Uint8Array {
  return new Uint8Array(Uint8ClampedArray.from(flashes.flatMap(({ color, strength }) => [...color, strength])));
}

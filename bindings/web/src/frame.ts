// What decides a picture, as plain data.

import type { Model, RenderMap, Skybox } from "./scenery.js";
import type { Vec3 } from "./types.js";

/** Everything that decides a picture. Nothing carries over from one frame to the next. */
export interface Frame {
  /** The world, with its static entities. */
  readonly map: RenderMap;
  /** The eye: the map's start by default. */
  readonly origin?: Vec3;
  /** Where it looks: as at the map's start by default. */
  readonly angles?: Vec3;
  /** Seconds, for everything that animates. */
  readonly time?: number;
  /** The brightness of up to 64 light styles: see the renderer's `styleValue`. The rest are normal, which is 264. */
  readonly styles?: readonly number[];
  /** In drawing order, which decides ties in depth. */
  readonly entities?: readonly Entity[];
  /** The model in the player's hands. */
  readonly weapon?: Entity;
  /** Lights that are not in the lightmaps. */
  readonly lights?: readonly Light[];
  /** Four numbers each: x, y, z and a palette index. */
  readonly particles?: Float32Array;
  /** The map's own by default. */
  readonly atmosphere?: Atmosphere;
  /** Shown in place of the map's sky. */
  readonly skybox?: Skybox;
  /** The horizontal field of view in degrees, from 1 to 179: 90 by default. */
  readonly fov?: number;
  /** The vertical scale over the horizontal one: 1 by default, and 5/6 for 320x200 on a 4:3 monitor. */
  readonly aspect?: number;
  /** The part of the picture to draw: all of it by default. */
  readonly rect?: Rect;
  /** Whether the picture wavers in a liquid, as it does by default; or the small picture that id stretches then. */
  readonly warp?: boolean | { readonly rect: Rect; readonly aspect: number };
}

/** Left, top, width and height, in pixels. */
export type Rect = readonly [number, number, number, number];

/** A model at a place. A frame or skin that the model lacks is its first. */
export interface Entity {
  /** What it looks like. */
  readonly model: Model;
  /** Where it is. */
  readonly origin: Vec3;
  /** How it is turned. */
  readonly angles?: Vec3;
  /** Its pose or picture. For a brush model, any frame but 0 picks the textures' other animation. */
  readonly frame?: number;
  /** Which skin it wears. */
  readonly skin?: number;
  /** Seconds added to the time, for the animation of frame groups and skin groups. */
  readonly sync?: number;
  /** The frame that it is moving from. */
  readonly previousFrame?: number;
  /** How far it has come: 0 shows `previousFrame`, and 1, the default, shows `frame`. */
  readonly blend?: number;
  /** From 0, unseen, to 1, the default. */
  readonly opacity?: number;
  /** Its size, 1 being the model's own. */
  readonly scale?: number;
  /** A player's shirt and trousers: rows of the palette, from 0 to 15. */
  readonly colors?: readonly [number, number];
}

/** A muzzle flash, a rocket, an explosion. */
export interface Light {
  /** Where it is. */
  readonly origin: Vec3;
  /** How far it reaches. It is also its brightness at the centre, where 128 is normal light. */
  readonly radius: number;
  /** Walls that would get less than this get nothing. */
  readonly min?: number;
  /** Red, green and blue, from 0 to 1: white by default. */
  readonly color?: Vec3;
}

/** A map's air and liquids. Opacities go from 0, unseen, to 1, solid. */
export interface Atmosphere {
  /** 0 for no fog. 0.05 is typical. */
  readonly fogDensity: number;
  /** Red, green and blue, from 0 to 1. */
  readonly fogColor: Vec3;
  /** How much of the sky the fog hides, from 0 to 1. */
  readonly skyFog: number;
  /** Of water, and of any liquid not named below. */
  readonly waterOpacity: number;
  /** Of textures named `*slime...`. */
  readonly slimeOpacity: number;
  /** Of textures named `*lava...`. */
  readonly lavaOpacity: number;
  /** Of textures named `*tele...`. */
  readonly teleporterOpacity: number;
}

/** What came of drawing a frame. */
export interface FrameOutcome {
  /** The contents at the eye. */
  readonly contents: number;
  /** The faces of the world and of brush entities that were not wholly hidden. */
  readonly visibleFaces: number;
  /** The triangles of models that faced the eye. */
  readonly triangles: number;
}

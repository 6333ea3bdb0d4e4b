// A map, furnished with what stands still in it. There is no game code, so lifts stay put and doors are left out.

import { CollisionMap, Model, readEntities, RenderMap, Skybox, World } from "../src/index.js";
import type { MapEntity, Vec3 } from "../src/index.js";
import { Game, litPath, type Source } from "./files.js";
import { report } from "./messages.js";

const LIGHT_MODELS = new Map([
  ["light_torch_small_walltorch", "progs/flame.mdl"],
  ["light_flame_small_yellow", "progs/flame2.mdl"],
  ["light_flame_small_white", "progs/flame2.mdl"],
  ["light_flame_large_yellow", "progs/flame2.mdl"],
  ["light_globe", "progs/s_light.spr"],
]);

/** Each is a length in bytes. */
const TABLES = { "gfx/palette.lmp": 256 * 3, "gfx/colormap.lmp": 256 * 64 };

export class Level {
  readonly palette: Uint8Array;
  readonly colormap: Uint8Array;
  readonly collision: CollisionMap;
  readonly world: World;
  readonly map: RenderMap;
  readonly skybox: Skybox | undefined;
  readonly title: string;
  /** Where something burns. */
  readonly fires: Vec3[];

  /** Opens the map at `path` in `source`. `game` has what else it needs. */
  constructor(
    source: Source,
    path: string,
    readonly game: Game,
  ) {
    const bsp = source.find(path) ?? new Uint8Array();
    const entities = readEntities(bsp);
    const palette = (this.palette = this.#table("gfx/palette.lmp"));
    this.colormap = this.#table("gfx/colormap.lmp");
    this.collision = new CollisionMap(bsp);
    this.world = new World(this.collision);
    const colored = new Game([source]).load(litPath(path), (lit) => new RenderMap(bsp, { lit, palette }));
    this.map = colored ?? new RenderMap(bsp, { palette });
    this.skybox = this.#skybox();
    this.title = entities[0]?.fields.get("message")?.replaceAll("\\n", " ") ?? path;
    this.fires = entities.filter(({ classname }) => /^light_(torch|flame)/.test(classname)).map(({ origin }) => origin);
    this.#addBrushes(entities);
    this.#addModels(entities);
  }

  free(): void {
    for (const part of [this.collision, this.world, this.map, this.skybox]) part?.free();
  }

  #table(path: keyof typeof TABLES): Uint8Array {
    const table = this.game.load(path, (bytes) => {
      if (bytes.length < TABLES[path]) throw new Error(`cut short: needs ${TABLES[path]} bytes`);
      return bytes;
    });
    if (!table) throw new Error(`${path} is missing`);
    return table;
  }

  #skybox(): Skybox | undefined {
    const name = this.map.skyboxName;
    const sides = name === undefined ? [] : Skybox.fileNames(name).flatMap((path) => this.game.find(path) ?? []);
    try {
      return sides.length > 0 ? new Skybox(sides, this.palette) : undefined;
    } catch (error) {
      report("The skybox", error);
      return undefined;
    }
  }

  #addBrushes(entities: MapEntity[]): void {
    for (const entity of entities) {
      const { classname, brushModel, origin } = entity;
      const isShown = classname.startsWith("func_") && !/^func_(door|ladder|\w+gate)/.test(classname);
      if (!isShown || !brushModel || brushModel >= this.collision.modelCount) continue;
      const model = this.map.model(brushModel);
      this.map.addStatic({ model, origin, opacity: positive(entity, "alpha") });
      model.free();
      if (classname !== "func_illusionary") this.world.addBrush(this.collision, brushModel, origin);
    }
  }

  #addModels(entities: MapEntity[]): void {
    const models = new Map<string, Model | undefined>();
    for (const entity of entities) {
      const { classname, origin, angles, fields } = entity;
      const path =
        classname === "misc_model" ? (fields.get("model") ?? fields.get("mdl")) : LIGHT_MODELS.get(classname);
      if (path === undefined) continue;
      const model = models.has(path) ? models.get(path) : this.game.load(path, (bytes) => new Model(bytes));
      models.set(path, model);
      const frame = classname === "light_flame_large_yellow" ? 1 : positive(entity, "frame");
      if (model) this.map.addStatic({ model, origin, angles, frame, scale: positive(entity, "scale") });
    }
    for (const model of models.values()) model?.free();
  }
}

/** To game code, 0 is a key that was left out. */
function positive({ fields }: MapEntity, key: string): number | undefined {
  const value = parseFloat(fields.get(key) ?? "");
  return value > 0 ? value : undefined;
}

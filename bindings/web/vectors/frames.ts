// The renderer's vectors, in the package's own types.

import { Model, Picture, RenderMap, Renderer } from "../src/index.js";
import type { Entity, Frame, PixelFormat, Rect, Vec3 } from "../src/index.js";
import { at, type Read, readLines } from "./files.js";

type EntityLine = Omit<Entity, "model"> & { model: number };

interface Header {
  data: string;
  map: string;
  common: string;
  palette: string;
  colormap: string;
  models: string[];
  statics: EntityLine[];
  views: { screen: [number, number]; rect: Rect; aspect: number; fov_x: number; warp?: Frame["warp"] }[];
}

interface Expect {
  color: number;
  depth?: number | null;
  contents: number;
}

interface FrameLine extends Pick<Frame, "origin" | "angles" | "time" | "styles" | "lights"> {
  view: number;
  entities: EntityLine[];
  weapon?: EntityLine | null;
  particles: [...Vec3, number][];
  expect?: Expect;
}

export interface Script {
  newRenderer(classic: boolean): Renderer;
  /** One for each view. */
  pictures: Picture[];
  shots: { view: number; frame: Frame & { rect: Rect }; expect?: Expect }[];
}

/** An RGBA script has the map's coloured light. */
export async function readScript(read: Read, name: string, format: PixelFormat): Promise<Script> {
  const [header, lines] = (await readLines(read, `frames/${name}`)) as [Header, Partial<FrameLine>[]];
  const common = (path: string): ReturnType<Read> => read(`data/${header.common}/${path}`);
  const [palette, colormap] = [await common(header.palette), await common(header.colormap)];
  const mapPath = `data/${header.data}/${header.map}`;
  const lit = format === "rgba" ? await read(mapPath.replace(".bsp", ".lit")).catch(() => undefined) : undefined;
  const map = new RenderMap(await read(mapPath), { lit });

  const models: Model[] = [];
  for (const path of header.models) {
    if (path.startsWith("*")) models.push(map.model(Number(path.slice(1))));
    else models.push(new Model(await (path.startsWith("./") ? read(`reference/frames/${path}`) : common(path))));
  }
  const entity = (line: EntityLine): Entity => ({ ...line, model: at(models, line.model) });
  for (const line of header.statics) map.addStatic(entity(line));

  // A line has only the keys that differ from the line before.
  let state = {} as FrameLine;
  const shots = lines.map((line) => {
    state = { ...state, ...line };
    const { rect, aspect, fov_x: fov, warp = false } = at(header.views, state.view);
    const { origin, angles, time, styles, lights } = state;
    const [entities, weapon] = [state.entities.map(entity), state.weapon ? entity(state.weapon) : undefined];
    const particles = Float32Array.from(state.particles.flat());
    const frame = { map, rect, aspect, fov, warp, origin, angles, time, styles, lights, entities, weapon, particles };
    return { view: state.view, frame, expect: line.expect };
  });
  return {
    newRenderer: (classic) => new Renderer(palette, colormap, { classic }),
    pictures: header.views.map(({ screen }) => new Picture(...screen, format)),
    shots,
  };
}

/**
 * Quake's formats, collision, player movement, mixer and software renderer, with the same bits as id's code.
 *
 * - Await {@link init} before anything else.
 * - A bad file or argument throws an `Error` that names the cause, and everything stays usable.
 * - Whatever takes a file copies what it needs, but for {@link Pak}.
 *
 * @module
 */

export * from "./collision.js";
export * from "./files.js";
export type * from "./frame.js";
export * from "./mixer.js";
export * from "./movement.js";
export * from "./picture.js";
export * from "./renderer.js";
export { Model, RenderMap, Skybox } from "./scenery.js";
export type * from "./types.js";
export { init } from "./wasm.js";

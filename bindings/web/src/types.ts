/** A point or direction, with Z up; or pitch (positive looks down), yaw and roll, in degrees. */
export type Vec3 = readonly [number, number, number];

/** An axis-aligned box. */
export interface Bounds {
  /** The least corner. */
  readonly min: Vec3;
  /** The greatest corner. */
  readonly max: Vec3;
}

/** The contents of a file. Node's `Buffer` is one. */
export type Bytes = ArrayBuffer | ArrayBufferView;

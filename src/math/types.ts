/**
 * A point or direction that you pass in: `[x, y, z]`, a typed array or `{ x, y, z }`. Its numbers are copied.
 */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

/** A quaternion that you pass in: `[x, y, z, w]` or `{ x, y, z, w }`. It is copied and normalised. */
export type QuatLike =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

export type Vec2 = readonly [x: number, y: number];
export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** An array or typed array to write a result into. */
export interface NumberArray {
  readonly length: number;
  [index: number]: number;
}

/** A ray in world space. Its `direction` has length 1. */
export interface Ray {
  origin: [x: number, y: number, z: number];
  direction: [x: number, y: number, z: number];
}

/** An axis-aligned bounding box in world space, such as three.js's `Box3`. */
export interface Box {
  readonly min: Vec3Like;
  readonly max: Vec3Like;
}

/** A bounding sphere in world space, such as three.js's `Sphere`. */
export interface Sphere {
  readonly center: Vec3Like;
  readonly radius: number;
}

/** A bounding box or a bounding sphere. */
export type Bounds = Box | Sphere;

/** A part of an element, in shares of its size from the top left. */
export type Region = readonly [left: number, top: number, width: number, height: number];

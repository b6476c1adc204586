/** A point or direction as it is accepted: `[x, y, z]`, a typed array or `{ x, y, z }`. It is copied. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

/** A quaternion as it is accepted, with `w` last. It is copied and normalised. */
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

/** A half-line in world space, with a unit direction. */
export interface Ray {
  origin: [x: number, y: number, z: number];
  direction: [x: number, y: number, z: number];
}

export interface Box {
  readonly min: Vec3Like;
  readonly max: Vec3Like;
}

export interface Sphere {
  readonly center: Vec3Like;
  readonly radius: number;
}

export type Bounds = Box | Sphere;

/** A part of an element, in shares of its size from the top left. */
export type Region = readonly [left: number, top: number, width: number, height: number];

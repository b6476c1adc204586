import type { Vec2 } from '../math/types.js';

/** The clip planes, as distances along forward in world units. */
export interface ClipRange {
  /** Default 0.1. Greater than 0, unless the lens is orthographic. */
  readonly near: number;
  /** Default 1000. It may be `Infinity`, unless the lens is orthographic. */
  readonly far: number;
}

/** A rectangle in world units, measured from the camera's axis. It is stretched to fill the viewport. */
export interface Edges {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

export interface PerspectiveLens extends ClipRange {
  readonly kind: 'perspective';
  /** The full vertical angle in radians. A lens has this or `fovX`. Default 60 degrees. */
  readonly fovY?: number;
  /** The full horizontal angle in radians. */
  readonly fovX?: number;
}

export interface OrthographicLens extends ClipRange, Partial<Edges> {
  readonly kind: 'orthographic';
  /** The visible height in world units. A lens has this or the four edges. */
  readonly height?: number;
}

export interface OffAxisLens extends ClipRange, Edges {
  readonly kind: 'offAxis';
}

export interface PhysicalLens extends ClipRange {
  readonly kind: 'physical';
  /** In millimetres. Default 50. */
  readonly focalLength: number;
  /** Width and height in millimetres. Default `[36, 24]`. */
  readonly sensor: Vec2;
  /** Which side of the sensor spans the viewport. `'auto'`, the default, lays its width along the longer side. */
  readonly fit: 'auto' | 'horizontal' | 'vertical';
  /** Moves the frame right and up, in fractions of the fitted side. Default `[0, 0]`. */
  readonly shift: Vec2;
}

/**
 * | `model` | `coefficients` |
 * |---|---|
 * | `'radial-tangential'` | OpenCV's 4, 5, 8, 12 or 14: `k1, k2, p1, p2, k3, k4, k5, k6, s1` to `s4, tauX, tauY` |
 * | `'brown'` | `k1, k2, p1, p2, k3, k4`, where `k4` is a fourth radial term and not OpenCV's |
 * | `'fisheye'` | `k1` to `k4` |
 * | `'thin-prism-fisheye'` | COLMAP's `k1, k2, p1, p2, k3, k4, sx1, sy1` |
 * | `'fov'` | COLMAP's `omega`, in radians |
 */
export interface Distortion {
  readonly model: 'radial-tangential' | 'brown' | 'fisheye' | 'thin-prism-fisheye' | 'fov';
  readonly coefficients: readonly number[];
}

export interface CalibratedLens extends ClipRange {
  readonly kind: 'calibrated';
  /** Focal lengths in image pixels. */
  readonly fx: number;
  readonly fy: number;
  /** The principal point in image pixels, y down. */
  readonly cx: number;
  readonly cy: number;
  /** The image's size in its own pixels. */
  readonly width: number;
  readonly height: number;
  /** The coordinate of the first pixel's centre: 0.5 in COLMAP, 0 in OpenCV and ROS. */
  readonly pixelCenter: 0 | 0.5;
  /** Honoured by `project`, `unproject`, `pickRay` and `projectPoints`. Matrices and the frustum stay pinhole. */
  readonly distortion?: Distortion;
}

/** What a camera has part-way through a move between projections. Its size is that of the view one unit ahead. */
export interface MorphLens extends Omit<OrthographicLens, 'kind'> {
  readonly kind: 'morph';
  /** Between 0, orthographic, and 1, perspective: the share of the view's size that grows with depth. */
  readonly perspective: number;
}

/** An immutable plain value, made by one of the lens factories or by a move. */
export type Lens =
  PerspectiveLens | OrthographicLens | OffAxisLens | PhysicalLens | CalibratedLens | MorphLens;

import type { Vec2 } from '../math/types.js';

/** The near and far clipping planes, as distances in front of the eye in world units. */
export interface ClipRange {
  /** Default 0.1. Greater than 0, unless the lens is orthographic. */
  readonly near: number;
  /** Default 1000. It may be `Infinity`, unless the lens is orthographic. */
  readonly far: number;
}

/**
 * A rectangle in world units, measured from the camera's forward axis. It is stretched to fill the viewport.
 */
export interface Edges {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** The lens that `perspective` returns. */
export interface PerspectiveLens extends ClipRange {
  readonly kind: 'perspective';
  /** The vertical field of view in radians. A lens has either this or `fovX`. Default π/3 (60 degrees). */
  readonly fovY?: number;
  /** The horizontal field of view in radians. */
  readonly fovX?: number;
}

/** The lens that `orthographic` returns. */
export interface OrthographicLens extends ClipRange, Partial<Edges> {
  readonly kind: 'orthographic';
  /** The visible height in world units. A lens has this or the four edges. */
  readonly height?: number;
}

/** The lens that `offAxis` returns. Its edges are measured on the near plane. */
export interface OffAxisLens extends ClipRange, Edges {
  readonly kind: 'offAxis';
}

/** The lens that `physical` returns. */
export interface PhysicalLens extends ClipRange {
  readonly kind: 'physical';
  /** In millimetres. Default 50. */
  readonly focalLength: number;
  /** Width and height in millimetres. Default `[36, 24]`. */
  readonly sensor: Vec2;
  /** Which side of the sensor spans the viewport. `'auto'`, the default, lays its width along the longer side. */
  readonly fit: 'auto' | 'horizontal' | 'vertical';
  /** Lens shift: moves the frame right and up, in fractions of the fitted side. Default `[0, 0]`. */
  readonly shift: Vec2;
}

/**
 * Lens distortion, as OpenCV and COLMAP define it.
 *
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

/** The lens that `calibrated` returns: a real camera's intrinsics. */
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
  /** `project`, `unproject`, `pickRay` and `projectPoints` apply it. Matrices and the frustum ignore it. */
  readonly distortion?: Distortion;
}

/**
 * The lens that a camera has while it animates between perspective and orthographic. Its `height` or edges
 * give the size of the view one unit in front of the eye.
 */
export interface MorphLens extends Omit<OrthographicLens, 'kind'> {
  readonly kind: 'morph';
  /** Between 0 (orthographic) and 1 (perspective): the fraction of the view's size that grows with depth. */
  readonly perspective: number;
}

/**
 * A camera's projection, as an immutable plain object. Make one with `perspective`, `orthographic`,
 * `offAxis`, `physical` or `calibrated`.
 */
export type Lens =
  PerspectiveLens | OrthographicLens | OffAxisLens | PhysicalLens | CalibratedLens | MorphLens;

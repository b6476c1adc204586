import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { dot, magnitude, scale, subtract, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { HUGE, read } from '../math/checks.js';
import { fromFrame } from '../math/frame.js';
import type { Box, Sphere, Vec3, Vec3Like } from '../math/types.js';
import { reach, readBox, readSphere, solid } from './bounds.js';
import { pixelToEye } from './project.js';

/**
 * A plane of a frustum. `normal · point + constant` is a point's distance to it, positive on the visible
 * side.
 */
export interface Plane {
  readonly normal: Vec3;
  readonly constant: number;
}

/** A camera's view frustum in world space. It is a snapshot, and does not follow the camera. */
export interface Frustum {
  /**
   * The six planes, named as on screen in every convention. An infinite far plane has an infinite `constant`.
   */
  readonly planes: Readonly<Record<'left' | 'right' | 'bottom' | 'top' | 'near' | 'far', Plane>>;
  /** Bottom left, bottom right, top right and top left: on the near plane, then on the far one if it is finite. */
  readonly corners: readonly Vec3[];
  /** Whether a world point is in view. */
  containsPoint(point: Vec3Like): boolean;
  /**
   * Whether a sphere may be in view. A visible one always gives true; so may one that just misses a corner.
   */
  intersectsSphere(sphere: Sphere): boolean;
  /** Whether a box may be in view. A visible one always gives true; so may one that just misses a corner. */
  intersectsBox(box: Box): boolean;
}

interface HalfSpace {
  readonly normal: Vector;
  readonly constant: number;
}

/** The planes of the view volume, for points that are given as offsets from `origin`. */
export function halfSpacesOf(
  state: CameraState,
  origin = vector(),
): Record<keyof Frustum['planes'], HalfSpace> {
  const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = state.optics;
  const eye = vector();
  subtract(eye, state.position, origin);

  /** From the eye-space condition `(x, y, depth) · point + offset >= 0`. */
  function halfSpace(x: number, y: number, depth: number, offset: number): HalfSpace {
    const normal = vector(x, y, depth);
    const size = magnitude(normal);
    scale(normal, normal, 1 / size);
    fromFrame(normal, state, normal);
    return { normal, constant: offset / size - dot(normal, eye) };
  }

  const side = (x: number, y: number, edge: number) => halfSpace(x, y, edge * b, edge * a);
  return {
    left: side(1, 0, halfWidth - centerX),
    right: side(-1, 0, halfWidth + centerX),
    bottom: side(0, 1, halfHeight - centerY),
    top: side(0, -1, halfHeight + centerY),
    near: halfSpace(0, 0, 1, -near),
    far: halfSpace(0, 0, -1, far),
  };
}

function cornersAt(state: CameraState, depth: number): Vec3[] {
  const [width, height] = state.size;
  function at(x: number, y: number): Vec3 {
    const corner = vector(x, y, depth);
    pixelToEye(state, corner);
    state.fromEyeSpace(corner, corner);
    return toVec3(corner);
  }
  return depth > HUGE ? [] : [at(0, height), at(width, height), at(width, 0), at(0, 0)];
}

/**
 * Returns the camera's view frustum, for frustum culling. It is computed from the lens and not from a matrix,
 * so it is right in every clip space.
 *
 * @example
 * ```ts
 * if (frustum(camera).intersectsSphere({ center: player.position, radius: 1 })) draw();
 * ```
 */
export function frustum(camera: ReadonlyCamera): Frustum {
  const state = stateOf(camera);
  const { near, far } = state.optics;
  const named = halfSpacesOf(state);
  const all = Object.values(named);
  const shape = solid();
  const touches = () =>
    all.every(({ normal, constant }) => dot(normal, shape.center) + constant >= -reach(shape, normal));
  const planes = Object.entries(named).map(([name, { normal, constant }]) => [
    name,
    { normal: toVec3(normal), constant },
  ]);

  return {
    planes: Object.fromEntries(planes),
    corners: [...cornersAt(state, near), ...cornersAt(state, far)],
    containsPoint(point) {
      read('point', point, shape.center);
      return all.every(({ normal, constant }) => dot(normal, shape.center) + constant >= 0);
    },
    intersectsSphere: (sphere) => readSphere(shape, 'sphere', sphere) && touches(),
    intersectsBox: (box) => readBox(shape, 'box', box) && touches(),
  };
}

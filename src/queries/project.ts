import { spreadAt } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { normalize, set, type Vector, vector, writeOut } from '../math/arithmetic.js';
import { checkLength, finite, read, TINY } from '../math/checks.js';
import { fromFrame } from '../math/frame.js';
import type { NumberArray, Ray, Vec3Like } from '../math/types.js';
import { distort, undistort } from './distortion.js';

const point = vector();
const direction = vector();

/** Turns an eye-space point into (x, y, depth), in place. */
export function eyeToPixel({ optics, size }: CameraState, v: Vector): void {
  // A point in the eye's own plane has no pixel; it gets a finite one far outside.
  const spread = spreadAt(optics, v[2]) || TINY;
  v[0] = (size[0] / 2) * (1 + (v[0] / spread - optics.centerX) / optics.halfWidth);
  v[1] = (size[1] / 2) * (1 - (v[1] / spread - optics.centerY) / optics.halfHeight);
}

/** Turns (x, y, depth) into an eye-space point, in place. */
export function pixelToEye({ optics, size }: CameraState, v: Vector): void {
  const spread = spreadAt(optics, v[2]);
  v[0] = spread * (optics.centerX + optics.halfWidth * ((2 * v[0]) / size[0] - 1));
  v[1] = spread * (optics.centerY + optics.halfHeight * (1 - (2 * v[1]) / size[1]));
}

/**
 * World to screen: finds the pixel at which a world point appears.
 *
 * @returns `[x, y, depth]`: CSS pixels from the viewport's top-left corner, and the distance along the view
 * direction in world units. A negative depth means that the point is behind the eye; in perspective, ignore
 * its pixel.
 * @throws RangeError if the point is not finite.
 * @example
 * ```ts
 * const [x, y, depth] = project(camera, player.position);
 * if (depth > 0) console.log(`The label goes at ${x}, ${y}`);
 * ```
 */
export function project<T extends NumberArray = [x: number, y: number, depth: number]>(
  camera: ReadonlyCamera,
  worldPoint: Vec3Like,
  out?: T,
): T {
  const state = stateOf(camera);
  state.toEyeSpace(point, read('point', worldPoint, point));
  distort(state, point);
  eyeToPixel(state, point);
  return writeOut(checkLength(out ?? ([] as unknown as T), 3), point);
}

/**
 * Screen to world: finds the world point at a pixel and a depth. It is the inverse of {@link project}.
 *
 * @param pixel `[x, y, depth]`: CSS pixels from the top left, and world units along the view direction.
 * @throws RangeError if any of them is not finite.
 * @example
 * ```ts
 * const point = unproject(camera, [400, 300, camera.distance]);
 * ```
 */
export function unproject<T extends NumberArray = [x: number, y: number, z: number]>(
  camera: ReadonlyCamera,
  pixel: Vec3Like,
  out?: T,
): T {
  const state = stateOf(camera);
  pixelToEye(state, read('pixel', pixel, point));
  undistort(state, point);
  state.fromEyeSpace(point, point);
  return writeOut(checkLength(out ?? ([] as unknown as T), 3), point);
}

const createRay = (): Ray => ({ origin: [0, 0, 0], direction: [0, 0, 0] });

/**
 * Returns the ray through a pixel, for mouse picking and ray casting. It starts at the eye, or on the near
 * plane if the lens is orthographic.
 *
 * @param x CSS pixels from the viewport's left edge.
 * @param y CSS pixels from its top edge.
 * @returns A world-space ray with a unit direction.
 * @throws RangeError if `x` or `y` is not finite.
 * @example
 * ```ts
 * canvas.onclick = (event) => console.log(pickRay(camera, event.offsetX, event.offsetY));
 * ```
 */
export function pickRay(camera: ReadonlyCamera, x: number, y: number, out: Ray = createRay()): Ray {
  const state = stateOf(camera);
  const { a, b, near } = state.optics;
  set(point, finite('x', x), finite('y', y), a ? near : 0);
  set(direction, x, y, 1);
  pixelToEye(state, point);
  state.fromEyeSpace(point, point);
  // A ray moves sideways only by the share of the spread that grows with depth.
  pixelToEye(state, direction);
  undistort(state, direction);
  set(direction, (direction[0] * b) / (a + b), (direction[1] * b) / (a + b), 1);
  fromFrame(direction, state, direction);
  normalize(direction, direction);
  writeOut(out.origin, point);
  writeOut(out.direction, direction);
  return out;
}

import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { fail } from '../math/checks.js';
import { halfSpacesOf } from '../queries/frustum.js';
import { countItems, type FloatArray, isOfType, suitsFloat32 } from './arrays.js';
import { runKernel } from './kernels.js';

/**
 * An origin; for each plane its normal, its offset from there, and the normal's absolute values; and for
 * the kernels, a sign bit and the slack.
 */
function constantsOf(state: CameraState, origin: number[], slack: number): number[] {
  const planes = Object.values(halfSpacesOf(state, Float64Array.from(origin)));
  const each = planes.map(({ normal, constant }) => [
    ...normal,
    constant + slack * Math.abs(constant),
    ...normal.map(Math.abs),
  ]);
  return origin.concat(...each, -0, slack);
}

/** 1 if a point, grown by `reach`, is wholly behind the plane at an index of the constants. */
const isBehind = (k: Float64Array, at: number, x: number, y: number, z: number, reach: number): number =>
  +(k[at] * x + k[at + 1] * y + k[at + 2] * z + k[at + 3] + reach < 0);

const reachOf = (k: Float64Array, at: number, x: number, y: number, z: number): number =>
  k[at + 4] * x + k[at + 5] * y + k[at + 6] * z;

// Planes are tested in pairs, without a branch, since which of two opposite ones rejects an item cannot be predicted.
function cullSpheresPlainly(k: Float64Array, xyzr: FloatArray, mask: Uint8Array): void {
  for (let item = 0, i = 0; item < mask.length; item++, i += 4) {
    const x = xyzr[i] - k[0];
    const y = xyzr[i + 1] - k[1];
    const z = xyzr[i + 2] - k[2];
    const radius = xyzr[i + 3];
    let isOutside = +(radius < 0);
    for (let at = 3; at < 45 && !isOutside; at += 14)
      isOutside = isBehind(k, at, x, y, z, radius) | isBehind(k, at + 7, x, y, z, radius);
    mask[item] = isOutside ^ 1;
  }
}

function cullBoxesPlainly(k: Float64Array, minMax: FloatArray, mask: Uint8Array): void {
  for (let item = 0, i = 0; item < mask.length; item++, i += 6) {
    const halfX = (minMax[i + 3] - minMax[i]) / 2;
    const halfY = (minMax[i + 4] - minMax[i + 1]) / 2;
    const halfZ = (minMax[i + 5] - minMax[i + 2]) / 2;
    const x = minMax[i] - k[0] + halfX;
    const y = minMax[i + 1] - k[1] + halfY;
    const z = minMax[i + 2] - k[2] + halfZ;
    let isOutside = +(halfX < 0) | +(halfY < 0) | +(halfZ < 0);
    for (let at = 3; at < 45 && !isOutside; at += 14) {
      isOutside =
        isBehind(k, at, x, y, z, reachOf(k, at, halfX, halfY, halfZ)) |
        isBehind(k, at + 7, x, y, z, reachOf(k, at + 7, halfX, halfY, halfZ));
    }
    mask[item] = isOutside ^ 1;
  }
}

/** Float32 rounding is a few times 6e-8 of the sizes involved. Planes and bounds are grown by this share of those. */
const SLACK = 1e-6;

const SPHERES = { kernel: 'cullSpheres', name: 'xyzr', size: 4, plainly: cullSpheresPlainly } as const;
const BOXES = { kernel: 'cullBoxes', name: 'minMax', size: 6, plainly: cullBoxesPlainly } as const;

function cull(
  kind: typeof SPHERES | typeof BOXES,
  camera: ReadonlyCamera,
  items: FloatArray,
  mask: Uint8Array,
): number {
  const state = stateOf(camera);
  if (!isOfType(mask, Uint8Array)) fail('mask', 'a Uint8Array', Object(mask).constructor?.name, TypeError);
  const count = countItems(kind.name, items, kind.size, 'mask', mask, 1);
  if (count > 0 && isOfType(items, Float32Array) && suitsFloat32(state)) {
    const constants = constantsOf(state, [...state.position].map(Math.fround), SLACK);
    const visible = runKernel(kind.kernel, constants, items, mask, count);
    if (visible !== undefined) return visible;
  }
  kind.plainly(Float64Array.from(constantsOf(state, [...state.position], 0)), items, mask);
  let visible = 0;
  for (let i = 0; i < count; i++) visible += mask[i];
  return visible;
}

/**
 * Frustum culling for many spheres at once. A visible sphere is never culled. One that just misses a corner
 * of the frustum may be kept, and one with a NaN is kept. One with a negative radius is empty, and is culled.
 *
 * @param xyzr Four numbers for each sphere: its centre and its radius. A `Float32Array` is faster, since it
 * uses SIMD.
 * @param mask Receives 1 for each visible sphere, and 0 for the others.
 * @returns The number of visible spheres.
 * @throws TypeError for an array of the wrong type; RangeError if their lengths do not match.
 * @example
 * ```ts
 * const mask = new Uint8Array(2);
 * const visible = cullSpheres(camera, Float32Array.of(0, 0, -5, 1, 0, 0, 5, 1), mask);
 * ```
 */
export function cullSpheres(camera: ReadonlyCamera, xyzr: FloatArray, mask: Uint8Array): number {
  return cull(SPHERES, camera, xyzr, mask);
}

/**
 * Frustum culling for many axis-aligned boxes at once. It works like {@link cullSpheres}. A box whose min is
 * greater than its max is empty, and is culled.
 *
 * @param minMax Six numbers for each box: min x, y and z, then max x, y and z.
 * @example
 * ```ts
 * const mask = new Uint8Array(1);
 * const visible = cullBoxes(camera, Float32Array.of(-1, -1, -6, 1, 1, -4), mask);
 * ```
 */
export function cullBoxes(camera: ReadonlyCamera, minMax: FloatArray, mask: Uint8Array): number {
  return cull(BOXES, camera, minMax, mask);
}

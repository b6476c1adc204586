import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { set, vector } from '../math/arithmetic.js';
import { TINY } from '../math/checks.js';
import { distort, distortionOf } from '../queries/distortion.js';
import { eyeToPixel } from '../queries/project.js';
import { checkFloats, countItems, type FloatArray, isOfType, suitsFloat32 } from './arrays.js';
import { runKernel } from './kernels.js';

/** An origin; three rows that take offsets from it to scaled right, scaled down and depth; a and b; the axis's pixel. */
function constantsOf(
  { position, right, up, forward, optics, size }: CameraState,
  origin: number[],
): number[] {
  const [scaleX, scaleY] = [size[0] / 2 / optics.halfWidth, -size[1] / 2 / optics.halfHeight];
  const row = (axis: Float64Array, scale: number) =>
    [...axis, axis.reduce((sum, part, i) => sum + part * (origin[i] - position[i]), 0)].map(
      (part) => part * scale,
    );
  const axisPixel = [size[0] / 2 - scaleX * optics.centerX, size[1] / 2 - scaleY * optics.centerY];
  return [
    ...origin,
    ...row(right, scaleX),
    ...row(up, scaleY),
    ...row(forward, 1),
    optics.a,
    optics.b,
    ...axisPixel,
  ];
}

function projectPlainly(k: Float64Array, xyz: FloatArray, out: FloatArray): void {
  for (let i = 0; i < xyz.length; i += 3) {
    const x = xyz[i] - k[0];
    const y = xyz[i + 1] - k[1];
    const z = xyz[i + 2] - k[2];
    const depth = k[11] * x + k[12] * y + k[13] * z;
    const spread = k[15] + k[16] * depth;
    const inverse = 1 / (spread + TINY * Number(spread === 0));
    out[i] = (k[3] * x + k[4] * y + k[5] * z) * inverse + k[17];
    out[i + 1] = (k[7] * x + k[8] * y + k[9] * z) * inverse + k[18];
    out[i + 2] = depth;
  }
}

function projectDistorted<T extends FloatArray>(state: CameraState, xyz: FloatArray, out: T): T {
  const point = vector();
  for (let i = 0; i < xyz.length; i += 3) {
    set(point, xyz[i], xyz[i + 1], xyz[i + 2]);
    state.toEyeSpace(point, point);
    distort(state, point);
    eyeToPixel(state, point);
    out.set(point, i);
  }
  return out;
}

/**
 * World to screen for many points at once, like `project`. If both arrays are `Float32Array`s and the lens
 * has no distortion, it uses SIMD, with float32 precision relative to the eye.
 *
 * @param xyz Three numbers for each point. A NaN affects only its own point.
 * @param out Receives x and y in CSS pixels, and the depth, for each point. It may be `xyz` itself.
 * @throws TypeError if either is not an array of floats; RangeError if their lengths do not match.
 * @example
 * ```ts
 * const pixels = projectPoints(camera, Float32Array.of(0, 0, -5, 1, 2, -5), new Float32Array(6));
 * ```
 */
export function projectPoints<T extends FloatArray>(camera: ReadonlyCamera, xyz: FloatArray, out: T): T {
  const state = stateOf(camera);
  const count = countItems('xyz', xyz, 3, 'out', checkFloats('out', out), 3);
  if (distortionOf(state)) return projectDistorted(state, xyz, out);
  if (count > 0 && isOfType(xyz, Float32Array) && isOfType(out, Float32Array) && suitsFloat32(state)) {
    const constants = constantsOf(state, [...state.position].map(Math.fround));
    if (runKernel('projectPoints', constants, xyz, out, count) !== undefined) return out;
  }
  projectPlainly(Float64Array.from(constantsOf(state, [...state.position])), xyz, out);
  return out;
}

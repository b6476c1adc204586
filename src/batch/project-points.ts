import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { TINY } from '../math/checks.js';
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

function projectPlainly(constants: number[], xyz: FloatArray, out: FloatArray): void {
  const [eyeX, eyeY, eyeZ, ux, uy, uz, , vx, vy, vz, , dx, dy, dz, , a, b, u0, v0] =
    Float64Array.from(constants);
  for (let i = 0; i < xyz.length; i += 3) {
    const x = xyz[i] - eyeX;
    const y = xyz[i + 1] - eyeY;
    const z = xyz[i + 2] - eyeZ;
    const depth = dx * x + dy * y + dz * z;
    const spread = a + b * depth;
    const inverse = spread === 0 ? 1 / TINY : 1 / spread;
    out[i] = (ux * x + uy * y + uz * z) * inverse + u0;
    out[i + 1] = (vx * x + vy * y + vz * z) * inverse + v0;
    out[i + 2] = depth;
  }
}

/**
 * `project` for many points. Two `Float32Array`s go through SIMD, to float32 precision relative to the eye.
 *
 * @param xyz Three numbers a point. A NaN spoils only its own point.
 * @param out Gets x and y in pixels, and the depth, for each. It may be `xyz` itself.
 * @throws TypeError if either is not an array of floats; RangeError if their lengths do not match.
 */
export function projectPoints<T extends FloatArray>(camera: ReadonlyCamera, xyz: FloatArray, out: T): T {
  const state = stateOf(camera);
  const count = countItems('xyz', xyz, 3, 'out', checkFloats('out', out), 3);
  if (count > 0 && isOfType(xyz, Float32Array) && isOfType(out, Float32Array) && suitsFloat32(state)) {
    const constants = constantsOf(state, [...state.position].map(Math.fround));
    if (runKernel('projectPoints', constants, xyz, out, count) !== undefined) return out;
  }
  projectPlainly(constantsOf(state, [...state.position]), xyz, out);
  return out;
}

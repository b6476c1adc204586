import { toVec3, type Vector, vector, writeOut } from '../math/arithmetic.js';
import { checkLength, read } from '../math/checks.js';
import { frame, fromFrame, toFrame } from '../math/frame.js';
import type { NumberArray, Vec3Like } from '../math/types.js';
import { setAxes } from './aim.js';
import { Camera } from './camera.js';
import { type Convention, parseConvention, type Spaces } from './convention.js';
import { type ReadonlyCamera, stateOf } from './readonly-camera.js';

function carry(out: Vector, v: Vector, from: Spaces, to: Spaces): Vector {
  toFrame(out, from.world, v);
  fromFrame(out, to.world, out);
  return out;
}

/**
 * Converts a point or a direction from one convention's world axes to another's, as from Y-up to Z-up. Units
 * are not changed.
 *
 * @throws RangeError or TypeError if the point is not finite or a convention is not valid.
 * @example
 * ```ts
 * const inBlender = convertPoint([0, 1, 0], conventions.openGL, conventions.blender); // [0, 0, 1]
 * ```
 */
export function convertPoint<T extends NumberArray = [x: number, y: number, z: number]>(
  point: Vec3Like,
  from: Convention,
  to: Convention,
  out?: T,
): T {
  const v = read('point', point, vector());
  carry(v, v, parseConvention(from, 'from'), parseConvention(to, 'to'));
  return writeOut(checkLength(out ?? ([] as unknown as T), 3), v);
}

/**
 * Returns a copy of a camera in another convention. The copy sees the same picture: a point that is converted
 * with {@link convertPoint} lands on the same pixel.
 *
 * @throws RangeError or TypeError if the convention is not valid.
 * @example
 * ```ts
 * const viewMatrix = convert(camera, conventions.openCV).viewMatrix();
 * ```
 */
export function convert(camera: ReadonlyCamera, convention: Convention): Camera {
  const source = stateOf(camera);
  const spaces = parseConvention(convention);
  const carried = (v: Vector, out = vector()) => carry(out, v, source.spaces, spaces);
  const converted = new Camera({
    convention,
    lens: source.lens,
    viewport: [...source.size],
    position: toVec3(carried(source.position)),
    worldUp: toVec3(carried(source.level.up)),
    movement: source.movement,
  });
  const axes = frame();
  for (const axis of ['right', 'up', 'forward'] as const) carried(source[axis], axes[axis]);
  setAxes(stateOf(converted), axes);
  converted.setViewport(...camera.viewport);
  converted.setInsets(source.insets);
  converted.setDistance(source.distance);
  return converted;
}

import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { stateOf } from '../../camera/readonly-camera.js';
import { vector } from '../../math/arithmetic.js';
import type { Vec3 } from '../../math/types.js';
import { eyeToPixel } from '../../queries/project.js';
import type { Points } from '../types.js';

const local = vector();

/** At most so many points, evenly through the list. */
export function sampleOf(points: Points | undefined, most: number): Vec3[] {
  const positions = points?.positions ?? [];
  const stride = 3 * Math.ceil(positions.length / 3 / most);
  return Array.from({ length: Math.ceil(positions.length / stride) || 0 }, (_, i) => [
    positions[i * stride],
    positions[i * stride + 1],
    positions[i * stride + 2],
  ]);
}

/** Distortion is left out, since far outside the image it may fold a point back in. */
export function isInImage(camera: ReadonlyCamera, point: Vec3): boolean {
  const state = stateOf(camera);
  local.set(point);
  state.toEyeSpace(local, local);
  if (!(local[2] > 0)) return false;
  eyeToPixel(state, local);
  return state.size.every((side, i) => local[i] >= 0 && local[i] <= side);
}

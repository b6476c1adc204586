import { dot, lengthOf, minus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { FeatureContext } from '../../feature.js';
import type { Wall } from './probe.js';

/**
 * Takes from the goal what would run on into the walls, so that reversing the input moves the camera at once.
 *
 * @param point The point of the camera that travels.
 * @param setback How far the walls have just moved it back.
 */
export function holdBackGoal(
  { goal, smoothed }: FeatureContext,
  point: 'position' | 'target',
  setback: Vec3,
  walls: readonly Wall[],
): void {
  const normals = walls.length > 0 ? walls.map(({ normal }) => normal) : [unitOf(setback)];
  for (const normal of normals) {
    const overrun = -dot(minus(goal.camera[point], smoothed[point]), normal);
    if (overrun > 1e-12 * lengthOf(smoothed[point])) goal.translate(times(normal, overrun));
  }
}

import type { Controls } from '../controls/controls.js';
import { Picking } from '../controls/picking.js';
import type { Vec2, Vec3 } from '../math/types.js';

/** Gives the world point that is seen at a pixel, at once or later. It disturbs no pick of a gesture. */
export function findSurface(
  { camera, globe, pick }: Controls,
  pixel: Vec2,
  take: (point: Vec3 | undefined, isLate: boolean) => void,
): void {
  const picking = new Picking(camera, globe?.pick);
  picking.pick = pick;
  const point = picking.cast(pixel, camera, (late) => take(late, true));
  if (!picking.isLate) take(point, false);
}

import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { HUGE } from '../math/checks.js';
import type { Ray, Vec2, Vec3 } from '../math/types.js';
import { pickRay } from '../queries/project.js';

/** The host's ray cast: the distance along the ray to what it hits, or `undefined` for a miss. */
export type Picker = (ray: Ray) => number | undefined;

/** A drag, from `grab` to `release`. */
export interface Drag {
  /** The pixel that was grabbed. */
  readonly start: Vec2;
  /** That pixel, moved by the drag's pans so far. */
  cursor: Vec2;
  /** The world point that was grabbed, if `pick` found one. */
  readonly point?: Vec3;
}

/** Engines report a miss as `undefined`, `null`, -1 or `Infinity`. */
export const isHit = (distance: unknown): distance is number =>
  typeof distance === 'number' && distance >= 0 && distance <= HUGE;

export const pointAlong = ({ origin, direction }: Ray, distance: number): Vec3 =>
  origin.map((start, i) => start + direction[i] * distance) as unknown as Vec3;

/** The world point that is seen at a pixel. */
export function pickPoint(camera: ReadonlyCamera, pick: Picker | undefined, [x, y]: Vec2): Vec3 | undefined {
  const distance = pick?.(pickRay(camera, x, y));
  return isHit(distance) ? pointAlong(pickRay(camera, x, y), distance) : undefined;
}

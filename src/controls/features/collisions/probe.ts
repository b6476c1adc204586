import { toVec3, vector } from '../../../math/arithmetic.js';
import { readUnit } from '../../../math/checks.js';
import { distanceBetween, dot, minus, plus, times, unitOf } from '../../../math/tuples.js';
import type { Ray, Vec3, Vec3Like } from '../../../math/types.js';
import { immediate, isHit } from '../../picking.js';

/** Where a `Cast` met a surface. */
export interface Hit {
  /** Along the ray, in world units. */
  distance: number;
  /** The surface's normal in world space. It may face either way. */
  normal: Vec3Like;
}

/**
 * Your ray cast for `collisions`. It returns the first surface along the ray, or `undefined` for a miss. It
 * may ignore surfaces more than `reach` world units away.
 */
export type Cast = (ray: Ray, reach: number) => Hit | undefined;

/** A surface that a ray has met, taken to be a plane. A floor is one too. */
export interface Wall {
  readonly point: Vec3;
  /** Unit, and facing the ray's origin. */
  readonly normal: Vec3;
  /** Along the ray. */
  readonly distance: number;
}

/** Gives the first wall along a unit direction. */
export type Feel = (origin: Vec3, direction: Vec3, reach: number) => Wall | undefined;

/** How far a point is in front of a wall's plane; negative if it is behind. */
export const gapTo = ({ point, normal }: Wall, place: Vec3): number => dot(minus(place, point), normal);

/** Casts the host's rays, checks its answers, and counts them. */
export class Probe {
  /** The rays that this update may still cast for what is not urgent. */
  spareCasts = 0;

  /** @param radius How far the eye stays from walls. */
  constructor(
    readonly cast: Cast,
    readonly radius: number,
  ) {}

  readonly feel: Feel = (origin, direction, reach) => {
    this.spareCasts--;
    const hit = immediate('cast', this.cast({ origin: [...origin], direction: [...direction] }, reach));
    if (!hit || !isHit(hit.distance) || hit.distance > reach) return undefined;
    const normal = toVec3(readUnit("the cast's normal", hit.normal, vector()));
    const { distance } = hit;
    const point = plus(origin, times(direction, distance));
    return { point, distance, normal: dot(normal, direction) > 0 ? times(normal, -1) : normal };
  };

  isClear(from: Vec3, to: Vec3): boolean {
    const length = distanceBetween(from, to);
    return length === 0 || !this.feel(from, unitOf(minus(to, from)), length);
  }
}

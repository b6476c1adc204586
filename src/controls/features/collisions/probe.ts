import { dot, scale, toVec3, type Vector, vector } from '../../../math/arithmetic.js';
import { readUnit } from '../../../math/checks.js';
import type { Ray, Vec3Like } from '../../../math/types.js';
import { isHit } from '../../picking.js';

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

export interface Contact {
  readonly distance: number;
  /** Unit, and facing the ray's origin. */
  readonly normal: Vector;
}

/** Casts a ray, and checks what the host answers. */
export function probe(cast: Cast, origin: Vector, direction: Vector, reach: number): Contact | undefined {
  const hit = cast({ origin: [...toVec3(origin)], direction: [...toVec3(direction)] }, reach);
  if (!hit || !isHit(hit.distance) || hit.distance > reach) return undefined;
  const normal = readUnit("the cast's normal", hit.normal, vector());
  if (dot(normal, direction) > 0) scale(normal, normal, -1);
  return { distance: hit.distance, normal };
}

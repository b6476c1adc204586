import { dot, scale, toVec3, type Vector, vector } from '../../../math/arithmetic.js';
import { readUnit } from '../../../math/checks.js';
import type { Ray, Vec3Like } from '../../../math/types.js';
import { isHit } from '../../picking.js';

export interface Hit {
  /** Along the ray, in world units. */
  distance: number;
  /** The surface's normal in world space. It may face either way. */
  normal: Vec3Like;
}

/** The host's ray cast for collisions: the first surface along the ray. Any beyond `reach` may be ignored. */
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

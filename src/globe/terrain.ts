import type { Controls } from '../controls/controls.js';
import { isHit, isPromise } from '../controls/picking.js';
import { distanceBetween, times } from '../math/tuples.js';
import type { Ray, Vec3 } from '../math/types.js';
import type { Ellipsoid, Site } from './ellipsoid.js';

/** Radii: the least that the eye keeps above the ground. On the Earth it is 0.3 m. */
const MARGIN = 5e-8;
/** Radii: a height that no terrain reaches. */
const CEILING = 0.1;
/** Enough for the goal, the camera and a shot. */
const SOUNDINGS = 3;

export const marginOf = (shape: Ellipsoid): number => MARGIN * shape.radius;

interface Sounding {
  readonly point: Vec3;
  readonly height: number;
  /** How far from its point it serves: not so far that a slope could reach the eye. */
  readonly range: number;
}

/** The host's terrain, or the ellipsoid where there is none. A ray cast can cost more than a frame, so few are made. */
export class Terrain {
  #soundings: Sounding[] = [];

  constructor(
    readonly controls: Controls,
    readonly shape: Ellipsoid,
  ) {}

  /** How high a point is above the ground; negative if it is under. */
  clearanceOf(point: Vec3): number {
    const site = this.shape.siteOf(point);
    const known = this.#soundings.find(
      (sounding) => distanceBetween(point, sounding.point) <= sounding.range,
    );
    if (known) return site.height - known.height;
    const height = this.#heightUnder(site);
    const range = Math.max(site.height - height - 2 * marginOf(this.shape), 0) / 4;
    this.#soundings = [{ point, height, range }, ...this.#soundings].slice(0, SOUNDINGS);
    return site.height - height;
  }

  forget(): void {
    this.#soundings = [];
  }

  /** It looks from the eye first, so that a bridge overhead is not the ground, and then from above all terrain. */
  #heightUnder(site: Site): number {
    const { mode, pick } = this.controls;
    const { picking } = this.controls.pipeline;
    const ceiling = CEILING * this.shape.radius;
    const rayFrom = (height: number): Ray => ({
      origin: [...this.shape.pointAt({ ...site, height })],
      direction: [...times(site.up, -1)],
    });
    const drop = mode.ground?.(rayFrom(site.height));
    // A walker's ground may be above the eye. From under terrain, a ray may meet the far side of the planet.
    if (typeof drop === 'number' && Math.abs(site.height - drop) < ceiling) return site.height - drop;
    for (const height of site.height < ceiling ? [site.height, ceiling] : []) {
      // A late pick serves the cursor alone.
      const distance = picking.isLate ? undefined : pick?.(rayFrom(height));
      if (isPromise(distance)) {
        picking.isLate = true;
        distance.then(undefined, () => {});
      }
      if (isHit(distance) && height - distance > -ceiling) return height - distance;
    }
    return 0;
  }
}

const terrains = /* @__PURE__ */ new WeakMap<Controls, Terrain>();

export function terrainOf(controls: Controls, shape: Ellipsoid): Terrain {
  const terrain = terrains.get(controls) ?? new Terrain(controls, shape);
  terrains.set(controls, terrain);
  return terrain;
}

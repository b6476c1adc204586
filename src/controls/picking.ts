import { isOrthographic, spreadAt } from '../camera/optics.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { HUGE } from '../math/checks.js';
import { plus, times } from '../math/tuples.js';
import type { Ray, Vec2, Vec3 } from '../math/types.js';
import { pickRay, project } from '../queries/project.js';

/**
 * Your ray cast into the scene. It returns the distance along the ray to the first hit, in world units, or
 * `undefined` for a miss. Each engine adapter has a `createPick` that makes one.
 */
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

/** How many times the target's distance a point may be held at. Beyond, a pixel would fling the camera. */
export const REACH = 20;
/** Seconds of updates for which a run of the wheel reuses one ray cast. A sum of frames may fall just short. */
const SHELF_LIFE = 0.2 - 1e-9;
/** Pixels. An anchor that has strayed further is no longer under the cursor. */
const SLIP = 1e-7;

/** The camera that a ray comes from, so that an adapter's pick can take what is within a few pixels of it. */
export const viewers = /* @__PURE__ */ new WeakMap<Ray, ReadonlyCamera>();

/** Engines report a miss as `undefined`, `null`, -1 or `Infinity`. */
export const isHit = (distance: unknown): distance is number =>
  typeof distance === 'number' && distance >= 0 && distance <= HUGE;

export const pointAlong = ({ origin, direction }: Ray, distance: number): Vec3 =>
  plus(origin, times(direction, distance));

/** The depth out to which a picked point is held. */
export function reachOf({ optics, distance }: CameraState): number {
  // A target that is too close to be seen says nothing about the scale of the scene.
  if (distance < optics.near && !isOrthographic(optics)) return Infinity;
  return REACH * Math.max(distance, optics.halfHeight * spreadAt(optics, distance));
}

/** Asks the host what is under a pixel. A ray cast can cost more than a frame, so the last answer is kept. */
export class Picking {
  #pick?: Picker;
  #last?: { readonly point?: Vec3; anchor?: Vec3; age: number };

  /**
   * @param camera The one on screen, which is what the user points at.
   * @param fallback Asked where `pick` misses.
   */
  constructor(
    readonly camera: ReadonlyCamera,
    readonly fallback?: Picker,
  ) {}

  get pick(): Picker | undefined {
    return this.#pick;
  }

  set pick(pick: Picker | undefined) {
    this.#pick = pick;
    this.forget();
  }

  /** The world point that is seen at a pixel now. */
  cast([x, y]: Vec2, camera = this.camera): Vec3 | undefined {
    const ray = pickRay(camera, x, y);
    viewers.set(ray, camera);
    const answer = this.#pick?.(ray);
    // The host may have changed the ray that it was given.
    const own = pickRay(camera, x, y);
    const distance = isHit(answer) ? answer : this.fallback?.(own);
    return distance === undefined ? distance : pointAlong(own, distance);
  }

  /** As `cast`, but the last answer serves for a while, if the point given to `anchorOn` is still at the goal's pixel. */
  castOrRecall(pixel: Vec2, goal: ReadonlyCamera): Vec3 | undefined {
    const anchor = this.#last?.anchor;
    const [x, y] = anchor ? project(goal, anchor) : [Infinity, Infinity];
    if (Math.hypot(x - pixel[0], y - pixel[1]) > SLIP) this.#last = { point: this.cast(pixel), age: 0 };
    return this.#last?.point;
  }

  /** Says which world point the last answer's step keeps in place. */
  anchorOn(anchor: Vec3): void {
    if (this.#last) this.#last.anchor = anchor;
  }

  age(seconds: number): void {
    if (!this.#last) return;
    this.#last.age += seconds;
    if (this.#last.age >= SHELF_LIFE) this.forget();
  }

  forget(): void {
    this.#last = undefined;
  }
}

import { isOrthographic } from '../camera/optics.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { clamp, smoothStep } from '../math/arithmetic.js';
import { HUGE } from '../math/checks.js';
import { plus, times } from '../math/tuples.js';
import type { Ray, Vec2, Vec3 } from '../math/types.js';
import { pickRay, project, unproject } from '../queries/project.js';
import type { DragCommand } from './mode.js';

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
  /** The command that the drag began with. Two fingers may pan and tilt at once. */
  command?: DragCommand;
  /** The sum of that command's arguments so far: radians for a turn, pixels for a pan. */
  total: Vec2;
}

export function addStep(drag: Drag, command: DragCommand, x: number, y: number): void {
  drag.command ??= command;
  if (command === drag.command) drag.total = [drag.total[0] + x, drag.total[1] + y];
}

/** How many times the target's distance a point may be held at. Beyond, a pixel would fling the camera. */
export const REACH = 20;
/** How many times as far as that the hold has faded to nothing. */
const FADE = 4;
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
export function reachOf({ optics, distance, halfSize }: CameraState): number {
  // A target that is too close to be seen says nothing about the scale of the scene.
  if (distance < optics.near && !isOrthographic(optics)) return Infinity;
  return REACH * Math.max(distance, halfSize);
}

/** How firmly a point is held that is so many times as far as the reach: from 1 within it, down to 0. */
export const gripAt = (reaches: number): number =>
  1 - smoothStep(clamp(Math.log(reaches) / Math.log(FADE), 0, 1));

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

  /** The point that a drag holds at a pixel. One that is out of reach stands in the air, nearer to the target. */
  hold(pixel: Vec2, view: CameraState): Vec3 | undefined {
    const point = this.cast(pixel);
    const [depth, reach] = [point ? project(this.camera, point)[2] : 0, reachOf(view)];
    if (depth <= reach) return point;
    const grip = gripAt(depth / reach);
    const nearer = view.distance * (reach / view.distance) ** grip;
    return grip > 0 ? unproject(this.camera, [...pixel, nearer]) : undefined;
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

import { isOrthographic } from '../camera/optics.js';
import { ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { clamp, smoothStep } from '../math/arithmetic.js';
import { fail, HUGE } from '../math/checks.js';
import { plus, times } from '../math/tuples.js';
import type { Ray, Vec2, Vec3 } from '../math/types.js';
import { warn } from '../math/warnings.js';
import { pickRay, project, unproject } from '../queries/project.js';
import type { DragCommand } from './mode.js';

/**
 * Your ray cast into the scene. It gives the distance along the ray to the first hit, in world units, or
 * `undefined` for a miss. It may give a promise of that, as a pick on the GPU does. Each engine adapter has a
 * `createPick` and a `createDepthPick` that make one.
 */
export type Picker = (ray: Ray) => number | undefined | PromiseLike<number | undefined>;

/** A `Picker` that answers at once. */
export type ImmediatePicker = (ray: Ray) => number | undefined;

/** A drag, from `grab` to `release`. */
export interface Drag {
  /** The pixel that was grabbed. */
  readonly start: Vec2;
  /** That pixel, moved by the drag's pans so far. */
  cursor: Vec2;
  /** The world point that was grabbed, once `pick` has found one. */
  point?: Vec3;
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
/** The same for a late pick, whose every new answer has to be waited for. */
const LATE_SLIP = 4;
/** Seconds of updates after which an answer that has not come counts as a miss. */
const PATIENCE = 1;

/** The camera that a ray comes from, so that an adapter's pick can take what is within a few pixels of it. */
export const viewers = /* @__PURE__ */ new WeakMap<Ray, ReadonlyCamera>();

/** Engines report a miss as `undefined`, `null`, -1 or `Infinity`. */
export const isHit = (distance: unknown): distance is number =>
  typeof distance === 'number' && distance >= 0 && distance <= HUGE;

export const isPromise = (answer: unknown): answer is PromiseLike<unknown> =>
  typeof Object(answer).then === 'function';

/** For a ray cast that cannot be waited for. */
export const immediate = <Answer>(name: string, answer: Answer): Answer =>
  isPromise(answer)
    ? fail(name, 'a function that answers at once, and not with a promise', answer, TypeError)
    : answer;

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

/** A late answer that is on its way, and the commands that wait for it. */
interface Request {
  readonly pixel: Vec2;
  /** A world point that the goal had at the pixel. */
  anchor: Vec3;
  readonly commands: ((pixel: Vec2) => void)[];
  age: number;
}

/** Asks the host what is under a pixel. A ray cast can cost more than a frame, so the last answer is kept. */
export class Picking {
  /** Whether the pick answers with promises. It is not known until it has been asked. */
  isLate?: boolean;
  #pick?: Picker;
  #last?: { readonly point?: Vec3; anchor: Vec3; age: number };
  #request?: Request;
  /** Whether commands are being given the answer that they waited for. */
  #isDelivering = false;

  /**
   * @param camera The one on screen, which is what the user points at.
   * @param fallback Asked where `pick` misses.
   */
  constructor(
    readonly camera: ReadonlyCamera,
    readonly fallback?: ImmediatePicker,
  ) {}

  get pick(): Picker | undefined {
    return this.#pick;
  }

  set pick(pick: Picker | undefined) {
    if (pick !== this.#pick) this.isLate = this.#request = undefined;
    this.#pick = pick;
    this.forget();
  }

  /** Whether a command is waiting for an answer. */
  get isWaiting(): boolean {
    return !!this.#request?.commands.length;
  }

  /** The world point that is seen at a pixel now. A late answer goes to `onLate`, and is a miss until then. */
  cast([x, y]: Vec2, camera = this.camera, onLate?: (point?: Vec3) => void): Vec3 | undefined {
    // The host may change the ray that it is given.
    const [ray, own] = [pickRay(camera, x, y), pickRay(camera, x, y)];
    const pointOf = (answer?: unknown) => {
      const distance = isHit(answer) ? answer : this.fallback?.(own);
      return distance === undefined ? distance : pointAlong(own, distance);
    };
    if (this.isLate && !onLate) return pointOf();
    const pick = this.#pick;
    viewers.set(ray, camera);
    const answer = pick?.(ray);
    const deliver = (late?: unknown) => pick === this.#pick && onLate?.(pointOf(late));
    this.isLate = isPromise(answer);
    if (isPromise(answer)) {
      answer.then(deliver, (error) => {
        warn(`'pick' was rejected, which counts as a miss: ${error}`);
        deliver();
      });
    }
    return pointOf(answer);
  }

  /** Starts a drag at a pixel. A point that is out of reach is held in the air, nearer to the target. */
  grab(pixel: Vec2, view: CameraState): Drag {
    const drag: Drag = { start: pixel, cursor: pixel, total: [0, 0] };
    const [camera, reach, { distance }] = [
      new ReadonlyCamera(stateOf(this.camera).clone()),
      reachOf(view),
      view,
    ];
    function hold(point?: Vec3): void {
      const depth = point ? project(camera, point)[2] : 0;
      const grip = depth > reach ? gripAt(depth / reach) : 1;
      if (grip === 1) drag.point = point;
      else
        drag.point =
          grip > 0 ? unproject(camera, [...pixel, distance * (reach / distance) ** grip]) : undefined;
    }
    hold(this.cast(pixel, this.camera, hold));
    return drag;
  }

  /** As `cast`, but the last answer serves for a while, if the point given to `anchorOn` is still at the goal's pixel. */
  castOrRecall(pixel: Vec2, goal: ReadonlyCamera): Vec3 | undefined {
    if (this.#isDelivering) return this.#last?.point;
    const isAtPixel = (known?: { anchor: Vec3 }) => {
      const [x, y] = known ? project(goal, known.anchor) : [Infinity, Infinity];
      return Math.hypot(x - pixel[0], y - pixel[1]) <= (this.isLate ? LATE_SLIP : SLIP);
    };
    if (!isAtPixel(this.#last)) this.#last = undefined;
    const isFresh = this.#last && this.#last.age < SHELF_LIFE;
    if (isFresh || this.isWaiting || isAtPixel(this.#request)) return this.#last?.point;
    const request = { pixel, anchor: unproject(goal, [...pixel, goal.distance]), commands: [], age: 0 };
    const point = this.cast(pixel, this.camera, (late) => this.#deliver(request, late));
    // An old answer serves until the new one comes.
    if (this.isLate) this.#request = request;
    else this.#last = { point, anchor: request.anchor, age: 0 };
    return this.#last ? this.#last.point : point;
  }

  /** Runs a command that closes in on what is at a pixel, once that is known. It is given the pixel to use. */
  whenKnown(pixel: Vec2, goal: ReadonlyCamera, command: (pixel: Vec2) => void): void {
    this.castOrRecall(pixel, goal);
    if (this.#request && (!this.#last || this.isWaiting)) this.#request.commands.push(command);
    else command(pixel);
  }

  /** Says which world point the last answer's step keeps in place. */
  anchorOn(anchor: Vec3): void {
    if (this.#last) this.#last.anchor = anchor;
    if (this.#last && this.#request) this.#request.anchor = anchor;
  }

  age(seconds: number): void {
    const request = this.#request;
    if (this.#last) this.#last.age += seconds;
    if (!request) return;
    request.age += seconds;
    if (request.age > PATIENCE) this.#deliver(request, this.#last?.point);
  }

  forget(): void {
    if (!this.#isDelivering) this.#last = undefined;
  }

  /** Drops the answer that is on its way, and the commands that wait for it. */
  cancel(): void {
    this.#request = undefined;
  }

  #deliver(request: Request, point?: Vec3): void {
    if (request !== this.#request) return;
    this.#request = undefined;
    this.#last = { point, anchor: request.anchor, age: 0 };
    this.#isDelivering = true;
    try {
      for (const command of request.commands) command(request.pixel);
    } finally {
      this.#isDelivering = false;
    }
  }
}

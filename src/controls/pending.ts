import { isUpsideDown } from '../camera/aim.js';
import type { CameraState } from '../camera/state.js';
import { add, composeTurns, copy, set, subtract, type Vector, vector } from '../math/arithmetic.js';
import { fromFrame } from '../math/frame.js';
import type { Vec3 } from '../math/types.js';
import { type Clock, takeDue } from './smoothing.js';
import { Steps } from './steps.js';

/** The parts of a camera, as bits. */
export const POSITION = 1;
export const ORIENTATION = 2;
export const LENS = 4;
export const EVERYTHING = POSITION | ORIENTATION | LENS;

/** What a turn is about. A world point is recognised by its identity. */
export type Pivot = 'eye' | 'target' | Vec3;

/** What is left of a move when it is made at once, in radians or view heights: about 0.01 px. */
const UNSEEN = 1e-5;

const taken = new Steps();
const next = vector();
const here = vector();
const there = vector();

/** Multiplies an eye-space vector as a move's scale does, or with `power` -1 undoes that. */
function stretch(out: Vector, v: Vector, scale: Vector, power = 1): void {
  for (let i = 0; i < 3; i++) out[i] = v[i] * scale[i === 2 ? 0 : 1] ** power;
}

/** The motion that a camera has been asked for and has not yet made. New steps are taken from its goal. */
export class Pending {
  readonly left = new Steps();
  isMoving = false;
  /** Whether one update is due even with no motion, to show a change that was made at once. */
  needsShowing = false;
  /** Whether steps that are added now count as spread evenly over the next `advance`. */
  spreads = false;
  /** Whether there are such steps. */
  hasSpread = false;
  /** The parts that such steps have moved. The owner clears it. */
  spreadParts = 0;

  /** The goal's pitch about its own right, while the last turn has left it known; else NaN. */
  readonly knownPitch = Float64Array.of(Number.NaN);

  readonly #before = new Steps();
  readonly #goal: CameraState;
  #goalIsKnown = false;
  /** The pivot, in the present eye space. */
  readonly #arm = vector();
  /** What the arm points at; nothing if it has slipped off. */
  #pivot?: Pivot = 'eye';
  #lastPoint?: Pivot;

  constructor(readonly current: CameraState) {
    this.#goal = current.twin();
  }

  /** Where the camera will come to rest. */
  get goal(): CameraState {
    if (!this.#goalIsKnown) {
      this.#goal.copyView(this.current);
      copy(there, this.#arm);
      this.left.applyTo(this.#goal, there);
      this.#goalIsKnown = true;
    }
    return this.#goal;
  }

  /** Makes turns swing about another pivot from now on. The goal stays where it is. */
  pivotOn(pivot: Pivot): void {
    if (pivot !== this.#pivot) this.#movePivot(pivot);
  }

  #movePivot(pivot: Pivot): void {
    const { current, left } = this;
    let axes = this.goal;
    set(next, 0, 0, pivot === 'target' ? current.distance : 0);
    if (typeof pivot !== 'string') {
      // A point that has just been grabbed takes over what is left of earlier turns, or they would move it.
      if (pivot !== this.#lastPoint) axes = current;
      this.#lastPoint = pivot;
      next.set(pivot);
      axes.toEyeSpace(next, next);
      if (axes !== current) stretch(next, next, left.scale, -1);
    }
    subtract(here, next, this.#arm);
    stretch(there, here, left.scale);
    fromFrame(here, current, here);
    fromFrame(there, axes, there);
    subtract(there, there, here);
    for (const { shift } of [left, this.#before]) add(shift, shift, there);
    copy(this.#arm, next);
    this.#pivot = pivot;
    this.#goalIsKnown = false;
  }

  /** Adds a turn about the goal's own axes, and one of `yaw[0]` about the world's up. */
  turn(rotation: Vector, yaw?: Vector): void {
    this.#begin(ORIENTATION);
    this.knownPitch[0] = Number.NaN;
    const { turn, all } = this.left;
    composeTurns(turn, turn, rotation);
    if (yaw) all[0] += yaw[0];
  }

  shift(offset: Vector): void {
    this.#begin(POSITION);
    add(this.left.shift, this.left.shift, offset);
    if (typeof this.#pivot === 'object') this.#pivot = undefined;
  }

  /** Adds factors on the distance and the height, about an anchor in the goal's eye space. */
  scale(factors: Vector, anchor: Vector): void {
    const { goal, left } = this;
    stretch(there, this.#arm, left.scale);
    subtract(here, anchor, there);
    stretch(there, here, factors);
    subtract(here, here, there);
    fromFrame(here, goal, here);
    this.shift(here);
    if (factors[0] !== factors[1]) this.#begin(LENS);
    for (let i = 0; i < 2; i++) left.scale[i] *= factors[i];
  }

  /** Call after writing to `current`. */
  noteWrite(): void {
    this.knownPitch[0] = Number.NaN;
    this.#goalIsKnown = false;
    if (this.#pivot === 'target') this.#arm[2] = this.current.distance;
    else if (this.#pivot !== 'eye') this.#pivot = undefined;
  }

  /** Forgets what would move the given parts, except parts that are `kept`. */
  drop(parts: number, kept = 0): void {
    const dropped = parts & ~kept;
    const converges = this.current.optics.a === 0;
    const swingsEye = this.#pivot !== 'eye' && !(kept & ORIENTATION);
    for (const { all, shift, scale } of [this.left, this.#before]) {
      // A roll about the target leaves the eye where it is.
      const turns = dropped & ORIENTATION || typeof this.#pivot !== 'string' ? 4 : 3;
      if (dropped & ORIENTATION || (dropped & POSITION && swingsEye)) all.fill(0, 0, turns);
      const heightByDolly = converges ? scale[0] : 1;
      if (dropped & POSITION || (dropped & LENS && scale[1] !== heightByDolly)) shift.fill(0);
      if (dropped & LENS) scale[1] = heightByDolly;
      if (dropped & POSITION) scale.set([1, scale[1] / heightByDolly]);
    }
    this.noteWrite();
    // A kept turn was cut to stop at the pole from where the camera used to be.
    if (parts & kept & ORIENTATION && isUpsideDown(this.goal) !== isUpsideDown(this.current))
      this.drop(parts);
    if (dropped === EVERYTHING) this.isMoving = this.hasSpread = false;
  }

  /** Makes the share of the motion that is due. If the goal stands still, also a rest too small to see. */
  advance(clock: Clock): void {
    if (!this.isMoving) return;
    const mayLand = !this.hasSpread;
    if (clock.halfLife > 0) {
      takeDue(taken, this.left, this.hasSpread ? this.#before : undefined, clock);
      taken.applyTo(this.current, this.#arm);
    }
    this.hasSpread = this.#goalIsKnown = false;
    if (clock.halfLife === 0 || (mayLand && this.#isUnseen())) this.land();
  }

  /** Goes to the goal at once. */
  land(): void {
    this.left.applyTo(this.current, this.#arm);
    this.left.clear();
    this.knownPitch[0] = Number.NaN;
    this.isMoving = this.hasSpread = this.#goalIsKnown = false;
  }

  #isUnseen(): boolean {
    const { optics, distance } = this.current;
    if (Math.abs(this.left.all[0]) > UNSEEN) return false;
    // What is close to the eye shows a shift more than the target does.
    const height = optics.halfHeight * (optics.a + optics.b * Math.min(distance, 100 * optics.near));
    for (let i = 0; i < 9; i++) {
      const size = i < 4 ? Math.min(optics.halfHeight, 1) : i < 7 ? height : 1;
      if (Math.abs(this.left.all[i] - (i < 7 ? 0 : 1)) > UNSEEN * size) return false;
    }
    return true;
  }

  #begin(part: number): void {
    if (this.spreads) {
      if (!this.hasSpread) for (let i = 0; i < 9; i++) this.#before.all[i] = this.left.all[i];
      this.hasSpread = true;
      this.spreadParts |= part;
    }
    this.isMoving = true;
    this.#goalIsKnown = false;
  }
}

import { isUpsideDown } from '../camera/aim.js';
import { isPerspective } from '../camera/optics.js';
import { NOTHING, type Parts } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';
import {
  add,
  composeTurns,
  copy,
  isZero,
  quaternion,
  quaternionFromTurn,
  rotateVector,
  set,
  subtract,
  type Vector,
  vector,
} from '../math/arithmetic.js';
import { fromFrame, toFrame } from '../math/frame.js';
import type { Vec3 } from '../math/types.js';
import type { Turn } from './feature.js';
import { type Clock, takeDue } from './smoothing.js';
import { NO_STEPS, Steps } from './steps.js';

/** What a turn is about. A world point is recognised by its identity. */
export type Pivot = 'eye' | 'target' | Vec3;

/** A gap that is too small to see, in radians or view heights: about 0.01 px. */
const UNSEEN = 1e-5;

const due = new Steps();
const undo = quaternion();
const next = vector();
const here = vector();
const there = vector();

/** Multiplies an eye-space vector as a move's factors do. */
function stretch(out: Vector, v: Vector, distanceFactor: number, heightFactor: number): void {
  set(out, v[0] * heightFactor, v[1] * heightFactor, v[2] * distanceFactor);
}

/**
 * The motion that a camera has been asked for and has not yet made. New steps are taken from its goal.
 * A step of nothing is left out, so that a feature which takes one on every update still lets it rest.
 */
export class Pending {
  isMoving = false;
  /** Whether a feature works from the target, which then must not leap along the gaze. */
  isTargetHeld = false;
  /** Counts the steps that have been added. */
  stepCount = 0;
  /** Whether new steps are gradual, as a drag's are: they count as spread evenly over the next `advance`. */
  isGradual = false;
  hasGradualSteps = false;
  /** The parts that gradual steps have moved, since `beginGesture`. */
  readonly gestureParts = { ...NOTHING };

  readonly remaining = new Steps();
  /** What remained before the gradual steps. */
  readonly #before = new Steps();
  readonly #goal: CameraState;
  #isGoalKnown = false;
  readonly #up = vector();
  #isUpKnown = false;
  /** The pivot, in the present eye space. */
  readonly arm = vector();
  /** What the arm points at; nothing if it has slipped off. */
  #pivot?: Pivot = 'eye';
  #lastPoint?: Pivot;

  /** @param lasting Where the camera has got to. Call {@link noteEdit} after changing it. */
  constructor(readonly lasting: CameraState) {
    this.#goal = lasting.clone();
  }

  /** Where the camera will come to rest. */
  get goal(): CameraState {
    if (!this.#isGoalKnown) {
      this.#goal.copyFrom(this.lasting);
      copy(there, this.arm);
      this.apply(this.remaining, this.#goal, there);
      this.#isGoalKnown = true;
    }
    return this.#goal;
  }

  /** The world's up in the goal's eye space. Of the steps only `turn` changes that, so the goal need not be worked out. */
  get up(): Vector {
    const up = this.#up;
    if (this.#isUpKnown) return up;
    const { turn, levelling } = this.remaining;
    const state = this.#isGoalKnown || levelling !== 0 ? this.goal : this.lasting;
    toFrame(up, state, state.level.up);
    if (state === this.lasting) {
      quaternionFromTurn(undo, turn, -1);
      rotateVector(up, up, undo);
    }
    this.#isUpKnown = true;
    return up;
  }

  beginGesture(): void {
    Object.assign(this.gestureParts, NOTHING);
  }

  /** Call after changing the lasting pose. The remaining steps go on from there. */
  noteEdit(): void {
    this.#isGoalKnown = this.#isUpKnown = false;
    if (this.#pivot === 'target') this.arm[2] = this.lasting.distance;
    else if (this.#pivot !== 'eye') this.#pivot = undefined;
  }

  /** Call after changing the remaining steps directly. */
  noteDetour(): void {
    this.#isGoalKnown = this.#isUpKnown = false;
    this.isMoving = true;
  }

  /** A view as it is on the plane that the steps are taken on. */
  onPlane(view: CameraState): CameraState {
    return view;
  }

  /** Makes turns swing about another pivot from now on. The goal stays where it is. */
  pivotOn(pivot: Pivot): void {
    if (pivot !== this.#pivot) this.#movePivot(pivot);
  }

  #movePivot(pivot: Pivot): void {
    const { lasting } = this;
    const { distanceFactor, heightFactor } = this.remaining;
    let axes = this.goal;
    set(next, 0, 0, pivot === 'target' ? lasting.distance : 0);
    if (typeof pivot !== 'string') {
      // A point that has just been grabbed takes over the rest of earlier turns, or they would move it.
      if (pivot !== this.#lastPoint) axes = lasting;
      this.#lastPoint = pivot;
      next.set(pivot);
      axes.toEyeSpace(next, next);
      if (axes !== lasting) stretch(next, next, 1 / distanceFactor, 1 / heightFactor);
    }
    subtract(here, next, this.arm);
    stretch(there, here, distanceFactor, heightFactor);
    fromFrame(here, lasting, here);
    fromFrame(there, axes, there);
    subtract(there, there, here);
    for (const { shift } of [this.remaining, this.#before]) add(shift, shift, there);
    copy(this.arm, next);
    this.#pivot = pivot;
    this.#isGoalKnown = this.#isUpKnown = false;
  }

  /** Adds a turn about the goal's own axes, as a rotation vector. */
  turnFreely(turn: Vector): void {
    if (isZero(turn)) return;
    this.beginStep('orientation');
    composeTurns(this.remaining.turn, this.remaining.turn, turn);
  }

  /** Adds a yaw about the world's up, and a pitch about the goal's right. */
  turnLikeTurntable(turn: Pick<Turn, 'yaw' | 'pitch'>): void {
    set(next, -turn.pitch, 0, 0);
    this.turnFreely(next);
    if (turn.yaw === 0) return;
    this.beginStep('orientation');
    this.remaining.yaw += turn.yaw;
  }

  /** Takes so many radians of roll out of the goal. */
  level(roll: number): void {
    this.beginStep('orientation');
    this.remaining.levelling += roll;
    for (const steps of [this.remaining, this.#before]) steps.rollAxes(roll);
  }

  shift(offset: Vector): void {
    if (!isZero(offset)) this.#shift(offset);
  }

  #shift(offset: Vector): void {
    this.beginStep('position');
    add(this.remaining.shift, this.remaining.shift, offset);
    if (typeof this.#pivot === 'object') this.#pivot = undefined;
  }

  /** Adds factors on the distance and on the height that is seen there, about an anchor in the goal's eye space. */
  scale(distanceFactor: number, heightFactor: number, anchor: Vector): void {
    if (distanceFactor === 1 && heightFactor === 1) return;
    const { goal } = this;
    const remaining = this.remaining;
    stretch(there, this.arm, remaining.distanceFactor, remaining.heightFactor);
    subtract(here, anchor, there);
    stretch(there, here, distanceFactor, heightFactor);
    subtract(here, here, there);
    fromFrame(here, goal, here);
    this.#shift(here);
    if (distanceFactor !== heightFactor) this.beginStep('lens');
    remaining.distanceFactor *= distanceFactor;
    remaining.heightFactor *= heightFactor;
  }

  /** Forgets what would move the given parts, except parts that are `kept`. */
  drop(parts: Parts, kept = NOTHING): void {
    const position = parts.position && !kept.position;
    const orientation = parts.orientation && !kept.orientation;
    const lens = parts.lens && !kept.lens;
    const swingsEye = position && this.#pivot !== 'eye' && !kept.orientation;
    // A roll about the target leaves the eye where it is.
    const dropsRoll = orientation || (swingsEye && this.#pivot !== 'target');
    for (const steps of [this.remaining, this.#before]) {
      if (orientation || swingsEye) steps.yaw = steps.turn[0] = steps.turn[1] = 0;
      if (dropsRoll) steps.levelling = steps.turn[2] = 0;
      const heightByDolly = isPerspective(this.lasting.optics) ? steps.distanceFactor : 1;
      if (position || (lens && steps.heightFactor !== heightByDolly)) steps.shift.fill(0);
      if (lens) steps.heightFactor = heightByDolly;
      if (position) {
        steps.heightFactor /= heightByDolly;
        steps.distanceFactor = 1;
      }
    }
    this.#isGoalKnown = this.#isUpKnown = false;
    // A kept turn was cut to stop at the pole from where the camera used to be.
    if (parts.orientation && kept.orientation && isUpsideDown(this.goal) !== isUpsideDown(this.lasting))
      this.drop(parts);
    if (this.remaining.isNone) this.isMoving = this.hasGradualSteps = false;
  }

  /** Drops every step but the levelling of the horizon. */
  dropAllButLevelling(): void {
    const { levelling } = this.remaining;
    this.#clear();
    this.remaining.levelling = levelling;
    this.isMoving = levelling !== 0;
  }

  /** Moves part of the way to the goal, and snaps to it once the gap is too small to see. */
  advance(clock: Clock): void {
    if (!this.isMoving) return;
    const isGoalStill = !this.hasGradualSteps;
    if (clock.halfLife > 0) {
      takeDue(due, this.remaining, isGoalStill ? undefined : this.#before, clock);
      this.apply(due, this.lasting, this.arm);
    }
    this.hasGradualSteps = false;
    if (clock.halfLife === 0 || (isGoalStill && this.#isGapUnseen())) this.land();
  }

  /** Goes to the goal at once. */
  land(): void {
    this.apply(this.remaining, this.lasting, this.arm);
    this.#clear();
  }

  /** Makes some steps. A globe bends them over its surface. */
  protected apply(steps: Steps, state: CameraState, arm: Vector): void {
    steps.applyTo(state, arm);
  }

  #clear(): void {
    this.remaining.copyFrom(NO_STEPS);
    this.isMoving = this.hasGradualSteps = this.#isGoalKnown = this.#isUpKnown = false;
  }

  #isGapUnseen(): boolean {
    const { yaw, levelling, turn, shift, distanceFactor, heightFactor } = this.remaining;
    const { optics, distance } = this.lasting;
    // What is close to the eye shows a shift more than the target does. A near plane may lie behind the eye.
    const closest = Math.min(distance, 100 * Math.max(optics.near, 0));
    const unseenShift = UNSEEN * optics.halfHeight * (optics.a + optics.b * closest);
    const unseenAngle = UNSEEN * Math.min(optics.halfHeight, 1);
    for (let i = 0; i < 3; i++) {
      if (Math.abs(turn[i]) > unseenAngle || Math.abs(shift[i]) > unseenShift) return false;
    }
    return (
      Math.abs(yaw) <= unseenAngle &&
      Math.max(Math.abs(levelling), Math.abs(distanceFactor - 1), Math.abs(heightFactor - 1)) <= UNSEEN
    );
  }

  beginStep(part: keyof Parts): void {
    if (this.isGradual) {
      if (!this.hasGradualSteps) this.#before.copyFrom(this.remaining);
      this.hasGradualSteps = this.gestureParts[part] = true;
    }
    // It wraps round so as to stay a small integer, which costs no garbage.
    this.stepCount = (this.stepCount + 1) & 0xffff;
    this.isMoving = true;
    this.#isGoalKnown = this.#isUpKnown = false;
  }
}

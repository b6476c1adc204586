import { type Camera, cloneOf } from '../../camera/camera.js';
import type { ShotPivot } from '../../camera/ground.js';
import { pointOf, rotateAbout } from '../../controls/camera-moves.js';
import type { Controls } from '../../controls/controls.js';
import { easeAway, ViewGap } from '../../controls/ease-away.js';
import type { FeatureContext, Velocities } from '../../controls/feature.js';
import { NOISE, wrapAngle } from '../../math/arithmetic.js';
import { inverseOf, NO_ROTATION, rotated, rotationOf, twistOf } from '../../math/rotations.js';
import { minus, ORIGIN, times } from '../../math/tuples.js';
import type { Quat, Vec3 } from '../../math/types.js';
import { type Attitude, Bank } from './bank.js';
import type { Reading } from './follow-options.js';
import { heldPoint } from './hold.js';
import { recenteringAngle } from './recentering.js';
import { Swing } from './swing.js';

/** Seconds for which a captured mouse must be still. It is in a gesture for as long as it is captured. */
const STEERING_PAUSE = 0.75;

/** How the subject has turned in an update, and how tightly the camera goes with it. */
export interface TurningStep {
  readonly last: Reading;
  readonly next: Reading;
  readonly seconds: number;
  readonly halfLife: number;
  readonly hasJumped: boolean;
  /** Given in the first update after a timed move. */
  readonly landing?: Velocities;
}

/** The part of following that turns the camera: to the subject's heading, and with its up. */
export class Turning {
  #bank?: Bank;
  #swing?: Swing;
  #secondsSinceCommand = Infinity;
  /** Whether the program has placed the camera by the subject, so that its pitch is meant against the subject's up. */
  #isPlaced = false;

  /** What the bank is about, and whether it has the subject's heading in it. */
  #pivot: ShotPivot = 'target';
  #hasHeading = false;
  /** The camera as it was last given to the bank. */
  readonly #unbanked: Camera;
  /** The lasting pose at that time. It differs while an earlier bank is easing away. */
  readonly #lasting: Camera;

  constructor(
    readonly controls: Controls,
    readonly context: FeatureContext,
  ) {
    this.#unbanked = cloneOf(context.smoothed);
    this.#lasting = cloneOf(context.smoothed);
  }

  /** From the lasting pose to the one on screen. */
  get rotation(): Quat {
    return this.#bank?.rotation ?? NO_ROTATION;
  }

  noteCommand(): void {
    this.#secondsSinceCommand = 0;
  }

  /** Goes on to other options or another subject, from the present rotation. */
  retarget({ up, heading }: Reading): void {
    if (up) this.#bank?.retarget({ up, heading });
    else if (this.#bank) this.letGo();
  }

  bank(camera: Camera): void {
    if (!this.#bank) return;
    this.#unbanked.setView(camera.getView());
    this.#lasting.setView(this.context.smoothed.getView());
    rotateAbout(camera, pointOf(camera, this.#pivot), this.#bank.rotation);
  }

  /** Notes how the lasting pose was rotated to go over a globe. */
  noteCarry(rotation?: Quat): void {
    if (rotation) this.#bank?.carry(rotation);
  }

  /** The bank goes over to the new mode's pivot, and the eye stays where it is seen. */
  noteMode(): void {
    const pivot = this.context.goal.held;
    if (this.#bank && pivot !== this.#pivot) {
      const [before, after] = ([this.#pivot, pivot] as const).map(
        (each) => this.#turned(each, this.rotation).position,
      );
      for (const camera of [this.#unbanked, this.#lasting]) camera.shift(minus(before, after));
      this.context.carry((lasting) => lasting.shift(minus(before, after)));
    }
    this.#pivot = pivot;
  }

  /** The camera keeps the heading that it has been led to, and the rest of the bank eases away. */
  letGo(): void {
    const { context, rotation } = this;
    const pivot = this.#pivot;
    if (this.#bank) {
      const up = context.smoothed.worldUp;
      const [twist, certainty] = twistOf(rotation, up);
      // A timed move that is turning the camera would undo it.
      const keepsHeading = this.#hasHeading && !context.playing?.orientation;
      const yaw = rotationOf(times(up, keepsHeading ? wrapAngle(twist) * Math.min(2 * certainty, 1) : 0));
      context.restate((lasting) => rotateAbout(lasting, pointOf(lasting, pivot), yaw));
      const [from, to] = [cloneOf(this.#unbanked), this.#turned(pivot, rotation)];
      rotateAbout(from, pointOf(this.#lasting, pivot), yaw);
      // About its own axes the turn is the same before a later bank as after it.
      const gap = new ViewGap(from, to, pivot, ORIGIN);
      easeAway(this.controls, 'follow', () => gap);
    }
    this.#bank = this.#swing = undefined;
    this.#isPlaced = true;
  }

  advance(lasting: Camera, step: TurningStep): void {
    const { last, next, seconds, halfLife, hasJumped, landing } = step;
    const { context } = this;
    const pivot = heldPoint(lasting, context);
    this.#pivot = context.goal.held;
    this.#hasHeading = !!next.heading;
    // A new bank levels the lasting pose, which a timed move that is turning it would undo.
    if (next.up && (this.#bank || !context.playing?.orientation)) {
      const [from, to] = [last, next].map(({ up = next.up, heading }) => ({ up, heading }) as Attitude);
      this.#bank ??= this.#startBank(lasting, from, this.#isPlaced || landing ? from.up : lasting.worldUp);
      if (hasJumped) this.#bank.jumpTo(to);
      this.#bank.advance(to, seconds, halfLife);
    }

    this.#secondsSinceCommand += seconds;
    // A lock-on is not the user's to turn away from.
    const isSteering =
      !next.lockOn && context.isSteering && (context.goal.drag || this.#secondsSinceCommand < STEERING_PAUSE);
    const headings = [last, next].map(({ heading }) => heading && (this.#bank?.home ?? heading));
    const angle = recenteringAngle(lasting, headings, {
      ...step,
      halfLife: isSteering || context.playing?.orientation ? Infinity : halfLife,
    });
    if (Math.abs(angle) > NOISE) rotateAbout(lasting, pivot, rotationOf(times(lasting.worldUp, angle)));

    if (landing) {
      const unbank = inverseOf(this.rotation);
      this.#swing = Swing.of(rotated(minus(landing.target, landing.eye), unbank), lasting);
    }
    this.#swing?.advance(lasting, seconds, context.goal.held);
  }

  #startBank(lasting: Camera, attitude: Attitude, pitchUp: Vec3): Bank {
    const bank = new Bank(lasting, attitude, pitchUp);
    this.context.restate((camera) =>
      rotateAbout(camera, pointOf(camera, this.#pivot), inverseOf(bank.rotation)),
    );
    // The levelled pose may be outside limits, which then ease it in.
    this.context.constrainAgain();
    return bank;
  }

  #turned(pivot: ShotPivot, rotation: Quat): Camera {
    const camera = cloneOf(this.#unbanked);
    rotateAbout(camera, pointOf(camera, pivot), rotation);
    return camera;
  }
}

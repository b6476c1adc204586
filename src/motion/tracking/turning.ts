import type { Camera } from '../../camera/camera.js';
import type { FeatureContext, Velocities } from '../../controls/feature.js';
import { NOISE } from '../../math/arithmetic.js';
import { inverseOf, NO_ROTATION, rotated, rotationOf } from '../../math/rotations.js';
import { minus, times } from '../../math/tuples.js';
import type { Quat } from '../../math/types.js';
import { type Attitude, Bank } from './bank.js';
import type { Reading } from './follow-options.js';
import { heldPoint, rotateAbout } from './hold.js';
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

  /** Whether the bank is about the eye, not the target. */
  #isBody = false;

  constructor(readonly context: FeatureContext) {}

  /** From the smoothed view to the one on screen. */
  get rotation(): Quat {
    return this.#bank?.rotation ?? NO_ROTATION;
  }

  get isBanked(): boolean {
    return this.#bank !== undefined;
  }

  noteCommand(): void {
    this.#secondsSinceCommand = 0;
  }

  /** Goes on to other options or another subject, from the present rotation. */
  retarget({ up, heading }: Reading): void {
    if (up) this.#bank?.retarget({ up, heading });
  }

  bank(camera: Camera): void {
    if (this.#bank) rotateAbout(camera, this.#isBody ? camera.position : camera.target, this.#bank.rotation);
  }

  /** Notes how the smoothed view was rotated to go over a globe. */
  noteCarry(rotation?: Quat): void {
    if (rotation) this.#bank?.carry(rotation);
  }

  /** A bank cannot change its pivot without a jump, so it begins again. */
  noteMode(): void {
    if (this.#bank && this.#isBody !== this.context.goal.isBody) this.letGo();
  }

  /** Leaves the camera as it is seen, for something else to take over. */
  letGo(change = (smoothed: Camera) => this.bank(smoothed)): void {
    if (this.#bank) this.context.carry(change);
    this.#bank = this.#swing = undefined;
    this.#isPlaced = true;
  }

  advance(smoothed: Camera, step: TurningStep): void {
    const { last, next, seconds, halfLife, hasJumped, landing } = step;
    const { context } = this;
    const pivot = heldPoint(smoothed, context);
    this.#isBody = context.goal.isBody;
    if (next.up) {
      const [from, to] = [last, next].map(({ up = next.up, heading }) => ({ up, heading }) as Attitude);
      this.#bank ??= new Bank(smoothed, pivot, from, this.#isPlaced || landing ? from.up : smoothed.worldUp);
      if (hasJumped) this.#bank.jumpTo(to);
      this.#bank.advance(to, seconds, halfLife);
    }

    this.#secondsSinceCommand += seconds;
    const isSteering =
      context.isSteering && (context.goal.drag || this.#secondsSinceCommand < STEERING_PAUSE);
    const headings = [last, next].map(({ heading }) => heading && (this.#bank?.home ?? heading));
    const angle = recenteringAngle(smoothed, headings, {
      ...step,
      halfLife: isSteering ? Infinity : halfLife,
    });
    if (Math.abs(angle) > NOISE) rotateAbout(smoothed, pivot, rotationOf(times(smoothed.worldUp, angle)));

    if (landing) {
      const unbank = inverseOf(this.rotation);
      this.#swing = Swing.of(rotated(minus(landing.target, landing.eye), unbank), smoothed);
    }
    this.#swing?.advance(smoothed, seconds, context.goal.isBody);
  }
}

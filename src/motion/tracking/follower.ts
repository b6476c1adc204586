import type { Camera } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import type { FeatureContext, Velocities } from '../../controls/feature.js';
import { rotated } from '../../math/rotations.js';
import { distanceBetween, lengthOf, minus, ORIGIN, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { AT_REST } from '../landing.js';
import { dragZone } from './dead-zone.js';
import { EasedFraming, type FollowSettings, type Reading, readingBetween } from './follow-options.js';
import { heldPoint, shift } from './hold.js';
import { weakened } from './lag.js';
import { reportingOnce } from './readings.js';
import { facingOf } from './recentering.js';
import { Speedometer } from './speedometer.js';
import { ratesOf } from './swing.js';
import { Trail } from './trail.js';
import { Turning } from './turning.js';

/** A dead zone that turns with the camera has no closed form, so it is taken in slices. */
const SLICES_A_SECOND = 120;

/**
 * Keeps a camera on a subject.
 *
 *     subject + offset + look-ahead -> dead zone -> lag -> + shoulder = target
 */
export class Follower {
  readonly turning: Turning;
  #settings: FollowSettings;
  readonly #framing: EasedFraming;
  readonly #read = reportingOnce(() => this.#settings.read());
  /** The last update's reading, unless that failed. */
  #last?: Reading;
  #speedometer: Speedometer;
  #trail: Trail;
  /** Where the held point was left, and its velocity then. If it is elsewhere now, something has panned. */
  #lastHeld: Vec3;
  #lastHeldVelocity = ORIGIN;
  /** How the camera is moving, while it waits to be taken over from a move or from another subject. */
  #landing?: Velocities;
  #isCut = false;

  constructor(
    controls: Controls,
    readonly context: FeatureContext,
    settings: FollowSettings,
    reading: Reading,
  ) {
    this.turning = new Turning(controls, context);
    this.#settings = settings;
    this.#framing = new EasedFraming(settings.framing);
    this.#last = reading;
    this.#landing = context.landing;
    this.#speedometer = new Speedometer(context.landing ? undefined : ORIGIN);
    this.#lastHeld = heldPoint(context.smoothed, context);
    this.#trail = this.#trailFrom(context.smoothed, reading);
  }

  /** Eases to other options, and to their subject if that is elsewhere. */
  change(settings: FollowSettings, reading: Reading): void {
    if (!this.#isSubjectAt(reading.position)) {
      this.#landing ??= { eye: this.#lastHeldVelocity, target: this.#lastHeldVelocity };
      this.#last = reading;
      this.#speedometer = new Speedometer();
    }
    // The heading and the up may be new, and must not count as a turn that the subject has made.
    const isAlike = !reading.heading === !this.#last?.heading && !reading.up === !this.#last?.up;
    if (this.#last && !isAlike) this.#last = { ...reading, position: this.#last.position };
    this.#settings = settings;
    this.#framing.change(settings.framing);
    this.turning.retarget(reading);
  }

  /** Has the next update put the camera in its place at once. */
  cut(): void {
    this.#isCut = true;
  }

  update(lasting: Camera, seconds: number): void {
    const next = this.#read();
    const last = this.#isCut ? next : this.#last;
    this.#last = next;
    if (!next || !last) {
      this.#landing = AT_REST;
      return;
    }
    this.#framing.advance(seconds);
    const travel = minus(next.position, last.position);
    const hasJumped = this.#isCut || lengthOf(travel) > this.#settings.snapDistance;
    const wasMeasured = this.#speedometer.velocity !== undefined;
    if (!hasJumped) this.#speedometer.note(travel, seconds, lasting.distance);

    const { context } = this;
    // A program that moves its subject after the update has shown no velocity yet.
    const isTooSoon = seconds === 0 || (!wasMeasured && lengthOf(travel) === 0);
    if (context.playing?.toPlace) this.#landing = context.landing ?? AT_REST;
    else if (this.#landing && isTooSoon && !this.#isCut) this.#coast(lasting, this.#landing, seconds);
    else if (hasJumped) this.#step(lasting, last, next, seconds, true);
    else this.#stepInSlices(lasting, last, next, seconds);
  }

  #isSubjectAt(position: Vec3): boolean {
    try {
      return distanceBetween(this.#settings.read().position, position) === 0;
    } catch {
      // It may have been destroyed, which is a good reason to follow another.
      return false;
    }
  }

  #coast(lasting: Camera, landing: Velocities, seconds: number): void {
    this.turning.noteCarry(shift(lasting, times(landing.eye, seconds), this.context));
    if (seconds > 0) this.#speedometer = new Speedometer(ORIGIN);
  }

  #stepInSlices(lasting: Camera, last: Reading, next: Reading, seconds: number): void {
    const hasZone = this.#framing.now.deadZone.some(Boolean);
    const slices = (hasZone && Math.ceil(seconds * SLICES_A_SECOND - 1e-9)) || 1;
    const readingAt = (slice: number) => readingBetween(last, next, slice / slices, lasting);
    for (let i = 0; i < slices; i++)
      this.#step(lasting, readingAt(i), readingAt(i + 1), seconds / slices, false);
  }

  #step(lasting: Camera, last: Reading, next: Reading, seconds: number, hasJumped: boolean): void {
    const { context } = this;
    const [isCut, landing] = [this.#isCut, this.#isCut ? undefined : this.#landing];
    [this.#isCut, this.#landing] = [false, undefined];
    const held = heldPoint(lasting, context);
    if (isCut) {
      this.#speedometer = new Speedometer(ORIGIN);
      this.#trail = new Trail(this.#aimFor(next), this.#aimFor(next), context.smoothed);
    } else if (landing) {
      this.#trail = this.#trailFrom(lasting, last).handOver(
        this.#velocityAt(landing, lasting),
        lasting.distance,
      );
    } else this.#trail.push(minus(held, this.#lastHeld));
    if (hasJumped) this.#trail.teleport(minus(next.position, last.position));

    const trail = this.#trail;
    const { strength } = trail;
    trail.advance(this.#dragZone(trail.aim, next, lasting), seconds, this.#framing.now.lag);
    const halfLife = isCut ? 0 : weakened(this.#settings.recenterLag, (strength + trail.strength) / 2);
    this.turning.advance(lasting, { last, next, seconds, halfLife, hasJumped, landing });

    const shoulder = this.#shoulderOf(lasting);
    const step = minus(plus(trail.position, shoulder), heldPoint(lasting, context));
    this.turning.noteCarry(shift(lasting, step, context));
    this.#lastHeld = heldPoint(lasting, context);
    if (seconds > 0 && !hasJumped) this.#lastHeldVelocity = times(step, 1 / seconds);
    const position = plus(next.position, this.#framing.now.offset);
    // Until the camera is with the subject, there is only the target to keep in sight.
    if (trail.strength === 1 || hasJumped) context.subject = { position, shoulder, hasJumped };
  }

  /** A trail that begins where a camera is. */
  #trailFrom(camera: ReadonlyCamera, reading: Reading): Trail {
    const point = minus(heldPoint(camera, this.context), this.#shoulderOf(camera));
    return new Trail(point, this.#dragZone(point, reading, camera), this.context.smoothed);
  }

  /** The velocity with which a trail leaves a landing. A shoulder that is swinging makes up the rest. */
  #velocityAt(landing: Velocities, camera: ReadonlyCamera): Vec3 {
    const [yawRate] = ratesOf(minus(landing.target, landing.eye), camera);
    const [aside] = this.#framing.now.shoulder;
    return plus(landing[this.context.goal.held], times(facingOf(camera), aside * yawRate));
  }

  #aimFor({ position }: Reading): Vec3 {
    const { offset, lookAhead } = this.#framing.now;
    return plus(plus(position, offset), times(this.#speedometer.velocity ?? ORIGIN, lookAhead));
  }

  #dragZone(center: Vec3, reading: Reading, camera: ReadonlyCamera): Vec3 {
    return dragZone(center, this.#aimFor(reading), camera, this.#framing.now.deadZone, this.turning.rotation);
  }

  #shoulderOf({ right, worldUp }: ReadonlyCamera): Vec3 {
    const [aside, above] = this.#framing.now.shoulder;
    return rotated(plus(times(right, aside), times(worldUp, above)), this.turning.rotation);
  }
}

import type { Camera } from '../../camera/camera.js';
import { hasPerspective } from '../../camera/lenses.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import type { FeatureContext, Velocities } from '../../controls/feature.js';
import { inverseOf, rotated } from '../../math/rotations.js';
import { leastShare } from '../../math/search.js';
import { cross, distanceBetween, dot, lengthOf, minus, ORIGIN, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { outnessOf } from '../../queries/picture.js';
import { AT_REST } from '../landing.js';
import { mostOutness, noteComposition, worldOffsetOf } from './composition.js';
import { dragZone } from './dead-zone.js';
import { EasedFraming } from './eased-framing.js';
import { type FollowSettings, type Reading, readingBetween } from './follow-options.js';
import { heldPoint, shift } from './hold.js';
import { evenLags, type Lags, unlocked, weakened } from './lag.js';
import { LockOn } from './lock-on.js';
import { reportingOnce } from './readings.js';
import { facingOf } from './recentering.js';
import { Speedometer } from './speedometer.js';
import { ratesOf } from './swing.js';
import { Trail } from './trail.js';
import { Turning } from './turning.js';

/** What turns with the camera, as a dead zone does, has no closed form, and so is taken in slices. */
const SLICES_A_SECOND = 120;
/** The share of the distance at which a subject that runs at the eye counts as at the picture's edge. */
const NEAREST = 0.25;

/**
 * Keeps a camera on a subject.
 *
 *     subject + offset + look-ahead -> dead zone -> lag -> + shoulder and screen position = target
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
  readonly #lockOn = new LockOn();
  #enemySpeedometer = new Speedometer();
  /** How far out in the picture the subject was before the present step. */
  #outness = Infinity;
  /** Where the held point was left, and its velocity then. If it is elsewhere now, something has panned. */
  #lastHeld: Vec3;
  #lastHeldVelocity = ORIGIN;
  /** How the camera is moving, while it waits to be taken over from a move or from another subject. */
  #landing?: Velocities;
  #isCut = false;
  /** A change to or from first person moves the held point, and takes the screen position away or brings it back. */
  #wasBody: boolean;

  constructor(
    controls: Controls,
    readonly context: FeatureContext,
    settings: FollowSettings,
    reading: Reading,
  ) {
    this.turning = new Turning(controls, context);
    this.#wasBody = context.goal.isBody;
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
    const old = this.#tryReading();
    const isSame = (a?: Vec3, b?: Vec3) => a === b || (!!a && !!b && distanceBetween(a, b) === 0);
    if (!isSame(old?.position, reading.position)) {
      this.#landing ??= { eye: this.#lastHeldVelocity, target: this.#lastHeldVelocity };
      this.#last = reading;
      this.#speedometer = new Speedometer();
    }
    const isSameEnemy = isSame(old?.lockOn, reading.lockOn);
    if (!isSameEnemy) this.#lockOn.letGo();
    // The heading and the up may be new, and must not count as a turn that the subject has made.
    const isAlike =
      isSameEnemy && !reading.heading === !this.#last?.heading && !reading.up === !this.#last?.up;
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
    let last = this.#isCut ? next : this.#last;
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
    this.#noteEnemy(last, next, seconds, lasting.distance);

    const { context } = this;
    const { offset, screenPosition, deadZone } = this.#framing.now;
    const subject = plus(next.position, offset);
    noteComposition(context.goal, 'follow', { subject, screenPosition, deadZone, lockOn: next.lockOn });
    this.#lockOn.begin(context.previous, !!context.playing);
    const hasLeapt = hasJumped || this.#speedometer.hasLeapt;
    this.#outness = hasLeapt ? Infinity : this.#outnessOf(context.previous, plus(last.position, offset));
    if (hasLeapt || this.#enemySpeedometer.hasLeapt) this.#lockOn.letGo();
    // The camera swings to an enemy that has teleported, and is not thrown round with it.
    if (this.#enemySpeedometer.hasLeapt) last = { ...last, heading: next.heading, lockOn: next.lockOn };
    // A program that moves its subject after the update has shown no velocity yet.
    const isTooSoon = seconds === 0 || (!wasMeasured && lengthOf(travel) === 0);
    if (context.playing?.toPlace) this.#landing = context.landing ?? AT_REST;
    else if (this.#landing && isTooSoon && !this.#isCut) this.#coast(lasting, this.#landing, seconds);
    else if (hasJumped) this.#step(lasting, last, next, seconds, true);
    else this.#stepInSlices(lasting, last, next, seconds);
  }

  /** What the present settings say now. The subject may have been destroyed, which is a good reason to follow another. */
  #tryReading(): Reading | undefined {
    try {
      return this.#settings.read();
    } catch {
      return undefined;
    }
  }

  #noteEnemy(last: Reading, next: Reading, seconds: number, distance: number): void {
    if (!last.lockOn || !next.lockOn) this.#enemySpeedometer = new Speedometer(ORIGIN);
    else this.#enemySpeedometer.note(minus(next.lockOn, last.lockOn), seconds, distance);
  }

  #coast(lasting: Camera, landing: Velocities, seconds: number): void {
    this.turning.noteCarry(shift(lasting, times(landing.eye, seconds), this.context));
    if (seconds > 0) this.#speedometer = new Speedometer(ORIGIN);
  }

  #stepInSlices(lasting: Camera, last: Reading, next: Reading, seconds: number): void {
    const { deadZone, lag } = this.#framing.now;
    const turnsWithCamera = deadZone.some(Boolean) || new Set(lag).size > 1 || next.lockOn;
    const slices = (turnsWithCamera && Math.ceil(seconds * SLICES_A_SECOND - 1e-9)) || 1;
    const readingAt = (slice: number) => readingBetween(last, next, slice / slices, lasting);
    for (let i = 0; i < slices; i++)
      this.#step(lasting, readingAt(i), readingAt(i + 1), seconds / slices, false);
  }

  #step(lasting: Camera, last: Reading, next: Reading, seconds: number, hasJumped: boolean): void {
    const { context } = this;
    const [isCut, landing] = [this.#isCut, this.#isCut ? undefined : this.#landing];
    [this.#isCut, this.#landing] = [false, undefined];
    const held = heldPoint(lasting, context);
    const lags = this.#lagsOf(lasting);
    if (isCut) {
      this.#speedometer = new Speedometer(ORIGIN);
      const point = minus(held, this.#shoulderOf(lasting));
      const start = plus(point, unlocked(minus(this.#aimFor(next), point), lags));
      this.#trail = new Trail(start, this.#aimFor(next), context.smoothed);
    } else if (landing) {
      this.#trail = this.#trailFrom(lasting, last).handOver(
        this.#velocityAt(landing, lasting),
        lasting.distance,
      );
    } else if (this.#wasBody === context.goal.isBody) this.#trail.push(minus(held, this.#lastHeld));
    else this.#trail.push(minus(minus(held, this.#shoulderOf(lasting)), this.#trail.position));
    this.#wasBody = context.goal.isBody;
    if (hasJumped) this.#trail.teleport(minus(next.position, last.position), lags);

    const trail = this.#trail;
    const { strength } = trail;
    trail.advance(this.#dragZone(trail.aim, next, lasting), seconds, lags);
    const halfLife = isCut ? 0 : weakened(this.#settings.recenterLag, (strength + trail.strength) / 2);
    this.turning.advance(lasting, { last, next, seconds, halfLife, hasJumped, landing });

    const position = plus(next.position, this.#framing.now.offset);
    let step = this.#place(lasting);
    if (!context.goal.isBody && !context.playing) {
      this.#lockOn.advance(lasting, next.lockOn && this.#unbanked(lasting, next.lockOn), seconds, halfLife);
      step = plus(step, this.#place(lasting));
    }
    if (this.#keepInPicture(lasting, position, lags)) step = plus(step, this.#place(lasting));
    this.#lastHeld = heldPoint(lasting, context);
    if (seconds > 0 && !hasJumped) this.#lastHeldVelocity = times(step, 1 / seconds);
    const shoulder = this.#shoulderOf(lasting);
    // Until the camera is with the subject, there is only the target to keep in sight.
    if (trail.strength === 1 || hasJumped) context.subject = { position, shoulder, hasJumped };
  }

  /** Puts the held point on the trail, and returns how far it went. */
  #place(lasting: Camera): Vec3 {
    const step = minus(
      plus(this.#trail.position, this.#shoulderOf(lasting)),
      heldPoint(lasting, this.context),
    );
    this.turning.noteCarry(shift(lasting, step, this.context));
    return step;
  }

  /** Closes as much of the trail's gap as keeps the subject in the picture. Returns whether any had to be. */
  #keepInPicture(lasting: Camera, subject: Vec3, lags: Lags): boolean {
    const most = mostOutness(this.#outness, this.#framing.now);
    if (most === Infinity) return false;
    const gap = unlocked(minus(subject, this.#trail.position), lags);
    // Closing the gap would not mend what a locked axis does, so it is enough to be in the picture without that.
    const points = [subject, plus(this.#trail.position, gap)];
    const outnessAfter = (share: number) =>
      Math.min(...points.map((point) => this.#outnessOf(lasting, minus(point, times(gap, share)))));
    if (outnessAfter(0) <= most) return false;
    // Nor is a wide shoulder a reason to close the whole gap.
    const reachable = Math.max(most, outnessAfter(1) + 1e-9);
    this.#trail.push(
      times(
        gap,
        leastShare((share) => outnessAfter(share) <= reachable),
      ),
    );
    return true;
  }

  /** A first-person camera rides on its subject, and has no picture of it. */
  #outnessOf(camera: ReadonlyCamera, point: Vec3): number {
    if (this.context.goal.isBody) return Infinity;
    const seen = this.#unbanked(camera, point);
    const depth = dot(minus(seen, camera.position), camera.forward);
    return Math.max(
      outnessOf(camera, seen),
      hasPerspective(camera.lens) ? (NEAREST * camera.distance) / depth : 0,
    );
  }

  /** The point that the lasting pose sees where the banked camera sees a given one. */
  #unbanked({ target }: ReadonlyCamera, point: Vec3): Vec3 {
    return plus(target, rotated(minus(point, target), inverseOf(this.turning.rotation)));
  }

  #lagsOf(camera: ReadonlyCamera): Lags {
    const { lag } = this.#framing.now;
    if (new Set(lag).size === 1) return evenLags(lag[0]);
    const [up, forward] = [camera.worldUp, facingOf(camera)];
    return [cross(up, forward), up, forward].map((axis, i) => ({ axis, halfLife: lag[i] }));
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

  /** From the trail to the held point. */
  #shoulderOf(camera: ReadonlyCamera): Vec3 {
    const { shoulder, screenPosition } = this.#framing.now;
    const aside = plus(times(camera.right, shoulder[0]), times(camera.worldUp, shoulder[1]));
    const isCentred = this.context.goal.isBody || screenPosition.every((at) => at === 0.5);
    return rotated(
      isCentred ? aside : minus(aside, worldOffsetOf(camera, screenPosition)),
      this.turning.rotation,
    );
  }
}

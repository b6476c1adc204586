import { type Camera, cloneOf } from '../../camera/camera.js';
import type { ReadonlyCamera, View } from '../../camera/readonly-camera.js';
import { ViewGap } from '../../controls/ease-away.js';
import { closedShare } from '../../controls/smoothing.js';
import { clamp, NOISE } from '../../math/arithmetic.js';
import { leastShare } from '../../math/search.js';
import { between, distanceBetween, dot, minus, ORIGIN, plus, times, unitOf } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { parallelShare } from '../../queries/measures.js';
import { bearingOf, outnessAt, pitchFor } from '../../queries/picture.js';
import { project } from '../../queries/project.js';
import { mostOutness, offsetOf } from './composition.js';
import { dragZone } from './dead-zone.js';
import { evenLags } from './lag.js';
import { Speedometer } from './speedometer.js';
import { Trail } from './trail.js';

/** Radians of pitch beyond which a level camera would whip round as its subject passes overhead. */
const STEEP = 1.3;
/** Radians a second at which it turns level instead. */
const LEVELLING_SPEED = 4;
/** Radians a second beyond which a turn is no longer seen as one. */
const WHIP = 30;
/** The share of its distance by which rounding may move the eye. */
const STILL = 1e-8;
/** The share of its distance by which a parallel view may put a subject aside. At all of it, the gaze would spin. */
const WIDEST = 0.8;

/**
 * A parallel view may show what is behind the eye, but a turn toward that first takes it further out. The clip
 * planes do not count, since no turn brings a subject between them.
 */
const outnessAhead = (camera: ReadonlyCamera, point: Vec3): number =>
  dot(minus(point, camera.position), camera.forward) > 0
    ? outnessAt(camera, project(camera, point))
    : Infinity;

/**
 * The point as far away as the target that is seen at an offset from it, as (right, up, forward). It is where
 * that ray meets a sphere round the eye, for any lens between parallel and perspective.
 */
function sightOf(camera: ReadonlyCamera, [right, up]: Vec2): Vec3 {
  const { distance } = camera;
  const startShare = parallelShare(camera);
  const fit = Math.min((WIDEST * distance) / (startShare * Math.hypot(right, up)), 1);
  const start: Vec3 = [fit * startShare * right, fit * startShare * up, 0];
  const way = unitOf(minus([fit * right, fit * up, distance], start));
  const along = dot(start, way);
  return plus(start, times(way, Math.sqrt(along ** 2 + distance ** 2 - dot(start, start)) - along));
}

/** Turns a camera to a subject, from wherever its eye is. */
export class Aimer {
  #trail: Trail;
  /** The up of the last aim, and whether that was rolled. */
  #up: Vec3;
  #isRolled = false;
  /** By how much the gaze was off before it was aimed, and the share of that which is left. */
  #stray: ViewGap;
  #strayShare = 1;
  #isCut = false;
  /** Where the subject was at the last aim, and how far out in the picture. */
  #last: { readonly subject: Vec3; readonly outness: number };
  #lastView: View;
  #lastUp: Vec3;
  readonly #speedometer = new Speedometer(ORIGIN);

  constructor(
    start: ReadonlyCamera,
    subject: Vec3,
    readonly settings: { readonly lag: number; readonly deadZone: Vec2; readonly screenPosition: Vec2 },
  ) {
    const camera = cloneOf(start);
    camera.setDistance(distanceBetween(subject, camera.position) || camera.distance);
    const center = dragZone(camera.target, subject, camera, settings.deadZone);
    camera.setTarget(center);
    this.#trail = new Trail(center, center);
    this.#up = camera.up;
    this.#turn(camera, 0);
    this.#compose(camera);
    this.#stray = new ViewGap(camera, start, 'eye');
    this.#last = { subject, outness: outnessAhead(start, subject) };
    this.#lastView = start.getView();
    this.#lastUp = start.worldUp;
  }

  /** Has the next aim go straight to the subject. */
  cut(): void {
    this.#isCut = true;
  }

  /** With no subject, it keeps to where it last looked. */
  aim(camera: Camera, subject: Vec3 | undefined, seconds: number): void {
    const eases = !this.#isCut && this.settings.lag > 0;
    const isInPlace = distanceBetween(camera.position, this.#lastView.position) < STILL * camera.distance;
    const before = cloneOf(camera);
    before.setOrientation(this.#lastView.orientation);
    before.setDistance(this.#lastView.distance);
    if (subject) {
      this.#advance(camera, subject, seconds);
      this.#keepInPicture(camera, subject, seconds);
    }
    this.#turn(camera, seconds);
    this.#compose(camera);
    const aimed = cloneOf(camera);
    this.#stray.addTo(camera, this.#strayShare);
    // What passes through the eye is elsewhere from one frame to the next, so the camera turns after it.
    const hasFlipped =
      dot(camera.forward, before.forward) < Math.cos(clamp(WHIP * seconds, 0.5, Math.PI / 2));
    // On a globe, a new mode has another up.
    const hasTilted = seconds === 0 && isInPlace && distanceBetween(camera.worldUp, this.#lastUp) > NOISE;
    if (eases && (hasFlipped || hasTilted) && !this.#speedometer.hasLeapt) {
      [this.#stray, this.#strayShare] = [new ViewGap(aimed, before, 'eye'), 1];
      camera.setView(before.getView());
    }
    this.#lastView = camera.getView();
    this.#lastUp = camera.worldUp;
    if (subject) this.#last = { subject, outness: outnessAhead(camera, subject) };
  }

  /** Turns on from the target until that is at the screen position. */
  #compose(camera: Camera): void {
    const offset = offsetOf(camera, this.settings.screenPosition);
    if (!offset[0] && !offset[1]) return;
    const sight = sightOf(camera, offset);
    const { pitch } = camera.getAngles();
    const toPitch = clamp(pitchFor(sight, pitch), -Math.PI / 2, Math.PI / 2);
    camera.lookAround(-bearingOf(sight, toPitch)[0], toPitch - pitch);
  }

  /** Gives up as much of the lag as keeps the subject in the picture. */
  #keepInPicture(camera: Camera, subject: Vec3, seconds: number): void {
    this.#speedometer.note(minus(subject, this.#last.subject), seconds, camera.distance);
    const most = mostOutness(this.#last.outness, this.settings);
    if (seconds === 0 || most === Infinity || this.#speedometer.hasLeapt) return;
    const { position } = this.#trail;
    const trial = cloneOf(camera);
    const outnessAfter = (part: number) => {
      this.#face(trial, between(position, subject, part), seconds);
      this.#compose(trial);
      this.#stray.addTo(trial, this.#strayShare * (1 - part));
      return outnessAhead(trial, subject);
    };
    const share = leastShare((part) => outnessAfter(part) <= most);
    // Near the pole the way back may first lead further out, and to take it at once would be a jump.
    if (share === 0 || outnessAfter(share / 2) > outnessAfter(0)) return;
    this.#trail.push(minus(between(position, subject, share), position));
    this.#strayShare *= 1 - share;
  }

  /** Looks at a point, as level as it can get in the time. Returns whether it is still rolled. */
  #face(camera: Camera, point: Vec3, seconds: number): boolean {
    camera.lookAt(camera.position, point, this.#up);
    const { pitch, roll } = camera.getAngles();
    const most = Math.abs(pitch) > STEEP || this.#isRolled ? LEVELLING_SPEED * seconds : Infinity;
    const isRolled = Math.abs(roll) > most;
    if (isRolled) camera.setAngles({ roll: roll - clamp(roll, -most, most) });
    else camera.level();
    return isRolled;
  }

  #turn(camera: Camera, seconds: number): void {
    this.#isRolled = this.#face(camera, this.#trail.position, seconds);
    this.#up = camera.up;
  }

  #advance(camera: Camera, subject: Vec3, seconds: number): void {
    const { deadZone } = this.settings;
    const lag = this.#isCut ? 0 : this.settings.lag;
    const center = this.#isCut ? subject : this.#trail.aim;
    this.#isCut = false;
    camera.setTarget(center);
    this.#trail.advance(dragZone(center, subject, camera, deadZone), seconds, evenLags(lag));
    this.#strayShare *= 1 - closedShare(seconds, lag);
  }
}

import { type Camera, cloneOf } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { ViewGap } from '../../controls/ease-away.js';
import { closedShare } from '../../controls/smoothing.js';
import { clamp } from '../../math/arithmetic.js';
import { distanceBetween } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { dragZone } from './dead-zone.js';
import { Trail } from './trail.js';

/** Radians of pitch beyond which a level camera would whip round as its subject passes overhead. */
const STEEP = 1.3;
/** Radians a second at which it turns level instead. */
const LEVELLING_SPEED = 4;

/** Turns a camera to a subject, from wherever its eye is. */
export class Aimer {
  #trail: Trail;
  /** The up of the last aim, and whether that was rolled. */
  #up: Vec3;
  #isRolled = false;
  /** By how much the gaze was off before it was aimed, and the share of that which is left. */
  readonly #stray: ViewGap;
  #strayShare = 1;
  #isCut = false;

  constructor(
    start: ReadonlyCamera,
    subject: Vec3,
    readonly settings: { readonly lag: number; readonly deadZone: Vec2 },
  ) {
    const camera = cloneOf(start);
    camera.setDistance(distanceBetween(subject, camera.position) || camera.distance);
    const center = dragZone(camera.target, subject, camera, settings.deadZone);
    camera.setTarget(center);
    this.#trail = new Trail(center, center);
    this.#up = camera.up;
    this.#turn(camera, 0);
    this.#stray = new ViewGap(camera, start, 'eye');
  }

  /** Has the next aim go straight to the subject. */
  cut(): void {
    this.#isCut = true;
  }

  /** With no subject, it keeps to where it last looked. */
  aim(camera: Camera, subject: Vec3 | undefined, seconds: number): void {
    if (subject) this.#advance(camera, subject, seconds);
    this.#turn(camera, seconds);
    this.#stray.addTo(camera, this.#strayShare);
  }

  #turn(camera: Camera, seconds: number): void {
    camera.lookAt(camera.position, this.#trail.position, this.#up);
    const { pitch, roll } = camera.getAngles();
    const most = Math.abs(pitch) > STEEP || this.#isRolled ? LEVELLING_SPEED * seconds : Infinity;
    this.#isRolled = Math.abs(roll) > most;
    if (this.#isRolled) camera.setAngles({ roll: roll - clamp(roll, -most, most) });
    else camera.level();
    this.#up = camera.up;
  }

  #advance(camera: Camera, subject: Vec3, seconds: number): void {
    const { deadZone } = this.settings;
    const lag = this.#isCut ? 0 : this.settings.lag;
    const center = this.#isCut ? subject : this.#trail.aim;
    this.#isCut = false;
    camera.setTarget(center);
    this.#trail.advance(dragZone(center, subject, camera, deadZone), seconds, lag);
    this.#strayShare *= 1 - closedShare(seconds, lag);
  }
}

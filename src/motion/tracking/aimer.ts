import { type Camera, cloneOf } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { closedShare } from '../../controls/smoothing.js';
import { clamp, NOISE, wrapAngle } from '../../math/arithmetic.js';
import { distanceBetween } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { dragZone } from './dead-zone.js';
import { Trail } from './trail.js';

/** Radians of pitch beyond which a level camera would whip round as its subject passes overhead. */
const STEEP = 1.3;
/** Radians a second at which it turns level instead. */
const LEVELLING_SPEED = 4;

/** Yaw, pitch, roll, and the logarithm of the distance. */
const gazeOf = (camera: ReadonlyCamera): number[] => [
  ...Object.values(camera.getAngles()),
  Math.log(camera.distance),
];

/** Turns a camera to a subject, from wherever its eye is. */
export class Aimer {
  #trail: Trail;
  /** The up of the last aim, and whether that was rolled. */
  #up: Vec3;
  #isRolled = false;
  /** By how much the gaze is still off, from before it was aimed. */
  #stray: number[];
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
    const aimed = gazeOf(camera);
    this.#trail = new Trail(center, center);
    this.#up = camera.up;
    this.#stray = gazeOf(start).map((value, i) => (i < 3 ? wrapAngle(value - aimed[i]) : value - aimed[i]));
  }

  /** Has the next aim go straight to the subject. */
  cut(): void {
    this.#isCut = true;
  }

  /** With no subject, it keeps to where it last looked. */
  aim(camera: Camera, subject: Vec3 | undefined, seconds: number): void {
    if (subject) this.#advance(camera, subject, seconds);
    camera.lookAt(camera.position, this.#trail.position, this.#up);
    const { pitch, roll } = camera.getAngles();
    const most = Math.abs(pitch) > STEEP || this.#isRolled ? LEVELLING_SPEED * seconds : Infinity;
    this.#isRolled = Math.abs(roll) > most;
    if (this.#isRolled) camera.setAngles({ roll: roll - clamp(roll, -most, most) });
    else camera.level();
    this.#up = camera.up;
    if (Math.hypot(...this.#stray) >= NOISE) this.#turnAstray(camera);
  }

  /** Turns, since angles that were added to the camera's own would whirl near a pole. */
  #turnAstray(camera: Camera): void {
    const [yaw, pitch, roll, logDistance] = this.#stray;
    camera.lookAround(yaw, pitch);
    camera.setAngles({ roll: camera.getAngles().roll + roll });
    camera.setDistance(camera.distance * Math.exp(logDistance));
  }

  #advance(camera: Camera, subject: Vec3, seconds: number): void {
    const { deadZone } = this.settings;
    const lag = this.#isCut ? 0 : this.settings.lag;
    const center = this.#isCut ? subject : this.#trail.aim;
    this.#isCut = false;
    camera.setTarget(center);
    this.#trail.advance(dragZone(center, subject, camera, deadZone), seconds, lag);
    this.#stray = this.#stray.map((value) => value * (1 - closedShare(seconds, lag)));
  }
}

import type { Camera } from '../../../camera/camera.js';
import { hasPerspective } from '../../../camera/lenses.js';
import {
  dot,
  equal,
  magnitude,
  scale,
  scaleAndAdd,
  subtract,
  type Vector,
  vector,
} from '../../../math/arithmetic.js';
import { between, lengthOf, minus, ORIGIN, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Subject } from '../../feature.js';
import { closedShare } from '../../smoothing.js';
import { clearNearPlane } from './near-plane.js';
import { type Cast, probe } from './probe.js';
import { Shoulder } from './shoulder.js';

/** The half-life, in seconds, with which the eye goes back out. */
const EASE_OUT = 0.15;
/** How many radii from a wall, along the boom, the eye may be held when it meets the wall at a glance. */
const LONGEST_MARGIN = 4;
/** The least that a floor's normal has of the world's up. */
const FLOOR_RISE = 0.5;
/** A share of the distance that is too small to see. */
const UNSEEN = 1e-6;

const eye = vector();
const origin = vector();
const step = vector();
const outward = vector();

/** Brings the eye to so far from the target: along its gaze, or straight toward a point, which keeps its pixel. */
function setLength(camera: Camera, length: number, toward?: Vec3): void {
  if (toward) camera.setPosition(between(toward, camera.position, length / camera.distance));
  else camera.slide(0, 0, camera.distance - length);
  camera.setDistance(length);
}

/**
 * The arm to an orbiting eye, from the target or from the subject that is being followed. It shortens at once
 * before a wall, and eases back out.
 */
export class Boom {
  isEasing = false;
  /** Its length while it is shorter than was asked for. */
  #length?: number;
  /** How far it has moved the target, to keep a subject in sight. Once there is none, that eases away. */
  #aside = ORIGIN;
  #leftover = ORIGIN;
  #shoulder?: Shoulder;
  /** Where it last began: a point that is known to be out in the open. */
  #foot?: Vector;
  /** Where the program put the eye. It stays there, wall or not, until something moves it. */
  #spared?: Vector;

  constructor(
    public cast: Cast,
    readonly radius: number,
  ) {}

  /** Whether it holds the camera away from where it was asked to be. */
  get isHolding(): boolean {
    return this.#length !== undefined || lengthOf(this.#aside) > 0;
  }

  /** @param passesWalls Whether the target may be on its way into another room, as in a timed move. */
  shorten(shown: Camera, seconds: number, passesWalls: boolean, subject?: Subject): void {
    eye.set(shown.position);
    if (this.#spared && equal(this.#spared, eye)) return;
    this.#spared = undefined;
    const closed = closedShare(seconds, EASE_OUT);
    const { target } = shown;
    this.#easeLeftover(shown, closed, subject);
    if (subject) this.#keepInSight(shown, closed, subject);
    else this.#easeTo(shown, closed, this.#freeLength(shown, passesWalls));
    const aside = subject ? minus(shown.target, target) : this.#leftover;
    this.#aside = lengthOf(aside) > UNSEEN * shown.distance ? aside : ORIGIN;
    this.isEasing ||= this.#leftover !== ORIGIN;
  }

  /** Does to another camera what it last did to the one on screen. */
  repeatOn(camera: Camera): void {
    const length = this.#length ?? Infinity;
    if (length < camera.distance) setLength(camera, length);
    camera.setPosition(plus(camera.position, this.#aside));
  }

  reset(): void {
    this.#length = this.#shoulder = undefined;
    this.#aside = this.#leftover = ORIGIN;
    this.isEasing = false;
  }

  /** Leaves the eye alone for as long as it stays at a place. */
  spare(position: Vec3): void {
    this.reset();
    this.#foot = undefined;
    this.#spared = vector(...position);
  }

  /** Begins with an eye that is in the open, although its target may be behind a wall. */
  startFrom(position: Vec3): void {
    this.spare(position);
    this.#foot = vector(...position);
  }

  #easeLeftover(shown: Camera, closed: number, subject?: Subject): void {
    if (this.#shoulder && !subject) [this.#leftover, this.#shoulder] = [this.#aside, undefined];
    const leftover = times(this.#leftover, 1 - closed);
    this.#leftover = lengthOf(leftover) > UNSEEN * shown.distance ? leftover : ORIGIN;
    if (this.#leftover !== ORIGIN) shown.setPosition(plus(shown.position, leftover));
  }

  #keepInSight(shown: Camera, closed: number, subject: Subject): void {
    this.#foot = undefined;
    if (subject.hasJumped) this.#length = undefined;
    this.#shoulder ??= new Shoulder(shown, subject);
    const roomAlong = (from: Vec3, direction: Vec3, reach: number) => {
      const start = plus(from, times(direction, this.#skin));
      return this.#skin + this.#roomAlong(vector(...start), vector(...direction), reach);
    };
    const foot = this.#shoulder.fit(shown, subject, 1 - closed, roomAlong);
    // In a parallel view, a step toward the subject would shift the picture.
    const toward = hasPerspective(shown.lens) ? foot : shown.target;
    const arm = minus(shown.position, toward);
    const share =
      lengthOf(arm) > this.#skin ? roomAlong(toward, unitOf(arm), lengthOf(arm)) / lengthOf(arm) : 1;
    this.#easeTo(shown, closed, share * shown.distance, toward);
    if (hasPerspective(shown.lens)) clearNearPlane(shown, this.cast);
  }

  #easeTo(shown: Camera, closed: number, freeLength: number, toward?: Vec3): void {
    const wanted = Math.min(shown.distance, freeLength);
    const last = this.#length ?? wanted;
    const eased = last + (wanted - last) * closed;
    this.isEasing = eased < wanted * (1 - 1e-4);
    const length = this.isEasing ? eased : wanted;
    this.#length = length < shown.distance ? length : undefined;
    if (this.#length) setLength(shown, length, toward);
  }

  /** The boom's foot is often on a surface, which must not count as a wall. */
  get #skin(): number {
    return this.radius / 10;
  }

  /** How far the eye can go along a ray and keep its radius from what that meets. */
  #roomAlong(from: Vector, direction: Vector, reach: number): number {
    const wall = probe(this.cast, from, direction, reach + LONGEST_MARGIN * this.radius);
    if (!wall) return Infinity;
    const margin = this.radius * Math.min(1 / Math.abs(dot(wall.normal, direction)), LONGEST_MARGIN);
    return Math.max(wall.distance - margin, 0);
  }

  #freeLength(shown: Camera, passesWalls: boolean): number {
    const { forward, distance } = shown;
    eye.set(shown.position);
    outward.set(forward);
    scale(outward, outward, -1);
    let skipped = this.#skin;
    scaleAndAdd(origin, eye, outward, skipped - distance);
    const buried = this.#buriedLength(shown, passesWalls);
    if (buried) {
      scaleAndAdd(origin, origin, outward, buried + skipped);
      skipped += buried + skipped;
    }
    this.#foot = origin.slice();
    return skipped + this.#roomAlong(origin, outward, distance);
  }

  /** How much of the boom lies behind a surface that the target has been moved through, as by a pan into the floor. */
  #buriedLength({ distance, worldUp }: Camera, onlyFloors: boolean): number {
    if (!this.#foot) return 0;
    subtract(step, origin, this.#foot);
    const length = magnitude(step);
    scale(step, step, 1 / length);
    const surface = length > 0 ? probe(this.cast, this.#foot, step, length) : undefined;
    if (!surface || (onlyFloors && dot(surface.normal, vector(...worldUp)) < FLOOR_RISE)) return 0;
    const buried = ((surface.distance - length) * dot(step, surface.normal)) / dot(outward, surface.normal);
    return buried > 0 && buried < distance ? buried : 0;
  }
}

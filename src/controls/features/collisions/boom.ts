import type { Camera } from '../../../camera/camera.js';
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
import type { Vec3 } from '../../../math/types.js';
import { closedShare } from '../../smoothing.js';
import { type Cast, probe } from './probe.js';

/** The half-life, in seconds, with which the eye goes back out. */
const EASE_OUT = 0.15;
/** How many radii from a wall, along the boom, the eye may be held when it meets the wall at a glance. */
const LONGEST_MARGIN = 4;
/** The least that a floor's normal has of the world's up. */
const FLOOR_RISE = 0.5;

const eye = vector();
const origin = vector();
const step = vector();
const outward = vector();

/** Moves the eye along its gaze to so far from the target. */
export function setLength(camera: Camera, length: number): void {
  camera.slide(0, 0, camera.distance - length);
  camera.setDistance(length);
}

/** The arm from the target to an orbiting eye. It shortens at once before a wall, and eases back out. */
export class Boom {
  /** Its length while it is shorter than was asked for. */
  length?: number;
  isEasing = false;
  /** Where it last began: a point that is known to be out in the open. */
  #foot?: Vector;
  /** Where the program put the eye. It stays there, wall or not, until something moves it. */
  #spared?: Vector;

  constructor(
    readonly cast: Cast,
    readonly radius: number,
  ) {}

  /** @param passesWalls Whether the target may be on its way into another room, as in a timed move. */
  shorten(shown: Camera, seconds: number, passesWalls: boolean): void {
    eye.set(shown.position);
    if (this.#spared && equal(this.#spared, eye)) return;
    this.#spared = undefined;
    const wanted = Math.min(shown.distance, this.#freeLength(shown, passesWalls));
    const last = this.length ?? wanted;
    const eased = last + (wanted - last) * closedShare(seconds, EASE_OUT);
    this.isEasing = eased < wanted * (1 - 1e-4);
    const length = this.isEasing ? eased : wanted;
    this.length = length < shown.distance ? length : undefined;
    if (this.length) setLength(shown, length);
  }

  reset(): void {
    this.length = undefined;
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

  #freeLength(shown: Camera, passesWalls: boolean): number {
    const { forward, distance } = shown;
    outward.set(forward);
    scale(outward, outward, -1);
    // The target is often on a surface, which must not count as a wall.
    let skipped = this.radius / 10;
    scaleAndAdd(origin, eye, outward, skipped - distance);
    const buried = this.#buriedLength(shown, passesWalls);
    if (buried) {
      scaleAndAdd(origin, origin, outward, buried + skipped);
      skipped += buried + skipped;
    }
    this.#foot = origin.slice();
    const wall = probe(this.cast, origin, outward, distance + LONGEST_MARGIN * this.radius);
    if (!wall) return Infinity;
    const margin = this.radius * Math.min(1 / Math.abs(dot(wall.normal, outward)), LONGEST_MARGIN);
    return skipped + Math.max(wall.distance - margin, 0);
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

import type { CameraState } from '../../../camera/state.js';
import {
  dot,
  magnitude,
  scale,
  scaleAndAdd,
  subtract,
  type Vector,
  vector,
} from '../../../math/arithmetic.js';
import { closedShare } from '../../smoothing.js';
import { type Cast, probe } from './probe.js';

/** The half-life, in seconds, with which the eye goes back out. */
const EASE_OUT = 0.15;
/** How many radii from a wall, along the boom, the eye may be held when it meets the wall at a glance. */
const LONGEST_MARGIN = 4;

const origin = vector();
const step = vector();
const outward = vector();

/** Moves the eye along its gaze to so far from the target. */
export function setLength(state: CameraState, length: number): void {
  scaleAndAdd(state.position, state.position, state.forward, state.distance - length);
  state.distance = length;
}

/** The arm from the target to an orbiting eye. It shortens at once before a wall, and eases back out. */
export class Boom {
  /** Its length while it is shorter than was asked for. */
  length?: number;
  isEasing = false;
  /** Where it last began: a point that is known to be out in the open. */
  #foot?: Vector;

  constructor(
    readonly cast: Cast,
    readonly radius: number,
  ) {}

  /** @param jumps Whether the target may pass through things, as in a timed move. */
  shorten(shown: CameraState, seconds: number, jumps: boolean): void {
    if (jumps) this.#foot = undefined;
    const wanted = Math.min(shown.distance, this.#freeLength(shown));
    const last = this.length ?? wanted;
    const eased = last + (wanted - last) * closedShare(seconds, EASE_OUT);
    this.isEasing = eased < wanted * (1 - 1e-4);
    const length = this.isEasing ? eased : wanted;
    this.length = length < shown.distance ? length : undefined;
    if (this.length) setLength(shown, length);
  }

  reset(): void {
    this.length = this.#foot = undefined;
    this.isEasing = false;
  }

  #freeLength({ position, forward, distance }: CameraState): number {
    scale(outward, forward, -1);
    // The target is often on a surface, which must not count as a wall.
    let skipped = this.radius / 10;
    scaleAndAdd(origin, position, forward, distance - skipped);
    const buried = this.#buriedLength(distance);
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
  #buriedLength(distance: number): number {
    if (!this.#foot) return 0;
    subtract(step, origin, this.#foot);
    const length = magnitude(step);
    scale(step, step, 1 / length);
    const surface = length > 0 ? probe(this.cast, this.#foot, step, length) : undefined;
    if (!surface) return 0;
    const buried = ((surface.distance - length) * dot(step, surface.normal)) / dot(outward, surface.normal);
    return buried > 0 && buried < distance ? buried : 0;
  }
}

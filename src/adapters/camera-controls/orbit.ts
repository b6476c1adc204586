// The camera as camera-controls describes it: on a sphere round a target, and moved aside by a focal offset.
import { Quaternion, Spherical, Vector3 } from 'three';
import { aimAlong } from '../../camera/aim.js';
import type { CameraState } from '../../camera/state.js';
import { clamp, set, vector, wrapAngle } from '../../math/arithmetic.js';
import { TINY } from '../../math/checks.js';
import { fromFrame } from '../../math/frame.js';
import { between, dot, lengthOf, minus, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { Spring } from './spring.js';

/** Radians. The eye keeps this far from the poles, where `lookAt` has no answer. */
const POLE_GAP = 1e-6;
const Y = /* @__PURE__ */ new Vector3(0, 1, 0);

export type When = 'now' | 'end';

/** The numbers that say where a camera is, but for its focal offset. */
export interface Placing {
  readonly azimuth: number;
  readonly polar: number;
  readonly distance: number;
  readonly target: Vec3;
}

export const offPoles = (polar: number): number => clamp(polar, POLE_GAP, Math.PI - POLE_GAP);
export const tupleOf = (values: ArrayLike<number>): Vec3 => [values[0], values[1], values[2]];

const direction = /* @__PURE__ */ new Vector3();
const [gaze, hint, aside] = /* @__PURE__ */ [0, 0, 0].map(() => vector());

export class Orbit {
  readonly azimuth = new Spring(0);
  readonly polar = new Spring(0);
  readonly distance = new Spring(0);
  readonly target = new Spring(0, 0, 0);
  /** Right, down and back. */
  readonly offset = new Spring(0, 0, 0);
  readonly zoom: Spring;
  /** What a timed move of the controls inside has left. The next move of these levels it. */
  readonly roll = new Spring(0);
  readonly springs: readonly Spring[];
  /** Takes the sphere's pole, which is Y, to the world's up. */
  readonly tilt = new Quaternion();

  constructor(eye: Vec3, up: Vector3, zoom: number) {
    this.zoom = new Spring(zoom);
    this.springs = [this.azimuth, this.polar, this.distance, this.target, this.offset, this.zoom, this.roll];
    this.setPole(up);
    this.aim(this.placingFor(eye, [0, 0, 0]));
    for (const spring of this.springs) spring.land();
  }

  setPole(up: Vector3): void {
    this.tilt.setFromUnitVectors(direction.copy(up).normalize(), Y).invert();
  }

  at(when: When): Placing {
    const { azimuth, polar, distance, target } = this;
    return {
      azimuth: azimuth[when][0],
      polar: polar[when][0],
      distance: distance[when][0],
      target: tupleOf(target[when]),
    };
  }

  aim({ azimuth, polar, distance, target }: Placing): void {
    this.azimuth.aim([azimuth]);
    this.polar.aim([polar]);
    this.distance.aim([distance]);
    this.target.aim(target);
  }

  placingFor(eye: Vec3, target: Vec3): Placing {
    const { theta, phi, radius } = new Spherical().setFromVector3(this.#untilted(minus(eye, target)));
    return { azimuth: theta, polar: phi, distance: radius, target };
  }

  /** The unit vector from the target toward the eye. */
  backAt(azimuth: number, polar: number): Vec3 {
    const { x, y, z } = direction.setFromSphericalCoords(1, polar, azimuth).applyQuaternion(this.tilt);
    return [x, y, z];
  }

  get back(): Vec3 {
    return this.backAt(this.azimuth.now[0], offPoles(this.polar.now[0]));
  }

  eyeOf({ azimuth, polar, distance, target }: Placing): Vec3 {
    return plus(target, times(this.backAt(azimuth, polar), distance));
  }

  /**
   * Gives a camera this pose.
   *
   * @param shareWithin The share of the way from the target to the eye that is allowed.
   */
  place(
    state: CameraState,
    when: When,
    up: Vector3,
    shareWithin?: (target: Vec3, eye: Vec3) => number,
  ): void {
    const { azimuth, polar, distance, target } = this.at(when);
    const [roll, offset] = [this.roll[when][0], this.offset[when]];
    const back = this.backAt(azimuth, offPoles(polar));
    const sense = -Math.sign(distance);
    // An eye on its target looks along -Z, as in three.
    if (sense) set(gaze, back[0] * sense, back[1] * sense, back[2] * sense);
    else set(gaze, 0, 0, -1);
    set(hint, up.x, up.y, up.z);
    aimAlong(state, gaze, hint);
    if (roll) {
      hint.set(plus(times(state.up, Math.cos(roll)), times(state.right, Math.sin(roll))));
      aimAlong(state, gaze, hint);
    }
    set(aside, offset[0], -offset[1], -offset[2]);
    fromFrame(aside, state, aside);
    for (let i = 0; i < 3; i++) state.position[i] = target[i] + back[i] * distance + aside[i];
    const share = shareWithin?.(target, state.pointOf('eye')) ?? 1;
    if (share < 1) state.position.set(between(target, state.position, share));
    // The camera's own target is as deep as ours, unless the focal offset has put ours behind the eye.
    const depth = (Math.abs(distance) + offset[2]) * share;
    state.distance = Math.max(depth > 0 ? depth : distance, Math.sqrt(TINY));
  }

  /** The numbers for a camera that something else has moved, since it was in this pose as `placed`. */
  measure(state: CameraState, placed: CameraState): Placing {
    const now = this.at('now');
    const { x, y, z } = this.#untilted(times(state.forward, -1));
    const across = Math.hypot(x, z);
    const right = this.#untilted(state.right);
    // From straight above, only the camera's right tells its azimuth.
    const azimuth = across > 1e-4 ? Math.atan2(x, z) : Math.atan2(-right.z, right.x);
    const gap = minus(now.target, placed.pointOf('target'));
    aside.set([dot(gap, placed.right), dot(gap, placed.up), dot(gap, placed.forward)]);
    fromFrame(aside, state, aside);
    const distance = now.distance + state.distance - placed.distance;
    return {
      azimuth: now.azimuth + wrapAngle(azimuth - now.azimuth),
      polar: Math.atan2(across, y),
      distance: distance > 0 ? distance : state.distance,
      target: plus(state.pointOf('target'), aside),
    };
  }

  /** Takes in what something else has done to the camera. What is left of each transition goes on from there. */
  absorb(state: CameraState, placed: CameraState, up: Vector3): void {
    const { azimuth, polar, distance, target } = this.measure(state, placed);
    this.azimuth.carryTo([azimuth]);
    this.polar.carryTo([polar]);
    this.distance.carryTo([distance]);
    this.target.carryTo(target);
    const lean: Vec3 = [-dot(up.toArray(), state.right), dot(up.toArray(), state.up), 0];
    const roll = lengthOf(lean) > 1e-4 ? Math.atan2(lean[0], lean[1]) : 0;
    this.roll.carryTo([Math.abs(roll) > 1e-9 ? roll : 0]);
  }

  #untilted(v: ArrayLike<number>): Vector3 {
    return direction.fromArray(v).applyQuaternion(this.tilt.clone().invert());
  }
}

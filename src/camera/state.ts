import { add, clamp, copySixteen, matrix, subtract, type Vector } from '../math/arithmetic.js';
import { HUGE } from '../math/checks.js';
import { type Frame, frame, fromFrame, toFrame } from '../math/frame.js';
import { eyeToClip } from './clip-space.js';
import type { Spaces } from './convention.js';
import type { Lens } from './lens-types.js';
import { perspective } from './lenses.js';
import { type Optics, opticsOf } from './optics.js';

/** What the six moves mean: free flight, or staying upright over a ground plane. */
export type Movement = 'aircraft' | 'land';

/**
 * A camera's numbers, with no checks and no events. It is a {@link Frame}: its axes are the camera's.
 * *Eye space* is that frame with its origin at the eye.
 */
export class CameraState implements Frame {
  /** Position, orientation, right, up and forward in one array, which the hottest code reads by index. */
  readonly pose = new Float64Array(16);
  readonly position = this.pose.subarray(0, 3);
  readonly orientation = this.pose.subarray(3, 7);
  distance = 1;
  lens: Lens = perspective();
  movement: Movement = 'aircraft';
  /** The viewport as it was set, which may be empty. */
  readonly viewport = Float64Array.of(1, 1);
  /** The last viewport that was not empty. All pixel arithmetic uses this. */
  readonly size = Float64Array.of(1, 1);
  /** The axes of a level camera at yaw 0; `ground.up` is the world's up. */
  readonly ground = frame();

  // Derived from the above.
  readonly right = this.pose.subarray(7, 10);
  readonly up = this.pose.subarray(10, 13);
  readonly forward = this.pose.subarray(13);
  readonly eyeToClip = matrix();
  optics!: Optics;

  constructor(readonly spaces: Spaces) {
    this.setLens(this.lens);
  }

  setLens(lens: Lens): void {
    this.lens = lens;
    this.optics = opticsOf(lens, this.size[0], this.size[1]);
    eyeToClip(this.eyeToClip, this.optics, this.spaces.convention);
  }

  setViewport(width: number, height: number): void {
    this.viewport.set([width, height]);
    // A millionth of a pixel is as empty as none, and its aspect could overflow.
    if (Math.min(width, height) < 1e-6) return;
    this.size.set(this.viewport);
    this.setLens(this.lens);
  }

  /** Moves, but no further from the origin than `bound` along any axis. */
  translate(offset: Vector, bound = HUGE): void {
    const { pose } = this;
    add(pose, pose, offset);
    if (Math.abs(pose[0]) + Math.abs(pose[1]) + Math.abs(pose[2]) < bound) return;
    for (let i = 0; i < 3; i++) pose[i] = clamp(pose[i], -bound, bound);
  }

  toEyeSpace(out: Vector, point: Vector): void {
    subtract(out, point, this.position);
    toFrame(out, this, out);
  }

  fromEyeSpace(out: Vector, point: Vector): void {
    fromFrame(out, this, point);
    add(out, out, this.position);
  }

  /** A copy with a pose and lens of its own. It shares this one's viewport and ground. */
  twin(): CameraState {
    const { viewport, size, ground } = this;
    const twin = Object.assign(new CameraState(this.spaces), { viewport, size, ground });
    twin.copyView(this);
    return twin;
  }

  /** Takes the pose and lens of a twin. */
  copyView(source: CameraState): void {
    copySixteen(this.pose, source.pose);
    this.distance = source.distance;
    if (this.optics === source.optics) return;
    this.lens = source.lens;
    this.optics = source.optics;
    this.eyeToClip.set(source.eyeToClip);
  }
}

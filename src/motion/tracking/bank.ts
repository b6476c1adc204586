import type { Camera } from '../../camera/camera.js';
import { clamp } from '../../math/arithmetic.js';
import {
  after,
  angleAbout,
  arc,
  NO_ROTATION,
  nearest,
  rotated,
  rotationBetween,
  rotationOf,
  turnOf,
} from '../../math/rotations.js';
import { across, dot, lengthOf, ORIGIN, times } from '../../math/tuples.js';
import type { Quat, Vec3 } from '../../math/types.js';

/** Which way a subject is turned. Its up is a unit vector. */
export interface Attitude {
  readonly up: Vec3;
  readonly heading?: Vec3;
}

/** Turns about changing axes have no closed form, so they are taken in slices. */
const SLICES_A_SECOND = 240;
/** Radians. A camera that trailed a fast roll by a half turn would take the short way back. */
const LONGEST_TRAIL = Math.PI / 2;

/** Whether a heading says which way to face about an up: it is not zero, and not along that up. */
export const pointsAcross = (heading: Vec3 | undefined, up: Vec3): heading is Vec3 =>
  !!heading && lengthOf(across(heading, up)) > 1e-6 * lengthOf(heading);

/**
 * The rotation that makes a chase camera out of a level one. The controls and their limits go on working
 * with the level camera, as if the subject always flew level, and so a loop has no pole for them to flip at.
 */
export class Bank {
  /** The direction over the ground in which the level camera looks when it is behind the subject. */
  home: Vec3;
  #worldUp: Vec3;
  /** The rotation that would hold the camera rigidly, and the turn by which the real one trails that. */
  #rigid = NO_ROTATION;
  #trail = ORIGIN;

  /**
   * Starts as the rotation that makes a camera out of the level one.
   *
   * @param pitchUp The up against which the camera's present pitch is the one to keep.
   */
  constructor(camera: Camera, attitude: Attitude, pitchUp: Vec3) {
    const level = camera.clone();
    level.setAngles({ pitch: 0, roll: 0 });
    this.home = level.forward;
    this.#worldUp = camera.worldUp;
    level.setAngles({ pitch: Math.asin(clamp(dot(camera.forward, pitchUp), -1, 1)) });
    this.#rigid = rotationBetween(level.orientation, camera.orientation);
    this.retarget(attitude);
  }

  get rotation(): Quat {
    return after(rotationOf(this.#trail), this.#rigid);
  }

  advance(attitude: Attitude, seconds: number, halfLife: number): void {
    const rigid = this.#rigidFor(attitude);
    const slices = Math.ceil(seconds * SLICES_A_SECOND) || 1;
    const fallBehind = rotationOf(times(turnOf(nearest(rotationBetween(rigid, this.#rigid))), 1 / slices));
    const decay = halfLife ? 2 ** (-seconds / slices / 2 / halfLife) : 0;
    const longest = Math.max(lengthOf(this.#trail), LONGEST_TRAIL);
    for (let i = 0; i < slices; i++) {
      const trail = times(turnOf(after(rotationOf(times(this.#trail, decay)), fallBehind)), decay);
      this.#trail = times(trail, Math.min(longest / lengthOf(trail), 1));
    }
    this.#rigid = rigid;
  }

  /** Takes an attitude that has nothing to do with the last, and stays as it is for now. */
  retarget(attitude: Attitude): void {
    const { rotation } = this;
    this.#rigid = this.#rigidFor(attitude);
    this.#trail = turnOf(nearest(rotationBetween(this.#rigid, rotation)));
  }

  /** Allows for a rotation of the level camera, as it goes over a globe. */
  carry(rotation: Quat): void {
    this.home = rotated(this.home, rotation);
    this.#worldUp = rotated(this.#worldUp, rotation);
    this.#rigid = rotationBetween(rotation, this.#rigid);
  }

  /** Goes with the subject at once, as in a teleport. */
  jumpTo(attitude: Attitude): void {
    const rigid = this.#rigidFor(attitude);
    this.#trail = rotated(this.#trail, rotationBetween(this.#rigid, rigid));
    this.#rigid = rigid;
  }

  /** Where the attitude gives no heading, the last one is carried along. */
  #rigidFor({ up, heading }: Attitude): Quat {
    const last = this.#rigid;
    const upright = after(arc(rotated(this.#worldUp, last), up, rotated(this.home, last)), last);
    if (!pointsAcross(heading, up)) return upright;
    return after(rotationOf(times(up, angleAbout(up, rotated(this.home, upright), heading))), upright);
  }
}

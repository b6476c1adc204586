import type { Camera } from '../../../camera/camera.js';
import { lengthOf, minus, ORIGIN, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Subject } from '../../feature.js';

/** The first joint of a third-person boom. It draws the camera in sideways, and so keeps its distance. */
export class Shoulder {
  /** How far it is drawn in, in world units. */
  #drawnIn = 0;
  /** From the subject to the boom's foot, which starts at the target so that taking hold moves nothing. */
  #slack: Vec3;

  constructor(camera: Camera, { position, shoulder }: Subject) {
    const toTarget = minus(camera.target, position);
    const toFoot = minus(toTarget, shoulder);
    // A target that is not yet at the shoulder may lie on a floor, and the shoulder's foot under that.
    this.#slack = lengthOf(toFoot) < lengthOf(shoulder) ? toFoot : toTarget;
  }

  /**
   * Returns the point from which the rest of the boom is cast.
   *
   * @param kept The share of an easing gap that is left after this update.
   * @param roomAlong Gives how far the camera may go from a point along a unit direction.
   */
  fit(
    camera: Camera,
    { position, shoulder, hasJumped }: Subject,
    kept: number,
    roomAlong: (origin: Vec3, direction: Vec3, reach: number) => number,
  ): Vec3 {
    this.#slack = hasJumped ? ORIGIN : times(this.#slack, kept);
    const [foot, length] = [plus(position, this.#slack), lengthOf(shoulder)];
    if (length === 0) return foot;
    const needed = length - roomAlong(foot, unitOf(shoulder), length);
    const eased = hasJumped || this.#drawnIn < 1e-6 * length ? 0 : this.#drawnIn * kept;
    this.#drawnIn = Math.min(Math.max(needed, eased + Math.max(needed, 0) * (1 - kept)), length);
    if (this.#drawnIn > 0)
      camera.setPosition(minus(camera.position, times(shoulder, this.#drawnIn / length)));
    return foot;
  }
}

import { rescale, swingAbout, turnBy } from '../camera/moves.js';
import type { CameraState } from '../camera/state.js';
import { type Vector, vector } from '../math/arithmetic.js';
import { fromFrame } from '../math/frame.js';

/** How far from the origin input may lead, so that what is derived from there is still far from overflow. */
const FARTHEST = 1e30;

const rotation = vector();
const factors = vector();

/**
 * A move about a pivot, in parts that commute. So any share of it can be made now and the rest
 * later, and the camera follows one path however time is cut up.
 */
export class Steps {
  readonly all = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 1, 1);
  /** Radians about the world's up. It is never wrapped, so a fast spin does not turn back. */
  readonly yaw = this.all.subarray(0, 1);
  /** A rotation vector in eye space: (-pitch, yaw, -roll) for small turns. */
  readonly turn = this.all.subarray(1, 4);
  /** How far the pivot moves in the world. */
  readonly shift = this.all.subarray(4, 7);
  /** Factors on the distance to the target, and on the height that is seen there. */
  readonly scale = this.all.subarray(7);

  get turns(): boolean {
    const { all } = this;
    return all[0] !== 0 || all[1] !== 0 || all[2] !== 0 || all[3] !== 0;
  }

  clear(): void {
    for (let i = 0; i < 9; i++) this.all[i] = i < 7 ? 0 : 1;
  }

  /** Makes the move. `arm` is the pivot in eye space, and is scaled in place. */
  applyTo(state: CameraState, arm: Vector): void {
    const { yaw, turn, shift, scale } = this;
    if (this.turns) {
      const { handedness } = state.spaces;
      fromFrame(rotation, state, turn);
      for (let i = 0; i < 3; i++) rotation[i] *= handedness;
      turnBy(state, rotation);
      for (let i = 0; i < 3; i++) rotation[i] = state.ground.up[i] * yaw[0] * handedness;
      turnBy(state, rotation);
      swingAbout(state, arm);
    }
    if (scale[0] !== 1 || scale[1] !== 1) {
      factors.set(scale);
      rescale(state, factors, arm);
    }
    state.translate(shift);
    for (let i = 0; i < 3; i++)
      state.position[i] = Math.min(Math.max(state.position[i], -FARTHEST), FARTHEST);
  }
}

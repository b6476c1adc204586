import { rescale } from '../camera/moves.js';
import { spin, swingAbout } from '../camera/pose.js';
import type { CameraState } from '../camera/state.js';
import { type Vector, vector } from '../math/arithmetic.js';
import { fromFrame } from '../math/frame.js';

/** How far from the origin input may lead, so that what is derived from there is still far from overflow. */
const FARTHEST = 1e30;

const WHOLE = vector(1);
const axis = vector();
const factors = vector();

/**
 * A move about a pivot, in parts that commute. So any share of it can be made now and the rest
 * later, and the camera follows one path however time is cut up.
 */
export class Steps {
  /** First comes the yaw about the world's up. It is never wrapped, so a fast spin does not turn back. */
  readonly all = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 1, 1);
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
    const { all } = this;
    if (this.turns) {
      const { node } = state.spaces;
      if (all[2] === 0 && all[3] === 0) spin(state, node.right, all, 1, 1, -1);
      else {
        fromFrame(axis, node, this.turn);
        spin(state, axis, WHOLE, 0, 1, -1);
      }
      spin(state, state.ground.up, all, 0, 1, 1);
      swingAbout(state, arm);
    }
    if (all[7] !== 1 || all[8] !== 1) {
      factors.set(this.scale);
      rescale(state, factors, arm);
    }
    state.translate(this.shift, FARTHEST);
  }
}

import { ReadonlyCamera, STATE } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Vector } from '../math/arithmetic.js';
import type { Pending } from './pending.js';

/** The camera as it will be at rest. Limits ask its distance and pitch after every step, and those need no pose. */
export class GoalCamera extends ReadonlyCamera {
  readonly #pending: Pending;

  constructor(pending: Pending) {
    super(pending.lasting);
    this.#pending = pending;
  }

  override get [STATE](): CameraState {
    return this.#pending.goal;
  }

  override measure(out: Vector): void {
    const pending = this.#pending;
    out[0] = (pending.isScaling ? pending.goal : pending.lasting).distance;
    out[1] = pending.up[2];
  }
}

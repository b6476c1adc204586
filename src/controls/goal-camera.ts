import { ReadonlyCamera, STATE } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Vector } from '../math/arithmetic.js';
import type { Pending } from './pending.js';

/** The camera as it will be at rest. */
export class GoalCamera extends ReadonlyCamera {
  constructor(readonly pending: Pending) {
    super(pending.lasting);
  }

  override get [STATE](): CameraState {
    return this.pending.goal;
  }
}

/**
 * Writes a camera's distance and the sine of its pitch. Limits ask for them after every step, so the goal's
 * pose is not worked out for this.
 */
export function measure(out: Vector, camera: ReadonlyCamera): void {
  if (camera instanceof GoalCamera) {
    const { pending } = camera;
    out[0] = (pending.remaining.scales ? pending.goal : pending.lasting).distance;
    out[1] = pending.up[2];
  } else {
    const { distance, forward, level } = camera[STATE];
    out[0] = distance;
    out[1] = forward[0] * level.up[0] + forward[1] * level.up[1] + forward[2] * level.up[2];
  }
}

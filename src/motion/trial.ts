import type { CameraState } from '../camera/state.js';
import { Goal } from '../controls/goal.js';
import type { Pipeline } from '../controls/pipeline.js';

/** Asks the features about a view that the camera is not at, on a goal of its own. */
export class Trial {
  readonly #goal: Goal;

  constructor(readonly pipeline: Pipeline) {
    this.#goal = new Goal(pipeline.createPending(pipeline.pending.lasting.clone()), pipeline);
  }

  /** Moves a state to where the features allow, and returns whether they moved it. */
  constrain(state: CameraState): boolean {
    const goal = this.#goalAt(state);
    this.pipeline.features?.constrain(goal);
    if (!goal.pending.isMoving) return false;
    goal.pending.land();
    state.copyFrom(goal.pending.lasting);
    return true;
  }

  /** Whether the features let a state turn by the whole of a yaw and a pitch. */
  allowsTurn(state: CameraState, yaw: number, pitch: number): boolean {
    const goal = this.#goalAt(state);
    const turn = { yaw, pitch, fromPitch: goal.camera.getAngles().pitch };
    this.pipeline.features?.limitTurn(turn, goal);
    return (!yaw || Math.abs(turn.yaw - yaw) < 1e-9) && (!pitch || Math.abs(turn.pitch - pitch) < 1e-9);
  }

  #goalAt(state: CameraState): Goal {
    const { pending } = this.#goal;
    // A feature that threw may have left steps behind.
    pending.land();
    pending.lasting.copyFrom(state);
    pending.noteEdit();
    return this.#goal;
  }
}

import { copyEight, equalEight } from '../math/arithmetic.js';
import { Listeners } from '../math/listeners.js';
import type { Lens } from './lens-types.js';
import type { CameraState } from './state.js';

/** Tells listeners when a state has really changed, so that a move by 0 causes no redraw. */
export class ChangeWatch {
  readonly listeners = new Listeners();
  /** Counts the changes, for those who would rather poll. */
  revision = 0;
  readonly #state: CameraState;
  /** The start of the pose, which holds position and orientation. */
  readonly #seen = new Float64Array(8);
  #distance = 0;
  #lens?: Lens;

  constructor(state: CameraState) {
    this.#state = state;
  }

  /** Whether the pose or lens has changed since this was last asked. */
  findChange(): boolean {
    const { pose, distance, lens } = this.#state;
    if (equalEight(pose, this.#seen) && distance === this.#distance && lens === this.#lens) return false;
    this.remember();
    return true;
  }

  /** Takes the state as seen. */
  remember(): void {
    const { pose, distance, lens } = this.#state;
    copyEight(this.#seen, pose);
    this.#distance = distance;
    this.#lens = lens;
  }

  /** Has the next check find a change, whether or not there is one. */
  forget(): void {
    this.#lens = undefined;
  }

  /** Announces a change of pose or lens, if there was one. */
  check(): void {
    if (this.findChange()) this.announce();
  }

  /** Announces a change without looking for one. */
  announce(): void {
    this.revision++;
    this.listeners.call();
  }
}

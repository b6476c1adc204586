import type { Activity } from './activity.js';
import type { Pending } from './pending.js';

/** What moved the camera: the user, a direct change to it, or any other code. See `controls.movedBy`. */
export type Mover = 'input' | 'write' | 'code';

/** Keeps track of who is moving the camera, for `controls.movedBy`. */
export class MoverLog {
  last: Mover = 'code';
  /** Who set off the motion under way. Whatever changes the camera before rest is put down to them. */
  ofMotion: Mover = 'code';
  /** Whether the command under way comes from a device. */
  #isDevice = false;
  /** The steps up to this count have been put down to someone. */
  knownSteps = 0;

  constructor(
    readonly pending: Pending,
    readonly activity: Activity,
  ) {}

  /** Runs commands that come from a device. Some come with no gesture, such as a double click's. */
  asDevice(commands: () => void): void {
    this.#isDevice = true;
    try {
      commands();
    } finally {
      this.#isDevice = false;
    }
  }

  /** Puts the latest steps down to a mover: by default the user during a gesture, and otherwise the code. */
  note(mover: Mover = this.#isDevice || this.activity.isSteering ? 'input' : 'code'): void {
    this.last = this.ofMotion = mover;
    this.knownSteps = this.pending.stepCount;
  }
}

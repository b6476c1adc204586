import type { Parts } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';

/** What takes the camera over: a command, a new timed move or path, `stop`, or an outside write. */
export type Cause = 'command' | 'move' | 'stop' | 'write';

/** What moves the goal as time passes: the user's input, a timed move or a path. One has it at a time. */
export interface Source {
  /** Whether it needs more updates. When it no longer does, the goal goes back to input. */
  readonly isActive: boolean;
  /** What it sets outright, with no smoothing. Input sets nothing: it adds steps. */
  readonly parts?: Parts;
  /** Where it will leave the camera, as far as that is known. */
  destination(): CameraState;
  advance(seconds: number): void;
  interrupt(cause: Cause, parts: Parts): void;
}

import type { Parts } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';

/**
 * What takes the camera over: a command, a new timed move or path, `stop`, or an outside write. `'cut'` tells
 * controls that a director is putting them on screen, after a time in which they were not updated.
 */
export type Cause = 'command' | 'move' | 'stop' | 'write' | 'cut';

/** What moves the goal as time passes: the user's input, a timed move or a path. One has it at a time. */
export interface Source {
  /** Whether it needs more updates. When it no longer does, the goal goes back to input. */
  readonly isActive: boolean;
  /** What it sets outright, with no smoothing. Input sets nothing: it adds steps. */
  readonly parts?: Parts;
  /** Where it will leave the camera, as far as that is known. */
  destination(): CameraState;
  /** Called once for each update, before its slices. */
  prepare?(seconds: number): void;
  advance(seconds: number): void;
  interrupt(cause: Cause, parts: Parts): void;
}

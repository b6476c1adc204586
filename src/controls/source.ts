import type { Parts } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';

/**
 * What has taken control of the camera.
 *
 * - `'command'`: input, or a command such as `controls.orbit`.
 * - `'move'`: a new `moveTo`, `flyTo` or `playPath`. Its parts have `position` if it goes to a place.
 * - `'stop'`: `controls.stop()`.
 * - `'write'`: the program changed the camera directly.
 * - `'cut'`: a director is starting to show these controls, which have not been updated for a while.
 */
export type Cause = 'command' | 'move' | 'stop' | 'write' | 'cut';

/** A timed move or a path that is playing, and the parts of the camera that it moves. */
export interface Playing extends Parts {
  /** Whether it goes to a place in the world. Otherwise it turns, dollies or zooms wherever the camera is. */
  readonly toPlace: boolean;
  /** Infinite for a loop. */
  readonly secondsLeft: number;
}

/** What moves the goal as time passes: the user's input, a timed move or a path. One has it at a time. */
export interface Source {
  /** Whether it needs more updates. When it no longer does, the goal goes back to input. */
  readonly isActive: boolean;
  /** What it sets outright, with no smoothing. Input sets nothing: it adds steps. */
  readonly playing?: Playing;
  /** Where it will leave the camera, as far as that is known. */
  destination(): CameraState;
  /** Called once for each update, before its slices. */
  prepare?(seconds: number): void;
  advance(seconds: number): void;
  interrupt(cause: Cause, parts: Parts): void;
}

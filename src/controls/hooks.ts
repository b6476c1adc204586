import type { Vector } from '../math/arithmetic.js';
import type { Pending } from './pending.js';

/** A command, a new timed move, `stop`, or an outside write. */
export type Cause = 'input' | 'move' | 'stop' | 'write';

/** The commands that a drag is made of. */
export type DragCommand = 'orbit' | 'lookAround' | 'pan';

/** When a hook's `displace` runs. A later one overrules an earlier one. */
export const Stage = { follow: 1, limits: 2, collisions: 3, shake: 4, clipPlanes: 5 } as const;

/** Where a feature or a timed move joins the pipeline. */
export interface Hooks {
  /** Cuts short (yaw, pitch) of a turntable turn, which starts from the pitch in the third place. */
  limitTurn?(angles: Vector): void;
  /** How much of a step that multiplies the distance and widens the lens may be taken, from 0 to 1. */
  limitScale?(distanceFactor: number, widening: number): number;
  /** Corrects a goal after it has moved. */
  constrain?(pending: Pending): void;
  /** Told of each step of a drag. */
  dragged?(command: DragCommand, x: number, y: number): void;
  /** Something else has claimed these parts of the camera. */
  interrupt?(parts: number, cause: Cause): void;
  /** Moves the camera or its goal, before smoothing. It may be called for several slices of an update. */
  feed?(seconds: number): void;
  /** Changes what is shown, once an update, after smoothing. */
  displace?(seconds: number): void;
  readonly stage?: number;
  /** Whether it needs more updates. */
  isBusy?(): boolean;
}

/** A list of hooks that may change while it is walked. */
export class HookList {
  all: readonly Hooks[] = [];

  add(hooks: Hooks): void {
    this.all = [...this.all, hooks].sort((a, b) => (a.stage ?? 0) - (b.stage ?? 0));
  }

  remove(hooks: Hooks): void {
    this.all = this.all.filter((other) => other !== hooks);
  }
}

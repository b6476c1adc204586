import type { Vec2 } from '../math/types.js';
import type { Goal } from './goal.js';
import type { Picker } from './picking.js';

/** The commands that a drag is made of. */
export type DragCommand = 'orbit' | 'lookAround' | 'pan';

/** Held input, each from -1 to 1, with the pilot's signs. */
export interface Rates {
  forward: number;
  right: number;
  up: number;
  yaw: number;
  pitch: number;
  roll: number;
  /** Whether the run key is down. */
  run: boolean;
}

/**
 * What commands mean: each method turns one into moves of the goal. Limits, smoothing and collisions
 * come afterwards and are not the mode's concern. A method that is left out is the goal's own.
 */
export interface Mode {
  /** What a plain drag should do. */
  readonly drag: 'orbit' | 'pan' | 'look';
  /**
   * Whether the eye is a body: collisions stop it, following carries it, and a limit's box bounds it.
   * Otherwise those act on the target. Left out, it is true where `drag` is `'look'`.
   */
  readonly body?: boolean;
  /** For a body that walks: the eye's height above its feet, in world units. */
  readonly eyeHeight?: number;
  /** @internal A walker's `ground`, which a globe takes for its terrain. */
  readonly ground?: Picker;
  /** Called on `setMode`, to undo what the mode forbids. */
  enter?(goal: Goal): void;
  orbit?(goal: Goal, yaw: number, pitch: number): void;
  lookAround?(goal: Goal, yaw: number, pitch: number): void;
  /** Turns the scene clockwise on screen. Left out, it does nothing. */
  twist?(goal: Goal, angle: number): void;
  pan?(goal: Goal, dx: number, dy: number): void;
  dolly?(goal: Goal, factor: number, pixel?: Vec2): void;
  focus?(goal: Goal, pixel: Vec2): void;
  /** Called for each slice of time in which a rate is held. Left out, rates do nothing. */
  drive?(goal: Goal, rates: Readonly<Rates>, seconds: number): void;
  /** Called after the camera has moved, and on entering. Returns true to be called for the next slice of time too. */
  settle?(goal: Goal, rates: Readonly<Rates>, seconds: number): boolean;
}

/** Modes from before `body` existed said it by their drag, and must keep working. */
export const isBodyIn = (mode: Mode): boolean => mode.body ?? mode.drag === 'look';

import type { ShotPivot } from '../camera/ground.js';
import type { Vec2 } from '../math/types.js';
import type { Goal } from './goal.js';
import type { ImmediatePicker } from './picking.js';

/** The commands that a drag is made of. */
export type DragCommand = 'orbit' | 'lookAround' | 'pan';

/**
 * Continuous input, as from held keys or a joystick. Each rate is from -1 to 1. Positive yaw turns right,
 * positive pitch looks up, and positive roll lowers the right side.
 */
export interface Rates {
  forward: number;
  right: number;
  up: number;
  yaw: number;
  pitch: number;
  roll: number;
  /** Whether to move at the faster speed, as while Shift is held. */
  run: boolean;
}

/**
 * A control scheme, such as `orbitMode()` or one of your own. Most methods receive the `Controls` command of
 * the same name, and move the goal. If you leave out `orbit`, `lookAround`, `pan`, `dolly`, `zoom`, `dollyZoom` or `focus`,
 * the goal's own method is used. Limits, damping and collisions are applied afterwards.
 */
export interface Mode {
  /** What a drag with the left button or one finger does by default. */
  readonly drag: 'orbit' | 'pan' | 'look';
  /**
   * Whether the mode is first person, with the eye as the player's body. Then `collisions`, `follow` and the
   * `target` box of `limits` act on the eye; otherwise they act on the target. Default true if `drag` is
   * `'look'`.
   */
  readonly body?: boolean;
  /** For a first-person mode that walks: the eye's height above the feet, in world units. */
  readonly eyeHeight?: number;
  /** For a mode that walks: the world units a second at which a full rate travels. `walkTo` needs both. */
  readonly speed?: number;
  /** @internal A walker's `ground`, which a globe takes for its terrain. */
  readonly ground?: ImmediatePicker;
  /** Called on `setMode`. Use it to undo what the mode does not allow, such as roll. */
  enter?(goal: Goal): void;
  orbit?(goal: Goal, yaw: number, pitch: number): void;
  lookAround?(goal: Goal, yaw: number, pitch: number): void;
  /** Turns the scene clockwise on screen, in radians. If you leave it out, twists are ignored. */
  twist?(goal: Goal, angle: number): void;
  pan?(goal: Goal, dx: number, dy: number): void;
  dolly?(goal: Goal, factor: number, pixel?: Vec2): void;
  zoom?(goal: Goal, factor: number, pixel?: Vec2): void;
  dollyZoom?(goal: Goal, factor: number): void;
  focus?(goal: Goal, pixel: Vec2): void;
  /** Called for each time step while a rate is held. If you leave it out, rates are ignored. */
  drive?(goal: Goal, rates: Readonly<Rates>, seconds: number): void;
  /**
   * Called after the camera has moved and when the mode is entered, as to keep a walker on the ground.
   *
   * @returns True to be called for the next time step too.
   */
  settle?(goal: Goal, rates: Readonly<Rates>, seconds: number): boolean;
  /** @internal Called a few times a second. Returns whether what `settle` goes by has changed. */
  survey?(goal: Goal): boolean;
}

/** The point of the camera that a mode moves and turns about: in first person it is the eye. */
export const heldIn = (mode: Mode): ShotPivot => ((mode.body ?? mode.drag === 'look') ? 'eye' : 'target');

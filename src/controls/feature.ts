import type { Camera } from '../camera/camera.js';
import type { Parts } from '../camera/parts.js';
import type { ReadonlyCamera, View } from '../camera/readonly-camera.js';
import type { Vec3 } from '../math/types.js';
import type { Controls } from './controls.js';
import type { FeatureList } from './feature-list.js';
import type { Goal } from './goal.js';
import type { DragCommand } from './mode.js';
import type { Drag } from './picking.js';
import type { Cause } from './source.js';

/** Something that `Controls` can be given, such as `limits()`. One may serve several controls. */
export interface Feature {
  /** The name that `defineFeature` was given. */
  readonly feature: string;
  /** @internal */
  readonly setUp: (controls: Controls, context: FeatureContext) => FeatureHooks;
  /** @internal How a built-in feature was made, so that React can tell an equal one. */
  readonly recipe?: { readonly make: (options: never) => Feature; readonly options: object };
  /** @internal Features bring the list that runs them, so that a program with none does not bundle it. */
  readonly listOf: (controls: Controls) => FeatureList;
}

/** A turntable turn that is about to be made, in radians. */
export interface Turn {
  yaw: number;
  pitch: number;
  /** The pitch that it starts from. Beyond ±π/2 the camera has gone over a pole. */
  readonly fromPitch: number;
}

/** A dolly or a zoom that is about to be made. */
export interface Dolly {
  /** From the eye to what it closes in on, in world units: the target, or a picked surface. */
  readonly depth: number;
  /** What multiplies that depth. */
  readonly factor: number;
  /** How many times the lens magnifies. */
  readonly zoom: number;
  /** Whether the eye stays, and the target slides along the gaze. */
  readonly movesTargetOnly: boolean;
}

/** What a feature keeps the camera on. */
export interface Subject {
  /** The world point that a boom keeps in sight. */
  readonly position: Vec3;
  /** The world-space offset of the target from that point which a boom may shorten. */
  readonly shoulder: Vec3;
  /** Whether it was teleported in this update, so that no wall lies on its way. */
  readonly hasJumped: boolean;
}

/** The velocities of the eye and of the target, in world units a second. */
export interface Velocities {
  readonly eye: Vec3;
  readonly target: Vec3;
}

/**
 * Where a feature joins the controls. Every member is optional.
 *
 *     input, a timed move or a path -> goal -> constrain -> smoothing -> adjust -> camera
 */
export interface FeatureHooks {
  /** Features run in this order, and within a stage in the order in which they were given. Default `'limits'`. */
  readonly stage?: 'follow' | 'limits' | 'bank' | 'collisions' | 'aim' | 'director' | 'shake' | 'clipPlanes';
  /**
   * Moves the goal as time passes, before smoothing. It may be called for several slices of one update.
   *
   * @returns True while it needs more updates.
   */
  advance?(goal: Goal, seconds: number): unknown;
  /**
   * Bounds where the camera rests. It is called after every command, for the destination of a timed move,
   * and on every frame of a timed move or a path. To hold on every frame of a drag as well, use `adjust` too.
   */
  constrain?(goal: Goal): void;
  /**
   * Changes what is shown, after smoothing. `camera` holds the smoothed view, and what is done to it
   * lasts for this update only.
   *
   * @returns True while it needs more updates.
   */
  adjust?(camera: Camera, seconds: number): unknown;
  /** Called when the feature is removed, or the controls are disposed of. */
  dispose?(): void;

  /** May shorten a turn before it is made, so that the point under the cursor stays there at a limit. */
  limitTurn?(turn: Turn, goal: Goal): void;
  /** The same for a dolly or a zoom. Returns the power, from 0 to 1, to which its factors may be taken. */
  limitDolly?(dolly: Dolly, goal: Goal): number;
  /** Told of each step of a drag, with the arguments of its command. */
  dragged?(command: DragCommand, x: number, y: number): void;
  /**
   * Told that something has taken over these parts of the camera.
   *
   * @returns False if the feature now needs no more updates.
   */
  interrupt?(cause: Cause, parts: Parts): unknown;
  /** Called when the mode, `enabled`, `reducedMotion`, the viewport, the insets, the world's up or a globe's `pick` has changed. */
  reconfigure?(): void;
  /** Tells later stages what the feature keeps the camera on in this update, as `follow` tells the boom. */
  subject?(): Subject | undefined;
  /** True if the feature keeps the target on something. Orbits and dollies are then about it, not the cursor. */
  readonly holdsTarget?: boolean;
  /** True if the hooks read nothing but the camera, so that updates at rest may leave them out. */
  readonly skipsIdle?: boolean;
}

/** What a feature can see and do beyond the members of `Controls`. */
export interface FeatureContext {
  /** The goal, for hooks that are not given it. Outside a hook, use `controls.move`. */
  readonly goal: Goal;
  /** The view that smoothing has reached, before any feature adjusts it. */
  readonly smoothed: ReadonlyCamera;
  /** The view that the controls began with. */
  readonly initialView: View;
  /** Whether the user is in a gesture: between `'start'` and `'end'`. */
  readonly isSteering: boolean;
  /** What a timed move or a path is moving in this update, if one plays. */
  readonly playing: Parts | undefined;
  /** How fast a timed move or a path was going as it finished. It is known from then until the next update. */
  readonly landing: Velocities | undefined;
  /** What the camera is being kept on, if a feature says. */
  readonly subject: Subject | undefined;
  /**
   * Changes the smoothed view at once and for good, as following does. Nothing is interrupted, and the
   * steps that are pending go on from there. In `adjust`, make the same change to its camera.
   */
  carry(change: (smoothed: Camera) => void): void;
  /** Takes one more step of a drag that has been released, about the point that it grabbed. For `advance`. */
  coast(drag: Drag, command: DragCommand, x: number, y: number): void;
  /** Wakes a sleeping frame loop, as when something that the feature reads has changed. */
  requestUpdate(): void;
}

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

/**
 * A plug-in for `Controls`, such as `limits()` or one from `defineFeature`. Several controls may share one.
 */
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

/** A turn that is about to be made, in radians. A `limitTurn` hook may change `yaw` and `pitch`. */
export interface Turn {
  yaw: number;
  pitch: number;
  /**
   * The pitch before the turn. Beyond ±π/2 the camera has gone over the top or the bottom, and is upside
   * down.
   */
  readonly fromPitch: number;
}

/** A dolly or a zoom that is about to be made. */
export interface Dolly {
  /** The distance in world units from the eye to what it approaches: the target, or a picked surface. */
  readonly depth: number;
  /** The factor by which `depth` will be multiplied. */
  readonly factor: number;
  /** The factor by which the lens will magnify. */
  readonly zoom: number;
  /** True if the eye stays put, and only the target slides along the view direction. */
  readonly movesTargetOnly: boolean;
}

/** What a feature such as `follow` is tracking. `collisions` reads it. */
export interface Subject {
  /** The world point that `collisions` keeps in sight. */
  readonly position: Vec3;
  /**
   * The over-the-shoulder offset from that point to the target, in world space. `collisions` may shorten it.
   */
  readonly shoulder: Vec3;
  /** True if the subject teleported in this update, so that walls between its two places do not count. */
  readonly hasJumped: boolean;
}

/** The velocities of the eye and of the target, in world units a second. */
export interface Velocities {
  readonly eye: Vec3;
  readonly target: Vec3;
}

/**
 * The hooks by which a feature joins the controls. All are optional. The *goal* is where the camera will come
 * to rest, and a *timed move* is a `moveTo` or a `flyTo`.
 *
 *     input, a timed move or a path -> goal -> constrain -> smoothing -> adjust -> camera
 */
export interface FeatureHooks {
  /**
   * When the feature runs. Stages run in the order listed, and features of one stage in the order given.
   * Default `'limits'`.
   */
  readonly stage?: 'follow' | 'limits' | 'bank' | 'collisions' | 'aim' | 'director' | 'shake' | 'clipPlanes';
  /**
   * Moves the goal as time passes, as auto-rotate does. It runs before damping, and one update may call it
   * several times with shorter steps.
   *
   * @returns True while the feature needs more updates.
   */
  advance?(goal: Goal, seconds: number): unknown;
  /**
   * Limits where the camera comes to rest, by moving the goal. It is called after every command, for the
   * destination of a timed move, and on every frame of a timed move or a path. To enforce a limit on every
   * frame of a drag as well, also use `adjust`.
   */
  constrain?(goal: Goal): void;
  /**
   * Changes what is shown, after damping, as shake does. `camera` is a copy of the damped view, and your
   * changes to it last for this update only.
   *
   * @returns True while the feature needs more updates.
   */
  adjust?(camera: Camera, seconds: number): unknown;
  /** Called when the feature is removed, or the controls are disposed of. */
  dispose?(): void;

  /**
   * Lets you shorten a turn before it is made, so that the point under the cursor does not slip at a limit.
   */
  limitTurn?(turn: Turn, goal: Goal): void;
  /**
   * Lets you shorten a dolly or a zoom before it is made.
   *
   * @returns How much of it to allow, from 0 (none) to 1 (all). Its factors are raised to this power.
   */
  limitDolly?(dolly: Dolly, goal: Goal): number;
  /**
   * Called for each step of a drag, with the command's name and arguments: radians for a turn, pixels for a
   * pan.
   */
  dragged?(command: DragCommand, x: number, y: number): void;
  /**
   * Called when something takes control of the camera. `cause` says what, and `parts` says which parts of the
   * camera.
   *
   * @returns False if the feature now needs no more updates.
   */
  interrupt?(cause: Cause, parts: Parts): unknown;
  /** Called when the mode, `enabled`, `reducedMotion`, the viewport, the insets, the world's up or a globe's `pick` has changed. */
  reconfigure?(): void;
  /** Tells later stages what the feature is tracking in this update, as `follow` tells `collisions`. */
  subject?(): Subject | undefined;
  /**
   * Set it if the feature keeps the target on something. Orbits and dollies then pivot on the target, not the
   * cursor.
   */
  readonly holdsTarget?: boolean;
  /**
   * Set it if the hooks depend on nothing but the camera. Updates may then skip them while the camera rests.
   */
  readonly skipsIdle?: boolean;
}

/**
 * The second argument of a feature's `setUp`: what a feature can read and do beyond the members of
 * `Controls`.
 */
export interface FeatureContext {
  /** The goal, for hooks that do not get it as an argument. Outside a hook, use `controls.move`. */
  readonly goal: Goal;
  /** The camera after damping, and before any `adjust` hook has changed it. */
  readonly smoothed: ReadonlyCamera;
  /** The view that the controls began with. */
  readonly initialView: View;
  /** Whether the user is in a gesture: between `'start'` and `'end'`. */
  readonly isSteering: boolean;
  /** While a timed move or a path plays, the parts of the camera that it moves. Otherwise `undefined`. */
  readonly playing: Parts | undefined;
  /**
   * The camera's velocity at the end of a timed move or a path. It is set from that end until the next
   * update.
   */
  readonly landing: Velocities | undefined;
  /** What is being tracked, if any feature has a `subject` hook that says so. */
  readonly subject: Subject | undefined;
  /**
   * Makes an immediate and lasting change to `smoothed`, as `follow` does. It interrupts nothing, and damping
   * carries on from the new view. If you call it in `adjust`, make the same change to that hook's camera.
   */
  carry(change: (smoothed: Camera) => void): void;
  /**
   * Continues a released drag by one step, about the point that it grabbed, as `inertia` does. Call it in
   * `advance`.
   */
  coast(drag: Drag, command: DragCommand, x: number, y: number): void;
  /** Wakes a sleeping frame loop. Call it when something that the feature depends on has changed. */
  requestUpdate(): void;
}

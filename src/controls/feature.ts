import type { Camera } from '../camera/camera.js';
import type { Parts } from '../camera/parts.js';
import type { ReadonlyCamera, View } from '../camera/readonly-camera.js';
import type { Vec3 } from '../math/types.js';
import type { Controls } from './controls.js';
import type { FeatureList } from './feature-list.js';
import type { Goal } from './goal.js';
import type { DragCommand } from './mode.js';
import type { Drag } from './picking.js';
import type { Cause, Playing } from './source.js';

/**
 * A plug-in for `Controls`, such as `limits()` or one from `defineFeature`. Several controls may share one.
 */
export interface Feature {
  /** The name that `defineFeature` was given. */
  readonly feature: string;
  /** @internal */
  readonly setUp: (controls: Controls) => FeatureHooks;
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
 * to rest, the *lasting pose* is where it is now, and a *timed move* is a `moveTo` or a `flyTo`.
 *
 *     input, a timed move or a path -> goal -> constrain -> smoothing -> track -> the lasting pose -> adjust -> camera
 */
export interface FeatureHooks {
  /**
   * The feature's place among the others. Each hook is called for the stages in the order listed, and
   * for features of one stage in the order given. Default `'limits'`.
   */
  readonly stage?: 'follow' | 'limits' | 'edges' | 'collisions' | 'aim' | 'director' | 'shake' | 'clipPlanes';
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
   * frame of a drag as well, also use `track`.
   */
  constrain?(goal: Goal): void;
  /**
   * Changes the lasting pose, after damping, as following does. It interrupts nothing, and the goal moves along.
   *
   * @returns True while the feature needs more updates.
   */
  track?(lasting: Camera, seconds: number): unknown;
  /**
   * Corrects what is shown, as shake does. `camera` is a copy of the lasting pose with the corrections of
   * earlier stages, and your changes to it last for this update only.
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
   * Called when something takes control of the camera. `cause` says what, and `parts` says which parts of the
   * camera.
   *
   * @returns False if the feature now needs no more updates.
   */
  interrupt?(cause: Cause, parts: Parts): unknown;
  /** Called when the mode, `enabled`, `reducedMotion`, the viewport, the insets or the world's up has changed. */
  reconfigure?(): void;
  /**
   * Set it if the feature keeps the target on something. Orbits and dollies then pivot on the target, not the
   * cursor.
   */
  readonly holdsTarget?: boolean;
  /**
   * Set it if the hooks depend on nothing but the camera. Updates may then skip them while the camera rests.
   */
  readonly skipsIdle?: boolean;
  /** @internal Whether it plays out something that has ended. Then it comes first in its stage. */
  readonly isLeftOver?: boolean;
  /** @internal Whether its `track` takes back travel, so that until then the eye may be inside a wall. */
  readonly sweeps?: boolean;
}

/**
 * The second argument of a feature's `setUp`: what a feature can read and do beyond the members of
 * `Controls`.
 */
export interface FeatureContext {
  /** The goal, for hooks that do not get it as an argument. Outside a hook, use `controls.move`. */
  readonly goal: Goal;
  /** The lasting pose: the camera after damping, without what `adjust` hooks add to it. */
  readonly smoothed: ReadonlyCamera;
  /** In `track`: the lasting pose as the last update, or an outside write since then, left it. */
  readonly previous: ReadonlyCamera;
  /** The world point that the camera is turning about. */
  readonly pivot: Vec3;
  /** Whether the camera has jumped to its place for this update, so that nothing lies between the two places. */
  readonly isCut: boolean;
  /** True a few times a second, and after `redraw()`: time to look again at a scene that may have changed. */
  readonly isSurvey: boolean;
  /** Whether a feature with `holdsTarget` and `track`, such as `follow`, is carrying the camera. */
  readonly isTracking: boolean;
  /** The view that the controls began with. */
  readonly initialView: View;
  /** Whether the user is in a gesture: between `'start'` and `'end'`. */
  readonly isSteering: boolean;
  /** The timed move or the path that is playing, if any. */
  readonly playing: Playing | undefined;
  /**
   * The camera's velocity at the end of a timed move or a path. It is set from that end until the next
   * update.
   */
  readonly landing: Velocities | undefined;
  /** What is being tracked in this update. Set it in `track`, and `collisions` keeps it in sight. */
  subject: Subject | undefined;
  /** Changes the lasting pose at once, as a `track` hook does, from anywhere else. */
  carry(change: (lasting: Camera) => void): void;
  /** In `track`: changes the lasting pose, but leaves the goal where it is. The camera makes a detour. */
  divert(change: (lasting: Camera) => void): void;
  /** @internal Changes the lasting pose and its past alike, so that the change is not taken for travel. */
  restate(change: (lasting: Camera) => void): void;
  /** Runs every `constrain` hook on the goal. Call it when what yours allows has changed. */
  constrainAgain(): void;
  /**
   * Continues a released drag by one step, about the point that it grabbed, as `inertia` does. Call it in
   * `advance`.
   */
  coast(drag: Drag, command: DragCommand, x: number, y: number): void;
  /** Wakes a sleeping frame loop. Call it when something that the feature depends on has changed. */
  requestUpdate(): void;
}

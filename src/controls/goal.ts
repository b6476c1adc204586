import { landAxes, readAngles } from '../camera/aim.js';
import { panSteps } from '../camera/moves.js';
import { ReadonlyCamera } from '../camera/readonly-camera.js';
import { clampFrom, set, vector, wrapAngle } from '../math/arithmetic.js';
import { finite, positive, read } from '../math/checks.js';
import { type Frame, frame, fromFrame, toFrame } from '../math/frame.js';
import type { Vec2, Vec3, Vec3Like } from '../math/types.js';
import { undistort } from '../queries/distortion.js';
import { eyeToPixel, pixelToEye } from '../queries/project.js';
import type { HookList } from './hooks.js';
import type { Pending, Pivot } from './pending.js';
import { type Drag, type Picker, pickPoint } from './picking.js';

export const POLE_TO_POLE: Vec2 = [-Math.PI / 2, Math.PI / 2];

/** Radians, or a relative change, that is only rounding. A step that small at a limit is no step. */
export const NOISE = 1e-12;

/** The tangents of the half angles between which input may zoom: from 0.01 to 169 degrees of view. */
const NARROWEST = 1e-4;
const WIDEST = 10;
/** The sizes between which input may dolly, well inside what a camera can hold. */
const SMALLEST = 1e-25;
const LARGEST = 1e25;

const land = frame();
const angles = vector();
const amounts = vector();
const anchor = vector();

/** The share of a step by `factor`, counted in logarithms, that takes `value` no further out of a range. */
export function shareWithin(value: number, factor: number, min: number, max: number): number {
  const allowed = clampFrom(1, factor, min / value, max / value);
  if (allowed === factor) return 1;
  return Math.abs(allowed - 1) < NOISE ? 0 : Math.log(allowed) / Math.log(factor);
}

/** Where the controls are taking the camera. A mode moves it at once, and the camera follows smoothly. */
export class Goal {
  /** The camera as it is now. */
  readonly shown: ReadonlyCamera;
  /** The drag under way. */
  drag?: Drag;
  /** @internal */
  pick?: Picker;
  /** @internal Whether the goal is known to have a level horizon, which saves working it out. */
  isLevel = false;
  /** @internal Whether something else keeps the target in place, so that steps must be about it. */
  holdsTarget = false;
  readonly #camera: ReadonlyCamera;
  readonly #pending: Pending;
  readonly #hooks: HookList;

  /** @internal */
  constructor(shown: ReadonlyCamera, pending: Pending, hooks: HookList) {
    this.shown = shown;
    this.#camera = new ReadonlyCamera(pending.goal);
    this.#pending = pending;
    this.#hooks = hooks;
  }

  /** The camera as it will be at rest. Ask for it again after each move. */
  get camera(): ReadonlyCamera {
    void this.#pending.goal;
    return this.#camera;
  }

  /** @internal What an orbit is about. */
  get pivot(): Pivot {
    return (!this.holdsTarget && this.drag?.point) || 'target';
  }

  /**
   * Levels the horizon and turns like a turntable, about the grabbed point or else the target.
   *
   * @param pitchRange Where the pitch may end. Default from pole to pole; a wider one allows upside down.
   */
  orbit(yaw: number, pitch: number, pitchRange = POLE_TO_POLE): void {
    set(angles, finite('yaw', yaw), finite('pitch', pitch), 0);
    this.#turnLevel(this.pivot, pitchRange);
  }

  /** @internal `orbit` by a checked (yaw, pitch). Numbers in an array cross calls without being allocated. */
  orbitBy(step: Float64Array): void {
    angles[0] = step[0];
    angles[1] = step[1];
    this.#turnLevel(this.pivot, POLE_TO_POLE);
  }

  /** As `orbit`, about the eye. */
  lookAround(yaw: number, pitch: number, pitchRange = POLE_TO_POLE): void {
    set(angles, finite('yaw', yaw), finite('pitch', pitch), 0);
    this.#turnLevel('eye', pitchRange);
  }

  /** Turns about the camera's own axes, through the grabbed point or else the target. */
  tumble(yaw: number, pitch: number, roll: number): void {
    this.#turnFreely(this.pivot, yaw, pitch, roll);
  }

  /** As `tumble`, about the eye. */
  steer(yaw: number, pitch: number, roll: number): void {
    this.#turnFreely('eye', yaw, pitch, roll);
  }

  /** Moves the eye and the target by a world-space offset. */
  translate(offset: Vec3Like): void {
    this.#pending.shift(read('offset', offset, amounts));
  }

  /** Moves along the camera's own axes. */
  slide(right: number, up: number, forward: number): void {
    this.#moveAlong(this.#pending.goal, right, up, forward);
  }

  /** Moves as a land camera does: sideways and along its heading on the ground, and along the world's up. */
  walk(right: number, up: number, forward: number): void {
    this.#moveAlong(landAxes(land, this.#pending.goal), right, up, forward);
  }

  /** Shifts the grabbed point, or else the scene at the target's depth, by so many pixels. */
  pan(dx: number, dy: number): void {
    const { distance, optics } = this.#pending.goal;
    // A target nearer than anything visible would bring the pan to a halt.
    const depth = this.#depthOf(this.drag?.point) ?? (distance < optics.near ? this.#depthAt() : distance);
    set(amounts, finite('dx', dx), finite('dy', dy), depth);
    panSteps(this.#pending.goal, amounts);
    this.slide(amounts[0], amounts[1], 0);
  }

  /**
   * Dollies toward what is seen at a pixel, by default the target's.
   *
   * @param missDepth The depth to take where nothing is picked. Default the target's.
   */
  dolly(factor: number, pixel?: Vec2, missDepth?: number): void {
    const converges = this.#pending.goal.optics.a === 0;
    this.#scale(converges ? factor : 1, factor, pixel, this.#depthAt(pixel, missDepth));
  }

  /** Magnifies through the lens, sliding sideways to keep what is seen at a pixel there. */
  zoom(factor: number, pixel?: Vec2): void {
    this.#scale(1, 1 / positive('factor', factor), pixel, pixel ? this.#depthAt(pixel) : 0);
  }

  /** Multiplies the distance and the focal length alike. */
  dollyZoom(factor: number): void {
    this.#scale(factor, 1, undefined, this.#pending.goal.distance);
  }

  /** Slides sideways until what is seen at a pixel is straight ahead, and makes it the target. */
  focus(pixel: Vec2, missDepth?: number): void {
    const pending = this.#pending;
    const depth = this.#depthAt(pixel, missDepth);
    this.setDistance(depth);
    set(anchor, finite('x', pixel[0]), finite('y', pixel[1]), depth);
    pixelToEye(pending.goal, anchor);
    undistort(pending.goal, anchor);
    this.slide(anchor[0], anchor[1], depth - pending.goal.distance);
  }

  /** Moves only the target along the gaze, as far as the limits allow. Nothing on screen moves. */
  setDistance(distance: number): void {
    const pending = this.#pending;
    const factor = positive('distance', distance) / pending.goal.distance;
    pending.pivotOn('eye');
    pending.current.distance *= factor ** this.#allowedShare(factor, 1);
    pending.noteWrite();
    pending.needsShowing = true;
  }

  #turnLevel(pivot: Pivot, pitchRange: Vec2): void {
    const pending = this.#pending;
    pending.pivotOn(pivot);
    if (!this.isLevel) this.#level(pitchRange[1] > POLE_TO_POLE[1]);
    const { knownPitch } = pending;
    if (Number.isNaN(knownPitch[0])) this.#findPitch();
    angles[2] = knownPitch[0];
    if (angles[2] + angles[1] < pitchRange[0]) angles[1] = pitchRange[0] - angles[2];
    if (angles[2] + angles[1] > pitchRange[1]) angles[1] = pitchRange[1] - angles[2];
    const hooks = this.#hooks.all;
    for (let i = 0; i < hooks.length; i++) hooks[i].limitTurn?.(angles);
    amounts[0] = Math.abs(angles[1]) < NOISE ? 0 : -angles[1];
    amounts[1] = amounts[2] = 0;
    pending.turn(amounts, angles);
    // Pitch adds up, which saves working the goal out for the next step. Over a pole it is found afresh.
    if (Math.abs(angles[2] - amounts[0]) < 2) knownPitch[0] = angles[2] - amounts[0];
  }

  #findPitch(): void {
    const { goal, knownPitch } = this.#pending;
    toFrame(amounts, goal, goal.ground.up);
    knownPitch[0] = Math.atan2(amounts[2], amounts[1]);
  }

  #level(mayInvert: boolean): void {
    let roll = readAngles(amounts, this.#pending.goal)[2];
    if (mayInvert) roll = wrapAngle(2 * roll) / 2;
    set(amounts, 0, 0, roll);
    if (Math.abs(roll) > NOISE) this.#pending.turn(amounts);
    this.isLevel = true;
  }

  #turnFreely(pivot: Pivot, yaw: number, pitch: number, roll: number): void {
    set(angles, -finite('pitch', pitch), finite('yaw', yaw), -finite('roll', roll));
    this.#pending.pivotOn(pivot);
    this.#pending.turn(angles);
    this.isLevel = false;
  }

  #moveAlong(axes: Frame, right: number, up: number, forward: number): void {
    set(amounts, finite('right', right), finite('up', up), finite('forward', forward));
    fromFrame(amounts, axes, amounts);
    this.#pending.shift(amounts);
  }

  /** A step is cut back before its anchor is applied, so that nothing slides at a limit. */
  #scale(distanceFactor: number, heightFactor: number, pixel: Vec2 | undefined, depth: number): void {
    const { goal } = this.#pending;
    positive('factor', distanceFactor);
    positive('factor', heightFactor);
    const share = this.#allowedShare(distanceFactor, heightFactor / (goal.optics.a ? 1 : distanceFactor));
    set(amounts, distanceFactor ** share, heightFactor ** share, 0);
    set(anchor, pixel ? finite('x', pixel[0]) : 0, pixel ? finite('y', pixel[1]) : 0, depth);
    if (pixel) pixelToEye(goal, anchor);
    undistort(goal, anchor);
    if (this.holdsTarget) set(anchor, 0, 0, goal.distance);
    this.#pending.scale(amounts, anchor);
  }

  #allowedShare(distanceFactor: number, widening: number): number {
    const { distance, optics } = this.#pending.goal;
    let share = Math.min(
      shareWithin(distance, distanceFactor, SMALLEST, LARGEST),
      shareWithin(optics.halfHeight, widening, optics.a ? SMALLEST : NARROWEST, optics.a ? LARGEST : WIDEST),
    );
    for (const hooks of this.#hooks.all)
      share = Math.min(share, hooks.limitScale?.(distanceFactor, widening) ?? 1);
    return share;
  }

  /** How far ahead of the goal's eye a world point is; nothing if it is not ahead. */
  #depthOf(point?: Vec3): number | undefined {
    if (!point) return undefined;
    anchor.set(point);
    this.#pending.goal.toEyeSpace(anchor, anchor);
    return anchor[2] > SMALLEST ? anchor[2] : undefined;
  }

  #depthAt(pixel?: Vec2, missDepth?: number): number {
    const { goal } = this.#pending;
    const fallback = missDepth === undefined ? goal.distance : positive('missDepth', missDepth);
    if (!this.pick) return fallback;
    set(anchor, 0, 0, 1);
    eyeToPixel(goal, anchor);
    const point = pickPoint(this.shown, this.pick, pixel ?? [anchor[0], anchor[1]]);
    return this.#depthOf(point) ?? Math.max(fallback, goal.optics.near);
  }
}

import { Camera } from '../camera/camera.js';
import type { View } from '../camera/readonly-camera.js';
import { callback, fail, finite, flag, nonNegative, object, oneOf, positive, read } from '../math/checks.js';
import type { Vec2, Vec3 } from '../math/types.js';
import type { Feature } from './feature.js';
import type { Goal } from './goal.js';
import { checkRates } from './held-rates.js';
import type { DragCommand, Hooks } from './hooks.js';
import type { Mode, Rates } from './mode.js';
import { orbitMode } from './modes/orbit.js';
import { type Picker, pickPoint } from './picking.js';
import { Rig } from './rig.js';

export interface ControlsOptions {
  /** Default `orbitMode()`. */
  mode?: Mode;
  /** The half-life of a step, in seconds; 0 is immediate. Default 0.05. */
  smoothing?: number;
  /** The host's ray cast, with which orbits, pans and zooms hold the point under the cursor. */
  pick?: Picker;
  /** Such as `limits()` and `collisions()`. Default none. */
  features?: readonly Feature[];
}

/**
 * - `start` and `end` bracket a gesture: a drag, a run of the wheel, or held rates.
 * - `wake` comes when updates are needed again, and `rest` when they no longer are.
 * - `change` comes after each update that changed the camera.
 */
export type ControlsEvent = 'start' | 'end' | 'wake' | 'change' | 'rest';

/** `[x, y]` in CSS pixels. */
type Pixel = Vec2 | readonly number[];

const readPixel = (pixel: Pixel): Vec2 => [...read('pixel', pixel, new Float64Array(2))] as unknown as Vec2;

function checkMode(mode: Mode): Mode {
  oneOf('mode.drag', object('mode', mode).drag, ['orbit', 'pan', 'look']);
  return mode;
}

/** @internal */
export const rigOf = (controls: Controls): Rig =>
  controls?.rig ?? fail('controls', 'a Controls', controls, TypeError);

/**
 * Moves a camera smoothly. It has no DOM and no clock: devices issue commands, and a frame loop calls `update`.
 *
 * A bad argument throws a `RangeError` or `TypeError` that names it, and changes nothing.
 * If the program moves the camera itself, the controls carry on from there.
 */
export class Controls {
  readonly camera: Camera;
  /** @internal */
  readonly rig: Rig;
  #features = new Map<Feature, Hooks>();
  #unwatch?: () => void;
  #enabled = true;
  readonly #amounts = new Float64Array(2);

  constructor(camera: Camera, options: ControlsOptions = {}) {
    const { mode = orbitMode(), smoothing, pick, features = [] } = object('options', options);
    this.camera = camera instanceof Camera ? camera : fail('camera', 'a Camera', camera, TypeError);
    this.rig = new Rig(camera, checkMode(mode));
    if (smoothing !== undefined) this.smoothing = smoothing;
    this.pick = pick;
    this.setFeatures(features);
  }

  /** Whether more updates are needed. A frame loop may sleep until `wake` while this is false. */
  get active(): boolean {
    return this.rig.isActive;
  }

  get mode(): Mode {
    return this.rig.mode;
  }

  /** The view in which the steps that are pending will end. */
  get goalView(): View {
    this.rig.sync();
    return this.rig.goal.camera.getView();
  }

  /** The world point that an orbit would turn about now: the grabbed one, or else the target. */
  get pivot(): Vec3 {
    const { pivot } = this.rig.goal;
    return typeof pivot === 'string' ? this.camera.target : [...pivot];
  }

  /** The half-life of a step, in seconds; 0 is immediate. */
  get smoothing(): number {
    return this.rig.clock.halfLife;
  }

  set smoothing(seconds: number) {
    this.rig.clock.halfLife = nonNegative('smoothing', seconds) < 1e-9 ? 0 : seconds;
  }

  /** The host's ray cast. */
  get pick(): Picker | undefined {
    return this.rig.goal.pick;
  }

  set pick(pick: Picker | undefined) {
    this.rig.goal.pick = pick === undefined ? pick : callback('pick', pick);
  }

  /** False ignores input devices and ends the gesture under way. Commands from code still run. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    if (flag('enabled', enabled) === this.#enabled) return;
    this.#enabled = enabled;
    // Interrupted first, a drag ends without a fling.
    if (!enabled && this.rig.goal.drag) this.rig.interrupt('stop', 0);
    this.rig.settingsWatch.call();
    if (!enabled) this.release();
  }

  /** True turns off inertia, auto-rotate, shake and the flight of timed moves. `attach` sets it for the user. */
  get reducedMotion(): boolean {
    return this.rig.reducedMotion;
  }

  set reducedMotion(reduced: boolean) {
    this.rig.reducedMotion = flag('reducedMotion', reduced);
    this.rig.wake();
  }

  /**
   * Advances by `seconds`, and returns whether that changed the camera.
   * More than 0.25 counts as 0.25, or as 0 in the first update after rest.
   */
  update(seconds: number): boolean {
    return this.rig.update(nonNegative('seconds', seconds));
  }

  /** Turns the gaze by radians, about the grabbed point or else the target. */
  orbit(yaw: number, pitch: number): void {
    this.#amounts[0] = finite('yaw', yaw);
    this.#amounts[1] = finite('pitch', pitch);
    this.#step('orbit');
  }

  /** Turns the gaze by radians, about the eye. */
  lookAround(yaw: number, pitch: number): void {
    this.#amounts[0] = finite('yaw', yaw);
    this.#amounts[1] = finite('pitch', pitch);
    this.#step('lookAround');
  }

  /** Moves the scene by pixels, y down: the grabbed point, or else what is at the target's depth. */
  pan(dx: number, dy: number): void {
    this.#amounts[0] = finite('dx', dx);
    this.#amounts[1] = finite('dy', dy);
    this.#step('pan');
    const { drag } = this.rig.goal;
    if (drag) drag.cursor = [drag.cursor[0] + dx, drag.cursor[1] + dy];
  }

  /** Turns the scene clockwise by radians, as two fingers do: a yaw on a turntable, a roll where the horizon is free. */
  twist(angle: number): void {
    finite('angle', angle);
    this.#command(({ mode, goal }) => mode.twist?.(goal, angle));
  }

  /** Multiplies the distance, so 0.5 comes closer. What is at `pixel`, by default the target, stays put. */
  dolly(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#command(({ mode, goal }) => (mode.dolly ? mode.dolly(goal, factor, at) : goal.dolly(factor, at)));
  }

  /** Magnifies through the lens, so 2 looks twice as large. The eye slides to keep what is at `pixel` put. */
  zoom(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#command(({ goal }) => goal.zoom(factor, at));
  }

  /** Multiplies distance and focal length alike, so that the target's plane keeps its size. */
  dollyZoom(factor: number): void {
    positive('factor', factor);
    this.#command(({ goal }) => goal.dollyZoom(factor));
  }

  /** Brings what is at a pixel straight ahead, and makes it the target. */
  focus(x: number, y: number): void {
    const at: Vec2 = [finite('x', x), finite('y', y)];
    this.#command(({ mode, goal }) => (mode.focus ? mode.focus(goal, at) : goal.focus(at)));
  }

  /** Makes any moves of the goal as one smoothed step, whatever the mode: `move((goal) => goal.slide(1, 0, 0))`. */
  move(moves: (goal: Goal) => void): void {
    callback('moves', moves);
    this.#command(({ goal }) => moves(goal));
  }

  /** Begins a drag at a pixel. Until `release`, steps count as spread evenly over the next update. */
  grab(x: number, y: number): void {
    const { rig } = this;
    const start: Vec2 = [finite('x', x), finite('y', y)];
    const point = pickPoint(this.camera, this.pick, start);
    rig.beginCommand();
    rig.goal.drag = { start, cursor: start, point };
    rig.setGesture('drag', true);
    rig.rest();
  }

  /** Ends the drag, if there is one. */
  release(): void {
    const { rig } = this;
    rig.sync();
    rig.goal.drag = undefined;
    try {
      rig.setGesture('drag', false);
    } finally {
      rig.wake();
    }
  }

  /** Holds rates from -1 to 1, times the mode's speeds, until the next call. A missing one is 0. */
  drive(rates: Partial<Rates>): void {
    this.rig.drive(this, checkRates(rates));
  }

  /** Changes what commands mean. Nothing jumps: what the new mode forbids eases out. */
  setMode(mode: Mode): void {
    const { rig } = this;
    checkMode(mode);
    rig.sync();
    rig.mode = mode;
    rig.enterMode();
    rig.settingsWatch.call();
    rig.wake();
  }

  /** Replaces the features. One that is in both lists carries on undisturbed. */
  setFeatures(features: readonly Feature[]): void {
    const { rig } = this;
    if (!Array.isArray(features)) fail('features', 'an array', features, TypeError);
    for (const feature of features) {
      if (!feature?.install)
        fail('each feature', 'the result of a factory such as limits()', feature, TypeError);
    }
    rig.sync();
    const previous = this.#features;
    this.#features = new Map(
      features.map((feature) => [feature, previous.get(feature) ?? feature.install(rig)]),
    );
    for (const hooks of previous.values()) rig.hooks.remove(hooks);
    for (const hooks of this.#features.values()) rig.hooks.add(hooks);
    // Features have to look at an outside write.
    if (features.length > 0) this.#unwatch ??= this.camera.onChange(() => rig.wake());
    // One update lets the new features act, and takes away what the old ones displaced.
    if (previous.size + features.length > 0) rig.pending.needsShowing = true;
    rig.pending.spreads = false;
    rig.endCommand();
  }

  /** Holds the camera where it is now: pending steps, held rates, inertia and a timed move all end. */
  stop(): void {
    this.rig.halt('stop');
    this.rig.rates.clear();
    this.rig.drive(this);
  }

  /** Listens for an event. Returns its unsubscribe. */
  on(event: ControlsEvent, listener: () => void): () => void {
    const { events } = this.rig;
    return events[oneOf('event', event, Object.keys(events) as ControlsEvent[])].add(listener);
  }

  /** Stops for good, and detaches from any element. Safe to call twice. */
  dispose(): void {
    const { rig } = this;
    if (rig.isDisposed) return;
    this.stop();
    // A shake has to be taken off the camera.
    if (rig.pending.needsShowing) rig.update(0);
    rig.isDisposed = true;
    this.#unwatch?.();
    this.release();
    rig.settingsWatch.call();
  }

  #step(command: DragCommand): void {
    const { rig } = this;
    const step = this.#amounts;
    rig.beginCommand();
    rig.step(command, step);
    const hooks = rig.hooks.all;
    if (rig.goal.drag) for (let i = 0; i < hooks.length; i++) hooks[i].dragged?.(command, step[0], step[1]);
    rig.endCommand();
  }

  #command(move: (rig: Rig) => void): void {
    this.rig.beginCommand();
    move(this.rig);
    this.rig.endCommand();
  }
}

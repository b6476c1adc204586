import type { Camera } from '../camera/camera.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import { callback, fail, finite, flag, nonNegative, object, oneOf, positive, read } from '../math/checks.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { warnOfOtherKeys } from '../math/warnings.js';
import { project } from '../queries/project.js';
import type { Feature } from './feature.js';
import type { Globe } from './globe.js';
import type { Goal } from './goal.js';
import { checkRates } from './held-rates.js';
import type { Mode, Rates } from './mode.js';
import { orbitMode } from './modes/orbit.js';
import type { Mover } from './mover.js';
import { type Picker, reachOf } from './picking.js';
import { Pipeline } from './pipeline.js';

export interface ControlsOptions {
  /** Default `orbitMode()`. */
  mode?: Mode;
  /** Damping: the seconds in which the camera covers half of the way to its goal. 0 is immediate. Default 0.05. */
  smoothing?: number;
  /** The host's ray cast, with which orbits, pans and zooms hold the point under the cursor. */
  pick?: Picker;
  /** Such as `limits()` and `collisions()`. Default none. */
  features?: readonly Feature[];
  /** Puts the camera on a planet, where up is the local vertical. Default the one that the camera is on, if any. */
  globe?: Globe;
}

/**
 * - `start` and `end` bracket a gesture: a drag, a run of the wheel, or held rates.
 * - `wake` comes when updates are needed again, and `rest` when they no longer are.
 * - `change` comes after each update that changed the camera.
 */
export type ControlsEvent = 'start' | 'end' | 'wake' | 'change' | 'rest';

const OPTIONS = ['mode', 'smoothing', 'pick', 'features', 'globe'];

/** `[x, y]` in CSS pixels. */
type Pixel = Vec2 | readonly number[];

const readPixel = (pixel: Pixel): Vec2 => [...read('pixel', pixel, new Float64Array(2))] as unknown as Vec2;

function checkMode(mode: Mode): Mode {
  oneOf('mode.drag', object('mode', mode).drag, ['orbit', 'pan', 'look']);
  return mode;
}

const checkFeature = (feature: Feature): Feature =>
  'listOf' in Object(feature)
    ? feature
    : fail('each feature', 'the result of a factory such as limits()', feature, TypeError);

/** @internal */
export const pipelineOf = (controls: Controls): Pipeline =>
  controls?.pipeline ?? fail('controls', 'a Controls', controls, TypeError);

/**
 * Moves a camera smoothly. It has no DOM and no clock: devices issue commands, and a frame loop calls `update`.
 *
 * A bad argument throws a `RangeError` or `TypeError` that names it, and changes nothing.
 * If the program moves the camera itself, the controls carry on from there.
 */
export class Controls {
  readonly camera: Camera;
  /** @internal */
  readonly pipeline: Pipeline;
  #enabled = true;
  #reducedMotion = false;

  constructor(camera: Camera, options: ControlsOptions = {}) {
    warnOfOtherKeys('the options of Controls', object('options', options), OPTIONS);
    const { mode = orbitMode(), smoothing, pick, features = [] } = options;
    // A camera that can only be read, such as a goal's, will not do.
    if (!stateOf(camera) || !camera.watch) fail('camera', 'a Camera', camera, TypeError);
    const { globe = stateOf(camera).ground.globe as Globe | undefined } = options;
    if (globe !== undefined && !globe?.rules) fail('globe', 'the result of createGlobe()', globe, TypeError);
    this.camera = camera;
    this.pipeline = new Pipeline(camera, checkMode(mode), globe);
    if (smoothing !== undefined) this.smoothing = smoothing;
    this.pick = pick;
    this.setFeatures(features);
    for (const feature of globe?.rules.features ?? []) this.addFeature(feature);
  }

  /** Whether more updates are needed. A frame loop may sleep until `wake` while this is false. */
  get active(): boolean {
    return this.pipeline.isActive;
  }

  /** The planet that the controls were given. */
  get globe(): Globe | undefined {
    return this.pipeline.globe;
  }

  get mode(): Mode {
    return this.pipeline.mode;
  }

  /**
   * The view in which the camera will come to rest; during a timed move, its destination. It is the user's
   * own view, with no boom or shake in it, and so the one to save as a bookmark.
   */
  get goalView(): View {
    this.pipeline.sync();
    const { source, input } = this.pipeline;
    return new ReadonlyCamera((source.isActive ? source : input).destination()).getView();
  }

  /**
   * What last moved the camera. `'input'` is a device, any command between `'start'` and `'end'`, or their
   * inertia. `'write'` is the program moving the camera itself. Anything else is `'code'`, as at first.
   */
  get movedBy(): Mover {
    this.pipeline.sync();
    return this.pipeline.mover.last;
  }

  /** The world point that an orbit would turn about now: the grabbed one, or else the target. */
  get pivot(): Vec3 {
    const { pivot } = this.pipeline.goal;
    return typeof pivot === 'string' ? this.camera.target : [...pivot];
  }

  /** The half-life of a step, in seconds; 0 is immediate. */
  get smoothing(): number {
    return this.pipeline.clock.halfLife;
  }

  set smoothing(seconds: number) {
    this.pipeline.clock.halfLife = nonNegative('smoothing', seconds) < 1e-9 ? 0 : seconds;
  }

  /** The host's ray cast. On a globe, set it again when terrain has loaded, to lift a resting eye out of that. */
  get pick(): Picker | undefined {
    return this.pipeline.picking.pick;
  }

  set pick(pick: Picker | undefined) {
    this.pipeline.setPick(pick === undefined ? pick : callback('pick', pick));
  }

  /** False ignores input devices and ends the gesture under way. Commands from code still run. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    if (flag('enabled', enabled) === this.#enabled) return;
    this.#enabled = enabled;
    this.pipeline.reconfigure();
    if (!enabled) this.release();
  }

  /** True turns off inertia, auto-rotate, shake and the flight of timed moves. `attach` sets it for the user. */
  get reducedMotion(): boolean {
    return this.#reducedMotion;
  }

  set reducedMotion(reduced: boolean) {
    if (flag('reducedMotion', reduced) === this.#reducedMotion) return;
    this.#reducedMotion = reduced;
    this.pipeline.reconfigure();
    // Features that it has held back may now want to go on.
    if (!reduced && this.pipeline.features) this.pipeline.requestUpdate();
  }

  /**
   * Advances by `seconds`, and returns whether that changed the camera. A step longer than 0.25 s is cut
   * short, or skipped if it is the first after rest, so the camera does not leap when a tab comes back.
   */
  update(seconds: number): boolean {
    nonNegative('seconds', seconds);
    return this.pipeline.update(seconds);
  }

  /** Turns the gaze by radians, about the grabbed point or else the target. */
  orbit(yaw: number, pitch: number): void {
    this.pipeline.step('orbit', finite('yaw', yaw), finite('pitch', pitch));
  }

  /** Turns the gaze by radians, about the eye. */
  lookAround(yaw: number, pitch: number): void {
    this.pipeline.step('lookAround', finite('yaw', yaw), finite('pitch', pitch));
  }

  /** Moves the scene by pixels, y down: the grabbed point, or else what is at the target's depth. */
  pan(dx: number, dy: number): void {
    this.pipeline.step('pan', finite('dx', dx), finite('dy', dy));
    const { drag } = this.pipeline.goal;
    if (drag) drag.cursor = [drag.cursor[0] + dx, drag.cursor[1] + dy];
  }

  /** Turns the scene clockwise by radians, as two fingers do: a yaw on a turntable, a roll where the horizon is free. */
  twist(angle: number): void {
    finite('angle', angle);
    this.#command((goal, mode) => mode.twist?.(goal, angle));
  }

  /** Multiplies the distance, so 0.5 comes closer. What is at `pixel`, by default the target, stays put. */
  dolly(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#command((goal, mode) => (mode.dolly ? mode.dolly(goal, factor, at) : goal.dolly(factor, at)));
  }

  /** Magnifies through the lens, so 2 looks twice as large. The eye slides to keep what is at `pixel` put. */
  zoom(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#command((goal) => goal.zoom(factor, at));
  }

  /** Multiplies distance and focal length alike, so that the target's plane keeps its size. */
  dollyZoom(factor: number): void {
    positive('factor', factor);
    this.#command((goal) => goal.dollyZoom(factor));
  }

  /** Brings what is at a pixel straight ahead, and makes it the target. */
  focus(x: number, y: number): void {
    const at: Vec2 = [finite('x', x), finite('y', y)];
    this.#command((goal, mode) => (mode.focus ? mode.focus(goal, at) : goal.focus(at)));
  }

  /** Makes any moves of the goal as one smoothed step, whatever the mode: `move((goal) => goal.slide(1, 0, 0))`. */
  move(moves: (goal: Goal) => void): void {
    callback('moves', moves);
    this.#command((goal) => moves(goal));
  }

  /** Call `grab` when a drag starts and `release` when it ends. In between, the camera turns about the grabbed point. */
  grab(x: number, y: number): void {
    const { pipeline } = this;
    const start: Vec2 = [finite('x', x), finite('y', y)];
    pipeline.sync();
    const point = pipeline.picking.cast(start);
    const isHeld = point && project(this.camera, point)[2] <= reachOf(pipeline.pending.smoothed);
    pipeline.takeOver();
    pipeline.goal.drag = { start, cursor: start, point: isHeld ? point : undefined };
    pipeline.setGesture('drag', true);
  }

  /** Ends the drag, if there is one. */
  release(): void {
    const { pipeline } = this;
    pipeline.sync();
    pipeline.goal.drag = undefined;
    pipeline.setGesture('drag', false);
  }

  /** Holds rates from -1 to 1, times the mode's speeds, until the next call. A missing one is 0. */
  drive(rates: Partial<Rates>): void {
    this.pipeline.drive(this, checkRates(rates));
  }

  /** Changes what commands mean. The view does not jump: if the new mode allows no roll, the horizon levels itself. */
  setMode(mode: Mode): void {
    this.pipeline.setMode(checkMode(mode));
  }

  /** Replaces the features, except those from `addFeature`. One that is in both lists carries on undisturbed. */
  setFeatures(features: readonly Feature[]): void {
    if (!Array.isArray(features)) fail('features', 'an array', features, TypeError);
    const [first] = features.map(checkFeature);
    this.pipeline.sync();
    (first?.listOf(this) ?? this.pipeline.features)?.replace(features);
  }

  /**
   * Adds one feature, which `setFeatures` leaves alone.
   *
   * @returns Its removal, which is safe to call twice.
   */
  addFeature(feature: Feature): () => void {
    this.pipeline.sync();
    return checkFeature(feature).listOf(this).add(feature);
  }

  /** Holds the camera where it is now: pending steps, held rates, inertia and a timed move all end. */
  stop(): void {
    this.pipeline.stop();
  }

  /** Listens for an event. Returns its unsubscribe. */
  on(event: ControlsEvent, listener: () => void): () => void {
    const { events } = this.pipeline.activity;
    return events[oneOf('event', event, Object.keys(events) as ControlsEvent[])].add(listener);
  }

  /** Stops for good, disposes of the features, and detaches from any element. Safe to call twice. */
  dispose(): void {
    const { pipeline } = this;
    if (pipeline.isDisposed) return;
    this.stop();
    // A shake has to be taken off the camera.
    if (pipeline.isActive) pipeline.update(0);
    pipeline.isDisposed = true;
    this.release();
    pipeline.settingsWatch.call();
    pipeline.features?.clear();
  }

  #command(move: (goal: Goal, mode: Mode) => void): void {
    const { pipeline } = this;
    pipeline.beginCommand();
    move(pipeline.goal, pipeline.mode);
    pipeline.endCommand();
  }
}

import { type Camera, uncorrected } from '../camera/camera.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import {
  callback,
  fail,
  finite,
  flag,
  nonNegative,
  object,
  oneOf,
  onlyKeys,
  positive,
  read,
} from '../math/checks.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { project } from '../queries/project.js';
import type { Feature } from './feature.js';
import type { Globe } from './globe.js';
import type { Goal } from './goal.js';
import { checkRates } from './held-rates.js';
import type { Mode, Rates } from './mode.js';
import { turntable } from './modes/turntable.js';
import type { Mover } from './mover.js';
import type { Picker } from './picking.js';
import { Pipeline } from './pipeline.js';

export interface ControlsOptions {
  /** How input moves the camera: orbit, map, first person and so on. Default `orbitMode()`. */
  mode?: Mode;
  /**
   * Damping, as a half-life: the seconds in which the camera covers half of the remaining way. 0 turns it
   * off. Default 0.05.
   */
  smoothing?: number;
  /**
   * Your ray cast into the scene, which may answer late. With it, the camera orbits, pans and zooms about the surface under the
   * cursor.
   */
  pick?: Picker;
  /** Extra behaviour, such as `limits()`, `inertia()` and `collisions()`. Default none. */
  features?: readonly Feature[];
  /**
   * A planet from `createGlobe`, on which up is the local vertical. Default the one that the camera is
   * already on, if any.
   */
  globe?: Globe;
}

/**
 * The events of `controls.on`.
 *
 * - `start` and `end` come before and after a gesture: a drag, a burst of scrolling, or held keys or sticks.
 * - `wake` comes when `update` needs calling again, and `rest` when all motion has ended.
 * - `change` comes after each update that changed the camera.
 */
export type ControlsEvent = 'start' | 'end' | 'wake' | 'change' | 'rest';

/** @internal */
export const CONTROLS_OPTIONS = ['mode', 'smoothing', 'pick', 'features', 'globe'];

const checkFeatures = (features: readonly Feature[]) =>
  Array.isArray(features) ? features.map(checkFeature) : fail('features', 'an array', features, TypeError);

/** `[x, y]` in CSS pixels. */
export type Pixel = Vec2 | readonly number[];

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
 * Camera controls with damping: orbit, pan, zoom, first person and more. They use no DOM and no clock.
 * Commands such as `orbit` come from `attach` or from your code, and set a *goal*; each `update` moves the
 * camera toward that goal.
 *
 * If your program moves the camera directly, the controls carry on from there. A bad argument throws a
 * `RangeError` or `TypeError` that names it, and changes nothing.
 *
 * @example
 * ```ts
 * const controls = new Controls(camera, { smoothing: 0.1, features: [inertia()] });
 * attach(controls, canvas);
 * animate(controls, draw);
 * ```
 */
export class Controls {
  /** The camera that the controls move. */
  readonly camera: Camera;
  /** @internal */
  readonly pipeline: Pipeline;
  #enabled = true;
  #reducedMotion = false;

  constructor(camera: Camera, options: ControlsOptions = {}) {
    onlyKeys('options', options, CONTROLS_OPTIONS);
    const { mode = turntable(), smoothing, pick, features = [] } = options;
    // A camera that can only be read, such as a goal's, will not do.
    if (!stateOf(camera) || !camera.watch) fail('camera', 'a Camera', camera, TypeError);
    const { globe = stateOf(camera).ground.globe as Globe | undefined } = options;
    if (globe !== undefined && !globe?.rules) fail('globe', 'the result of createGlobe()', globe, TypeError);
    // A globe changes the camera, so the rest is checked first.
    if (smoothing !== undefined) nonNegative('smoothing', smoothing);
    if (pick !== undefined) callback('pick', pick);
    checkFeatures(features);
    this.camera = camera;
    this.pipeline = new Pipeline(camera, checkMode(mode), globe);
    if (smoothing !== undefined) this.smoothing = smoothing;
    this.pick = pick;
    this.setFeatures(features);
    for (const feature of globe?.rules.features ?? []) this.addFeature(feature);
  }

  /** @internal Vue's `ref` leaves an object with a tag of its own unwrapped. A proxy could not reach private members. */
  get [Symbol.toStringTag](): string {
    return 'Controls';
  }

  /**
   * Whether `update` still has work to do. While this is false, a frame loop may sleep until the `'wake'`
   * event.
   */
  get active(): boolean {
    return this.pipeline.isActive;
  }

  /** The planet that the controls are on, if any. */
  get globe(): Globe | undefined {
    return this.pipeline.globe;
  }

  /** The present mode. Change it with `setMode`. */
  get mode(): Mode {
    return this.pipeline.mode;
  }

  /**
   * The view in which the camera will come to rest once damping or an animation ends. It leaves out passing
   * effects, such as shake or being pulled in by a wall, so it is the view to save as a bookmark.
   */
  get goalView(): View {
    this.pipeline.sync();
    return new ReadonlyCamera(this.pipeline.destination).getView();
  }

  /**
   * What last moved the camera, as undo and synchronised views need to know.
   *
   * - `'input'`: an input device, any command between the `'start'` and `'end'` events, or the inertia after
   *   them.
   * - `'write'`: your program changed the camera directly, as with `camera.setPosition`.
   * - `'code'`: anything else, such as `moveTo`. It is also the initial value.
   */
  get movedBy(): Mover {
    this.pipeline.sync();
    return this.pipeline.mover.last;
  }

  /** The world point that an orbit would turn about now: the point grabbed by a drag, or else the target. */
  get pivot(): Vec3 {
    const { pivot } = this.pipeline.goal;
    return typeof pivot === 'string' ? uncorrected(this.camera).target : [...pivot];
  }

  /**
   * Damping: the seconds in which the camera covers half of the remaining way to its goal. 0 turns it off.
   */
  get smoothing(): number {
    return this.pipeline.clock.halfLife;
  }

  set smoothing(seconds: number) {
    this.pipeline.clock.halfLife = nonNegative('smoothing', seconds) < 1e-9 ? 0 : seconds;
  }

  /** Your ray cast into the scene. */
  get pick(): Picker | undefined {
    return this.pipeline.picking.pick;
  }

  set pick(pick: Picker | undefined) {
    const { pipeline } = this;
    pipeline.picking.pick = pick === undefined ? pick : callback('pick', pick);
    if (!this.globe) return;
    // On a globe it is the terrain too, which the camera may now be under.
    pipeline.reconfigure();
    pipeline.constrainAgain();
  }

  /**
   * Set it to false to ignore input devices and end the present gesture. Commands from your code still work.
   */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    if (flag('enabled', enabled) === this.#enabled) return;
    this.#enabled = enabled;
    this.pipeline.reconfigure();
    if (!enabled) this.release();
  }

  /**
   * While true, inertia, auto-rotate and shake are off, and `moveTo` and `flyTo` jump to their destinations.
   * `attach` sets it from the user's `prefers-reduced-motion`.
   */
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
   * Advances all motion. Call it on every frame, or let `animate` do so.
   *
   * @param seconds The time since the last call. More than 0.25 s is cut to that, or skipped if the controls
   * were at rest, so that the camera does not leap when a tab comes back.
   * @returns Whether the camera changed, and so whether you need to draw.
   */
  update(seconds: number): boolean {
    nonNegative('seconds', seconds);
    return this.pipeline.update(seconds);
  }

  /**
   * Orbits about the pivot, in radians. Positive yaw turns the view right, and positive pitch turns it up.
   */
  orbit(yaw: number, pitch: number): void {
    this.pipeline.step('orbit', finite('yaw', yaw), finite('pitch', pitch));
  }

  /**
   * Turns on the spot, as in first person, in radians. Positive yaw looks right, and positive pitch looks up.
   */
  lookAround(yaw: number, pitch: number): void {
    this.pipeline.step('lookAround', finite('yaw', yaw), finite('pitch', pitch));
  }

  /**
   * Pans so that the scene moves `dx` CSS pixels right and `dy` down. The pixels are measured at the grabbed
   * point, or else at the target's depth.
   */
  pan(dx: number, dy: number): void {
    this.pipeline.step('pan', finite('dx', dx), finite('dy', dy));
    const { drag } = this.pipeline.goal;
    if (drag) drag.cursor = [drag.cursor[0] + dx, drag.cursor[1] + dy];
  }

  /**
   * Turns the scene clockwise by an angle in radians, as a two-finger twist does. Orbit and map modes yaw,
   * trackball and flight modes roll, and walk mode ignores it.
   */
  twist(angle: number): void {
    finite('angle', angle);
    this.#command((goal, mode) => mode.twist?.(goal, angle));
  }

  /**
   * Moves closer or farther by multiplying the distance, so 0.5 comes twice as close.
   *
   * @param pixel Zoom to cursor: what is at this `[x, y]` in CSS pixels stays there. Default the target's
   * pixel.
   */
  dolly(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#aim(at, factor < 1, (goal, mode, at) =>
      mode.dolly ? mode.dolly(goal, factor, at) : goal.dolly(factor, at),
    );
  }

  /**
   * Zooms the lens. A factor of 2 makes everything look twice as large.
   *
   * @param pixel The eye slides sideways so that what is at this `[x, y]` in CSS pixels stays there.
   */
  zoom(factor: number, pixel?: Pixel): void {
    positive('factor', factor);
    const at = pixel === undefined ? pixel : readPixel(pixel);
    this.#aim(at, !!at && factor > 1, (goal, mode, at) =>
      mode.zoom ? mode.zoom(goal, factor, at) : goal.zoom(factor, at),
    );
  }

  /**
   * The vertigo effect: multiplies both the distance and the focal length, so that things at the target's
   * depth keep their size.
   */
  dollyZoom(factor: number): void {
    positive('factor', factor);
    this.#command((goal, mode) => (mode.dollyZoom ? mode.dollyZoom(goal, factor) : goal.dollyZoom(factor)));
  }

  /**
   * Centres the view on what is at a CSS pixel and makes that the target, as a double click does. In walk and
   * flight modes the camera only turns to face it.
   */
  focus(x: number, y: number): void {
    const at: Vec2 = [finite('x', x), finite('y', y)];
    this.pipeline.picking.forget();
    this.#aim(at, true, (goal, mode, pixel = at) =>
      mode.focus ? mode.focus(goal, pixel) : goal.focus(pixel),
    );
  }

  /**
   * Moves the goal directly, whatever the mode, as in `controls.move((goal) => goal.slide(1, 0, 0))`. Damping
   * and limits apply.
   */
  move(moves: (goal: Goal) => void): void {
    callback('moves', moves);
    this.#command((goal) => moves(goal));
  }

  /**
   * Starts a drag at a CSS pixel; call `release` when it ends. In between, the camera orbits and pans about
   * the point that `pick` found there. `attach` calls both for you.
   */
  grab(x: number, y: number): void {
    const { pipeline } = this;
    const start: Vec2 = [finite('x', x), finite('y', y)];
    pipeline.sync();
    // A finger that lifts takes hold anew, and the end of its pinch may still be waiting for a late pick.
    if (!pipeline.goal.drag) pipeline.picking.cancel();
    const drag = pipeline.picking.grab(start, pipeline.pending.lasting);
    pipeline.takeOver();
    pipeline.goal.drag = drag;
    pipeline.setGesture('drag', true);
  }

  /** Ends the drag, if there is one. */
  release(): void {
    const { pipeline } = this;
    pipeline.sync();
    pipeline.goal.drag = undefined;
    pipeline.setGesture('drag', false);
  }

  /**
   * Moves the camera continuously, like a held key or a joystick, until the next call. Each rate is from -1
   * to 1, and multiplies the mode's speed. A rate that is left out is 0, so `drive({})` lets go.
   */
  drive(rates: Partial<Rates>): void {
    this.pipeline.drive(this, checkRates(rates));
  }

  /**
   * Switches mode, as from orbit to first person. You can switch at any moment and the view does not jump. If
   * the new mode allows no roll, the horizon levels itself smoothly.
   */
  setMode(mode: Mode): void {
    this.pipeline.setMode(checkMode(mode));
  }

  /**
   * Replaces the features, except those from `addFeature`. A feature in both the old and the new list keeps
   * running.
   */
  setFeatures(features: readonly Feature[]): void {
    const [first] = checkFeatures(features);
    this.pipeline.sync();
    (first?.listOf(this) ?? this.pipeline.features)?.replace(features);
  }

  /**
   * Adds one feature, which `setFeatures` leaves alone.
   *
   * @returns A function that removes the feature. It is safe to call twice.
   */
  addFeature(feature: Feature): () => void {
    this.pipeline.sync();
    return checkFeature(feature).listOf(this).add(feature);
  }

  /**
   * Stops the camera where it is now. Damping, `drive`, inertia, animations, `shake` and tracking such as
   * `follow` all end.
   */
  stop(): void {
    this.pipeline.stop();
  }

  /** Adds an event listener, which is called with no arguments. Returns a function that removes it. */
  on(event: ControlsEvent, listener: () => void): () => void {
    const { events } = this.pipeline.activity;
    return events[oneOf('event', event, Object.keys(events) as ControlsEvent[])].add(listener);
  }

  /**
   * Stops the controls for good, disposes of their features, and detaches them from any element. It is safe
   * to call twice.
   */
  dispose(): void {
    const { pipeline } = this;
    if (pipeline.isDisposed) return;
    this.stop();
    // A shake has to be taken off the camera.
    if (pipeline.isActive) pipeline.update(0);
    pipeline.dispose();
    this.release();
    pipeline.settingsWatch.call();
    pipeline.features?.clear();
  }

  /** @param closesIn Whether it goes toward what is at the pixel, and so has to wait for a late pick. */
  #aim(
    pixel: Vec2 | undefined,
    closesIn: boolean,
    move: (goal: Goal, mode: Mode, pixel?: Vec2) => void,
  ): void {
    const { picking, goal, mover, features } = this.pipeline;
    const run = (at?: Vec2) => this.#command((goal, mode) => move(goal, mode, pixel && at));
    const isAimed = closesIn && !goal.isBody && !features?.holdsTarget && !features?.isInHook;
    if (isAimed && picking.pick && picking.isLate !== false) {
      // An empty command takes the camera from a timed move at once.
      this.#command(() => {});
      const { last } = mover;
      const [x, y] = pixel ?? project(goal.camera, goal.camera.target);
      picking.whenKnown([x, y], goal.camera, (at) => {
        run(at);
        mover.note(last);
      });
    } else run(pixel);
  }

  #command(move: (goal: Goal, mode: Mode) => void): void {
    const { pipeline } = this;
    pipeline.beginCommand();
    move(pipeline.goal, pipeline.mode);
    pipeline.endCommand();
  }
}

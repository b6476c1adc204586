import { add, copy, isZero, quaternion, scale, set, type Vector, vector } from '../math/arithmetic.js';
import { finite, nonNegative, object, oneOf, onlyKeys, positive, read, readUnit } from '../math/checks.js';
import type { QuatLike, Vec2, Vec3, Vec3Like } from '../math/types.js';
import { type Angles, aimAlong, aimToward, readAngles, setAxes } from './aim.js';
import { ChangeWatch } from './change-watch.js';
import { OPEN_GL, parseConvention } from './convention.js';
import { groundAcross } from './ground.js';
import { checkInsets, type Insets } from './insets.js';
import type { Lens } from './lens-types.js';
import { checkLens } from './lenses.js';
import { readViewMatrix } from './matrices.js';
import {
  EYE,
  moveAlong,
  panSteps,
  rescale,
  setAngles,
  steer,
  stopAtPole,
  swingWithinBounds,
  travel,
} from './moves.js';
import { isPerspective, limitWidening } from './optics.js';
import { CAMERA_OPTIONS, type CameraOptions } from './options.js';
import { deriveAxes, turnInEyeSpace, turnInWorld } from './pose.js';
import { ReadonlyCamera, STATE, stateOf, type View } from './readonly-camera.js';
import { CameraState, type Movement } from './state.js';

const amounts = vector();
const point = vector();
const direction = vector();
const arm = vector();
const rotation = quaternion();

/** A point in eye space: the one given, or else the target. */
function armTo(state: CameraState, name: string, pivot?: Vec3Like): Vector {
  if (pivot === undefined) {
    set(arm, 0, 0, 0);
    arm[2] = state.distance;
  } else state.toEyeSpace(arm, read(name, pivot, arm));
  return arm;
}

/**
 * A 3D camera in any coordinate convention. It has a position (the *eye*), an orientation, a lens, and a
 * *target*: the point straight ahead that it orbits.
 *
 * Angles are in radians: positive yaw turns right, positive pitch looks up and positive roll lowers the right
 * side. Distances are in world units. Every move takes effect at once; for damping and input, use `Controls`.
 * A bad argument throws a `RangeError` or `TypeError` that names it, and changes nothing.
 *
 * @example
 * ```ts
 * const camera = new Camera({ position: [0, 2, 5], target: [0, 0, 0], viewport: [800, 600] });
 * camera.orbit(Math.PI / 4, 0);
 * render(camera.viewProjectionMatrix(new Float32Array(16)));
 * ```
 */
export class Camera extends ReadonlyCamera {
  /** @internal */
  readonly watch: ChangeWatch;
  /** @internal Set by controls. While this camera shows a correction, it gives one without, which takes every move too. */
  twin?: () => Camera | undefined;
  /** @internal Set by controls. It gives what their `pick` finds at a pixel of a view. */
  surfaceAt?: (pixel: Vec2, view: ReadonlyCamera) => Vec3 | undefined;
  readonly #state: CameraState;
  /** A run of `pitch`, `yaw` and `roll` derives the axes only once. */
  #areAxesStale = false;

  constructor(options: CameraOptions = {}) {
    onlyKeys('options', options, CAMERA_OPTIONS);
    const { convention = OPEN_GL, lens, viewport, position, target, worldUp, movement } = options;
    const state = new CameraState(parseConvention(convention));
    super(state);
    this.#state = state;
    this.watch = new ChangeWatch(state);
    if (worldUp !== undefined) this.setWorldUp(worldUp);
    setAxes(state, state.level);
    if (lens !== undefined) this.setLens(lens);
    if (viewport !== undefined) {
      const [width, height] = read('viewport', viewport, new Float64Array(2));
      this.setViewport(width, height);
    }
    if (position !== undefined) this.setPosition(position);
    if (target !== undefined) this.setTarget(target);
    if (movement !== undefined) this.setMovement(movement);
    this.watch.check();
  }

  /** @internal */
  override get [STATE](): CameraState {
    const state = this.#state;
    if (this.#areAxesStale) {
      this.#areAxesStale = false;
      deriveAxes(state);
      this.watch.findChange();
    }
    return state;
  }

  /** Returns an independent copy of the camera. Listeners are not copied. */
  clone(): Camera {
    return Object.assign(cameraOf(this[STATE]), { surfaceAt: this.surfaceAt });
  }

  /** Calls `listener` after every change to the camera. Returns a function that unsubscribes it. */
  onChange(listener: () => void): () => void {
    return this.watch.listeners.add(listener);
  }

  /**
   * Puts the camera at `eye` and turns it to `target`. If the two points are equal, the orientation is kept.
   *
   * @param up The up vector for this call only. Default `worldUp`. If it is parallel to the view direction,
   * the camera keeps its heading.
   */
  lookAt(eye: Vec3Like, target: Vec3Like, up?: Vec3Like): void {
    this.twin?.()?.lookAt(eye, target, up);
    const state = this[STATE];
    read('eye', eye, amounts);
    read('target', target, point);
    const hint = up === undefined ? state.level.up : readUnit('up', up, direction);
    copy(state.position, amounts);
    aimToward(state, point, hint);
    if (up === undefined) state.ground.level?.(state);
    this.watch.check();
  }

  /** Turns the camera to look at a world point, with a level horizon. The point becomes its target. */
  setTarget(target: Vec3Like): void {
    this.twin?.()?.setTarget(target);
    const state = this[STATE];
    aimToward(state, read('target', target, point), state.level.up);
    state.ground.level?.(state);
    this.watch.check();
  }

  /**
   * Sets yaw, pitch and roll in radians, without moving the eye. An angle that is left out keeps its value.
   */
  setAngles(angles: Partial<Angles>): void {
    this.twin?.()?.setAngles(angles);
    const { yaw, pitch, roll } = object('angles', angles);
    readAngles(amounts, this[STATE]);
    if (yaw !== undefined) amounts[0] = finite('yaw', yaw);
    if (pitch !== undefined) amounts[1] = finite('pitch', pitch);
    if (roll !== undefined) amounts[2] = finite('roll', roll);
    setAngles(this[STATE], amounts);
    this.watch.check();
  }

  /** Moves the eye to a world point. The camera does not turn, so its target moves along. */
  setPosition(position: Vec3Like): void {
    this.twin?.()?.setPosition(position);
    copy(this[STATE].position, read('position', position, point));
    this.watch.check();
  }

  /** Sets `position` and `orientation` together. The target stays the same distance ahead. */
  setPose(position: Vec3Like, orientation: QuatLike): void {
    this.twin?.()?.setPose(position, orientation);
    writePose(this[STATE], position, orientation);
    this.watch.check();
  }

  /**
   * Sets the position and orientation from a view matrix in the camera's convention. The target stays the
   * same distance ahead.
   *
   * @throws RangeError if the matrix scales, shears or has the wrong handedness.
   */
  setViewMatrix(matrix: ArrayLike<number>): void {
    this.twin?.()?.setViewMatrix(matrix);
    readViewMatrix(this[STATE], matrix);
    this.watch.check();
  }

  /** Jumps to a view, such as one from `getView` or `viewToFit`. The view may have been through JSON. */
  setView(view: View): void {
    this.twin?.()?.setView(view);
    const state = this[STATE];
    const distance = positive('distance', object('view', view).distance);
    const lens = checkLens(view.lens);
    writePose(state, view.position, view.orientation);
    state.distance = distance;
    if (lens !== state.lens) state.setLens(lens);
    this.watch.check();
  }

  /** Puts the target this far ahead of the eye, in world units. The picture does not change. */
  setDistance(distance: number): void {
    this.twin?.()?.setDistance(distance);
    this[STATE].distance = positive('distance', distance);
    this.watch.check();
  }

  /** Changes the projection, to a lens from `perspective`, `orthographic` or another lens function. */
  setLens(lens: Lens): void {
    this.twin?.()?.setLens(lens);
    this[STATE].setLens(checkLens(lens));
    this.watch.check();
  }

  /**
   * Sets the size of the picture in CSS pixels, and so the aspect ratio. While either side is 0, the last
   * size stays in use.
   */
  setViewport(width: number, height: number): void {
    const state = this[STATE];
    nonNegative('viewport width', width);
    nonNegative('viewport height', height);
    if (width === state.viewport[0] && height === state.viewport[1]) return;
    state.setViewport(width, height);
    this.watch.announce();
  }

  /**
   * Tells the camera how many CSS pixels of the viewport your panels or sidebars cover. The picture shifts,
   * at the same scale, so that the target is centred in the uncovered part. A side that is left out is 0.
   */
  setInsets(insets: Partial<Insets>): void {
    const state = this[STATE];
    const checked = checkInsets(insets, state.insets);
    if (checked === state.insets) return;
    state.setInsets(checked);
    this.watch.announce();
  }

  /** Chooses what `walk`, `strafe`, `fly`, `pitch`, `yaw` and `roll` do. See {@link Movement}. */
  setMovement(movement: Movement): void {
    if (oneOf('movement', movement, ['aircraft', 'land']) === this[STATE].movement) return;
    this[STATE].movement = movement;
    this.watch.announce();
  }

  /**
   * Sets which direction is up in the world. The camera does not turn; call `level()` to stand it upright.
   */
  setWorldUp(worldUp: Vec3Like): void {
    const state = this[STATE];
    state.ground = groundAcross(readUnit('worldUp', worldUp, direction), state.spaces);
    this.watch.announce();
  }

  /** Moves forward. With `'land'` movement it goes the whole distance over the ground, whatever the pitch. */
  walk(distance: number): void {
    this.twin?.()?.walk(distance);
    set(amounts, 0, 0, finite('distance', distance));
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** Moves right. With `'land'` movement it stays at the same height. */
  strafe(distance: number): void {
    this.twin?.()?.strafe(distance);
    set(amounts, finite('distance', distance), 0, 0);
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** Moves along the camera's own up, or with `'land'` movement along the world's up. */
  fly(distance: number): void {
    this.twin?.()?.fly(distance);
    set(amounts, 0, finite('distance', distance), 0);
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** Looks up by an angle in radians. With `'land'` movement it stops at straight up and straight down. */
  pitch(angle: number): void {
    this.twin?.()?.pitch(angle);
    set(amounts, 0, finite('angle', angle), 0);
    if (this.#state.movement === 'land') stopAtPole(this[STATE], amounts);
    set(amounts, -amounts[1], 0, 0);
    this.#turnOnTheSpot(amounts);
  }

  /**
   * Turns right by an angle in radians: about the camera's own up, or with `'land'` movement the world's up.
   */
  yaw(angle: number): void {
    finite('angle', angle);
    if (this.#state.movement === 'land') this.lookAround(angle, 0);
    else {
      this.twin?.()?.yaw(angle);
      set(amounts, 0, angle, 0);
      this.#turnOnTheSpot(amounts);
    }
  }

  /** Rolls by an angle in radians, lowering the right side. With `'land'` movement it does nothing. */
  roll(angle: number): void {
    this.twin?.()?.roll(angle);
    set(amounts, 0, 0, -finite('angle', angle));
    if (this.#state.movement !== 'land') this.#turnOnTheSpot(amounts);
  }

  /** Moves along the camera's own axes, in world units, whatever its `movement` is. */
  slide(right: number, up: number, forward: number): void {
    this.twin?.()?.slide(right, up, forward);
    const state = this[STATE];
    amounts[0] = finite('right', right);
    amounts[1] = finite('up', up);
    amounts[2] = finite('forward', forward);
    moveAlong(state, state, amounts);
    this.watch.check();
  }

  /**
   * Pans: moves sideways so that whatever is at the target's depth shifts `dx` CSS pixels right and `dy`
   * down.
   */
  pan(dx: number, dy: number): void {
    this.twin?.()?.pan(dx, dy);
    const state = this[STATE];
    set(amounts, finite('dx', dx), finite('dy', dy), 0);
    amounts[2] = state.distance;
    panSteps(state, amounts);
    moveAlong(state, state, amounts);
    this.watch.check();
  }

  /**
   * Orbits like a turntable: the view turns by `yaw` about the world's up and by `pitch` about the camera's
   * right, in radians, while the eye swings round the pivot.
   *
   * @param pivot A world point. Default the target.
   */
  orbit(yaw: number, pitch: number, pivot?: Vec3Like): void {
    this.twin?.()?.orbit(yaw, pitch, pivot);
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.level.up, armTo(state, 'pivot', pivot));
    this.watch.check();
  }

  /** Orbits like a trackball. It is `orbit` with yaw about the camera's own up, so the horizon may tilt. */
  tumble(yaw: number, pitch: number, pivot?: Vec3Like): void {
    this.twin?.()?.tumble(yaw, pitch, pivot);
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.up, armTo(state, 'pivot', pivot));
    this.watch.check();
  }

  /** Turns on the spot, as in first person: by `yaw` about the world's up and then by `pitch`, in radians. */
  lookAround(yaw: number, pitch: number): void {
    this.twin?.()?.lookAround(yaw, pitch);
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.level.up, EYE);
    this.watch.check();
  }

  /**
   * Rotates the camera about a world axis. About +Z, a positive angle turns +X toward +Y.
   *
   * @param angle Radians.
   * @param pivot A world point on the axis. Default the eye.
   */
  rotate(axis: Vec3Like, angle: number, pivot?: Vec3Like): void {
    this.twin?.()?.rotate(axis, angle, pivot);
    const state = this[STATE];
    readUnit('axis', axis, direction);
    scale(direction, direction, finite('angle', angle) * state.spaces.handedness);
    const held = pivot === undefined ? EYE : armTo(state, 'pivot', pivot);
    turnInWorld(state, direction);
    swingWithinBounds(state, held);
    this.watch.check();
  }

  /** Levels the horizon: sets roll to 0 and keeps the view direction. */
  level(): void {
    this.twin?.()?.level();
    const state = this[STATE];
    aimAlong(state, state.forward, state.level.up);
    this.watch.check();
  }

  /**
   * Moves closer or farther by multiplying the distance to the target, so 0.5 comes twice as close. An
   * orthographic camera multiplies its visible height instead.
   *
   * @param toward The world point to move toward, which stays at the same pixel. Default the target.
   */
  dolly(factor: number, toward?: Vec3Like): void {
    this.twin?.()?.dolly(factor, toward);
    const state = this[STATE];
    positive('factor', factor);
    set(amounts, isPerspective(state.optics) ? factor : 1, factor, 0);
    rescale(state, amounts, armTo(state, 'toward', toward));
    this.watch.check();
  }

  /** Zooms the lens without moving the eye. A factor of 2 makes everything look twice as large. */
  zoom(factor: number): void {
    this.twin?.()?.zoom(factor);
    set(amounts, 1, 1 / positive('factor', factor), 0);
    rescale(this[STATE], amounts, EYE);
    this.watch.check();
  }

  /**
   * The vertigo effect: multiplies both the distance and the focal length, so that things at the target's
   * depth keep their size while the perspective changes.
   */
  dollyZoom(factor: number): void {
    this.twin?.()?.dollyZoom(factor);
    const state = this[STATE];
    positive('factor', factor);
    set(amounts, isPerspective(state.optics) ? 1 / limitWidening(state.optics, 1 / factor) : factor, 1, 0);
    rescale(state, amounts, armTo(state, 'target'));
    this.watch.check();
  }

  /** @internal Moves by a world-space offset. */
  shift(offset: Vec3Like): void {
    this.twin?.()?.shift(offset);
    add(this[STATE].position, this[STATE].position, read('offset', offset, point));
    this.watch.check();
  }

  /** @internal Turns on the spot by a rotation vector, which is given along the camera's own axes. */
  turn(angles: Vec3Like): void {
    this.twin?.()?.turn(angles);
    scale(amounts, read('angles', angles, amounts), this.#state.spaces.handedness);
    this.#turnOnTheSpot(amounts);
  }

  /** @internal */
  setOrientation(orientation: QuatLike): void {
    this.twin?.()?.setOrientation(orientation);
    writePose(this[STATE], this.position, orientation);
    this.watch.check();
  }

  #turnOnTheSpot(turn: Vector): void {
    if (isZero(turn)) return;
    turnInEyeSpace(this.#state, turn);
    this.#areAxesStale = true;
    this.watch.announce();
  }
}

/** @internal A new camera that is equal to a state. */
export function cameraOf(state: CameraState): Camera {
  const camera = new Camera({ convention: state.spaces.convention });
  camera[STATE].copyFrom(state);
  camera.watch.findChange();
  return camera;
}

/** @internal A new camera that is equal to one which can only be read. */
export const cloneOf = (camera: ReadonlyCamera): Camera => cameraOf(stateOf(camera));

/** @internal A camera as it is without the corrections that controls are showing on it, such as a shake. */
export const uncorrected = (camera: ReadonlyCamera): ReadonlyCamera => (camera as Camera)?.twin?.() ?? camera;

function writePose(state: CameraState, position: Vec3Like, orientation: QuatLike): void {
  read('position', position, point);
  state.orientation.set(readUnit('orientation', orientation, rotation));
  copy(state.position, point);
  deriveAxes(state);
}

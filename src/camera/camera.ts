import { copy, isZero, quaternion, scale, set, type Vector, vector } from '../math/arithmetic.js';
import { finite, nonNegative, object, oneOf, positive, read, readUnit } from '../math/checks.js';
import type { QuatLike, Vec3Like } from '../math/types.js';
import { warnOfOtherKeys } from '../math/warnings.js';
import { type Angles, aimAlong, aimAt, readAngles, setAxes } from './aim.js';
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
import { ReadonlyCamera, STATE, type View } from './readonly-camera.js';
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
 * A position, an orientation, a target ahead and a lens, in any coordinate convention.
 *
 * Angles are radians with the pilot's signs: positive yaw turns right, positive pitch looks up and
 * positive roll lowers the right side. Moves take effect at once. A bad argument throws a
 * `RangeError` or `TypeError` that names it, and changes nothing.
 */
export class Camera extends ReadonlyCamera {
  /** @internal */
  readonly watch: ChangeWatch;
  readonly #state: CameraState;
  /** A run of `pitch`, `yaw` and `roll` derives the axes only once. */
  #areAxesStale = false;

  constructor(options: CameraOptions = {}) {
    warnOfOtherKeys('the options of Camera', object('options', options), CAMERA_OPTIONS);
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

  /** An equal, independent camera with no listeners. */
  clone(): Camera {
    return cameraOf(this[STATE]);
  }

  /** Calls `listener` after each change of any kind. Returns its unsubscribe. */
  onChange(listener: () => void): () => void {
    return this.watch.listeners.add(listener);
  }

  /**
   * Stands at `eye` and looks at `target`. With the eye on the target the orientation is kept.
   *
   * @param up A hint for this call alone; default `worldUp`. One along the gaze keeps the heading.
   */
  lookAt(eye: Vec3Like, target: Vec3Like, up?: Vec3Like): void {
    const state = this[STATE];
    read('eye', eye, amounts);
    read('target', target, point);
    const hint = up === undefined ? state.level.up : readUnit('up', up, direction);
    copy(state.position, amounts);
    aimAt(state, point, hint);
    if (up === undefined) state.ground.level?.(state);
    this.watch.check();
  }

  /** Turns to look at a point, with a level horizon. */
  setTarget(target: Vec3Like): void {
    const state = this[STATE];
    aimAt(state, read('target', target, point), state.level.up);
    state.ground.level?.(state);
    this.watch.check();
  }

  /** Turns on the spot. An angle that is left out keeps its value. */
  setAngles(angles: Partial<Angles>): void {
    const { yaw, pitch, roll } = object('angles', angles);
    readAngles(amounts, this[STATE]);
    if (yaw !== undefined) amounts[0] = finite('yaw', yaw);
    if (pitch !== undefined) amounts[1] = finite('pitch', pitch);
    if (roll !== undefined) amounts[2] = finite('roll', roll);
    setAngles(this[STATE], amounts);
    this.watch.check();
  }

  /** Moves the eye, and the target with it. */
  setPosition(position: Vec3Like): void {
    copy(this[STATE].position, read('position', position, point));
    this.watch.check();
  }

  /** Sets the eye and the node-to-world rotation. The target is carried along. */
  setPose(position: Vec3Like, orientation: QuatLike): void {
    writePose(this[STATE], position, orientation);
    this.watch.check();
  }

  /** Takes the pose from a view matrix of this convention, which must be rigid. The target is carried along. */
  setViewMatrix(matrix: ArrayLike<number>): void {
    readViewMatrix(this[STATE], matrix);
    this.watch.check();
  }

  /** Restores what `getView` saved, also after a trip through JSON. */
  setView(view: View): void {
    const state = this[STATE];
    const distance = positive('distance', object('view', view).distance);
    const lens = checkLens(view.lens);
    writePose(state, view.position, view.orientation);
    state.distance = distance;
    if (lens !== state.lens) state.setLens(lens);
    this.watch.check();
  }

  /** Moves only the target, along the gaze. */
  setDistance(distance: number): void {
    this[STATE].distance = positive('distance', distance);
    this.watch.check();
  }

  setLens(lens: Lens): void {
    this[STATE].setLens(checkLens(lens));
    this.watch.check();
  }

  /** Sets the size in CSS pixels. While either is 0, the last size and aspect stay in use. */
  setViewport(width: number, height: number): void {
    const state = this[STATE];
    nonNegative('viewport width', width);
    nonNegative('viewport height', height);
    if (width === state.viewport[0] && height === state.viewport[1]) return;
    state.setViewport(width, height);
    this.watch.announce();
  }

  /**
   * Says how many CSS pixels of the viewport a panel covers. The picture shifts, at the same scale, so that the
   * target is at the centre of the rest. A side that is left out is 0.
   */
  setInsets(insets: Partial<Insets>): void {
    const state = this[STATE];
    const checked = checkInsets(insets, state.insets);
    if (checked === state.insets) return;
    state.setInsets(checked);
    this.watch.announce();
  }

  setMovement(movement: Movement): void {
    if (oneOf('movement', movement, ['aircraft', 'land']) === this[STATE].movement) return;
    this[STATE].movement = movement;
    this.watch.announce();
  }

  /** Changes what level means. The camera stays as it is; `level()` stands it upright. */
  setWorldUp(worldUp: Vec3Like): void {
    const state = this[STATE];
    state.ground = groundAcross(readUnit('worldUp', worldUp, direction), state.spaces);
    this.watch.announce();
  }

  /** Along forward; on land, along the heading at full speed. */
  walk(distance: number): void {
    set(amounts, 0, 0, finite('distance', distance));
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** Along right; on land, in the ground plane. */
  strafe(distance: number): void {
    set(amounts, finite('distance', distance), 0, 0);
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** Along the camera's up; on land, the world's. */
  fly(distance: number): void {
    set(amounts, 0, finite('distance', distance), 0);
    travel(this[STATE], amounts);
    this.watch.check();
  }

  /** About right; on land, as far as straight up or down. */
  pitch(angle: number): void {
    set(amounts, 0, finite('angle', angle), 0);
    if (this.#state.movement === 'land') stopAtPole(this[STATE], amounts);
    set(amounts, -amounts[1], 0, 0);
    this.#turnOnTheSpot(amounts);
  }

  /** About the camera's up; on land, the world's. */
  yaw(angle: number): void {
    set(amounts, 0, finite('angle', angle), 0);
    if (this.#state.movement === 'land') this.lookAround(angle, 0);
    else this.#turnOnTheSpot(amounts);
  }

  /** About forward; on land it does nothing. */
  roll(angle: number): void {
    set(amounts, 0, 0, -finite('angle', angle));
    if (this.#state.movement !== 'land') this.#turnOnTheSpot(amounts);
  }

  /** Moves along the camera's own axes, whatever the `movement`. */
  slide(right: number, up: number, forward: number): void {
    const state = this[STATE];
    amounts[0] = finite('right', right);
    amounts[1] = finite('up', up);
    amounts[2] = finite('forward', forward);
    moveAlong(state, state, amounts);
    this.watch.check();
  }

  /** Moves sideways so that the scene at the target's depth shifts by so many pixels, y down. */
  pan(dx: number, dy: number): void {
    const state = this[STATE];
    set(amounts, finite('dx', dx), finite('dy', dy), 0);
    amounts[2] = state.distance;
    panSteps(state, amounts);
    moveAlong(state, state, amounts);
    this.watch.check();
  }

  /** Turns the gaze about the world's up and about right, while the eye swings round `pivot` (the target). */
  orbit(yaw: number, pitch: number, pivot?: Vec3Like): void {
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.level.up, armTo(state, 'pivot', pivot));
    this.watch.check();
  }

  /** As `orbit`, but about the camera's own up, so that the horizon is free. */
  tumble(yaw: number, pitch: number, pivot?: Vec3Like): void {
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.up, armTo(state, 'pivot', pivot));
    this.watch.check();
  }

  /** An orbit about the eye. */
  lookAround(yaw: number, pitch: number): void {
    const state = this[STATE];
    set(amounts, finite('yaw', yaw), finite('pitch', pitch), 0);
    steer(state, amounts, state.level.up, EYE);
    this.watch.check();
  }

  /** Turns about a world axis through `pivot` (the eye). About Z, a positive angle turns X toward Y. */
  rotate(axis: Vec3Like, angle: number, pivot?: Vec3Like): void {
    const state = this[STATE];
    readUnit('axis', axis, direction);
    scale(direction, direction, finite('angle', angle) * state.spaces.handedness);
    const held = pivot === undefined ? EYE : armTo(state, 'pivot', pivot);
    turnInWorld(state, direction);
    swingWithinBounds(state, held);
    this.watch.check();
  }

  /** Takes the roll out and keeps the gaze. */
  level(): void {
    const state = this[STATE];
    aimAlong(state, state.forward, state.level.up);
    this.watch.check();
  }

  /**
   * Multiplies the distance, so 0.5 comes closer; in an orthographic view, the visible height instead.
   *
   * @param toward The world point that keeps its pixel. Default the target.
   */
  dolly(factor: number, toward?: Vec3Like): void {
    const state = this[STATE];
    positive('factor', factor);
    set(amounts, isPerspective(state.optics) ? factor : 1, factor, 0);
    rescale(state, amounts, armTo(state, 'toward', toward));
    this.watch.check();
  }

  /** Magnifies through the lens, so 2 looks twice as large. The eye stays. */
  zoom(factor: number): void {
    set(amounts, 1, 1 / positive('factor', factor), 0);
    rescale(this[STATE], amounts, EYE);
    this.watch.check();
  }

  /** Multiplies distance and focal length alike, so that the target's plane keeps its size. */
  dollyZoom(factor: number): void {
    const state = this[STATE];
    positive('factor', factor);
    set(amounts, isPerspective(state.optics) ? 1 / limitWidening(state.optics, 1 / factor) : factor, 1, 0);
    rescale(state, amounts, armTo(state, 'target'));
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
export const cloneOf = (camera: ReadonlyCamera): Camera => cameraOf(camera[STATE]);

function writePose(state: CameraState, position: Vec3Like, orientation: QuatLike): void {
  read('position', position, point);
  state.orientation.set(readUnit('orientation', orientation, rotation));
  copy(state.position, point);
  deriveAxes(state);
}

import { matrix, subtract, toQuat, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { fail, read } from '../math/checks.js';
import type { NumberArray, Quat, Vec2, Vec3, Vec3Like } from '../math/types.js';
import { type Angles, readAngles } from './aim.js';
import { clipToEye } from './clip-space.js';
import type { Convention } from './convention.js';
import { type Insets, NO_INSETS } from './insets.js';
import type { Lens } from './lens-types.js';
import { chain, fromEye, matrixOut, toEye } from './matrices.js';
import { writeViewProjection } from './pose.js';
import type { CameraState, Movement } from './state.js';

/**
 * Where a camera is and what it sees, as plain data: a bookmark. Pass it to `camera.setView` or `moveTo`. It
 * is valid only in the convention of the camera that it came from.
 */
export interface View {
  readonly position: Vec3;
  readonly orientation: Quat;
  /** From the eye to the target, in world units. */
  readonly distance: number;
  readonly lens: Lens;
}

/** A saved camera, from `camera.toJSON()`. Every release reads every earlier `version`. */
export interface CameraJSON extends Omit<View, 'lens'> {
  readonly format: 'eyepoint-camera';
  readonly version: 1;
  readonly convention: Convention;
  /** The lens, with `far: null` for an infinite far plane. */
  readonly lens: Pick<Lens, 'kind' | 'near'> & { readonly far: number | null };
  readonly viewport: Vec2;
  /** The last size that was not empty. It is present only while a side of `viewport` is 0. */
  readonly lastViewport?: Vec2;
  /** Left out if all four are 0. */
  readonly insets?: Insets;
  readonly worldUp: Vec3;
  readonly movement: Movement;
}

/** @internal The key of a camera's state, for the library's own use. */
export const STATE = Symbol('state');

/** @internal */
export const stateOf = (camera: ReadonlyCamera): CameraState =>
  camera?.[STATE] ?? fail('camera', 'a Camera of Eyepoint, such as controls.camera', camera, TypeError);

const point = vector();
const inverse = matrix();

function eyeFrom(state: CameraState, origin: Vec3Like): Vector {
  subtract(point, state.position, read('origin', origin, point));
  return point;
}

/**
 * The read-only part of a `Camera`: its getters and matrices.
 *
 * Vectors are returned as new arrays. A matrix is 16 numbers with the translation at indices 12 to 14, as
 * WebGL expects. A matrix method writes into `out` without allocating, or returns a new array if you give
 * none.
 */
export class ReadonlyCamera {
  readonly #state: CameraState;

  /** @internal */
  constructor(state: CameraState) {
    this.#state = state;
  }

  /** @internal See `Controls`. */
  get [Symbol.toStringTag](): string {
    return 'Camera';
  }

  /** @internal */
  get [STATE](): CameraState {
    return this.#state;
  }

  /** Where the camera is in the world. This point is also called the eye. */
  get position(): Vec3 {
    return toVec3(this[STATE].position);
  }

  /**
   * The unit quaternion `[x, y, z, w]` that rotates the camera's local axes (`convention.node`) into the
   * world.
   */
  get orientation(): Quat {
    return toQuat(this[STATE].orientation);
  }

  /** The world-space unit vector that points right on screen. */
  get right(): Vec3 {
    return toVec3(this[STATE].right);
  }

  /** The world-space unit vector that points up on screen. */
  get up(): Vec3 {
    return toVec3(this[STATE].up);
  }

  /** The view direction, as a world-space unit vector. */
  get forward(): Vec3 {
    return toVec3(this[STATE].forward);
  }

  /**
   * The point that the camera looks at, `distance` ahead of the eye. It is the default pivot of orbits and
   * dollies.
   */
  get target(): Vec3 {
    return toVec3(this[STATE].pointOf('target'));
  }

  /** From the eye to the target, in world units. */
  get distance(): number {
    return this[STATE].distance;
  }

  /** The projection. */
  get lens(): Lens {
    return this[STATE].lens;
  }

  /** Width and height in CSS pixels. */
  get viewport(): Vec2 {
    return [...this[STATE].viewport];
  }

  /** How many CSS pixels of the viewport are covered on each side, as given to `setInsets`. */
  get insets(): Insets {
    return { ...this[STATE].insets };
  }

  /** The world's up, as a unit vector. A level horizon, yaw and `'land'` movement all refer to it. */
  get worldUp(): Vec3 {
    return toVec3(this[STATE].level.up);
  }

  /** What `walk`, `yaw` and the like do. */
  get movement(): Movement {
    return this[STATE].movement;
  }

  /** The coordinate system of the camera's vectors and matrices. */
  get convention(): Convention {
    return this[STATE].spaces.convention;
  }

  /**
   * Returns the Euler angles in radians: yaw and roll from -π to π, and pitch from -π/2 to π/2. When the
   * camera looks straight up or down, roll is 0.
   */
  getAngles(out: Angles = { yaw: 0, pitch: 0, roll: 0 }): Angles {
    readAngles(point, this[STATE]);
    out.yaw = point[0];
    out.pitch = point[1];
    out.roll = point[2];
    return out;
  }

  /** The view matrix: from world space to view space. */
  viewMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, state.position), fromEye(state.spaces.view), out);
  }

  /** The projection matrix: from view space to clip space. */
  projectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.view), state.eyeToClip, out);
  }

  /** The view-projection matrix: from world space to clip space. */
  viewProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return writeViewProjection(matrixOut(out), state, state.position);
  }

  /**
   * The camera's transform: from its local axes to world space. Use it to place an engine's camera object. It
   * differs from `inverseViewMatrix` if the convention's `node` and `view` differ.
   */
  worldMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.node), fromEye(state, state.position), out);
  }

  /** From view space to world space. */
  inverseViewMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.view), fromEye(state, state.position), out);
  }

  /** From clip space to view space. */
  inverseProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    clipToEye(inverse, state.eyeToClip);
    return chain(inverse, fromEye(state.spaces.view), out);
  }

  /** From clip space to world space. */
  inverseViewProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    clipToEye(inverse, state.eyeToClip);
    return chain(inverse, fromEye(state, state.position), out);
  }

  /** From world space to the camera's local axes. */
  inverseWorldMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, state.position), fromEye(state.spaces.node), out);
  }

  /**
   * The view matrix for vertices that are stored as offsets from `origin`. Such a floating origin prevents
   * float32 jitter in large worlds.
   */
  viewMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, eyeFrom(state, origin)), fromEye(state.spaces.view), out);
  }

  /** The view-projection matrix for vertices that are stored as offsets from `origin`. */
  viewProjectionMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return writeViewProjection(matrixOut(out), state, eyeFrom(state, origin));
  }

  /** As `worldMatrix`, with the camera's position measured from `origin`. */
  worldMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.node), fromEye(state, eyeFrom(state, origin)), out);
  }

  /** Returns the position, orientation, distance and lens, which `setView` or `moveTo` can restore. */
  getView(): View {
    const { position, orientation, distance, lens } = this;
    return { position, orientation, distance, lens };
  }

  /** Returns everything about the camera as plain data, which `cameraFromJSON` restores. */
  toJSON(): CameraJSON {
    const { convention, lens, viewport, worldUp, movement } = this;
    const [width, height] = this[STATE].size;
    const isShown = viewport[0] === width && viewport[1] === height;
    return {
      format: 'eyepoint-camera',
      version: 1,
      convention,
      ...this.getView(),
      lens: { ...lens, far: lens.far < Infinity ? lens.far : null },
      viewport,
      ...(!isShown && { lastViewport: [width, height] }),
      ...(this[STATE].insets !== NO_INSETS && { insets: this.insets }),
      worldUp,
      movement,
    };
  }
}

import { matrix, scaleAndAdd, subtract, toQuat, toVec3, type Vector, vector } from '../math/arithmetic.js';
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

/** Where a camera is and what it sees, as plain data. It belongs to the camera's convention. */
export interface View {
  readonly position: Vec3;
  readonly orientation: Quat;
  readonly distance: number;
  readonly lens: Lens;
}

/** A whole camera, ready for `JSON.stringify`. Every release reads every earlier `version`. */
export interface CameraJSON extends Omit<View, 'lens'> {
  readonly format: 'eyepoint-camera';
  readonly version: 1;
  readonly convention: Convention;
  /** The lens, with `far: null` for an infinite far plane. */
  readonly lens: Pick<Lens, 'kind' | 'near'> & { readonly far: number | null };
  readonly viewport: Vec2;
  /** Present while the viewport is empty: the last size, whose aspect still holds. */
  readonly lastViewport?: Vec2;
  /** Present unless all are 0. */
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
 * The half of a camera that can only be read.
 *
 * Getters return fresh tuples. A matrix is 16 numbers with the translation at 12-14; it is written
 * into `out` without allocating, or else into a new array.
 */
export class ReadonlyCamera {
  readonly #state: CameraState;

  /** @internal */
  constructor(state: CameraState) {
    this.#state = state;
  }

  /** @internal */
  get [STATE](): CameraState {
    return this.#state;
  }

  /** The eye, in world units. */
  get position(): Vec3 {
    return toVec3(this[STATE].position);
  }

  /** The unit quaternion that turns the convention's node axes into the world. */
  get orientation(): Quat {
    return toQuat(this[STATE].orientation);
  }

  /** The unit vector to the right of the screen. */
  get right(): Vec3 {
    return toVec3(this[STATE].right);
  }

  /** The unit vector up the screen. */
  get up(): Vec3 {
    return toVec3(this[STATE].up);
  }

  /** The unit vector along the gaze. */
  get forward(): Vec3 {
    return toVec3(this[STATE].forward);
  }

  /** The point `distance` ahead of the eye, which orbits and dollies are about. */
  get target(): Vec3 {
    const { position, forward, distance } = this[STATE];
    scaleAndAdd(point, position, forward, distance);
    return toVec3(point);
  }

  /** From the eye to the target, in world units. */
  get distance(): number {
    return this[STATE].distance;
  }

  get lens(): Lens {
    return this[STATE].lens;
  }

  /** Width and height in CSS pixels. */
  get viewport(): Vec2 {
    const [width, height] = this[STATE].viewport;
    return [width, height];
  }

  /** The CSS pixels that panels cover on each side. */
  get insets(): Insets {
    return { ...this[STATE].insets };
  }

  /** The unit vector that level, yaw and the land moves refer to. */
  get worldUp(): Vec3 {
    return toVec3(this[STATE].level.up);
  }

  /** @internal Writes the distance and the sine of the pitch, which costs a tenth of what the angles do. */
  measure(out: Vector): void {
    const { distance, forward, level } = this[STATE];
    out[0] = distance;
    out[1] = forward[0] * level.up[0] + forward[1] * level.up[1] + forward[2] * level.up[2];
  }

  get movement(): Movement {
    return this[STATE].movement;
  }

  get convention(): Convention {
    return this[STATE].spaces.convention;
  }

  /** Yaw and roll from -π to π, and pitch from -π/2 to π/2. At a pole, roll is 0. */
  getAngles(out: Angles = { yaw: 0, pitch: 0, roll: 0 }): Angles {
    readAngles(point, this[STATE]);
    out.yaw = point[0];
    out.pitch = point[1];
    out.roll = point[2];
    return out;
  }

  /** World to view space. */
  viewMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, state.position), fromEye(state.spaces.view), out);
  }

  /** View to clip space. */
  projectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.view), state.eyeToClip, out);
  }

  /** World to clip space. */
  viewProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return writeViewProjection(matrixOut(out), state, state.position);
  }

  /** Node to world. Where a convention's node and view axes differ, this is not the view's inverse. */
  worldMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.node), fromEye(state, state.position), out);
  }

  /** View space to world. */
  inverseViewMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.view), fromEye(state, state.position), out);
  }

  /** Clip to view space. */
  inverseProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    clipToEye(inverse, state.eyeToClip);
    return chain(inverse, fromEye(state.spaces.view), out);
  }

  /** Clip space to world. */
  inverseViewProjectionMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    clipToEye(inverse, state.eyeToClip);
    return chain(inverse, fromEye(state, state.position), out);
  }

  /** World to node. */
  inverseWorldMatrix<T extends NumberArray = number[]>(out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, state.position), fromEye(state.spaces.node), out);
  }

  /** The view matrix for points given as offsets from `origin`, which keeps float32 exact in large worlds. */
  viewMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return chain(toEye(state, eyeFrom(state, origin)), fromEye(state.spaces.view), out);
  }

  /** The view-projection matrix for points given as offsets from `origin`. */
  viewProjectionMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return writeViewProjection(matrixOut(out), state, eyeFrom(state, origin));
  }

  /** Node to offsets from `origin`. */
  worldMatrixRelativeTo<T extends NumberArray = number[]>(origin: Vec3Like, out?: T): T {
    const state = this[STATE];
    return chain(toEye(state.spaces.node), fromEye(state, eyeFrom(state, origin)), out);
  }

  /** The pose and lens, for `setView`. */
  getView(): View {
    const { position, orientation, distance, lens } = this;
    return { position, orientation, distance, lens };
  }

  /** Everything about the camera, for `cameraFromJSON`. */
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

import type { Convention } from '../camera/convention.js';
import type { Optics } from '../camera/optics.js';
import type { CameraState } from '../camera/state.js';
import { equalEight, equalFour, equalSixteen, type Matrix, matrix } from '../math/arithmetic.js';
import type { Vec3Like } from '../math/types.js';

/**
 * An engine camera's own fields, grouped by what it means when the program changes one. They are read
 * several times a frame, so an engine writes them in place. What it does not use stays 0.
 */
export class Fields {
  readonly #pose = new Float64Array(8);
  readonly #settings = new Float64Array(16);
  readonly position = this.#pose.subarray(0, 3);
  readonly rotation = this.#pose.subarray(3, 7);
  readonly lens = this.#settings.subarray(0, 9);
  /** The world's up, in an engine whose camera has one that a program may change. */
  readonly worldUp = this.#settings.subarray(9, 12);
  readonly clipRange = this.#settings.subarray(12, 14);
  /** The size that it draws at, or failing that its aspect and a height of 1. */
  readonly viewport = this.#settings.subarray(14);
  /** The part of the canvas that it draws on, in shares from the bottom left. */
  readonly rect = new Float64Array(4);
  /** Its own matrix, if the program sets that and not a position and a rotation. */
  readonly matrix = matrix();
  /** Its parent's world matrix, if it has a parent. */
  readonly parent = matrix();

  equals(other: Fields): boolean {
    return (
      equalEight(this.#pose, other.#pose) &&
      equalSixteen(this.#settings, other.#settings) &&
      equalFour(this.rect, other.rect) &&
      isSameMatrix(this.matrix, other.matrix) &&
      isSameMatrix(this.parent, other.parent)
    );
  }
}

/** A matrix that is not in use is all 0. */
export const isInUse = (field: Matrix): boolean => field[15] !== 0;

const isSameMatrix = (a: Matrix, b: Matrix) => !(isInUse(a) || isInUse(b)) || equalSixteen(a, b);

export function setMatrix(field: Matrix, elements?: ArrayLike<number>): void {
  if (elements) for (let i = 0; i < 16; i++) field[i] = elements[i];
  else if (isInUse(field)) field.fill(0);
}

/** All that differs between engines. */
export interface EngineCamera {
  /** The engine's own object. */
  readonly native: object;
  readonly convention: Convention;
  readonly worldUp?: Vec3Like;
  /** To its target, if the engine keeps one. */
  readonly distance?: number;
  /** Reads what `writePose` writes: the position, the rotation and the matrix. */
  readPoseFields(out: Fields): void;
  readOtherFields(out: Fields): void;
  /** In world space. The directions need not be unit. */
  readPose(): { position: Vec3Like; forward: Vec3Like; up: Vec3Like };
  readOptics(): Optics;
  /** Whether a WebXR session is placing the camera. It is asked when the fields have changed, and until it is false. */
  isInXr?(): boolean;
  /** Given a camera in its parent's space. */
  writePose(local: CameraState): void;
  /** Sets the engine's own fields where they can express the optics, and otherwise its matrix. */
  writeOptics(optics: Optics): void;
  /** Gives back to the engine what `writeOptics` or `writePose` took over. */
  release(): void;
}

/** Degrees in a radian. */
export const DEGREES = 180 / Math.PI;

/** Optics from a window: at depth 1 in perspective. */
export function opticsFrom(
  isPerspective: boolean,
  [halfWidth, halfHeight, centerX = 0, centerY = 0]: number[],
  near: number,
  far: number,
): Optics {
  return {
    a: isPerspective ? 0 : 1,
    b: isPerspective ? 1 : 0,
    centerX,
    centerY,
    halfWidth,
    halfHeight,
    near,
    far,
  };
}

/** Whether optics have an aspect, but for the rounding of a canvas to whole pixels. */
export const hasAspect = ({ halfWidth, halfHeight }: Optics, aspect: number): boolean =>
  Math.abs(halfWidth / halfHeight / aspect - 1) < 2e-3;

/** The engine's own camera for each of ours, so that a pick can tell which view a ray comes from. */
export const nativeCameras = /* @__PURE__ */ new WeakMap<object, object>();

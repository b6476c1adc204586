import { Vector3 } from 'three';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { readVec3 } from '../math/checks.js';
import type { Vec3 } from '../math/types.js';

/** A share of the distance. An orbit moves the target by less than this, through rounding alone. */
const STILL = 1e-10;

const now = new Vector3();

/** A `target` vector that a program reads and writes at will, as it does that of three's controls. */
export class LiveTarget {
  /** The vector, and the camera's own target, as they were when the two last agreed. */
  readonly #seen = new Vector3();
  readonly #ours = new Vector3();

  /**
   * @param owner Its `target` may be replaced by another vector.
   * @param camera The lasting pose, so that a shake is never read back.
   */
  constructor(
    readonly owner: { readonly target: Vector3 },
    readonly camera: ReadonlyCamera,
  ) {
    this.agree();
  }

  get isWritten(): boolean {
    return !this.#seen.equals(this.owner.target);
  }

  /** The vector's value. One that is not finite is put back as it was, so the error comes once. */
  take(): Vec3 {
    try {
      return readVec3('controls.target', this.owner.target);
    } catch (error) {
      this.owner.target.copy(this.#seen);
      throw error;
    }
  }

  /** Call once the camera has been turned to the vector. */
  agree(): void {
    this.#seen.copy(this.owner.target);
    this.#ours.fromArray(this.camera.target);
  }

  /** Gives the vector the camera's target, if that has moved. */
  publish(): void {
    if (now.fromArray(this.camera.target).distanceTo(this.#ours) <= STILL * this.camera.distance) return;
    this.owner.target.copy(now);
    this.agree();
  }
}

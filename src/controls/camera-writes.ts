import type { Camera } from '../camera/camera.js';
import type { Optics } from '../camera/optics.js';
import { copyParts, type Parts } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { equal, equalQuaternions, NOISE } from '../math/arithmetic.js';

/** What the program has done to the camera. New clip planes are no part of it that the controls move. */
export interface Write extends Parts {
  /** Whether the viewport, the insets or the world's up has changed, which cancels nothing. */
  readonly settings: boolean;
}

const showSame = (a: Optics, b: Optics): boolean =>
  (['a', 'centerX', 'centerY', 'halfHeight'] as const).every(
    (key) => Math.abs(a[key] - b[key]) <= NOISE * a.halfHeight,
  );

/** The controls' own writes to the camera, remembered so that the program's can be told from them. */
export class CameraWrites {
  /** The camera as the controls last saw it. */
  readonly #seen: CameraState;
  #seenRevision: number;

  constructor(readonly camera: Camera) {
    this.#seen = stateOf(camera).clone();
    this.#seenRevision = camera.watch.revision;
  }

  get hasOutsideWrite(): boolean {
    return this.camera.watch.revision !== this.#seenRevision;
  }

  /** Copies what the program has written into `smoothed`. The other parts stay free of a boom or a shake. */
  adopt(smoothed: CameraState): Write {
    const now = stateOf(this.camera);
    const seen = this.#seen;
    const [eye, distance] = [!equal(now.position, seen.position), now.distance !== seen.distance];
    const orientation = !equalQuaternions(now.orientation, seen.orientation);
    const settings =
      now.viewport !== seen.viewport || now.ground !== seen.ground || now.insets !== seen.insets;
    for (const state of [smoothed, seen]) state.copySettings(now);
    copyParts(smoothed, now, { position: eye, orientation, lens: now.lens !== seen.lens }, distance);
    const lens = now.lens !== seen.lens && !showSame(now.optics, seen.optics);
    seen.copyFrom(now);
    this.#seenRevision = this.camera.watch.revision;
    return { position: eye || distance, orientation, lens, settings };
  }

  /** Gives the camera a state, and returns whether that changed it. If so, the caller announces the change. */
  write(state: CameraState): boolean {
    const { watch } = this.camera;
    if (state.hasViewOf(this.#seen)) return false;
    stateOf(this.camera).copyFrom(state);
    this.#seen.copyFrom(state);
    watch.remember();
    this.#seenRevision = watch.revision + 1;
    return true;
  }
}

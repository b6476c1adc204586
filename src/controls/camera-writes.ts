import type { Camera } from '../camera/camera.js';
import type { Optics } from '../camera/optics.js';
import { copyParts, NOTHING, type Parts, union } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { equal, equalQuaternions, NOISE } from '../math/arithmetic.js';

/** What the program has done to the camera. New clip planes are no part of it that the controls move. */
export interface Write extends Parts {
  /** Whether the viewport, the insets or the world's up has changed, which cancels nothing. */
  readonly settings: boolean;
}

/** An engine's camera, which an adapter keeps the same as ours. */
export interface Mirror {
  /** Brings in what the program has written to it. */
  read(): void;
  write(): void;
}

const showSame = (a: Optics, b: Optics): boolean =>
  (['a', 'centerX', 'centerY', 'halfHeight'] as const).every(
    (key) => Math.abs(a[key] - b[key]) <= NOISE * a.halfHeight,
  );

const partsBetween = (a: CameraState, b: CameraState): Parts => ({
  position: !equal(a.position, b.position) || a.distance !== b.distance,
  orientation: !equalQuaternions(a.orientation, b.orientation),
  lens: a.lens !== b.lens && !showSame(a.optics, b.optics),
});

/**
 * Shows the controls' views on the camera, and brings the program's own writes back to the lasting pose.
 *
 * While the camera shows a correction, it repeats each of the program's moves on a twin that has the lasting
 * pose. So a relative move adds only itself, an absolute one lands where it says, and neither carries the
 * correction along.
 */
export class CameraWrites {
  mirror?: Mirror;
  #isReading = false;
  /** The camera as the controls last saw it. */
  readonly #seen: CameraState;
  #seenRevision: number;
  readonly #twin: Camera;
  #isTwinMoved = false;

  constructor(
    readonly camera: Camera,
    readonly lasting: CameraState,
  ) {
    this.#seen = stateOf(camera).clone();
    this.#seenRevision = camera.watch.revision;
    this.#twin = camera.clone();
    this.#twin.onChange(() => {
      this.#isTwinMoved = true;
      // The same move may leave the camera itself where it is.
      camera.watch.forget();
    });
    camera.twin = this.#twinOrNothing;
  }

  get hasOutsideWrite(): boolean {
    return this.camera.watch.revision !== this.#seenRevision;
  }

  readMirror(): void {
    const wasReading = this.#isReading;
    this.#isReading = true;
    try {
      this.mirror?.read();
    } finally {
      this.#isReading = wasReading;
    }
  }

  readonly #twinOrNothing = (): Camera | undefined => {
    // The program may have moved the engine's camera first.
    if (!this.#isReading) this.readMirror();
    const twin = this.#twin;
    if (!this.#isTwinMoved) {
      if (this.#seen.hasViewOf(this.lasting)) return undefined;
      stateOf(twin).copyFrom(this.lasting);
    }
    stateOf(twin).copySettings(stateOf(this.camera));
    twin.watch.remember();
    return twin;
  };

  /** Gives the lasting pose what the program has written. */
  adopt(): Write {
    const { lasting } = this;
    const [now, seen, twin] = [stateOf(this.camera), this.#seen, stateOf(this.#twin)];
    const settings =
      now.viewport !== seen.viewport || now.ground !== seen.ground || now.insets !== seen.insets;
    for (const state of [lasting, seen, twin]) state.copySettings(now);
    const shown = partsBetween(seen, now);
    const parts = union(shown, this.#isTwinMoved ? partsBetween(lasting, twin) : NOTHING);
    if (this.#isTwinMoved) lasting.copyFrom(twin);
    else {
      const exactly = {
        ...shown,
        position: !equal(now.position, seen.position),
        lens: now.lens !== seen.lens,
      };
      copyParts(lasting, now, exactly, now.distance !== seen.distance);
    }
    this.#isTwinMoved = false;
    seen.copyFrom(now);
    this.#seenRevision = this.camera.watch.revision;
    return { ...parts, settings };
  }

  /** Gives the camera a state, and returns whether that changed it. If so, the caller announces the change. */
  write(state: CameraState): boolean {
    const { camera } = this;
    if (state.hasViewOf(this.#seen)) return false;
    stateOf(camera).copyFrom(state);
    this.#seen.copyFrom(state);
    // Several controls may take turns with one camera.
    camera.twin = this.#twinOrNothing;
    camera.watch.remember();
    this.#seenRevision = camera.watch.revision + 1;
    return true;
  }

  /** Leaves the camera as it is shown. */
  release(): void {
    if (this.camera.twin === this.#twinOrNothing) this.camera.twin = undefined;
  }
}

// What following, aiming and framing share.
import type { Camera } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { pointOf, rotateAbout } from '../../controls/camera-moves.js';
import type { Controls } from '../../controls/controls.js';
import type { FeatureContext, FeatureHooks } from '../../controls/feature.js';
import { NOISE } from '../../math/arithmetic.js';
import { arc } from '../../math/rotations.js';
import { distanceBetween, lengthOf, plus } from '../../math/tuples.js';
import type { Quat, Vec3 } from '../../math/types.js';
import { runFeature } from '../outcome.js';

/** The point of a camera that following holds: the target, or a body's eye. */
export const heldPoint = (camera: ReadonlyCamera, { goal }: FeatureContext): Vec3 =>
  pointOf(camera, goal.held);

/**
 * Moves a camera by an offset, unless that is only rounding, which would redraw a still scene for ever.
 *
 * @returns The rotation that kept its angles to a curved ground, if it took one.
 */
export function shift(camera: Camera, offset: Vec3, context: FeatureContext): Quat | undefined {
  const { position, distance, worldUp, right } = camera;
  if (lengthOf(offset) < NOISE * (distance + lengthOf(position))) return undefined;
  camera.setPosition(plus(position, offset));
  if (distanceBetween(camera.worldUp, worldUp) === 0) return undefined;
  const rotation = arc(worldUp, camera.worldUp, right);
  rotateAbout(camera, heldPoint(camera, context), rotation);
  return rotation;
}

/** A role that only one feature at a time has for some controls, such as holding the target. */
export class ExclusiveRole {
  readonly #holders = new WeakMap<Controls, AbortController>();

  /** Ends the feature that has the role, and runs another. Returns its stop. */
  take(controls: Controls, name: string, setUp: (context: FeatureContext) => FeatureHooks): () => void {
    const holder = new AbortController();
    this.#holders.get(controls)?.abort();
    this.#holders.set(controls, holder);
    runFeature(controls, name, holder.signal, (context) => {
      const hooks = setUp(context);
      const dispose = () => {
        this.#holders.delete(controls);
        hooks.dispose?.();
      };
      return { ...hooks, dispose };
    });
    return () => holder.abort();
  }
}

/** `follow` and `frameGroup` would pull the target two ways. */
export const targetRole = /* @__PURE__ */ new ExclusiveRole();

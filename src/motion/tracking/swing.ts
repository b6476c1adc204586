import type { Camera } from '../../camera/camera.js';
import type { ShotPivot } from '../../camera/ground.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { dot } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { Glide } from './glide.js';

/** Seconds. */
const DURATION = 0.5;
/** Radians a second. A slower swing is only what is left of a move that eased to rest. */
const STILL = 1e-4;

/** The rates of yaw, pitch and the distance's logarithm, from the target's velocity less the eye's. */
export function ratesOf(velocity: Vec3, camera: ReadonlyCamera): number[] {
  const [aside, pitch, growth] = [camera.right, camera.up, camera.forward].map(
    (axis) => dot(velocity, axis) / camera.distance,
  );
  // A yaw moves the gaze less, the steeper that is.
  return [aside / Math.max(Math.cos(camera.getAngles().pitch), 0.1), pitch, growth];
}

/** The turning and dollying with which a move landed. It runs on, and then settles back to the move's last view. */
export class Swing {
  readonly #glide: Glide;

  /** Nothing if the move landed with none. */
  static of(velocity: Vec3, camera: ReadonlyCamera): Swing | undefined {
    const rates = ratesOf(velocity, camera);
    return Math.hypot(...rates) < STILL ? undefined : new Swing(rates);
  }

  private constructor(rates: number[]) {
    this.#glide = new Glide([0, 0, 0], rates, DURATION);
  }

  advance(camera: Camera, seconds: number, held: ShotPivot): void {
    if (this.#glide.isOver) return;
    const [yaw, pitch, growth] = this.#glide.advance(seconds);
    const distance = camera.distance * Math.exp(growth);
    camera.orbit(yaw, pitch, held === 'eye' ? camera.position : undefined);
    if (held === 'target') camera.slide(0, 0, camera.distance - distance);
    camera.setDistance(distance);
  }
}

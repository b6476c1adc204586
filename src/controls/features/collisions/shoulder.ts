import type { Camera } from '../../../camera/camera.js';
import { lengthOf, minus, ORIGIN, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { roomBefore, wallAlong } from './arm.js';
import { RecentMost, Spring } from './easing.js';
import type { Probe } from './probe.js';

/** Seconds. */
const HALF_LIFE = 0.05;

/** The first joint of a third-person boom. It draws the camera in sideways, and so keeps its distance. */
export class Shoulder {
  /** How far it is drawn in, in world units, and against which direction. */
  readonly #drawnIn: Spring;
  #offset = ORIGIN;
  readonly #room: RecentMost;

  constructor(
    readonly probe: Probe,
    delay: number,
  ) {
    this.#drawnIn = new Spring(0, HALF_LIFE, 1e-6 * probe.radius);
    this.#room = new RecentMost(delay);
  }

  get isDrawnIn(): boolean {
    return this.#drawnIn.value > 0;
  }

  /**
   * @param offset From the foot to the shoulder. With none, it lets the camera back out.
   * @param seconds Infinite for a cut.
   */
  fit(camera: Camera, foot: Vec3, offset: Vec3 | undefined, time: number, seconds: number): void {
    const { probe } = this;
    if (seconds === Infinity) this.#room.forget();
    const length = lengthOf(offset ?? ORIGIN);
    let needed = 0;
    if (offset && length > 0) {
      const side = unitOf(offset);
      const room = roomBefore(wallAlong(probe, foot, side, length), side, probe.radius);
      needed = Math.max(length - this.#room.with(room, time), 0);
    }
    if (seconds === Infinity) this.#drawnIn.set(needed);
    else this.#drawnIn.advance(needed, seconds);
    this.#offset = offset ?? this.#offset;
    const whole = lengthOf(this.#offset);
    this.#drawnIn.cap(whole);
    if (this.isDrawnIn)
      camera.setPosition(minus(camera.position, times(this.#offset, this.#drawnIn.value / whole)));
  }

  reset(): void {
    this.#drawnIn.set(0);
  }
}

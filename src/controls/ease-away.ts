// A correction that has ended does not vanish from the picture: it is eased away.
import type { Camera } from '../camera/camera.js';
import type { ShotPivot } from '../camera/ground.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { NOISE, smoothStep, wrapAngle } from '../math/arithmetic.js';
import {
  after,
  inverseOf,
  nearest,
  rotationBetween,
  rotationOf,
  trustIn,
  turnOf,
  twistOf,
} from '../math/rotations.js';
import { distanceBetween, lengthOf, minus, ORIGIN, plus, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { pointOf } from './camera-moves.js';
import type { Controls } from './controls.js';
import { defineFeature } from './define-feature.js';
import type { FeatureHooks } from './feature.js';

/** Seconds that suit a gap of so many radians, or so many times the camera's distance. */
export const glideTime = (size: number): number => Math.min(0.5 + 0.4 * Math.sqrt(size), 2);

/** The difference between two views, any share of which can be added to a third. Level views stay level. */
export class ViewGap {
  /** Radians, and multiples of the distance, count alike. */
  readonly size: number;
  #pivot: ShotPivot;
  #shift: Vec3;
  /** A turn about the world's up, and then one about the camera's own axes. */
  readonly #yaw: Vec3;
  readonly #turn: Vec3;
  readonly #growth: number;

  /**
   * @param pivot The point of the camera that goes straight, while the rest swings round it.
   * @param up What the yaw is about. With a zero vector all of the turn is about the camera's own axes.
   */
  constructor(from: ReadonlyCamera, to: ReadonlyCamera, pivot: ShotPivot, up = from.worldUp) {
    this.#pivot = pivot;
    const [twist, certainty] = twistOf(rotationBetween(from.orientation, to.orientation), from.worldUp);
    this.#yaw = times(up, wrapAngle(twist) * trustIn(certainty));
    const yawed = after(rotationOf(this.#yaw), from.orientation);
    this.#turn = turnOf(nearest(after(inverseOf(yawed), to.orientation)));
    this.#shift = minus(pointOf(to, pivot), pointOf(from, pivot));
    this.#growth = Math.log(to.distance / from.distance);
    const travel = lengthOf(this.#shift) / from.distance;
    this.size = Math.hypot(
      lengthOf(this.#yaw),
      lengthOf(this.#turn),
      travel,
      pivot === 'eye' ? 0 : this.#growth,
    );
  }

  /** From now on it only turns the camera on the spot. */
  keepEye(): void {
    [this.#pivot, this.#shift] = ['eye', ORIGIN];
  }

  addTo(camera: Camera, share: number): void {
    if (share * (this.size + Math.abs(this.#growth)) < NOISE) return;
    const point = plus(pointOf(camera, this.#pivot), times(this.#shift, share));
    const [yaw, turn] = [this.#yaw, this.#turn].map((whole) => rotationOf(times(whole, share)));
    camera.setPose(point, after(yaw, after(camera.orientation, turn)));
    camera.setDistance(camera.distance * Math.exp(this.#growth * share));
    if (this.#pivot === 'target') camera.slide(0, 0, -camera.distance);
  }
}

/**
 * Goes on showing a gap, and less of it on each update, until none is left.
 *
 * @param measure Gives the gap, from the camera of the first update.
 */
export function easeAway(
  controls: Controls,
  stage: FeatureHooks['stage'],
  measure: (camera: ReadonlyCamera) => ViewGap,
): void {
  let gap: ViewGap | undefined;
  let [time, isOver] = [0, false];
  /** How far it last moved the eye. */
  let offset = ORIGIN;
  let remove: (() => void) | undefined;
  remove = controls.addFeature(
    defineFeature('easeAway', (_, context) => ({
      stage,
      isLeftOver: true,
      adjust(camera, seconds) {
        gap ??= measure(camera);
        time += seconds;
        const share = time / glideTime(gap.size);
        isOver ||= share >= 1 || gap.size < NOISE || context.isCut;
        const { position } = camera;
        if (isOver) remove?.();
        else gap.addTo(camera, 1 - smoothStep(share));
        offset = minus(camera.position, position);
        return !isOver;
      },
      reconfigure() {
        // A first-person eye is the one that is seen, since only that is kept out of walls.
        if (!context.goal.isBody || context.playing?.position || lengthOf(offset) === 0) return;
        context.restate((lasting) => lasting.shift(offset));
        gap?.keepEye();
        offset = ORIGIN;
      },
      interrupt(cause) {
        // A view that the program has set is to be shown as it is.
        const [shown, lasting] = [controls.camera, context.smoothed];
        const apart =
          distanceBetween(shown.position, lasting.position) + distanceBetween(shown.up, lasting.up);
        isOver ||= cause === 'write' && apart + distanceBetween(shown.forward, lasting.forward) === 0;
      },
    })),
  );
}

import { EYE, rescale } from '../camera/moves.js';
import type { Parts } from '../camera/parts.js';
import { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Goal } from '../controls/goal.js';
import { leadTo } from '../controls/lead.js';
import { Pending, type Pivot } from '../controls/pending.js';
import type { Clock } from '../controls/smoothing.js';
import type { Steps } from '../controls/steps.js';
import { isZero, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { distanceBetween, times } from '../math/tuples.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { project } from '../queries/project.js';
import type { Site } from './ellipsoid.js';
import { groundOf, NEARLY_DOWN } from './ground.js';
import { show } from './spin.js';
import { place, tilt } from './tangent-map.js';

/** Radii. From farther off an orbit is about the target, since a grabbed point would slip round the curve. */
const FARTHEST_HOLD = 0.01;

/** Pixels. */
const UNSEEN_SLIP = 0.01;

/** The share of the distance by which rounding may part the eye from its goal. */
const STILL = 1e-8;

/** Ground that is to stay at a pixel. */
export interface Pin {
  readonly ground: Site;
  readonly pixel: Vec2;
}

/**
 * Pending steps on a globe. They are those of a plane that touches it under the camera, and are bent over the
 * surface as they are made, so the horizon stays level. On a globe they no longer quite commute. So after
 * each change, what remains is aimed at the goal anew.
 */
export class GlobePending extends Pending {
  /** What the last step moved. `remaining.turns` cannot tell an orbit, since all travel over a globe turns the camera. */
  lastStep?: keyof Parts | 'pan';
  #pin?: Pin & { readonly stepCount: number };

  /**
   * Makes a view the goal, but for its distance and lens. It is reached over the surface, by the short way.
   *
   * @param pin If it holds now, it holds all the way, until another step is added.
   */
  goTo(view: CameraState, pin?: Pin): void {
    this.beginStep('orientation');
    this.beginStep('position');
    leadTo(this, view);
    this.#pin = pin && { ...pin, stepCount: this.stepCount };
  }

  override onPlane(view: CameraState): CameraState {
    const ground = groundOf(this.lasting);
    const flat = view.clone();
    ground.mapAround(this.lasting).flatten(flat, ground.pivot);
    return flat;
  }

  override pivotOn(pivot: Pivot): void {
    const { goal } = this;
    const isNear = goal.distance < FARTHEST_HOLD * groundOf(goal).shape.radius;
    if (typeof pivot === 'string' || !isNear)
      this.#keepingGoal(() => super.pivotOn(pivot === 'eye' ? pivot : 'target'));
    else super.pivotOn(pivot);
  }

  override level(roll: number): void {
    const view = this.goal.clone();
    const { pivot } = groundOf(view);
    const [gaze, down] = [toVec3(view.forward), times(view.level.up, -1)];
    // A tiny tilt can read as any roll, as when the camera looks at the planet's centre.
    if (distanceBetween(gaze, down) > Math.min(Math.abs(roll), NEARLY_DOWN)) super.level(roll);
    else {
      place(view, pivot, view.pointOf(pivot), tilt(gaze, down));
      this.goTo(view);
    }
  }

  override shift(offset: Vector): void {
    if (isZero(offset)) return;
    const view = this.goal.clone();
    view.ground.move(view, offset);
    super.shift(offset);
    leadTo(this, view);
  }

  override scale(distanceFactor: number, heightFactor: number, anchor: Vector): void {
    if (distanceFactor === 1 && heightFactor === 1) return;
    const view = this.goal.clone();
    const map = groundOf(view).mapAround(view);
    rescale(view, vector(distanceFactor, heightFactor, 0), anchor.slice());
    // A target that slides along the gaze must move nothing on screen, so that is not bent, and need not wait
    // for a turn that is about the eye.
    const isSlide = anchor === EYE && distanceFactor !== 1;
    if (!isSlide) map.bend(view, groundOf(view).pivot);
    if (isSlide && !this.isTargetHeld && (!this.remaining.turns || isZero(this.arm))) {
      this.lasting.distance *= distanceFactor;
      this.noteEdit();
      this.beginStep('position');
    } else super.scale(distanceFactor, heightFactor, anchor);
    leadTo(this, view);
  }

  override advance(clock: Clock): void {
    const pin = this.#pin?.stepCount === this.stepCount && this.#holds(this.#pin) && this.#pin;
    const eye = this.isMoving && this.#stillEye();
    this.#keepingGoal(() => {
      super.advance(clock);
      if (eye) this.lasting.position.set(eye);
      if (pin && this.isMoving) show(this.lasting, pin.ground, pin.pixel);
    });
  }

  override beginStep(part: keyof Parts): void {
    super.beginStep(part);
    this.lastStep = part;
  }

  protected override apply(steps: Steps, state: CameraState, arm: Vector): void {
    const ground = groundOf(state);
    const map = ground.mapAround(state);
    steps.applyTo(state, arm);
    if (distanceBetween(state.pointOf(ground.pivot), map.origin) > 0) map.bend(state, ground.pivot);
  }

  /** The eye, if it is to turn on the spot. Bending the target's way over the surface would swing it out and back. */
  #stillEye(): Vec3 | undefined {
    const eye = toVec3(this.goal.position);
    const gap = distanceBetween(this.lasting.position, eye);
    return isZero(this.arm) && gap < STILL * this.lasting.distance ? eye : undefined;
  }

  /** A pin that the goal has left, as it may with a new mode, would keep the camera from ever arriving. */
  #holds({ ground, pixel }: Pin): boolean {
    const point = groundOf(this.lasting).shape.pointAt(ground);
    return [this.lasting, this.goal].every((state) => {
      const [x, y] = project(new ReadonlyCamera(state), point);
      return Math.hypot(x - pixel[0], y - pixel[1]) < UNSEEN_SLIP;
    });
  }

  #keepingGoal(change: () => void): void {
    const goal = this.isMoving && this.goal.clone();
    change();
    if (goal && this.isMoving) leadTo(this, goal);
  }
}

/** A goal's pending steps on a globe. */
export function stepsOf({ pending }: Goal): GlobePending {
  if (pending instanceof GlobePending) return pending;
  throw new TypeError('The controls are not on a globe');
}

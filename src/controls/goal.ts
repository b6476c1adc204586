import { type Angles, landAxes } from '../camera/aim.js';
import type { ShotPivot } from '../camera/ground.js';
import { panSteps } from '../camera/moves.js';
import { ReadonlyCamera } from '../camera/readonly-camera.js';
import { set, vector } from '../math/arithmetic.js';
import { finite, onlyKeys, positive, read } from '../math/checks.js';
import { type Frame, frame, fromFrame } from '../math/frame.js';
import type { Vec2, Vec3Like } from '../math/types.js';
import type { FeatureList } from './feature-list.js';
import type { Globe } from './globe.js';
import { GoalCamera } from './goal-camera.js';
import type { Pending, Pivot } from './pending.js';
import type { Drag, Picking } from './picking.js';
import { anchorFor, depthOf, dolly, dollyZoom, setDistance, zoom } from './scaling.js';
import { LevelTurn, POLE_TO_POLE, turnLevel, turnTo } from './turning.js';

/** @internal What a goal's moves depend on. */
export interface Rules {
  readonly features?: FeatureList;
  readonly picking: Picking;
  readonly globe?: Globe;
  readonly record: { readonly previous: ReadonlyCamera };
  readonly held: ShotPivot;
  readonly input: { readonly wasBody: boolean };
}

const land = frame();
const step = vector();

/**
 * Where the controls are taking the camera. Modes, features and `controls.move` change the goal at once, and
 * the camera follows with damping. Angles are in radians, distances in world units and pixels in CSS pixels.
 */
export class Goal {
  /** The camera as it will be at rest. */
  readonly camera: ReadonlyCamera;
  /** The camera as it is now, without corrections such as a shake, a pull-in at a wall or a director's shot. */
  readonly shown: ReadonlyCamera;
  /** The drag in progress, if there is one. */
  drag?: Drag;
  /** @internal */
  readonly pending: Pending;
  /** @internal */
  readonly rules: Rules;
  readonly #turn = new LevelTurn();

  /** @internal */
  constructor(pending: Pending, rules: Rules) {
    this.pending = pending;
    this.rules = rules;
    this.camera = new GoalCamera(pending);
    this.shown = new ReadonlyCamera(pending.lasting);
  }

  /** @internal See `Controls`. */
  get [Symbol.toStringTag](): string {
    return 'Goal';
  }

  /** Whether the mode is first person, as walk and flight modes are. See `Mode.body`. */
  get isBody(): boolean {
    return this.held === 'eye';
  }

  /** @internal The point of the camera that the mode moves, that limits bound and that following holds. */
  get held(): ShotPivot {
    return this.rules.held;
  }

  /** @internal What an orbit is about. */
  get pivot(): Pivot {
    return (!this.rules.features?.holdsTarget && this.drag?.point) || 'target';
  }

  /**
   * Orbits like a turntable about the grabbed point, or else the target. It also levels the horizon.
   *
   * @param pitchRange The lowest and highest pitch to end at. Default -π/2 to π/2; a wider range lets the
   * camera turn upside down.
   */
  orbit(yaw: number, pitch: number, pitchRange = POLE_TO_POLE): void {
    this.#turnLevel(this.pivot, yaw, pitch, pitchRange);
  }

  /** As `orbit`, but turns on the spot. */
  lookAround(yaw: number, pitch: number, pitchRange = POLE_TO_POLE): void {
    this.#turnLevel('eye', yaw, pitch, pitchRange);
  }

  /** Orbits like a trackball: about the camera's own axes, through the grabbed point or else the target. */
  tumble(yaw: number, pitch: number, roll: number): void {
    this.#turnFreely(this.pivot, yaw, pitch, roll);
  }

  /** As `tumble`, but turns on the spot, like an aircraft. */
  steer(yaw: number, pitch: number, roll: number): void {
    this.#turnFreely('eye', yaw, pitch, roll);
  }

  /**
   * Turns to a yaw and a pitch, and keeps the roll. An angle that is left out keeps its value. In a
   * first-person mode the pivot is the eye; otherwise it is the pivot of the turn in progress, or else the
   * target.
   */
  setAngles(angles: Partial<Omit<Angles, 'roll'>>): void {
    const { yaw, pitch } = onlyKeys('angles', angles, ['yaw', 'pitch']);
    finite('yaw', yaw ?? 0);
    finite('pitch', pitch ?? 0);
    if (this.isBody) this.pending.pivotOn('eye');
    else if (!this.pending.remaining.turns) this.pending.pivotOn('target');
    turnTo(this.pending, yaw, pitch);
  }

  /** Moves the eye and the target by a world-space offset. */
  translate(offset: Vec3Like): void {
    this.pending.shift(read('offset', offset, step));
  }

  /** Moves along the camera's own axes. */
  slide(right: number, up: number, forward: number): void {
    this.#moveAlong(this.pending.goal, right, up, forward);
  }

  /** Moves as a walker does: `right` and `forward` are along the ground, and `up` is along the world's up. */
  walk(right: number, up: number, forward: number): void {
    this.#moveAlong(landAxes(land, this.pending.goal), right, up, forward);
  }

  /**
   * Pans so that the grabbed point, or else the scene at the target's depth, moves `dx` pixels right and `dy`
   * down.
   */
  pan(dx: number, dy: number): void {
    const { distance, optics } = this.pending.goal;
    // A target nearer than anything visible would bring the pan to a halt.
    const depth =
      depthOf(this, this.drag?.point) ?? (distance < optics.near ? anchorFor(this).anchor[2] : distance);
    set(step, finite('dx', dx), finite('dy', dy), depth);
    panSteps(this.pending.goal, step);
    this.slide(step[0], step[1], 0);
  }

  /**
   * Multiplies the distance to what is at a pixel, by default the target's pixel.
   *
   * @param missDepth The depth to assume if `pick` finds nothing there. Default the target's depth.
   */
  dolly(factor: number, pixel?: Vec2, missDepth?: number): void {
    dolly(this, positive('factor', factor), pixel, checkDepth(missDepth));
  }

  /**
   * Zooms the lens by a factor, and slides sideways so that what is at `pixel` stays there.
   *
   * @param missDepth As for `dolly`.
   */
  zoom(factor: number, pixel?: Vec2, missDepth?: number): void {
    zoom(this, positive('factor', factor), pixel, checkDepth(missDepth));
  }

  /**
   * Multiplies both the distance and the focal length, so that things at the target's depth keep their size.
   */
  dollyZoom(factor: number): void {
    dollyZoom(this, positive('factor', factor));
  }

  /** Slides sideways until what is seen at a pixel is straight ahead, and makes it the target. */
  focus(pixel: Vec2, missDepth?: number): void {
    this.rules.picking.forget();
    const [right, up, depth] = anchorFor(this, pixel, checkDepth(missDepth)).anchor;
    setDistance(this, depth, false);
    this.slide(right, up, depth - this.pending.goal.distance);
  }

  /** Puts the target this far ahead of the eye, as far as limits allow. The picture does not change. */
  setDistance(distance: number): void {
    setDistance(this, positive('distance', distance));
  }

  #turnLevel(pivot: Pivot, yaw: number, pitch: number, pitchRange: Vec2): void {
    const turn = this.#turn;
    finite('yaw', yaw);
    finite('pitch', pitch);
    turn.yaw = yaw;
    turn.pitch = pitch;
    this.pending.pivotOn(pivot);
    turnLevel(this, turn, pitchRange);
  }

  #turnFreely(pivot: Pivot, yaw: number, pitch: number, roll: number): void {
    set(step, -finite('pitch', pitch), finite('yaw', yaw), -finite('roll', roll));
    this.pending.pivotOn(pivot);
    this.pending.turnFreely(step);
  }

  #moveAlong(axes: Frame, right: number, up: number, forward: number): void {
    set(step, finite('right', right), finite('up', up), finite('forward', forward));
    fromFrame(step, axes, step);
    this.pending.shift(step);
  }
}

const checkDepth = (depth?: number) => (depth === undefined ? depth : positive('missDepth', depth));

import { Vector3 } from 'three';
import type { CameraState } from '../../camera/state.js';
import { readVec3 } from '../../math/checks.js';
import { plus, times } from '../../math/tuples.js';
import type { Vec2 } from '../../math/types.js';
import { checkCamera } from '../three-camera.js';
import type { ThreeCamera } from '../three-fields.js';
import { Boundary, freeDistance } from './fences.js';
import { Orbit, tupleOf, type When } from './orbit.js';
import type { CameraControlsSettings } from './settings.js';
import { CLOSED, type Spring } from './spring.js';

/** World units beyond the eye in which a collider is looked for. */
const LOOKOUT = 1;

/** All the state of `CameraControls`, and how it moves as time passes. It outlives the `Controls` inside. */
export class Model {
  readonly orbit: Orbit;
  readonly boundary = new Boundary();
  /** Where a dolly or a zoom is making for, in half widths right and half heights up from the picture's middle. */
  cursor?: Vec2;
  /** Whether a collider holds the eye short of its distance. */
  #isBlocked = false;

  constructor(
    readonly settings: CameraControlsSettings,
    public object: ThreeCamera,
  ) {
    const eye = readVec3('camera.position', checkCamera(object).getWorldPosition(new Vector3()));
    this.orbit = new Orbit(eye, object.up, object.zoom);
  }

  /** The most that is left of any transition. */
  get gap(): number {
    const { azimuth, polar, distance, target, offset, zoom, roll } = this.orbit;
    return Math.max(
      azimuth.gap,
      polar.gap,
      this.#isBlocked ? 0 : distance.gap,
      target.gap,
      offset.gap,
      zoom.gap,
      roll.gap,
    );
  }

  get hasColliders(): boolean {
    return this.settings.colliderMeshes.length > 0 && !Object(this.object).isOrthographicCamera;
  }

  place(state: CameraState, when: When = 'now'): void {
    const { boundary } = this;
    this.orbit.place(state, when, this.object.up, boundary.enclosesCamera ? boundary.shareWithin : undefined);
  }

  /** @param state A camera with the present lens, to be turned to the present angles. */
  freeDistance(state: CameraState): number {
    if (!this.hasColliders) return Infinity;
    const { target, distance } = this.orbit;
    this.place(state);
    return freeDistance(this.settings.colliderMeshes, state, tupleOf(target.now), distance.now[0] + LOOKOUT);
  }

  /** Returns whether anything has moved, or still has to. */
  advance(seconds: number, lasting: CameraState, spare: CameraState): boolean {
    const { orbit, settings } = this;
    const { distance, zoom, target, offset } = orbit;
    const wasMoving = this.gap > 0;
    const oldDistance = distance.now[0];
    const oldZoom = zoom.now[0];
    if (!wasMoving && !this.#isBlocked && !this.hasColliders) return false;
    if (wasMoving) orbit.roll.end[0] = 0;
    for (const spring of orbit.springs) {
      const travels = spring === distance || spring === target || spring === offset;
      spring.advance(seconds, this.#smoothTimeOf(spring), travels ? settings.maxSpeed : Infinity);
    }
    if (this.cursor) this.#closeOnCursor(this.cursor, lasting, oldDistance, oldZoom);
    if (this.hasColliders) spare.copyFrom(lasting);
    const free = this.freeDistance(spare);
    this.#isBlocked = free < distance.now[0] + CLOSED && free < distance.end[0];
    distance.now[0] = Math.min(distance.now[0], free);
    return wasMoving || this.gap > 0 || Math.abs(distance.now[0] - oldDistance) > CLOSED;
  }

  #smoothTimeOf({ isSteered }: Spring): number {
    return isSteered ? this.settings.draggingSmoothTime : this.settings.smoothTime;
  }

  /** Slides the target, so that this update's dolly or zoom leaves what is at the cursor in its place. */
  #closeOnCursor([x, y]: Vec2, lasting: CameraState, oldDistance: number, oldZoom: number): void {
    const { distance, zoom, target } = this.orbit;
    const { halfWidth, halfHeight, b: isPerspective } = lasting.optics;
    const shrinking = isPerspective ? oldDistance - distance.now[0] : 1 - oldZoom / zoom.now[0];
    const way = plus(times(lasting.right, x * halfWidth), times(lasting.up, y * halfHeight));
    const end = this.boundary.nearest(plus(tupleOf(target.end), times(way, shrinking)));
    target.carryTo(target.now.map((value, i) => value + end[i] - target.end[i]));
    if (distance.gap === 0 && zoom.gap === 0) this.cursor = undefined;
  }
}

import { Spherical, Vector3 } from 'three';
import { finite, positive, readVec3 } from '../../math/checks.js';
import { between, cross, distanceBetween, dot, minus, plus, times, unitOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { warn } from '../../math/warnings.js';
import type { ThreeCamera } from '../three-fields.js';
import { Driver } from './driver.js';
import { Model } from './model.js';
import { offPoles, type Placing, tupleOf } from './orbit.js';
import type { Way } from './rig.js';
import { CameraControlsSettings, confined } from './settings.js';
import { CLOSED, type Spring } from './spring.js';

/** A view for `lerp`: a target, with a position or with `[radius, polar angle, azimuth]`. */
export type CameraControlsLerpState = { target: [number, number, number] } & (
  | { spherical: [number, number, number] }
  | { position: [number, number, number] }
);

const TURN = 2 * Math.PI;

const into = (out: Vector3 | undefined, values: ArrayLike<number>) =>
  (out?.isVector3 ? out : new Vector3()).fromArray(values);

/**
 * The members of `CameraControls` that read and change where the camera is. Angles are in radians, and lengths
 * in world units. With `enableTransition` a move eases, and its promise resolves at the next `'rest'`; without,
 * it is made by the next `update`.
 *
 * @throws RangeError or TypeError, from each method, for a number that is not finite. Nothing is then changed.
 */
export class CameraControlsMoves extends CameraControlsSettings {
  /** @internal */
  readonly driver: Driver;

  constructor(camera: ThreeCamera) {
    super(camera);
    this.driver = new Driver(new Model(this, camera));
  }

  /** From the target to the eye, now. Setting it ignores the limits, as setting the two angles does. */
  get distance(): number {
    return this.driver.orbit.distance.now[0];
  }

  set distance(distance: number) {
    this.#put(this.driver.orbit.distance, finite('distance', distance));
  }

  /** The horizontal angle round the target, now. It counts whole turns. */
  get azimuthAngle(): number {
    return this.driver.orbit.azimuth.now[0];
  }

  set azimuthAngle(angle: number) {
    this.#put(this.driver.orbit.azimuth, finite('azimuthAngle', angle));
  }

  /** The vertical angle, now: 0 straight above the target, and π straight below. */
  get polarAngle(): number {
    return this.driver.orbit.polar.now[0];
  }

  set polarAngle(angle: number) {
    this.#put(this.driver.orbit.polar, finite('polarAngle', angle));
  }

  /** @param receiveEndValue Whether to give the value at rest, or else the present one. Default true. */
  getTarget(out?: Vector3, receiveEndValue = true): Vector3 {
    return into(out, this.#placing(receiveEndValue).target);
  }

  /** The eye, without the focal offset. */
  getPosition(out?: Vector3, receiveEndValue = true): Vector3 {
    return into(out, this.driver.model.orbit.eyeOf(this.#placing(receiveEndValue)));
  }

  getSpherical(out?: Spherical, receiveEndValue = true): Spherical {
    const { distance, polar, azimuth } = this.#placing(receiveEndValue);
    return (out ?? new Spherical()).set(distance, polar, azimuth);
  }

  getFocalOffset(out?: Vector3, receiveEndValue = true): Vector3 {
    return into(out, this.driver.orbit.offset[receiveEndValue ? 'end' : 'now']);
  }

  /** Orbits by two angles. */
  rotate(azimuthAngle: number, polarAngle: number, enableTransition = false): Promise<void> {
    const { azimuth, polar } = this.driver.take();
    const [toAzimuth, toPolar] = [finite('azimuthAngle', azimuthAngle), finite('polarAngle', polarAngle)];
    return this.rotateTo(azimuth.end[0] + toAzimuth, polar.end[0] + toPolar, enableTransition);
  }

  rotateAzimuthTo(azimuthAngle: number, enableTransition = false): Promise<void> {
    return this.rotateTo(azimuthAngle, this.driver.take().polar.end[0], enableTransition);
  }

  rotatePolarTo(polarAngle: number, enableTransition = false): Promise<void> {
    return this.rotateTo(this.driver.take().azimuth.end[0], polarAngle, enableTransition);
  }

  rotateTo(azimuthAngle: number, polarAngle: number, enableTransition = false): Promise<void> {
    finite('azimuthAngle', azimuthAngle);
    finite('polarAngle', polarAngle);
    const { azimuth, polar } = this.driver.take();
    azimuth.end[0] = confined(azimuthAngle, this.minAzimuthAngle, this.maxAzimuthAngle);
    polar.end[0] = offPoles(confined(polarAngle, this.minPolarAngle, this.maxPolarAngle));
    return this.driver.go([azimuth, polar], enableTransition);
  }

  /** Takes whole turns out of the azimuth, so that the next transition goes the short way. */
  normalizeRotations(): this {
    const { now, end } = this.driver.orbit.azimuth;
    end[0] -= TURN * Math.ceil(end[0] / TURN - 0.5);
    now[0] += TURN * Math.round((end[0] - now[0]) / TURN);
    return this;
  }

  /** Comes closer by a distance. */
  dolly(distance: number, enableTransition = false): Promise<void> {
    return this.dollyTo(this.driver.take().distance.end[0] - finite('distance', distance), enableTransition);
  }

  dollyTo(distance: number, enableTransition = false): Promise<void> {
    const allowed = confined(finite('distance', distance), this.minDistance, this.maxDistance);
    return this.reach(allowed, enableTransition);
  }

  /** @internal As `dollyTo`, with only the colliders for limits. */
  reach(wanted: number, enableTransition: boolean): Promise<void> {
    const { driver } = this;
    const { distance } = driver.take();
    const free = driver.rig.freeDistance();
    driver.model.cursor = undefined;
    const isHeldBack = wanted >= distance.end[0] && Math.abs(free - distance.now[0]) < CLOSED;
    if (isHeldBack) return Promise.resolve();
    distance.end[0] = Math.min(wanted, free);
    return driver.go([distance], enableTransition);
  }

  /** Moves the eye and the target along the gaze. */
  dollyInFixed(distance: number, enableTransition = false): Promise<void> {
    finite('distance', distance);
    const { target, back } = this.driver.take();
    target.aim(plus(tupleOf(target.end), times(back, -distance)));
    return this.driver.go([target], enableTransition);
  }

  /** Adds to the camera's `zoom`. */
  zoom(zoomStep: number, enableTransition = false): Promise<void> {
    return this.zoomTo(this.driver.take().zoom.end[0] + finite('zoomStep', zoomStep), enableTransition);
  }

  zoomTo(zoom: number, enableTransition = false): Promise<void> {
    const allowed = positive('zoom', confined(finite('zoom', zoom), this.minZoom, this.maxZoom));
    const spring = this.driver.take().zoom;
    this.driver.model.cursor = undefined;
    spring.end[0] = allowed;
    return this.driver.go([spring], enableTransition);
  }

  /** Moves right and down, in the plane of the screen. */
  truck(x: number, y: number, enableTransition = false): Promise<void> {
    const { right, up } = this.driver.rig.drawn;
    return this.#shift(plus(times(right, finite('x', x)), times(up, -finite('y', y))), enableTransition);
  }

  /** @deprecated Use `truck`. */
  pan(x: number, y: number, enableTransition = false): Promise<void> {
    warn('pan is an old name, as in camera-controls 3. Use truck.');
    return this.truck(x, y, enableTransition);
  }

  /** Moves ahead, along the ground. */
  forward(distance: number, enableTransition = false): Promise<void> {
    const ahead = cross(this.driver.model.object.up.toArray(), this.driver.rig.drawn.right);
    return this.#shift(times(ahead, finite('distance', distance)), enableTransition);
  }

  /** Moves along the camera's `up`. */
  elevate(height: number, enableTransition = false): Promise<void> {
    return this.#shift(
      times(this.driver.model.object.up.toArray(), finite('height', height)),
      enableTransition,
    );
  }

  /** Moves the target to a point, and the eye along with it. */
  moveTo(x: number, y: number, z: number, enableTransition = false): Promise<void> {
    const point = readVec3('the target', [x, y, z]);
    this.driver.take('to');
    return this.#moveTarget(point, enableTransition, 'to');
  }

  /** Orbits until the gaze through the target points at a place. */
  lookInDirectionOf(x: number, y: number, z: number, enableTransition = false): Promise<void> {
    const point = readVec3('the point', [x, y, z]);
    const { target, distance } = this.driver.take().at('end');
    const back = distanceBetween(target, point) > 0 ? unitOf(minus(target, point)) : this.driver.orbit.back;
    return this.setPosition(...plus(target, times(back, distance)), enableTransition);
  }

  /** Puts the eye and the target at two points, whatever the limits. */
  setLookAt(
    positionX: number,
    positionY: number,
    positionZ: number,
    targetX: number,
    targetY: number,
    targetZ: number,
    enableTransition = false,
  ): Promise<void> {
    const eye = readVec3('the position', [positionX, positionY, positionZ]);
    const target = readVec3('the target', [targetX, targetY, targetZ]);
    return this.#goTo(this.driver.model.orbit.placingFor(eye, target), enableTransition);
  }

  setPosition(x: number, y: number, z: number, enableTransition = false): Promise<void> {
    return this.setLookAt(x, y, z, ...this.driver.take().at('end').target, enableTransition);
  }

  /** Turns to a new target, and keeps the eye where it is as far as the limits on the polar angle allow. */
  setTarget(x: number, y: number, z: number, enableTransition = false): Promise<void> {
    const orbit = this.driver.take();
    const promise = this.setLookAt(...orbit.eyeOf(orbit.at('end')), x, y, z, enableTransition);
    orbit.polar.end[0] = confined(orbit.polar.end[0], this.minPolarAngle, this.maxPolarAngle);
    return promise;
  }

  /** Goes to the view that is a share `t` of the way from one to another. */
  lerp(
    stateA: CameraControlsLerpState,
    stateB: CameraControlsLerpState,
    t: number,
    enableTransition = false,
  ): Promise<void> {
    const [a, b] = [stateA, stateB].map((state): Placing => {
      const target = readVec3('the target', state?.target);
      if ('position' in state)
        return this.driver.model.orbit.placingFor(readVec3('the position', state.position), target);
      const [distance, polar, azimuth] = readVec3('spherical', state.spherical);
      return { distance, polar, azimuth, target };
    });
    const [azimuth, polar, distance] = between(
      [a.azimuth, a.polar, a.distance],
      [b.azimuth, b.polar, b.distance],
      finite('t', t),
    );
    return this.#goTo({ azimuth, polar, distance, target: between(a.target, b.target, t) }, enableTransition);
  }

  /** As `lerp`, given a position and a target, another such pair, `t` and `enableTransition`. */
  lerpLookAt(...args: [...LookAt, ...LookAt, t: number, enableTransition?: boolean]): Promise<void> {
    const pointAt = (i: number) => args.slice(i, i + 3) as [number, number, number];
    const [a, b] = [0, 6].map((i) => ({ position: pointAt(i), target: pointAt(i + 3) }));
    return this.lerp(a, b, args[12], args[13]);
  }

  /** Moves the eye right, down and back from its place on the orbit, without turning it. */
  setFocalOffset(x: number, y: number, z: number, enableTransition = false): Promise<void> {
    const values = readVec3('the focal offset', [x, y, z]);
    const { offset } = this.driver.take();
    offset.aim(values);
    return this.driver.go([offset], enableTransition);
  }

  /** Makes a point the target, and sets the focal offset so that the picture does not move. */
  setOrbitPoint(x: number, y: number, z: number): void {
    const wanted = readVec3('the point', [x, y, z]);
    const { driver } = this;
    const { distance, offset, target } = driver.take();
    const { position, right, up, forward } = driver.rig.pipeline.pending.lasting;
    const point = driver.model.boundary.endOf(tupleOf(target.end), wanted, this.boundaryFriction);
    const arm = minus(position, point);
    const reach = confined(distanceBetween(position, point), this.minDistance, this.maxDistance);
    driver.model.cursor = undefined;
    target.aim(point);
    distance.aim([reach]);
    offset.aim([dot(arm, right), -dot(arm, up), -dot(arm, forward) - reach]);
    driver.go([target, distance, offset], false, 'to');
  }

  /** Ends every transition at once, at its destination. */
  stop(): void {
    if (this.driver.rig.isUnderWay || this.driver.model.gap > 0)
      this.driver.go(this.driver.take().springs, false, 'to');
  }

  #placing(isEnd: boolean): Placing {
    const { orbit, rig } = this.driver;
    return isEnd ? rig.ends() : orbit.at('now');
  }

  #put(spring: Spring, value: number): void {
    if (spring.now[0] === value && spring.end[0] === value) return;
    this.driver.take();
    spring.aim([value]);
    this.driver.go([spring], false);
  }

  #shift(offset: Vec3, enableTransition: boolean): Promise<void> {
    return this.#moveTarget(plus(tupleOf(this.driver.take().target.end), offset), enableTransition, 'by');
  }

  #moveTarget(point: Vec3, enableTransition: boolean, way: Way): Promise<void> {
    const { orbit, boundary } = this.driver.model;
    orbit.target.aim(boundary.endOf(tupleOf(orbit.target.end), point, this.boundaryFriction));
    return this.driver.go([orbit.target], enableTransition, way);
  }

  #goTo(placing: Placing, enableTransition: boolean): Promise<void> {
    const orbit = this.driver.take('to');
    this.driver.model.cursor = undefined;
    orbit.aim(placing);
    orbit.roll.aim([0]);
    const { azimuth, polar, distance, target, roll } = orbit;
    return this.driver.go([azimuth, polar, distance, target, roll], enableTransition, 'to');
  }
}

type LookAt = [x: number, y: number, z: number, targetX: number, targetY: number, targetZ: number];

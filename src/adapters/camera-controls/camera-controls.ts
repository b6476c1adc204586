import { Box3, type Object3D, type Sphere, Vector3, type Vector4 } from 'three';
import type { Controls } from '../../controls/controls.js';
import { clamp } from '../../math/arithmetic.js';
import { finite } from '../../math/checks.js';
import type { Vec3 } from '../../math/types.js';
import { warn } from '../../math/warnings.js';
import { checkCamera } from '../three-camera.js';
import { isPerspective, type ThreeCamera } from '../three-fields.js';
import { ACTION, type Action } from './actions.js';
import {
  distanceToFitBox,
  distanceToFitSphere,
  extentOf,
  type FitToOptions,
  sphereAround,
} from './fitting.js';
import { type Area, Input } from './input.js';
import { CameraControlsMoves } from './moves.js';
import { tupleOf } from './orbit.js';
import { readSaved, type SavedView, writeSaved } from './saved.js';

export type { CameraControlsLerpState } from './moves.js';

const QUARTER = Math.PI / 2;

/**
 * A drop-in replacement for camera-controls 3.1, with the same members, defaults, gestures, events and promises.
 *
 * @throws TypeError unless the camera is a `PerspectiveCamera` or an `OrthographicCamera`.
 * @example
 * ```ts
 * import CameraControls from 'eyepoint/camera-controls';
 *
 * const controls = new CameraControls(camera, renderer.domElement);
 * await controls.setLookAt(0, 2, 5, 0, 0, 0, true);
 * ```
 */
export class CameraControls extends CameraControlsMoves {
  /** It is accepted, and not needed. */
  static install(_libraries?: { THREE: unknown }): void {}

  /** The values for `mouseButtons` and `touches`. */
  static readonly ACTION = ACTION;

  /** The sphere round an object's visible meshes, which `fitToSphere` frames. */
  static createBoundingSphere(object: Object3D, out?: Sphere): Sphere {
    return sphereAround(object, out);
  }

  readonly #input = new Input(this);
  /** What `reset` goes back to. */
  #home: SavedView;
  readonly #homeUp: Vector3;

  constructor(camera: ThreeCamera, domElement?: HTMLElement) {
    super(camera);
    this.#home = this.#view();
    this.#homeUp = camera.up.clone();
    if (domElement) this.#input.connect(domElement);
    this.driver.update(0);
  }

  /** The Eyepoint `Controls` inside, to use with `pick`, features and timed moves. It is replaced after `dispose`. */
  get eyepoint(): Controls {
    this.driver.measure();
    this.driver.catchUp();
    return this.driver.rig;
  }

  /** The camera that is moved. Another one takes over the view. */
  get camera(): ThreeCamera {
    return this.driver.model.object;
  }

  set camera(camera: ThreeCamera) {
    const { driver } = this;
    checkCamera(camera);
    driver.catchUp();
    driver.model.object = camera;
    driver.rig.swapCamera();
    this.updateCameraUp();
    driver.go([], false);
  }

  /** Set it to false to ignore input, and to end the present drag. Calls still work. */
  get enabled(): boolean {
    return this.#input.enabled;
  }

  set enabled(enabled: boolean) {
    this.#input.enabled = enabled;
  }

  /** True from the start of a motion until its `'rest'`. */
  get active(): boolean {
    return this.driver.isActive;
  }

  /** What the present drag does. */
  get currentAction(): Action {
    return this.#input.action;
  }

  /** Whether the eye too stays within the box of `setBoundary`. Default false. */
  get boundaryEnclosesCamera(): boolean {
    return this.driver.model.boundary.enclosesCamera;
  }

  set boundaryEnclosesCamera(encloses: boolean) {
    this.driver.catchUp();
    this.driver.model.boundary.enclosesCamera = encloses;
    this.driver.go([], false);
  }

  /** The part of the element that takes input, in shares of its size from the top left. */
  set interactiveArea({ x, y, width, height }: Area) {
    const [across, down] = [clamp(width, 0, 1), clamp(height, 0, 1)];
    this.#input.area = { x: clamp(x, 0, 1 - across), y: clamp(y, 0, 1 - down), width: across, height: down };
  }

  /** Ends the present drag. */
  cancel = (): void => this.#input.cancel();
  /** Locks the pointer, so that the mouse does what its left button would. */
  lockPointer = (): void => this.#input.lock();
  unlockPointer = (): void => this.#input.unlock();

  /**
   * Advances all motion, and writes to the camera. Call it on every frame.
   *
   * @param delta The seconds since the last call.
   * @returns Whether you need to draw.
   */
  update(delta: number): boolean {
    return this.driver.update(delta);
  }

  /** Listens for input on an element. */
  connect(domElement: HTMLElement): void {
    if (this.driver.element) warn('these controls are already connected. Call disconnect first.');
    else this.#input.connect(domElement);
  }

  disconnect(): void {
    this.#input.disconnect();
  }

  /** Disconnects, removes all listeners, and disposes of `eyepoint`. */
  dispose(): void {
    this.removeAllEventListeners();
    this.disconnect();
    this.driver.dispose();
  }

  /** Keeps the target within a box, or with none sets it free. */
  setBoundary(box3?: Box3): void {
    const { driver } = this;
    const { target } = driver.orbit;
    driver.model.boundary.set(box3);
    target.aim(driver.model.boundary.nearest(tupleOf(target.end)));
    driver.go([], false);
  }

  /** Says which part of the element is drawn on, in CSS pixels from its bottom left. `null` is all of it. */
  setViewport(viewportOrX: Vector4 | number | null, y?: number, width?: number, height?: number): void {
    const given = typeof viewportOrX === 'number' ? [viewportOrX, y, width, height] : viewportOrX?.toArray();
    this.driver.viewport = given?.map((value) => finite('each part of the viewport', value));
    this.driver.measure();
  }

  /** Turns to face the nearest side of a box, or of an object's, and frames it. */
  fitToBox(
    box3OrObject: Box3 | Object3D,
    enableTransition = false,
    options: Partial<FitToOptions> = {},
  ): Promise<unknown[]> {
    const box = 'isBox3' in box3OrObject ? box3OrObject : new Box3().setFromObject(box3OrObject);
    if (box.isEmpty()) {
      warn('fitToBox was given an empty box, and has left the camera alone.');
      return Promise.resolve([]);
    }
    const orbit = this.driver.take();
    const [azimuth, polar] = [orbit.azimuth, orbit.polar].map(
      ({ end }) => QUARTER * Math.round(end[0] / QUARTER),
    );
    const turn = this.rotateTo(azimuth, polar, enableTransition);
    const { size, center } = extentOf(box, orbit, options);
    const { cover = false } = options;
    const distance = () => this.getDistanceToFitBox(...size, cover);
    return Promise.all([turn, ...this.#frame(center, size, distance, cover, enableTransition)]);
  }

  /** Frames a sphere, or the one round an object, without turning. */
  fitToSphere(sphereOrMesh: Sphere | Object3D, enableTransition = false): Promise<unknown[]> {
    const { center, radius } = 'isObject3D' in sphereOrMesh ? sphereAround(sphereOrMesh) : sphereOrMesh;
    const distance = () => this.getDistanceToFitSphere(radius);
    return Promise.all(
      this.#frame(center.toArray(), [2 * radius, 2 * radius, 0], distance, false, enableTransition),
    );
  }

  /** For an orthographic camera it gives the present distance. */
  getDistanceToFitBox(width: number, height: number, depth: number, cover = false): number {
    const { camera } = this;
    return isPerspective(camera) ? distanceToFitBox(camera, [width, height, depth], cover) : this.distance;
  }

  /** For an orthographic camera it gives the present distance. */
  getDistanceToFitSphere(radius: number): number {
    return isPerspective(this.camera) ? distanceToFitSphere(this.camera, radius) : this.distance;
  }

  /** Saves the present view for `reset`. */
  saveState(): void {
    const { zoom, offset } = this.driver.orbit;
    this.#home = { ...this.#view(), zoom: zoom.now[0], focalOffset: tupleOf(offset.now) };
    this.#homeUp.copy(this.camera.up);
  }

  /** Goes back to the view from `saveState`, or else to the one that the controls began with. */
  reset(enableTransition = false): Promise<unknown[]> {
    const { position, target, focalOffset, zoom } = this.#home;
    if (!this.camera.up.equals(this.#homeUp)) this.#setUp(this.#homeUp);
    return Promise.all([
      this.setLookAt(...position, ...target, enableTransition),
      this.setFocalOffset(...focalOffset, enableTransition),
      this.zoomTo(zoom, enableTransition),
    ]);
  }

  /** Call it after changing `camera.up`, to orbit about that. The angles keep their values, so the eye moves. */
  updateCameraUp(): void {
    const { orbit } = this.driver;
    const before = orbit.tilt.clone();
    orbit.setPole(this.camera.up);
    if (!orbit.tilt.equals(before)) this.driver.go([], false, 'to');
  }

  /** Makes the camera's own up the one to orbit about, and keeps the eye where it is. */
  applyCameraUp(): void {
    const gaze = new Vector3(...this.driver.orbit.back);
    this.#setUp(this.camera.up.clone().projectOnPlane(gaze).normalize());
  }

  /** The settings and the view, as the text that camera-controls writes. */
  toJSON(): string {
    return writeSaved({ settings: this, view: this.#view(), home: this.#home });
  }

  /** @throws SyntaxError, TypeError or RangeError for text that `toJSON` has not written. Nothing is then changed. */
  fromJSON(json: string, enableTransition = false): void {
    const { settings, view, home } = readSaved(json);
    Object.assign(this, settings);
    this.#home = home;
    this.moveTo(...view.target, enableTransition);
    const { orbit } = this.driver;
    const { azimuth, polar, distance } = orbit.placingFor(view.position, tupleOf(orbit.target.end));
    this.rotateTo(azimuth, polar, enableTransition);
    this.dollyTo(distance, enableTransition);
    this.zoomTo(view.zoom, enableTransition);
    this.setFocalOffset(...view.focalOffset, enableTransition);
  }

  #view(): SavedView {
    const { zoom, offset } = this.driver.orbit;
    const [target, position] = [
      this.driver.rig.ends().target,
      this.driver.model.orbit.eyeOf(this.driver.rig.ends()),
    ];
    return { target, position, zoom: zoom.end[0], focalOffset: tupleOf(offset.end) };
  }

  #setUp(up: Vector3): void {
    const { position } = this.#view();
    this.camera.up.copy(up);
    this.updateCameraUp();
    this.setPosition(...position);
  }

  #frame(center: Vec3, [width, height]: Vec3, distance: () => number, cover: boolean, isEased: boolean) {
    const { camera } = this;
    const move = this.moveTo(...center, isEased);
    const choose = cover ? Math.max : Math.min;
    // A point has no size to zoom to.
    const zoomFor = ({ left, right, top, bottom, zoom }: Exclude<ThreeCamera, { fov: number }>) =>
      [choose((right - left) / width, (top - bottom) / height), zoom].find(Number.isFinite) as number;
    const scale = isPerspective(camera)
      ? this.dollyTo(distance(), isEased)
      : this.zoomTo(zoomFor(camera), isEased);
    return [move, scale, this.setFocalOffset(0, 0, 0, isEased)];
  }
}

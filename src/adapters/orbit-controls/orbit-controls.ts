import type { Camera, Vector3 } from 'three';
import type { Controls } from '../../controls/controls.js';
import { finite, positive } from '../../math/checks.js';
import type { ThreeCamera } from '../three-fields.js';
import { type Dialect, THREE_MAP } from './dialect.js';
import { Driver } from './driver.js';
import { azimuthOf, polarAngleOf } from './measures.js';
import { listenToPointers } from './pointers.js';
import { OrbitSettings, STATE, setUpAsMap } from './settings.js';
import { listenToKeys, listenToWheel } from './wheel-and-keys.js';

export type { OrbitControlsEventMap } from './settings.js';

const lensOf = (object: Camera) => object as ThreeCamera;

/**
 * A drop-in replacement for three.js's `OrbitControls`, with the same members, defaults, gestures and events.
 *
 * @throws TypeError unless the camera is a `PerspectiveCamera` or an `OrthographicCamera`.
 * @example
 * ```ts
 * const controls = new OrbitControls(camera, renderer.domElement);
 * controls.enableDamping = true;
 * await moveTo(controls.eyepoint, { position: [0, 2, 5], target: [0, 0, 0] });
 * ```
 */
export class OrbitControls<TCamera extends Camera = Camera> extends OrbitSettings<TCamera> {
  /** With `position0` and `zoom0`, the state that `reset` restores. `saveState` sets them. */
  target0: Vector3;
  position0: Vector3;
  zoom0: number;
  /** @internal */
  readonly driver: Driver = new Driver(this);
  #cursorStyle: '' | 'grab' = '';
  #disconnect?: () => void;
  #stopKeys?: () => void;

  constructor(object: TCamera, domElement: HTMLElement | SVGElement | null = null) {
    super(object);
    // This refuses what is no camera, before anything is read from it.
    void this.driver.rig;
    this.target0 = this.target.clone();
    this.position0 = object.position.clone();
    this.zoom0 = lensOf(object).zoom;
    if (domElement) this.connect(domElement);
    this.driver.advance(0);
  }

  /**
   * The Eyepoint `Controls` inside, to use with `moveTo`, `viewToFit` and features. It is replaced when
   * `object` changes and after `dispose`.
   */
  get eyepoint(): Controls {
    const { rig } = this.driver;
    rig.pipeline.sync();
    rig.measure();
    return rig;
  }

  /** `'grab'` shows a hand over the element, which closes during a drag. */
  get cursorStyle(): '' | 'grab' {
    return this.#cursorStyle;
  }

  set cursorStyle(style: '' | 'grab') {
    this.#cursorStyle = style;
    if (this.domElement) this.domElement.style.cursor = style === 'grab' ? style : '';
  }

  /** Listens for input on an element, instead of any earlier one. */
  connect(element: HTMLElement | SVGElement): void {
    if (this.#disconnect) this.disconnect();
    const { style } = element;
    const { touchAction } = style;
    const setCursor = (cursor: string) => this.#cursorStyle === 'grab' && Object.assign(style, { cursor });
    const undos = [
      listenToPointers(element as HTMLElement, this.driver, (isDown) =>
        setCursor(isDown ? 'grabbing' : 'grab'),
      ),
      listenToWheel(element as HTMLElement, this.driver),
    ];
    this.domElement = element;
    style.touchAction = 'none';
    setCursor('grab');
    this.#disconnect = () => {
      for (const undo of undos) undo();
      style.touchAction = touchAction ?? '';
      setCursor('');
    };
  }

  /** Stops listening for input, keys included. */
  disconnect(): void {
    this.#disconnect?.();
    this.#disconnect = undefined;
    this.stopListenToKeyEvents();
  }

  /** Disconnects, and disposes of `eyepoint`. As in three.js, `connect` makes the controls work again. */
  dispose(): void {
    this.disconnect();
    this.driver.dispose();
  }

  /** Makes the arrow keys pan, when they are pressed in the given element or window. */
  listenToKeyEvents(source: HTMLElement | Window): void {
    this.stopListenToKeyEvents();
    this.#stopKeys = listenToKeys(source, this.driver);
  }

  /** Undoes `listenToKeyEvents`. */
  stopListenToKeyEvents(): void {
    this.#stopKeys?.();
    this.#stopKeys = undefined;
  }

  /**
   * Applies your changes to `target`, the camera and the settings, and advances damping, auto-rotation and
   * animations.
   *
   * @param deltaTime Seconds. By default, the time since the last call.
   * @returns Whether the camera has moved.
   * @throws RangeError if `target` or the camera's position is not finite. The bad value is then restored to
   * what it was.
   */
  update(deltaTime?: number | null): boolean {
    return this.driver.update(deltaTime);
  }

  /** The vertical angle in radians: 0 straight above the target, and π straight below. */
  getPolarAngle(): number {
    return polarAngleOf(this.driver.rig.pipeline.goal.shown);
  }

  /** The horizontal angle round the target, in radians from -π to π. */
  getAzimuthalAngle(): number {
    return azimuthOf(this.driver.rig.pipeline.goal.shown);
  }

  /** The distance from the camera to the target, in world units. */
  getDistance(): number {
    return this.object.getWorldPosition(this.target.clone()).distanceTo(this.target);
  }

  /** Saves the present view for `reset`. */
  saveState(): void {
    this.target0.copy(this.target);
    this.position0.copy(this.object.position);
    this.zoom0 = lensOf(this.object).zoom;
  }

  /** Jumps back to the view from `saveState`, or else to the one that the controls began with. */
  reset(): void {
    this.driver.rig.stop();
    this.state = STATE.none;
    this.target.copy(this.target0);
    this.object.position.copy(this.position0);
    Object.assign(lensOf(this.object), { zoom: this.zoom0 }).updateProjectionMatrix();
    if (!this.driver.show()) this.dispatchEvent({ type: 'change' });
  }

  /** Pans so that the scene moves `deltaX` CSS pixels right and `deltaY` down. */
  pan(deltaX: number, deltaY: number): void {
    this.driver.act(() => this.driver.pan(finite('deltaX', deltaX), finite('deltaY', deltaY)));
  }

  /** Multiplies the distance, so 0.5 comes closer. */
  dollyIn(dollyScale: number): void {
    this.driver.act(() => this.driver.zoom(positive('dollyScale', dollyScale)));
  }

  /** Divides the distance, so 0.5 goes further. */
  dollyOut(dollyScale: number): void {
    this.dollyIn(1 / positive('dollyScale', dollyScale));
  }

  /** Orbits by subtracting an angle in radians from the azimuthal angle. */
  rotateLeft(angle: number): void {
    this.driver.act(() => this.driver.rotate(finite('angle', angle), 0));
  }

  /** Orbits by subtracting an angle in radians from the polar angle. */
  rotateUp(angle: number): void {
    this.driver.act(() => this.driver.rotate(0, finite('angle', angle)));
  }
}

/**
 * A drop-in replacement for three.js's `MapControls`: the left button and one finger drag the ground.
 *
 * @example
 * ```ts
 * const controls = new MapControls(camera, renderer.domElement);
 * controls.addEventListener('change', () => renderer.render(scene, camera));
 * ```
 */
export class MapControls<TCamera extends Camera = Camera> extends OrbitControls<TCamera> {
  constructor(object: TCamera, domElement: HTMLElement | SVGElement | null = null) {
    super(object, domElement);
    setUpAsMap(this);
  }

  /** @internal */
  override get dialect(): Dialect {
    return THREE_MAP;
  }
}

import type { Camera, Vector3 } from 'three';
import type { Controls } from '../../controls/controls.js';
import { finite, positive } from '../../math/checks.js';
import type { ThreeCamera } from '../three-lens.js';
import { type Dialect, THREE_MAP } from './dialect.js';
import { Driver } from './driver.js';
import { azimuthOf, polarAngleOf } from './measures.js';
import { listenToPointers } from './pointers.js';
import { OrbitSettings, STATE, setUpAsMap } from './settings.js';
import { listenToKeys, listenToWheel } from './wheel-and-keys.js';

export type { OrbitControlsEventMap } from './settings.js';

const lensOf = (object: Camera) => object as ThreeCamera;

/**
 * Takes the place of three's `OrbitControls`, with the same members, defaults, gestures and events.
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
  /** What `reset` goes back to. */
  target0: Vector3;
  position0: Vector3;
  zoom0: number;
  /** @internal */
  readonly driver = new Driver(this);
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

  /** The `Controls` inside, for `moveTo`, fitting and features. There is a new one for a new `object`, and after `dispose`. */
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

  /** Takes input from an element, and no longer from the one before. */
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

  /** Takes no more input, keys included. */
  disconnect(): void {
    this.#disconnect?.();
    this.#disconnect = undefined;
    this.stopListenToKeyEvents();
  }

  /** Disconnects, and disposes of `eyepoint`. As with three's, `connect` puts the controls to work again. */
  dispose(): void {
    this.disconnect();
    this.driver.dispose();
  }

  /** Has the arrow keys pan, when they are pressed in an element or a window. */
  listenToKeyEvents(source: HTMLElement | Window): void {
    this.stopListenToKeyEvents();
    this.#stopKeys = listenToKeys(source, this.driver);
  }

  stopListenToKeyEvents(): void {
    this.#stopKeys?.();
    this.#stopKeys = undefined;
  }

  /**
   * Takes in what the program has written, and advances damping, auto-rotation and timed moves.
   *
   * @param deltaTime Seconds. By default, the time since the last call.
   * @returns Whether the camera has moved.
   * @throws RangeError if `target` or the camera's position is not finite. It is then put back as it was.
   */
  update(deltaTime?: number | null): boolean {
    return this.driver.update(deltaTime);
  }

  /** Radians from straight above the target. */
  getPolarAngle(): number {
    return polarAngleOf(this.driver.rig.camera);
  }

  /** Radians round the target, from -π to π. */
  getAzimuthalAngle(): number {
    return azimuthOf(this.driver.rig.camera);
  }

  getDistance(): number {
    return this.object.getWorldPosition(this.target.clone()).distanceTo(this.target);
  }

  /** Makes the present view the one that `reset` goes back to. */
  saveState(): void {
    this.target0.copy(this.target);
    this.position0.copy(this.object.position);
    this.zoom0 = lensOf(this.object).zoom;
  }

  reset(): void {
    this.driver.rig.stop();
    this.state = STATE.none;
    this.target.copy(this.target0);
    this.object.position.copy(this.position0);
    Object.assign(lensOf(this.object), { zoom: this.zoom0 }).updateProjectionMatrix();
    if (!this.driver.advance(0)) this.dispatchEvent({ type: 'change' });
  }

  /** Drags the scene by pixels, y down. */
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

  /** Lowers the azimuth by radians. */
  rotateLeft(angle: number): void {
    this.driver.act(() => this.driver.rotate(finite('angle', angle), 0));
  }

  /** Lowers the polar angle by radians. */
  rotateUp(angle: number): void {
    this.driver.act(() => this.driver.rotate(0, finite('angle', angle)));
  }
}

/** Takes the place of three's `MapControls`: the left button and one finger drag the ground. */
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

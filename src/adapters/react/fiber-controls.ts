import { type Camera, EventDispatcher, Vector3 } from 'three';
import { uncorrected } from '../../camera/camera.js';
import type { Controls } from '../../controls/controls.js';
import { limits } from '../../controls/features/limits/index.js';
import { minus } from '../../math/tuples.js';
import { type Changed, EngineControls, type EngineOptions } from '../engine-controls.js';
import { LiveTarget } from '../live-target.js';
import type { OrbitControlsEventMap } from '../orbit-controls/settings.js';
import { engineOf } from '../three-camera.js';

type Events = EventDispatcher<OrbitControlsEventMap>;

/**
 * The `Controls` of `<EyepointControls>`, with the extra members that drei's helpers expect of the default
 * controls.
 */
export interface FiberControls extends Controls, Pick<Events, 'addEventListener' | 'removeEventListener'> {
  /** The camera's target. Write to it to turn the camera. */
  target: Vector3;
  /**
   * The farthest that the eye may be from the target, in world units. Limits in `features` apply too. Default
   * `Infinity`.
   */
  maxDistance: number;
  /**
   * As `Controls.update`.
   *
   * @param seconds Default 0, which only applies your changes to the camera and `target`.
   */
  update(seconds?: number): boolean;
}

/** Radians. A gaze that passes this near the target is aimed at it. */
const AIMED = 1e-6;

export class FiberRig extends EngineControls implements FiberControls {
  target = new Vector3();
  /** `GizmoHelper` puts `camera.up` back after its turn only for controls that have this. */
  readonly minPolarAngle = 0;
  readonly #target: LiveTarget;
  readonly #events = new EventDispatcher<OrbitControlsEventMap>();
  readonly #changeListeners = new Set<unknown>();
  #maxDistance = Infinity;
  #removeLimit?: () => void;

  constructor(camera: Camera, options: Omit<EngineOptions, 'features'>) {
    super(engineOf(camera), options);
    this.target.fromArray(this.camera.target);
    this.#target = new LiveTarget(this, this.pipeline.goal.shown);
    for (const type of ['start', 'change', 'end'] as const) this.on(type, () => this.#fire(type));
  }

  get maxDistance(): number {
    return this.#maxDistance;
  }

  set maxDistance(distance: number) {
    if (distance === this.#maxDistance) return;
    const limit = limits({ distance: [0, distance] });
    this.#maxDistance = distance;
    this.#removeLimit?.();
    this.#removeLimit = this.addFeature(limit);
  }

  readonly addEventListener: Events['addEventListener'] = (type, listener) => {
    if (type === 'change') this.#changeListeners.add(listener);
    this.#events.addEventListener(type, listener);
  };

  readonly removeEventListener: Events['removeEventListener'] = (type, listener) => {
    if (type === 'change') this.#changeListeners.delete(listener);
    this.#events.removeEventListener(type, listener);
  };

  override update(seconds = 0): boolean {
    return super.update(seconds);
  }

  protected override read(): void {
    super.read();
    if (this.isLent || !this.#target.isWritten) return;
    const target = this.#target.take();
    this.#target.agree();
    this.camera.setTarget(target);
    this.pipeline.sync();
    this.#target.agree();
  }

  protected override write(): void {
    super.write();
    this.#target.publish();
  }

  protected override adoptPose(changed: Changed): void {
    const { camera } = this;
    // CameraShake listens for 'change', and turns the camera anew on each frame. That must not add up.
    const isShaken = this.#changeListeners.size > 0 && changed('rotation');
    if (isShaken && !changed('position') && !changed('parent')) {
      this.overrulePose();
      return;
    }
    const { target } = uncorrected(camera);
    super.adoptPose(changed);
    if (!changed('position') || !changed('rotation')) return;
    // Helpers swing the camera round the target, which then stays the target.
    const { position, forward } = uncorrected(camera);
    const gaze = new Vector3(...minus(target, position));
    if (gaze.angleTo(new Vector3(...forward)) < AIMED) camera.setDistance(gaze.length());
  }

  #fire(type: keyof OrbitControlsEventMap): void {
    this.#events.dispatchEvent({ type });
  }
}

import type { Camera as ThreeCamera } from 'three';
import { uncorrected } from '../../camera/camera.js';
import { LEAP } from '../../controls/pipeline.js';
import { readVec3 } from '../../math/checks.js';
import { distanceBetween, lengthOf, minus } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import type { EngineCamera } from '../engine-camera.js';
import type { Changed } from '../engine-controls.js';
import { LiveTarget } from '../live-target.js';
import { StandInRig } from '../stand-in.js';
import { engineOf } from '../three-camera.js';
import { yawAtAzimuthZero } from './measures.js';
import type { OrbitSettings } from './settings.js';

/** Seconds. A notch of the wheel would feel sluggish at a drag's damping. */
const WHEEL_HALF_LIFE = 0.04;
/** World units, for an eye that is on its target. */
const SHORTEST = 1e-9;

function halfLifeOf({ enableDamping, dampingFactor }: OrbitSettings): number {
  if (!enableDamping || !(dampingFactor < 1)) return 0;
  return -1 / (60 * Math.log2(1 - Math.max(dampingFactor, 1e-4)));
}

/**
 * The `Controls` inside `OrbitControls`. As there, the camera always looks at `target`, and a program that moves
 * either of the two stops no damping.
 */
export class Rig extends StandInRig {
  readonly object: ThreeCamera;
  /** Whether all that is pending comes from the wheel. */
  isWheeling = false;
  readonly #settings: OrbitSettings;
  readonly #engine: EngineCamera;
  readonly #target: LiveTarget;
  #eyeMover?: 'program' | 'parent' = 'program';
  #halfLife = -1;

  constructor(settings: OrbitSettings) {
    const engine = engineOf(settings.object);
    super(engine);
    this.object = settings.object;
    this.#settings = settings;
    this.#engine = engine;
    this.#target = new LiveTarget(settings, this.pipeline.goal.shown);
  }

  measure(): void {
    const { domElement } = this.#settings;
    this.fitHeight(domElement?.clientHeight);
    this.watchPreference(domElement);
  }

  protected override read(): void {
    super.read();
    const damping = halfLifeOf(this.#settings);
    const halfLife = this.isWheeling ? Math.min(damping, WHEEL_HALF_LIFE) : damping;
    if (halfLife !== this.#halfLife) this.smoothing = this.#halfLife = halfLife;
    if (!this.isLent && (this.#eyeMover || this.#target.isWritten)) this.#aim();
  }

  protected override write(): void {
    super.write();
    this.#target.publish();
  }

  protected override adoptPose(changed: Changed): void {
    if (changed('viewport')) this.measure();
    if (changed('parent')) this.#eyeMover ??= 'parent';
    if (changed('position') || changed('matrix') || changed('worldUp')) this.#eyeMover = 'program';
    this.overrulePose();
  }

  /** Whether the target has leapt, and the eye has not gone along. Then both have been set, and not added to. */
  #isNewView(eye: Vec3, target: Vec3): boolean {
    const own = uncorrected(this.camera);
    const [eyeStep, targetStep] = [minus(eye, this.camera.position), minus(target, own.target)];
    return Math.min(lengthOf(targetStep), distanceBetween(eyeStep, targetStep)) > LEAP * own.distance;
  }

  #aim(): void {
    const { camera, pipeline } = this;
    const eyeMover = this.#eyeMover;
    const isWritten = eyeMover === 'program' || this.#target.isWritten;
    this.#eyeMover = undefined;
    const target = this.#target.take();
    const eye = eyeMover === 'program' && readVec3('camera.position', this.#engine.readPose().position);
    // Listeners of the camera may read again.
    this.#target.agree();
    if (eye && this.#isNewView(eye, target)) camera.setPosition(eye);
    else if (eye) this.adoptPosition(eye);
    camera.setTarget(target);
    const own = uncorrected(camera);
    if (distanceBetween(own.position, target) < SHORTEST) camera.setDistance(SHORTEST);
    // From straight above, three takes the azimuth to be 0.
    else if (Math.cos(own.getAngles().pitch) < 1e-12) camera.setAngles({ yaw: yawAtAzimuthZero(camera) });
    pipeline.sync(!(isWritten && pipeline.playing));
    this.#target.agree();
  }
}

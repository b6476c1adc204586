import { aimAlong } from '../camera/aim.js';
import { Camera } from '../camera/camera.js';
import { lensOf, type Optics, withClipRange } from '../camera/optics.js';
import { ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { Controls, type ControlsOptions } from '../controls/controls.js';
import { attach } from '../dom/attach.js';
import {
  dot,
  invertMatrix,
  magnitude,
  matrix,
  normalize,
  transformPoint,
  vector,
} from '../math/arithmetic.js';
import { object, read, readUnit } from '../math/checks.js';
import type { Vec3Like } from '../math/types.js';
import { type EngineCamera, hasAspect } from './engine-camera.js';

export interface AdapterOptions extends ControlsOptions {
  /** Attaches input, and gives the viewport. For `attach`'s own options, leave this out and call it yourself. */
  element?: HTMLElement;
  /** A world point to turn to and orbit about. By default the camera keeps its gaze, and orbits at the origin's depth. */
  target?: Vec3Like;
}

const differ = (a: ArrayLike<unknown>, b: ArrayLike<unknown>) =>
  a.length !== b.length || Array.prototype.some.call(a, (value, i) => !Object.is(value, b[i]));

/** Turns a state into its parent's space. A parent that is scaled to nothing has none. */
function enterParent(state: CameraState, parent: ArrayLike<number>): void {
  const inverse = matrix();
  if (!invertMatrix(inverse, Float64Array.from(parent))) return;
  transformPoint(state.position, state.position, inverse);
  inverse.fill(0, 12, 15);
  const [forward, up] = [state.forward.slice(), state.up.slice()];
  for (const direction of [forward, up]) {
    transformPoint(direction, direction, inverse);
    normalize(direction, direction);
  }
  aimAlong(state, forward, up);
}

/** Controls that keep an engine's camera and their own the same, whichever of the two is moved. */
export class EngineControls extends Controls {
  readonly #engine: EngineCamera;
  readonly #local: CameraState;
  readonly #hasElement: boolean;
  /** The engine's camera as it was when the two last agreed. */
  #seen: ReturnType<typeof survey>;
  #writtenRevision = -1;
  #writtenOptics?: Optics;

  constructor(engine: EngineCamera, options: AdapterOptions = {}) {
    const { element, target, ...rest } = object('options', options);
    const camera = new Camera({
      convention: engine.convention,
      worldUp: engine.worldUp,
      viewport: engine.viewport(),
    });
    readPose(camera, engine);
    const state = stateOf(camera);
    const originDepth = -dot(state.position, state.forward);
    camera.setDistance(
      engine.distance ?? (originDepth > 1e-9 ? originDepth : Math.max(magnitude(state.position), 1)),
    );
    if (target !== undefined) camera.setTarget(target);
    readLens(camera, engine);
    super(camera, rest);
    if (element !== undefined) attach(this, element);

    this.#engine = engine;
    this.#local = state.clone();
    this.#hasElement = element !== undefined;
    this.#seen = survey(engine);
    this.#write();
    this.pipeline.mirror = { read: () => this.#read(), write: () => this.#write() };
  }

  /** As `Controls.update`; it also returns true if it passed on a write to `camera`. */
  override update(seconds: number): boolean {
    const revision = this.#writtenRevision;
    try {
      super.update(seconds);
    } finally {
      if (!this.pipeline.isDisposed) this.#write();
    }
    return this.#writtenRevision !== revision;
  }

  override dispose(): void {
    if (this.pipeline.isDisposed) return;
    super.dispose();
    this.pipeline.mirror = undefined;
    this.#write();
    this.#engine.release();
  }

  #read(): void {
    const { camera, pipeline } = this;
    const [before, now] = [this.#seen, survey(this.#engine)];
    this.#seen = now;
    const changed = (group: keyof typeof now) => differ(before[group], now[group]);

    // A resize handler may have written over an aspect that was ours.
    if (changed('viewport')) this.#writtenOptics = undefined;
    if (changed('viewport') && !this.#hasElement) {
      const [width, height] = now.viewport;
      const scale = height === 1 ? stateOf(camera).size[1] : 1;
      camera.setViewport(width * scale, height * scale);
    }
    if (changed('lens')) readLens(camera, this.#engine);
    else if (changed('clipRange')) {
      const optics = this.#engine.readOptics();
      const [near, far] = (['near', 'far'] as const).map(
        (plane, i) => (before.clipRange[i] === now.clipRange[i] ? camera.lens : optics)[plane],
      );
      camera.setLens(withClipRange(camera.lens, near, far));
    }

    if (changed('rotation')) readPose(camera, this.#engine);
    else if (changed('position')) {
      if (changed('parent')) readPose(camera, this.#engine);
      else camera.setPosition(this.#engine.readPose().position);
    } else if (changed('parent') && camera.watch.revision === this.#writtenRevision) {
      readPose(camera, this.#engine);
      pipeline.sync(true);
    } else if (changed('parent')) this.#writtenRevision = -1;
  }

  #write(): void {
    const { watch } = this.camera;
    if (watch.revision === this.#writtenRevision && this.#writtenOptics) return;
    this.#writtenRevision = watch.revision;
    const state = stateOf(this.camera);
    const parent = this.#engine.parentMatrix();
    this.#local.copyFrom(state);
    if (parent) enterParent(this.#local, parent);
    this.#engine.writePose(new ReadonlyCamera(this.#local));
    if (state.optics !== this.#writtenOptics) this.#engine.writeOptics(state.optics);
    this.#writtenOptics = state.optics;
    this.#seen = survey(this.#engine);
  }
}

const survey = (engine: EngineCamera) => ({
  ...engine.fields(),
  parent: Array.from(engine.parentMatrix() ?? []),
  viewport: engine.viewport(),
});

function readPose(camera: Camera, engine: EngineCamera): void {
  const { position, forward, up } = engine.readPose();
  const eye = read("the engine camera's position", position, vector());
  const [gaze, hint] = [forward, up].map((axis) => readUnit("the engine camera's rotation", axis, vector()));
  aimAlong(stateOf(camera), gaze, hint);
  camera.setPosition(eye);
}

/** A window that has the engine's aspect becomes a lens that follows the viewport's. */
function readLens(camera: Camera, engine: EngineCamera): void {
  const optics = engine.readOptics();
  const [width, height] = engine.viewport();
  const size = hasAspect(optics, width / height) ? [optics.halfWidth, optics.halfHeight] : [width, height];
  camera.setLens(lensOf(optics, size));
}

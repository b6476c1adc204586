import { aimAlong } from '../camera/aim.js';
import { Camera, uncorrected } from '../camera/camera.js';
import { shifted, shiftOf } from '../camera/insets.js';
import { lensOf, type Optics, withClipRange } from '../camera/optics.js';
import { travelOf } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { CONTROLS_OPTIONS, Controls, type ControlsOptions } from '../controls/controls.js';
import { vector } from '../math/arithmetic.js';
import { read, readUnit } from '../math/checks.js';
import { dot, lengthOf } from '../math/tuples.js';
import type { Vec3, Vec3Like } from '../math/types.js';
import { type EngineCamera, Fields, hasAspect, nativeCameras } from './engine-camera.js';
import { enterParent, hasEffect, leaveParent, volumeOf } from './parent.js';

export interface EngineOptions extends ControlsOptions {
  /**
   * The world point to look at and orbit. By default the camera does not turn, and orbits the point ahead of
   * it at the depth of the world's origin.
   */
  target?: Vec3Like;
}

export const ENGINE_OPTIONS = ['target', ...CONTROLS_OPTIONS];

const GROUPS = [
  'position',
  'rotation',
  'matrix',
  'lens',
  'clipRange',
  'viewport',
  'parent',
  'worldUp',
  'rect',
] as const;

/** Whether the program has changed a group of the engine's fields. */
export type Changed = (group: (typeof GROUPS)[number]) => boolean;

const differ = (a: Float64Array, b: Float64Array) => a.some((value, i) => !Object.is(value, b[i]));

/** Controls that keep an engine's camera and their own the same, whichever of the two is moved. */
export class EngineControls extends Controls {
  readonly #engine: EngineCamera;
  readonly #local: CameraState;
  /** The pose that the engine's camera was last read as. */
  readonly #written: Camera;
  readonly #hasElement: boolean;
  /** The engine's camera as it was when the two last agreed, and room to read it into. */
  #seen: Fields;
  #now = new Fields();
  #writtenRevision = -1;
  #writtenOptics?: Optics;
  /** Whether WebXR has the engine's camera, which is then neither read nor written. */
  #isLent = false;

  /** @param attach Attaches the controls to an element, which then gives the viewport. */
  constructor(engine: EngineCamera, options: EngineOptions = {}, attach?: (controls: Controls) => unknown) {
    const { target, features, ...rest } = options;
    const fields = new Fields();
    engine.readPoseFields(fields);
    engine.readOtherFields(fields);
    const camera = new Camera({
      convention: engine.convention,
      worldUp: engine.worldUp,
      viewport: [...fields.viewport],
    });
    readPose(camera, engine);
    const state = stateOf(camera);
    const originDepth = -dot(state.position, state.forward);
    camera.setDistance(
      engine.distance ?? (originDepth > 1e-9 ? originDepth : Math.max(lengthOf(state.position), 1)),
    );
    if (target !== undefined) camera.setTarget(target);
    readLens(camera, engine, fields);
    super(camera, rest);
    // Only now is it known which way is up at the target.
    if (this.globe && target !== undefined) camera.setTarget(target);
    this.#engine = engine;
    nativeCameras.set(camera, engine.native);
    this.#local = state.clone();
    this.#written = camera.clone();
    this.#hasElement = !!attach;
    this.#seen = fields;
    this.#adoptRect(fields);
    if (features !== undefined) this.setFeatures(features);
    attach?.(this);
    this.#write();
    this.pipeline.setMirror({ read: () => this.read(), write: () => this.write() });
  }

  /** As `Controls.update`; it also returns true if it passed on a write to `camera`. */
  override update(seconds: number): boolean {
    const revision = this.#writtenRevision;
    try {
      super.update(seconds);
    } finally {
      if (!this.pipeline.isDisposed) this.write();
    }
    return this.#writtenRevision !== revision;
  }

  override dispose(): void {
    if (this.pipeline.isDisposed) return;
    super.dispose();
    this.pipeline.setMirror();
    this.write();
    this.#engine.release();
  }

  /** Brings in what the program has written to the engine's camera. */
  protected read(): void {
    this.#engine.readPoseFields(this.#now);
    this.#engine.readOtherFields(this.#now);
    if (this.#isLent || !this.#now.equals(this.#seen)) this.#adoptUnlessLent();
  }

  protected write(): void {
    this.#write();
  }

  protected get isLent(): boolean {
    return this.#isLent;
  }

  /** Has the next write put our pose back, although it has not changed. */
  protected overrulePose(): void {
    this.#writtenRevision = -1;
  }

  #adoptUnlessLent(): void {
    const wasLent = this.#isLent;
    const mayBeLent = wasLent || differ(this.#seen.position, this.#now.position);
    // A hand on the page takes the camera back, in case the end of a session has left no sign.
    this.#isLent = mayBeLent && !!this.#engine.isInXr?.() && !this.pipeline.activity.isSteering;
    if (this.#isLent) return;
    if (wasLent) {
      // The headset's last pose and lens are not the program's wish, so the view from before comes back.
      const parent = [...this.#seen.parent];
      this.#writtenOptics = undefined;
      this.#write();
      // What its parent has done meanwhile still counts.
      this.#seen.parent.set(parent);
      this.read();
    } else this.#adopt();
  }

  #adoptRect({ rect: [x, y, width, height] }: Fields): void {
    const isWhole = width === 0 || (width === 1 && height === 1);
    this.pipeline.setRegion(isWhole ? undefined : [x, 1 - y - height, width, height]);
  }

  #adopt(): void {
    const { camera, pipeline } = this;
    const [before, now] = [this.#seen, this.#now];
    this.#seen = now;
    this.#now = before;
    // Reading again on the way, as a listener or `sync` may, uses up `before`.
    const groups = GROUPS.filter((group) => differ(before[group], now[group]));
    const [oldNear, oldFar] = before.clipRange;
    const changed: Changed = (group) => groups.includes(group);
    const isMoved = changed('parent') && volumeOf(before.parent) !== 0 && volumeOf(now.parent) !== 0;
    // A camera that is given to another parent, and keeps its place in the world, has not been carried.
    const isKept =
      isMoved && changed('position') && travelOf('eye', stateOf(camera), stateOf(this.#readPose())) === 0;
    if (isMoved && !isKept) {
      const [from, to] = [before.parent.slice(), now.parent.slice()];
      pipeline.carry((state) => {
        enterParent(state, from);
        leaveParent(state, to);
      });
    }
    if (changed('parent')) this.overrulePose();
    if (changed('rect')) this.#adoptRect(now);

    // A resize handler may have written over an aspect that was ours.
    if (changed('viewport')) this.#writtenOptics = undefined;
    if (changed('viewport') && !this.#hasElement) {
      const [width, height] = now.viewport;
      const scale = height === 1 ? stateOf(camera).size[1] : 1;
      camera.setViewport(width * scale, height * scale);
    }
    if (changed('lens')) readLens(camera, this.#engine, now);
    else if (changed('clipRange')) {
      const optics = this.#engine.readOptics();
      const { lens } = uncorrected(camera);
      const [near, far] = (['near', 'far'] as const).map(
        (plane, i) => ([oldNear, oldFar][i] === now.clipRange[i] ? camera.lens : optics)[plane],
      );
      camera.setLens(withClipRange(lens, near, far));
    }

    if (changed('worldUp') && lengthOf(now.worldUp) > 0) {
      camera.setWorldUp(now.worldUp);
      // The mode levels the horizon, if it keeps one.
      pipeline.input.setMode(this.mode);
    }
    this.adoptPose(changed);
  }

  #readPose(): Camera {
    stateOf(this.#written).copyFrom(stateOf(this.camera));
    readPose(this.#written, this.#engine);
    return this.#written;
  }

  protected adoptPose(changed: Changed): void {
    const [isMoved, isTurned] = [
      changed('position') || changed('matrix'),
      changed('rotation') || changed('matrix'),
    ];
    if (!isMoved && !isTurned) return;
    const written = this.#readPose();
    const judge = this.pipeline.features?.engineWrites;
    if (!isTurned) this.adoptPosition(written.position);
    else if (judge) judge[isMoved ? 'place' : 'turn'](written);
    else this.camera.setPose((isMoved ? written : this.camera).position, written.orientation);
  }

  protected adoptPosition(position: Vec3): void {
    const judge = this.pipeline.features?.engineWrites;
    if (judge) judge.move(position);
    else this.camera.setPosition(position);
  }

  #write(): void {
    const { watch } = this.camera;
    if (this.#isLent || (watch.revision === this.#writtenRevision && this.#writtenOptics)) return;
    this.#writtenRevision = watch.revision;
    const state = stateOf(this.camera);
    const { parent } = this.#seen;
    if (hasEffect(parent)) {
      this.#local.copyFrom(state);
      enterParent(this.#local, parent);
      this.#engine.writePose(this.#local);
    } else this.#engine.writePose(state);
    this.#engine.readPoseFields(this.#seen);
    if (state.optics === this.#writtenOptics) return;
    this.#engine.writeOptics(state.optics);
    this.#writtenOptics = state.optics;
    this.#engine.readOtherFields(this.#seen);
  }
}

function readPose(camera: Camera, engine: EngineCamera): void {
  const { position, forward, up } = engine.readPose();
  const eye = read("the engine camera's position", position, vector());
  const [gaze, hint] = [forward, up].map((axis) => readUnit("the engine camera's rotation", axis, vector()));
  aimAlong(stateOf(camera), gaze, hint);
  camera.setPosition(eye);
}

function withoutInsets(optics: Optics, { insets, size }: CameraState): Optics {
  const [dx, dy] = shiftOf(insets);
  const own = shifted(optics, [-dx, -dy], size);
  // What rounding leaves would make a plain lens an off-centre one.
  const snap = (center: number) => (Math.abs(center) < 1e-9 * own.halfHeight ? 0 : center);
  return { ...own, centerX: snap(own.centerX), centerY: snap(own.centerY) };
}

/** A window that has the engine's aspect becomes a lens that follows the viewport's. */
function readLens(camera: Camera, engine: EngineCamera, { viewport }: Fields): void {
  const optics = withoutInsets(engine.readOptics(), stateOf(camera));
  const [width, height] = viewport;
  const size = hasAspect(optics, width / height) ? [optics.halfWidth, optics.halfHeight] : [width, height];
  camera.setLens(lensOf(optics, size));
}

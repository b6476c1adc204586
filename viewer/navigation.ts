import {
  type Camera,
  type Controls,
  clipPlanes,
  collisions,
  type FitOptions,
  flightMode,
  inertia,
  limits,
  type Mode,
  type MoveOptions,
  mapMode,
  moveTo,
  type Outcome,
  orbitMode,
  perspective,
  type Side,
  trackballMode,
  type Vec3,
  type View,
  viewFrom,
  viewToFit,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import type { Floor } from './scene/floor.js';
import type { Model } from './scene/model.js';

export const MODES = ['orbit', 'trackball', 'map', 'walk', 'fly'] as const;
export type ModeName = (typeof MODES)[number];
export type Projection = 'perspective' | 'orthographic';

export const LENS = perspective({ fovY: Math.PI / 3.6 });

/** Pixels that the cards cover at each side, which framing avoids where there is room. */
const PANEL_WIDTH = 260;
const CAMERA_BAR_HEIGHT = 150;

/** Where a model is first seen from. */
const OPENING_ANGLES = { yaw: -0.5, pitch: -0.5, roll: 0 };

/** The viewer's choices of mode, projection and view, made to suit the model's scale. Each sends "change". */
export class Navigation extends EventTarget {
  mode: ModeName = 'orbit';
  projection: Projection = 'perspective';
  /** Walls stop a walker or a flier unless that is turned off; an orbit about a model's inside would be trapped. */
  readonly #collides = { orbit: false, trackball: false, map: false, walk: true, fly: true };
  #fitsPlanes = true;
  #isFree = false;
  #scene?: { model: Model; floor: Floor };

  constructor(readonly controls: Controls) {
    super();
    // Input may have interrupted the morph between projections.
    controls.on('rest', () => controls.camera.lens.kind === 'morph' && this.#finishMorph());
  }

  get collides(): boolean {
    return this.#collides[this.mode];
  }

  set collides(collides: boolean) {
    this.#collides[this.mode] = collides;
    this.#applyFeatures();
  }

  /** Whether the near and far planes follow the scene. */
  get fitsPlanes(): boolean {
    return this.#fitsPlanes;
  }

  set fitsPlanes(fitsPlanes: boolean) {
    this.#fitsPlanes = fitsPlanes;
    this.#applyFeatures();
  }

  /** Whether the mode's rules are suspended, so that a given pose is kept as it is, roll and all. */
  get isFree(): boolean {
    return this.#isFree;
  }

  set isFree(isFree: boolean) {
    if (isFree === this.#isFree) return;
    this.#isFree = isFree;
    this.#applyMode();
  }

  /** Frames a model at once. */
  enter(model: Model, floor: Floor): void {
    const { controls } = this;
    const { camera } = controls;
    this.#scene = { model, floor };
    this.#fitsPlanes = true;
    // The last model's limits are at another scale.
    controls.setFeatures([]);
    controls.stop();
    controls.pick = model.pick;
    camera.setLens({ ...LENS, near: model.size / 1000, far: model.size * 10 });
    camera.setAngles(OPENING_ANGLES);
    camera.setDistance(model.size);
    camera.setView(viewWithProjection(camera, this.projection));
    camera.setView(viewToFit(camera, model.bounds, { padding: this.#padding() }));
    this.setMode(this.mode === 'walk' ? 'orbit' : this.mode);
  }

  setMode(name: ModeName): void {
    const { controls } = this;
    const startsWalking = name === 'walk' && this.mode !== name;
    this.mode = name;
    this.#isFree = false;
    this.#applyMode();
    // Someone who lands from an overview wants to see ahead, not their feet.
    if (startsWalking) controls.lookAround(0, -controls.camera.getAngles().pitch);
  }

  setProjection(projection: Projection): void {
    this.projection = projection;
    this.#finishMorph();
  }

  /** Frames the model from a side or along a direction to the eye, or else as it is seen now. */
  frame(side?: Side | Vec3): void {
    if (!this.#scene) return;
    const { bounds } = this.#scene.model;
    const padding = this.#padding();
    const camera = this.#withOwnLens();
    if (this.mode === 'walk' || this.mode === 'map') this.setMode('orbit');
    if (this.mode === 'orbit') camera.level();
    this.goTo(side ? viewFrom(camera, side, { bounds, padding }) : viewToFit(camera, bounds, { padding }));
  }

  goTo(view: View, options?: MoveOptions): Promise<Outcome> {
    this.#noteLens(view);
    return moveTo(this.controls, view, options);
  }

  jumpTo(view: View): void {
    this.controls.stop();
    this.controls.camera.setView(view);
    this.#noteLens(view);
  }

  #noteLens({ lens }: View): void {
    if (lens.kind !== 'morph') this.projection = lens.kind === 'orthographic' ? lens.kind : 'perspective';
    this.dispatchEvent(new Event('change'));
  }

  /** A copy of the camera, without a lens that it has borrowed from a camera file. */
  #withOwnLens(): Camera {
    const camera = this.controls.camera.clone();
    const { kind, near, far } = camera.lens;
    if (['calibrated', 'physical', 'offAxis'].includes(kind)) camera.setLens({ ...LENS, near, far });
    return camera;
  }

  #finishMorph(): void {
    this.goTo(viewWithProjection(this.#withOwnLens(), this.projection, { fovY: LENS.fovY }));
  }

  #padding(): FitOptions['padding'] {
    const [width, height] = this.controls.camera.viewport;
    const margin = 0.07 * Math.min(width, height);
    const side = width > 4 * PANEL_WIDTH ? PANEL_WIDTH : margin;
    const hasBar = this.#scene?.model.cameraSet && height > 3 * CAMERA_BAR_HEIGHT;
    return { left: side, right: side, top: margin, bottom: hasBar ? CAMERA_BAR_HEIGHT : margin };
  }

  #applyMode(): void {
    if (!this.#scene) return;
    const { model, floor } = this.#scene;
    const { metre, size, cast } = model;
    const modes: Record<ModeName, () => Mode> = {
      orbit: orbitMode,
      trackball: trackballMode,
      map: mapMode,
      walk: () =>
        walkMode({
          speed: 2.5 * metre,
          eyeHeight: 1.7 * metre,
          ground: (ray) => cast(ray, Infinity)?.distance ?? floor.dropFrom(ray),
        }),
      fly: () => flightMode({ speed: Math.max(5 * metre, size / 6) }),
    };
    const freeMode = this.mode === 'walk' || this.mode === 'fly' ? 'fly' : 'trackball';
    this.controls.setMode(modes[this.#isFree ? freeMode : this.mode]());
    this.#applyFeatures();
  }

  #applyFeatures(): void {
    if (!this.#scene) return;
    const { model, floor } = this.#scene;
    const { metre, size, cast } = model;
    const rules = [
      limits({ distance: [size * 1e-4, size * 1e3] }),
      ...(this.mode === 'map' ? [inertia()] : []),
      ...(this.collides ? [collisions({ cast, radius: 0.3 * metre, stepHeight: 0.4 * metre })] : []),
    ];
    this.controls.setFeatures([
      ...(this.#fitsPlanes ? [clipPlanes({ bounds: floor.bounds })] : []),
      ...(this.#isFree ? [] : rules),
    ]);
    this.dispatchEvent(new Event('change'));
  }
}

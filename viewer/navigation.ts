import {
  type Controls,
  clipPlanes,
  collisions,
  type FitOptions,
  flightMode,
  inertia,
  limits,
  type Mode,
  mapMode,
  moveTo,
  orbitMode,
  perspective,
  type Side,
  trackballMode,
  type View,
  viewFrom,
  viewToFit,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import type { Floor } from './floor.js';
import type { Model } from './model.js';

export type ModeName = 'orbit' | 'trackball' | 'map' | 'walk' | 'fly';
export type Projection = 'perspective' | 'orthographic';

export const LENS = perspective({ fovY: Math.PI / 3.6 });

/** Pixels that the cards cover at each side, which framing avoids where there is room. */
const PANEL_WIDTH = 260;

/** Where a model is first seen from. */
const OPENING_ANGLES = { yaw: -0.5, pitch: -0.5, roll: 0 };

/** The viewer's choices of mode, projection and view, made to suit the model's scale. */
export class Navigation {
  mode: ModeName = 'orbit';
  projection: Projection = 'perspective';
  /** Walls stop a walker or a flier unless that is turned off; an orbit about a model's inside would be trapped. */
  readonly #collides = { orbit: false, trackball: false, map: false, walk: true, fly: true };
  #scene?: { model: Model; floor: Floor };

  constructor(readonly controls: Controls) {
    // Input may have interrupted the morph between projections.
    controls.on('rest', () => controls.camera.lens.kind === 'morph' && this.#finishMorph());
  }

  get collides(): boolean {
    return this.#collides[this.mode];
  }

  set collides(collides: boolean) {
    this.#collides[this.mode] = collides;
    this.#equip();
  }

  /** Frames a model at once. */
  enter(model: Model, floor: Floor): void {
    const { controls } = this;
    const { camera } = controls;
    this.#scene = { model, floor };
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
    this.#equip();
    // Someone who lands from an overview wants to see ahead, not their feet.
    if (startsWalking) controls.lookAround(0, -controls.camera.getAngles().pitch);
  }

  setProjection(projection: Projection): void {
    this.projection = projection;
    this.#finishMorph();
  }

  /** Frames the model from a side, or from the present direction. */
  frame(side?: Side): void {
    if (!this.#scene) return;
    const { camera } = this.controls;
    const { bounds } = this.#scene.model;
    const padding = this.#padding();
    if (this.mode === 'walk' || this.mode === 'map') this.setMode('orbit');
    this.goTo(side ? viewFrom(camera, side, { bounds, padding }) : viewToFit(camera, bounds, { padding }));
  }

  goTo(view: View, signal?: AbortSignal): ReturnType<typeof moveTo> {
    if (view.lens.kind !== 'morph')
      this.projection = view.lens.kind === 'orthographic' ? view.lens.kind : 'perspective';
    return moveTo(this.controls, view, { signal });
  }

  #finishMorph(): void {
    this.goTo(viewWithProjection(this.controls.camera, this.projection, { fovY: LENS.fovY }));
  }

  #padding(): FitOptions['padding'] {
    const [width, height] = this.controls.camera.viewport;
    const margin = 0.07 * Math.min(width, height);
    const side = width > 4 * PANEL_WIDTH ? PANEL_WIDTH : margin;
    return { left: side, right: side, top: margin, bottom: margin };
  }

  #equip(): void {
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
    const mode = modes[this.mode]();
    this.controls.setMode(mode);
    this.controls.setFeatures([
      clipPlanes({ bounds: floor.bounds }),
      limits({ distance: [size * 1e-4, size * 1e3] }),
      ...(this.mode === 'map' ? [inertia()] : []),
      ...(this.collides ? [collisions({ cast, radius: 0.3 * metre, stepHeight: 0.4 * metre })] : []),
    ]);
  }
}

import {
  type Bounds,
  type Camera,
  type Controls,
  clipPlanes,
  type Insets,
  type MoveOptions,
  moveTo,
  type Outcome,
  type View,
  viewToFit,
  viewWithProjection,
} from 'eyepoint';
import { isBorrowed, LENS, type Projection, projectionOf, roomOf } from './lenses.js';
import { featuresFor, isFirstPerson, type ModeName, modeFor, pickFor, type Site } from './rules.js';
import { isSamePose } from './scene/same-pose.js';
import { standNear } from './standing.js';

/** Where a model is first seen from. */
const OPENING_ANGLES = { yaw: -0.5, pitch: -0.5, roll: 0 };
/** What framing leaves free, as a share of the room's shorter side. */
const MARGIN = 0.05;

/** Seconds that it takes to come down to a walk. */
const GLIDE = 0.8;

/** The viewer's choices of mode and view. A change of mode or rules sends "change". */
export class Navigation extends EventTarget {
  mode: ModeName = 'orbit';
  /** Walls stop a walker or a flier unless that is turned off; an orbit about a model's inside would be trapped. */
  readonly #collides = { orbit: false, trackball: false, map: false, walk: true, fly: true };
  #fitsPlanes = true;
  /** Those for whom the mode's rules are suspended. */
  readonly #freed = new Set<object>();
  #site?: Site;
  /** What was framed last, and from where. */
  #framed?: { bounds: Bounds; view: View };
  #morphsTo: Projection = 'perspective';

  constructor(readonly controls: Controls) {
    super();
    // A stop may have cut short the morph between projections.
    controls.on(
      'rest',
      () => controls.camera.lens.kind === 'morph' && !this.#freed.size && this.setProjection(this.#morphsTo),
    );
    // The view cube frames the model too.
    controls.on('end', () => {
      const framed = this.#framed;
      if (this.#site && !isSamePose(this.#fit(this.goal, this.#site.model.bounds), controls.goalView))
        this.#framed = framed;
    });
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

  /** A camera that stands where the present move will end, so that the next one adds to it. */
  get goal(): Camera {
    const camera = this.controls.camera.clone();
    camera.setView(this.controls.goalView);
    return camera;
  }

  /** Suspends the mode's rules for someone, so that a given pose is kept as it is, roll and all. */
  setFree(holder: object, isFree: boolean): void {
    if (isFree === this.#freed.has(holder)) return;
    this.#freed[isFree ? 'add' : 'delete'](holder);
    this.#applyMode();
  }

  /** Frames a model at once. */
  enter(site: Site): void {
    const { controls } = this;
    const { camera } = controls;
    const { size, bounds } = site.model;
    const projection = projectionOf(controls.goalView.lens);
    this.#site = site;
    this.#fitsPlanes = true;
    // The last model's limits are at another scale.
    controls.setFeatures([]);
    controls.stop();
    camera.setLens({ ...LENS, near: size / 1000, far: size * 10 });
    camera.setAngles(OPENING_ANGLES);
    camera.setDistance(size);
    camera.setView(viewWithProjection(camera, projection));
    camera.setView(this.#fit(camera, bounds));
    this.setMode(this.mode === 'walk' ? 'orbit' : this.mode);
  }

  /** Keeps the picture in what the cards leave, and a framed model framed. */
  setInsets(insets: Insets): void {
    const [framed, { controls }] = [this.#framed, this];
    const isStillFramed = framed && isSamePose(framed.view, controls.goalView);
    const isOnItsWay = !isSamePose(controls.camera.getView(), controls.goalView);
    controls.camera.setInsets(insets);
    if (!isStillFramed) return;
    const view = this.#fit(this.goal, framed.bounds);
    if (isOnItsWay) this.goTo(view);
    else this.jumpTo(view);
  }

  setMode(name: ModeName): void {
    const startsWalking = name === 'walk' && this.mode !== name;
    // In a parallel view, going forward changes nothing.
    const needsDepth = isFirstPerson(name) && projectionOf(this.controls.goalView.lens) === 'orthographic';
    this.mode = name;
    this.#freed.clear();
    if (startsWalking || needsDepth) this.#glideIn(startsWalking);
    else this.#applyMode();
  }

  #glideIn(startsWalking: boolean): void {
    const camera = this.#goalWithOwnLens();
    camera.setView(viewWithProjection(camera, 'perspective', { fovY: LENS.fovY }));
    if (startsWalking && this.#site) standNear(camera, this.#site);
    // The mode's rules begin on arrival, or the ground and the walls would catch the camera on its way.
    this.setFree(camera, true);
    this.goTo(camera.getView(), { duration: GLIDE }).then(() => this.setFree(camera, false));
  }

  /** By default, to the other one. */
  setProjection(projection?: Projection): void {
    const other =
      projectionOf(this.controls.goalView.lens) === 'perspective' ? 'orthographic' : 'perspective';
    const goal = this.#goalWithOwnLens();
    this.#morphsTo = projection ?? other;
    if (this.#morphsTo === 'orthographic' && isFirstPerson(this.mode)) this.setMode('orbit');
    const view = viewWithProjection(goal, this.#morphsTo, { fovY: LENS.fovY });
    if (this.#framed && isSamePose(this.#framed.view, goal.getView())) this.#framed.view = view;
    this.goTo(view);
  }

  /** Takes the viewer's own lens again, and leaves the eye where it is. */
  resetLens(): void {
    const view = this.controls.goalView;
    const { near, far } = view.lens;
    if (projectionOf(view.lens) === 'perspective') this.goTo({ ...view, lens: { ...LENS, near, far } });
    else this.frame();
  }

  /** Frames the model or other bounds, as they are seen now. */
  frame(bounds: Bounds | undefined = this.#site?.model.bounds): void {
    if (bounds) this.goTo(this.#fit(this.#readyToFrame(), bounds));
  }

  /** The model as it was first seen. It leaves a mode that cannot show that. */
  openingView(): View {
    const camera = this.#readyToFrame();
    camera.setAngles(OPENING_ANGLES);
    return this.#site ? this.#fit(camera, this.#site.model.bounds) : camera.getView();
  }

  goTo(view: View, options?: MoveOptions): Promise<Outcome> {
    this.#morphsTo = projectionOf(view.lens);
    return moveTo(this.controls, view, options);
  }

  jumpTo(view: View): void {
    this.#morphsTo = projectionOf(view.lens);
    this.controls.stop();
    this.controls.camera.setView(view);
  }

  #readyToFrame(): Camera {
    const camera = this.#goalWithOwnLens();
    if (this.mode === 'walk' || this.mode === 'map') this.setMode('orbit');
    if (this.mode === 'orbit') camera.level();
    return camera;
  }

  #goalWithOwnLens(): Camera {
    const camera = this.goal;
    const { near, far } = camera.lens;
    if (isBorrowed(camera.lens)) camera.setLens({ ...LENS, near, far });
    return camera;
  }

  #fit(camera: Camera, bounds: Bounds): View {
    const room = Math.min(...roomOf(camera));
    const view = viewToFit(camera, bounds, { padding: MARGIN * Math.max(room, 0) });
    this.#framed = { bounds, view };
    return view;
  }

  #applyMode(): void {
    if (!this.#site) return;
    this.controls.pick = pickFor(this.mode, this.#site);
    const freeMode = isFirstPerson(this.mode) ? 'fly' : 'trackball';
    this.controls.setMode(modeFor(this.#freed.size > 0 ? freeMode : this.mode, this.#site));
    this.#applyFeatures();
  }

  #applyFeatures(): void {
    if (!this.#site) return;
    const { model, floor } = this.#site;
    this.controls.setFeatures([
      ...(this.#fitsPlanes ? [clipPlanes({ bounds: floor.bounds })] : []),
      ...(this.#freed.size > 0 ? [] : featuresFor(this.mode, model, this.collides)),
    ]);
    this.dispatchEvent(new Event('change'));
  }
}

import { type Camera, cameraFromJSON, convert, type ReadonlyCamera, type View } from 'eyepoint';
import { Line, Vector3 } from 'three';
import { withClipRange } from '../src/camera/optics.js';
import { type Box, imageBoxOf, lensToShow } from './lenses.js';
import { asPinhole, drawnIn } from './scene/axes.js';
import { markFrustum } from './scene/frusta.js';
import { isSamePose } from './scene/same-pose.js';
import { OUTSIDE_ONLY } from './scene/stage.js';
import type { Viewer } from './viewer.js';

const SECONDS = 0.4;

interface Visit {
  /** With its distortion and image size, as it was read or has been edited since. */
  camera: Camera;
  isEdited: boolean;
  hasArrived: boolean;
}

/** Puts the viewer's camera in the place of one from a file, until the user moves on. It sends "change". */
export class LookThrough extends EventTarget {
  /** The camera that was chosen last. */
  index?: number;
  #visit?: Visit;
  /** The view from before the first look, which outlasts moving on. */
  #overview?: View;

  constructor(readonly viewer: Viewer) {
    super();
    viewer.on('up', () => {
      this.index = this.#overview = undefined;
      this.#end();
    });
    viewer.on('room', () => this.#visit && this.#travel(this.#visit, this.#visit.hasArrived ? 0 : SECONDS));
    viewer.on('draw', () => {
      if (this.#visit?.hasArrived && !isSamePose(this.#visit.camera, viewer.camera)) this.#end();
    });
  }

  get isActive(): boolean {
    return this.#visit !== undefined;
  }

  get canLeave(): boolean {
    return this.#overview !== undefined;
  }

  get isEdited(): boolean {
    return this.#visit?.isEdited ?? false;
  }

  /** The file's own camera, with its distortion, image size and planes, while the eye is in its place. */
  get fileCamera(): ReadonlyCamera | undefined {
    return this.#visit?.hasArrived ? this.#visit.camera : undefined;
  }

  /** The same as it is drawn: without distortion, and between the planes that are in use. */
  get pinhole(): Camera | undefined {
    const pinhole = this.fileCamera && asPinhole(convert(this.fileCamera, this.fileCamera.convention));
    const { near, far } = this.viewer.camera.lens;
    pinhole?.setLens(withClipRange(pinhole.lens, near, far));
    return pinhole;
  }

  /** Takes the view of a camera in any convention at once. In the place of a file's camera, it is an edit of that. */
  jumpTo(given: ReadonlyCamera): void {
    const camera = convert(given, drawnIn(this.viewer.world));
    const visit = this.#visit;
    if (visit && isSamePose(visit.camera, camera)) {
      Object.assign(visit, { camera, isEdited: visit.isEdited || given !== visit.camera });
      this.#travel(visit, 0);
    } else {
      this.#end();
      this.viewer.navigation.jumpTo(visit ? this.#viewThrough(camera) : camera.getView());
    }
  }

  async choose(index: number, duration = SECONDS): Promise<void> {
    const { model, navigation } = this.viewer;
    if (!model?.cameraSet?.cameras[index]) return;
    const { cameras, world } = model.cameraSet;
    const camera = convert(cameraFromJSON(cameras[index].camera), drawnIn(world));
    camera.setWorldUp(this.viewer.camera.worldUp);
    // An orbit from here should go round what is in view.
    const ahead = model.bounds.getCenter(new Vector3()).sub(new Vector3(...camera.position));
    camera.setDistance(Math.max(ahead.dot(new Vector3(...camera.forward)), model.size / 10));

    this.#overview ??= navigation.goal.getView();
    this.index = index;
    this.#visit = { camera, isEdited: false, hasArrived: false };
    this.#refresh();
    await this.#travel(this.#visit, duration);
  }

  /** Goes round from the last camera to the first. */
  step(by: 1 | -1): void {
    const count = this.viewer.model?.cameraSet?.cameras.length ?? 1;
    this.choose(((this.index ?? (by > 0 ? -1 : 0)) + by + count) % count);
  }

  /** Goes back to the view from before. */
  leave(): void {
    const overview = this.#overview;
    this.#overview = undefined;
    this.#end();
    if (overview) this.viewer.navigation.goTo(overview);
  }

  /** Where the camera's image lies in the window, in pixels. */
  imageBox(): Box | undefined {
    const camera = this.pinhole;
    return camera && imageBoxOf(camera, this.viewer.camera);
  }

  #viewThrough(camera: Camera): View {
    return { ...camera.getView(), lens: lensToShow(asPinhole(camera.clone()), this.viewer.camera) };
  }

  async #travel(from: Visit, duration: number): Promise<void> {
    const { navigation } = this.viewer;
    // A copy, by which a move that this one interrupts can tell that it is out of date.
    const visit = { ...from };
    this.#visit = visit;
    const view = this.#viewThrough(visit.camera);
    const outcome = duration > 0 ? await navigation.goTo(view, { duration }) : navigation.jumpTo(view);
    if (visit !== this.#visit) return;
    visit.hasArrived = true;
    if (outcome === 'interrupted') this.#end();
    else this.#refresh();
  }

  #end(): void {
    this.#visit = undefined;
    this.#refresh();
  }

  #refresh(): void {
    const { model, navigation, redraw } = this.viewer;
    const frusta = model?.frusta;
    navigation.setFree(this, this.isActive);
    if (frusta) {
      // From inside, its neighbours would fill the picture.
      frusta.parent?.traverse(
        (part) => part instanceof Line && part.layers.set(this.isActive ? OUTSIDE_ONLY : 0),
      );
      markFrustum(frusta, this.index ?? -1);
    }
    redraw();
    this.dispatchEvent(new Event('change'));
  }
}

import {
  type Camera,
  cameraFromJSON,
  convert,
  type Lens,
  orthographic,
  project,
  type ReadonlyCamera,
  unproject,
  type View,
} from 'eyepoint';
import { Vector3 } from 'three';
import { drawnIn } from './scene/axes.js';
import { asPinhole, markFrustum } from './scene/frusta.js';
import { OUTSIDE_ONLY } from './scene/stage.js';
import type { Viewer } from './viewer.js';

const SECONDS = 0.4;

/** Edges would be stretched over the window, which has another shape than the camera's own image. */
function unstretched({ lens, ...view }: View): View {
  if (lens.kind !== 'orthographic' || lens.top === undefined || lens.bottom !== -lens.top)
    return { ...view, lens };
  return { ...view, lens: orthographic({ height: 2 * lens.top, near: lens.near, far: lens.far }) };
}

const shapeOf = (lens: Lens) => JSON.stringify({ ...lens, near: 0, far: 0 });

function isSamePose(a: Camera, b: Camera): boolean {
  const gap = (name: 'position' | 'forward' | 'up') =>
    new Vector3(...a[name]).distanceTo(new Vector3(...b[name]));
  return gap('position') / a.distance + gap('forward') + gap('up') < 1e-6;
}

/** Puts the viewer's camera in the place of one from a file, until the user moves on. It sends "change". */
export class LookThrough extends EventTarget {
  /** The camera that was chosen last. */
  index?: number;
  #visit?: { asRead: ReadonlyCamera; camera: Camera; hasArrived: boolean; overview: View };

  constructor(readonly viewer: Viewer) {
    super();
    viewer.on('model', () => {
      this.index = undefined;
      this.#end();
    });
    viewer.on('up', () => this.#end());
    viewer.on('draw', () => this.#endUnlessAt(viewer.camera));
  }

  get isActive(): boolean {
    return this.#visit !== undefined;
  }

  /** The file's own camera, with its distortion, image size and planes, while the view is still that one. */
  get fileCamera(): ReadonlyCamera | undefined {
    const { camera, navigation } = this.viewer;
    if (!this.#visit?.hasArrived) return undefined;
    const [live, own] = [camera.lens, unstretched(this.#visit.camera.getView()).lens];
    const hasPlanes = navigation.fitsPlanes || (live.near === own.near && live.far === own.far);
    return hasPlanes && shapeOf(live) === shapeOf(own) ? this.#visit.asRead : undefined;
  }

  /** Takes the view of a camera in any convention at once, as it is, even where that ends the look. */
  jumpTo(given: ReadonlyCamera): void {
    const camera = this.#asDrawn(given);
    this.#endUnlessAt(camera);
    this.viewer.navigation.jumpTo(unstretched(camera.getView()));
  }

  async choose(index: number, duration = SECONDS): Promise<void> {
    const { model, navigation } = this.viewer;
    if (!model?.cameraSet) return;
    const { cameras, world } = model.cameraSet;
    const asRead = convert(cameraFromJSON(cameras[index].camera), drawnIn(world));
    asRead.setWorldUp(this.viewer.camera.worldUp);
    // An orbit from here should go round what is in view.
    const ahead = model.bounds.getCenter(new Vector3()).sub(new Vector3(...asRead.position));
    asRead.setDistance(Math.max(ahead.dot(new Vector3(...asRead.forward)), model.size / 10));
    const camera = this.#asDrawn(asRead);

    const visit = {
      asRead,
      camera,
      hasArrived: false,
      overview: this.#visit?.overview ?? this.viewer.camera.getView(),
    };
    this.index = index;
    this.#visit = visit;
    this.#refresh();
    const outcome = await navigation.goTo(unstretched(camera.getView()), { duration });
    if (visit !== this.#visit) return;
    visit.hasArrived = true;
    if (outcome === 'interrupted') this.#end();
    else this.#refresh();
  }

  /** Goes round from the last camera to the first. */
  step(by: 1 | -1): void {
    const count = this.viewer.model?.cameraSet?.cameras.length ?? 1;
    this.choose(((this.index ?? (by > 0 ? -1 : 0)) + by + count) % count);
  }

  /** Goes back to the view from before. */
  leave(): void {
    const overview = this.#visit?.overview;
    this.#end();
    if (overview) this.viewer.navigation.goTo(overview);
  }

  /** Where the camera's image lies in the window, in pixels. */
  imageBox(): Record<'left' | 'top' | 'width' | 'height', number> | undefined {
    if (!this.#visit?.hasArrived) return undefined;
    const { camera } = this.#visit;
    const [[left, top], [right, bottom]] = [[0, 0], camera.viewport].map(([x, y]) =>
      project(this.viewer.camera, unproject(camera, [x, y, camera.distance])),
    );
    return { left, top, width: right - left, height: bottom - top };
  }

  #asDrawn(camera: ReadonlyCamera): Camera {
    return asPinhole(convert(camera, drawnIn(this.viewer.world)));
  }

  #endUnlessAt(camera: Camera): void {
    if (this.#visit?.hasArrived && !isSamePose(this.#visit.camera, camera)) this.#end();
  }

  #end(): void {
    this.#visit = undefined;
    this.#refresh();
  }

  #refresh(): void {
    const { model, navigation, redraw } = this.viewer;
    const frusta = model?.frusta;
    navigation.isFree = this.isActive;
    if (frusta) {
      // From inside, its neighbours would fill the picture.
      frusta.layers.set(this.isActive ? OUTSIDE_ONLY : 0);
      markFrustum(frusta, this.index ?? -1);
    }
    redraw();
    this.dispatchEvent(new Event('change'));
  }
}

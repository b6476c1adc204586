import { type Camera, cameraFromJSON, convert, orthographic, project, unproject, type View } from 'eyepoint';
import { Vector3 } from 'three';
import { drawnIn } from './scene/axes.js';
import { asPinhole, frustaIn, markFrustum } from './scene/frusta.js';
import type { Viewer } from './viewer.js';

const SECONDS = 0.4;

/** Edges would be stretched over the window, which has another shape than the camera's own image. */
function unstretched({ lens, ...view }: View): View {
  if (lens.kind !== 'orthographic' || lens.top === undefined || lens.bottom !== -lens.top)
    return { ...view, lens };
  return { ...view, lens: orthographic({ height: 2 * lens.top, near: lens.near, far: lens.far }) };
}

/** Puts the viewer's camera in the place of one from a file, until the user moves on. It sends "change". */
export class LookThrough extends EventTarget {
  /** The camera that was chosen last. */
  index?: number;
  #visit?: { camera: Camera; hasArrived: boolean; overview: View };

  constructor(readonly viewer: Viewer) {
    super();
    viewer.on('model', () => {
      this.index = undefined;
      this.#end();
    });
    viewer.on('up', () => this.#end());
    viewer.on('draw', () => this.#visit?.hasArrived && !this.#isAt(this.#visit.camera) && this.#end());
  }

  get isActive(): boolean {
    return this.#visit !== undefined;
  }

  async choose(index: number): Promise<void> {
    const { model, navigation } = this.viewer;
    if (!model?.cameraSet) return;
    const { cameras, world } = model.cameraSet;
    const camera = asPinhole(convert(cameraFromJSON(cameras[index].camera), drawnIn(world)));
    // An orbit from here should go round what is in view.
    const ahead = model.bounds.getCenter(new Vector3()).sub(new Vector3(...camera.position));
    camera.setDistance(Math.max(ahead.dot(new Vector3(...camera.forward)), model.size / 10));

    const visit = {
      camera,
      hasArrived: false,
      overview: this.#visit?.overview ?? this.viewer.camera.getView(),
    };
    this.index = index;
    this.#visit = visit;
    this.#refresh();
    const outcome = await navigation.goTo(unstretched(camera.getView()), { duration: SECONDS });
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

  #isAt(camera: Camera): boolean {
    const live = this.viewer.camera;
    const gap = (name: 'position' | 'forward' | 'up') =>
      new Vector3(...live[name]).distanceTo(new Vector3(...camera[name]));
    return gap('position') / camera.distance + gap('forward') + gap('up') < 1e-6;
  }

  #end(): void {
    this.#visit = undefined;
    this.#refresh();
  }

  #refresh(): void {
    const { model, navigation, redraw } = this.viewer;
    const frusta = model && frustaIn(model.object);
    navigation.isFree = this.isActive;
    if (frusta) {
      // From inside, its neighbours would fill the picture.
      frusta.visible = !this.isActive;
      markFrustum(frusta, this.index ?? -1);
    }
    redraw();
    this.dispatchEvent(new Event('change'));
  }
}

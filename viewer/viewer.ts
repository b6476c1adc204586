import { type Axes, Camera, Controls, type Vec3 } from 'eyepoint';
import { type Attachment, animate, attach, attachGamepad, attachPointerLock } from 'eyepoint/dom';
import { LENS, Navigation } from './navigation.js';
import { axisAlong, UP_AXES } from './scene/axes.js';
import { floorUnder } from './scene/floor.js';
import type { Model } from './scene/model.js';
import { Stage } from './scene/stage.js';

/** "model": another is shown. "up": it has been stood anew, as a new one is too. "draw": after each frame. */
type ViewerEvent = 'model' | 'up' | 'draw';

/** One model on a canvas, and the camera that moves round it. The cards in `ui/` listen to it and command it. */
export class Viewer {
  readonly camera = new Camera({ lens: LENS });
  readonly controls = new Controls(this.camera);
  readonly navigation = new Navigation(this.controls);
  readonly stage: Stage;
  readonly attachment: Attachment;
  readonly redraw: () => void;
  readonly #events = new EventTarget();
  model?: Model;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
    this.attachment = attach(this.controls, canvas, { label: 'The model. Arrow keys turn it.' });
    attachPointerLock(this.controls, canvas);
    attachGamepad(this.controls);
    this.redraw = animate(this.controls, () => this.#draw()).redraw;
    canvas.addEventListener('webglcontextrestored', this.redraw);
  }

  /** What the model's coordinates mean: as its camera file says, or else as is usual for its up axis. */
  get world(): Axes {
    return this.model?.cameraSet?.world ?? UP_AXES[axisAlong(this.camera.worldUp) ?? '+Y'].world;
  }

  on(type: ViewerEvent, listener: () => void): void {
    this.#events.addEventListener(type, listener);
  }

  show(model: Model): void {
    this.model = model;
    this.stand(model.up);
    this.#events.dispatchEvent(new Event('model'));
    // Whoever reads that it has loaded should find it on screen.
    this.controls.update(0);
    this.#draw();
  }

  /** Takes a direction as up, and frames the model. */
  stand(up: Vec3): void {
    if (!this.model) return;
    this.camera.setWorldUp(up);
    const floor = floorUnder(this.model, this.camera.worldUp);
    this.stage.show(this.model, floor);
    this.navigation.enter(this.model, floor);
    this.#events.dispatchEvent(new Event('up'));
  }

  #draw(): void {
    this.stage.draw(this.camera);
    this.#events.dispatchEvent(new Event('draw'));
  }
}

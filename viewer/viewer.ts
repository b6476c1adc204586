import { type Axes, Camera, Controls, type Insets, type Vec3 } from 'eyepoint';
import { type Attachment, animate, attach, attachGamepad } from 'eyepoint/dom';
import { LENS } from './lenses.js';
import { Navigation } from './navigation.js';
import { axisAlong, twinIn, UP_AXES } from './scene/axes.js';
import { type Floor, floorUnder } from './scene/floor.js';
import type { Model } from './scene/model.js';
import type { SplatLayer } from './scene/splat-layer.js';
import { Stage } from './scene/stage.js';

/**
 * "model": another is shown. "up": it has been stood anew, as a new one is too.
 * "room": the window or the cards have changed size. "draw": after each frame.
 */
type ViewerEvent = 'model' | 'up' | 'room' | 'draw';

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
  floor?: Floor;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, () => this.redraw());
    this.attachment = attach(this.controls, canvas, { label: 'The model. Arrow keys turn it.' });
    attachGamepad(this.controls);
    this.redraw = animate(this.controls, () => this.#draw()).redraw;
    canvas.addEventListener('webglcontextrestored', this.redraw);
  }

  /** What the model's coordinates mean: as its camera file says, or else as is usual for its up axis. */
  get world(): Axes {
    return this.model?.cameraSet?.world ?? UP_AXES[axisAlong(this.camera.worldUp) ?? '+Y'].world;
  }

  /** The camera in the model's world, without the shift that the cards give it. */
  get twin(): Camera {
    return twinIn(this.world, this.camera);
  }

  on(type: ViewerEvent, listener: () => void): void {
    this.#events.addEventListener(type, listener);
  }

  /** @param splats What draws the model's splats, if it has any and Spark can run. */
  show(model: Model, splats?: SplatLayer): void {
    this.stage.setSplats(splats);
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
    this.floor = floorUnder(this.model, this.camera.worldUp);
    this.stage.show(this.model, this.floor);
    this.navigation.enter({ model: this.model, floor: this.floor });
    this.#events.dispatchEvent(new Event('up'));
  }

  setInsets(insets: Insets): void {
    this.navigation.setInsets(insets);
    this.#events.dispatchEvent(new Event('room'));
  }

  #draw(): void {
    this.stage.draw(this.camera);
    this.#events.dispatchEvent(new Event('draw'));
  }
}

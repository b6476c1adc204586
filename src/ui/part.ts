import { type Controls, pipelineOf } from '../controls/controls.js';

/** What every part does: it follows the camera, commands it on the user's behalf, and undoes all that it has done. */
export class Part {
  readonly #undos: (() => void)[] = [];

  constructor(readonly controls: Controls) {
    const pipeline = pipelineOf(controls);
    this.onClose(pipeline.settingsWatch.add(() => pipeline.isDisposed && this.close()));
  }

  get isClosed(): boolean {
    return this.#undos.length === 0;
  }

  onClose(undo: () => void): void {
    this.#undos.push(undo);
  }

  readonly close = (): void => {
    for (const undo of this.#undos.splice(0).reverse()) undo();
  };

  listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    target.addEventListener(type, listener as EventListener);
    this.onClose(() => target.removeEventListener(type, listener as EventListener));
  }

  /**
   * Calls `draw` now, and once for each frame or task that changes the camera or the controls' settings.
   *
   * @returns A function that asks for it to be called again, before the page is next painted.
   */
  draws(draw: () => void): () => void {
    const { controls } = this;
    let isDue = false;
    const drawIfDue = () => {
      if (!isDue || this.isClosed) return;
      isDue = false;
      draw();
    };
    function redraw(): void {
      if (!isDue) queueMicrotask(drawIfDue);
      isDue = true;
    }
    this.onClose(controls.camera.onChange(redraw));
    this.onClose(controls.pipeline.settingsWatch.add(redraw));
    this.onClose(controls.on('change', drawIfDue));
    draw();
    return redraw;
  }

  /** Runs a press's commands as the user's own, between `'start'` and `'end'`. Disabled controls ignore it. */
  press(commands: () => unknown): void {
    const { pipeline, enabled } = this.controls;
    if (!enabled) return;
    pipeline.setGesture(commands, true);
    try {
      commands();
      pipeline.mover.note('input');
    } finally {
      pipeline.setGesture(commands, false);
    }
  }
}

import { type Controls, pipelineOf } from '../controls/controls.js';
import { callback } from '../math/checks.js';
import { redrawCounts } from './redraws.js';

/** What `animate` returns. Call it to stop the loop; calling it twice is safe. */
export interface Animation {
  (): void;
  /**
   * Draws on the next frame even if the camera has not changed. Call it when your scene has changed; a camera
   * that walks or collides then feels its surroundings again, and markers look for what covers them.
   */
  redraw(): void;
}

/** What `animate` takes its frames and its time from, such as a window or a worker's `self`. */
export type FrameSource = Pick<Window, 'requestAnimationFrame' | 'cancelAnimationFrame' | 'performance'>;

/**
 * A render loop that draws on demand. It updates the controls, and calls `draw` once at the start and then
 * whenever the camera has changed. It sleeps while nothing moves, and wakes on input, a command or a direct
 * change to the camera.
 *
 * @param draw Renders your scene. It gets the seconds since the previous frame, or since the loop woke.
 * @param frames The window whose `requestAnimationFrame` to use, such as a popup. Default the global one,
 * which works in a worker too.
 * @example
 * ```ts
 * const stop = animate(controls, () => render(camera.viewProjectionMatrix(new Float32Array(16))));
 * ```
 */
export function animate(
  controls: Controls,
  draw: (seconds: number) => void,
  frames: FrameSource = globalThis,
): Animation {
  const pipeline = pipelineOf(controls);
  callback('draw', draw);
  /** The frame that has been requested or is running. */
  let request: number | undefined;
  let lastTime = 0;
  let needsDrawing = false;
  let isSceneNew = false;
  let isStopped = false;

  function wake(): void {
    if (request !== undefined || isStopped) return;
    lastTime = frames.performance.now();
    request = frames.requestAnimationFrame(frame);
  }

  function redraw(): void {
    needsDrawing = true;
    wake();
  }

  function frame(time: number): void {
    // A frame's time is when it began, which may be just before the waking.
    const seconds = Math.max(time - lastTime, 0) / 1000;
    lastTime = time;
    try {
      // While the loop runs, the controls survey the scene by themselves.
      if (isSceneNew && !controls.active) {
        isSceneNew = false;
        pipeline.record.requestSurvey();
      }
      controls.update(seconds);
      if (!needsDrawing || isStopped) return;
      needsDrawing = false;
      draw(seconds);
    } finally {
      const hasWork = needsDrawing || isSceneNew || controls.active;
      request = hasWork && !isStopped ? frames.requestAnimationFrame(frame) : undefined;
    }
  }

  const subscriptions = [
    controls.on('wake', wake),
    controls.camera.onChange(redraw),
    pipeline.settingsWatch.add(() => pipeline.isDisposed && stop()),
  ];

  function stop(): void {
    isStopped = true;
    if (request !== undefined) frames.cancelAnimationFrame(request);
    for (const unsubscribe of subscriptions) unsubscribe();
  }

  redraw();
  return Object.assign(stop, {
    redraw() {
      isSceneNew = true;
      redrawCounts.set(controls, (redrawCounts.get(controls) ?? 0) + 1);
      redraw();
    },
  });
}

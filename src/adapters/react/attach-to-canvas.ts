import type { Controls } from '../../controls/controls.js';
import { type Attachment, attach, attachThrough } from '../../dom/attach.js';

/**
 * Takes input from a canvas's event source. If that is round the canvas, such as the whole page, the canvas still
 * gives the viewport and takes the focus.
 */
export function attachToCanvas(controls: Controls, canvas: HTMLElement, source: HTMLElement): Attachment {
  if (source === canvas || !source.contains?.(canvas)) return attach(controls, source);
  const detach = attachThrough(source, controls, canvas, {});
  const { touchAction } = source.style;

  // An event source makes the canvas ignore the pointer, so the source has to do what a press on it would.
  function passFocus(): void {
    const { activeElement, body } = source.ownerDocument;
    if (activeElement === body) canvas.focus({ preventScroll: true });
  }
  const shareTouchAction = () => Object.assign(source.style, { touchAction: canvas.style.touchAction });

  source.addEventListener('pointerup', passFocus);
  const unwatch = controls.pipeline.settingsWatch.add(shareTouchAction);
  shareTouchAction();
  return Object.assign(
    () => {
      detach();
      unwatch();
      source.removeEventListener('pointerup', passFocus);
      source.style.touchAction = touchAction;
    },
    {
      setOptions(options: Parameters<Attachment['setOptions']>[0]) {
        detach.setOptions(options);
        shareTouchAction();
      },
    },
  );
}

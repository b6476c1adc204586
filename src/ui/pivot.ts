import type { Controls } from '../controls/controls.js';
import { project } from '../queries/project.js';
import { Widget } from './overlay.js';
import { ACCENT, BACKGROUND } from './theme.js';

const STYLE = `.pivot{position:absolute;top:-7px;left:-7px;width:14px;height:14px;border:2px solid ${BACKGROUND};border-radius:50%;background:${ACCENT};box-shadow:0 0 3px #0008}`;

/**
 * Marks the point that a drag turns the camera about, for as long as the drag lasts.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes the mark.
 * @throws TypeError for a bad container.
 * @example
 * ```ts
 * attachPivot(controls, container);
 * ```
 */
export function attachPivot(controls: Controls, container: HTMLElement): () => void {
  const widget = new Widget(controls, container, STYLE);
  const mark = widget.add('view', 'pivot');
  const { camera, pipeline } = controls;
  const redraw = widget.draws(() => {
    const isOrbit = pipeline.goal.drag?.command === 'orbit' && pipeline.held === 'target';
    const [x, y, depth] = project(camera, controls.pivot);
    mark.hidden = !isOrbit || depth < camera.lens.near;
    if (!mark.hidden) mark.style.translate = `${x}px ${y}px`;
  });
  widget.onClose(controls.on('end', redraw));
  return widget.close;
}

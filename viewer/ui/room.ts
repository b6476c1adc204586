import type { Viewer } from '../viewer.js';
import { find } from './elements.js';

/** Pixels of room, each way. */
const LEAST_FOR_CUBE = 200;

/** Tells the camera what the cards leave of the window. */
export function watchRoom(viewer: Viewer): void {
  const room = find('#room', HTMLElement);
  let last = '';

  function measure(): void {
    const { width, height } = viewer.canvas.getBoundingClientRect();
    const { left, top, right, bottom } = room.getBoundingClientRect();
    const insets = { left, top, right: Math.max(width - right, 0), bottom: Math.max(height - bottom, 0) };
    const now = JSON.stringify([width, height, insets]);
    if (now === last || right <= left || bottom <= top) return;
    last = now;
    document.body.classList.toggle('cramped', Math.min(right - left, bottom - top) < LEAST_FOR_CUBE);
    viewer.camera.setViewport(width, height);
    viewer.setInsets(insets);
  }

  const observer = new ResizeObserver(measure);
  for (const element of [room, viewer.canvas]) observer.observe(element);
}

import { project, type Quat } from 'eyepoint';
import type { Viewer } from '../viewer.js';
import { find } from './elements.js';

/** Marks the pivot from the moment that a gesture turns the camera. */
export function addPivotMarker(viewer: Viewer): void {
  const { camera, controls } = viewer;
  const marker = find('#pivot', HTMLElement);
  let atStart: { orientation: Quat; eye: string } | undefined;

  controls.on('start', () => {
    atStart = { orientation: camera.orientation, eye: String(camera.position) };
  });
  controls.on('end', () => {
    atStart = undefined;
    marker.hidden = true;
  });

  viewer.on('draw', () => {
    if (!atStart || controls.mode.drag === 'look') return;
    const { orientation, eye } = atStart;
    const hasTurned = camera.orientation.some((part, i) => Math.abs(part - orientation[i]) > 1e-3);
    const [x, y, depth] = project(camera, controls.pivot);
    marker.hidden = !hasTurned || eye === String(camera.position) || depth < camera.lens.near;
    marker.style.translate = `${x}px ${y}px`;
  });
}

import { type Controls, project, type Quat } from 'eyepoint';
import { find } from './elements.js';

/** Marks the pivot from the moment that a gesture turns the camera. Call the result after each draw. */
export function pivotMarker(controls: Controls): () => void {
  const { camera } = controls;
  const marker = find('#pivot', HTMLElement);
  let atStart: { orientation: Quat; eye: string } | undefined;

  controls.on('start', () => {
    atStart = { orientation: camera.orientation, eye: String(camera.position) };
  });
  controls.on('end', () => {
    atStart = undefined;
    marker.hidden = true;
  });

  return () => {
    if (!atStart || controls.mode.drag === 'look') return;
    const { orientation, eye } = atStart;
    const hasTurned = camera.orientation.some((part, i) => Math.abs(part - orientation[i]) > 1e-3);
    const [x, y, depth] = project(camera, controls.pivot);
    marker.hidden = !hasTurned || eye === String(camera.position) || depth < camera.lens.near;
    marker.style.translate = `${x}px ${y}px`;
  };
}

import { Camera, Controls, mapMode } from 'eyepoint';
import { animate, receiveInput } from 'eyepoint/dom';

// Starting late loses the page's first messages.
await new Promise((resolve) => setTimeout(resolve, 100));

const camera = new Camera({ position: [0, 0, 10], target: [0, 0, 0] });
const controls = new Controls(camera);
receiveInput(controls, self);
animate(controls, () => {});
controls.on('rest', () => postMessage({ position: camera.position, viewport: camera.viewport }));
addEventListener('message', ({ data }) => {
  if (data === 'map') controls.setMode(mapMode());
});
postMessage('ready');

// A camera 10 units from the origin. Nothing updates it but `rest`, so tests do not depend on timing.
import * as eyepoint from 'eyepoint';
import * as dom from 'eyepoint/dom';

Object.assign(window, eyepoint, dom);

window.makeView = (element, controlsOptions, attachOptions) => {
  const camera = new eyepoint.Camera({ position: [0, 0, 10], target: [0, 0, 0] });
  const controls = new eyepoint.Controls(camera, controlsOptions);
  const events = [];
  for (const event of ['start', 'end']) controls.on(event, () => events.push(event));
  const detach = dom.attach(controls, element, attachOptions);

  /** Lets so many seconds of held keys pass, and reports the camera's goal. */
  function rest(seconds = 0) {
    controls.smoothing = 0;
    for (let i = 0; i < seconds * 10; i++) controls.update(0.1);
    controls.update(0);
    const { position, target, distance, viewport, lens } = camera;
    const origin = eyepoint.project(camera, [0, 0, 0]).slice(0, 2);
    return { ...camera.getAngles(), position, target, distance, viewport, origin, fovY: lens.fovY, events };
  }
  return { camera, controls, detach, rest, element };
};

window.setUp = (...options) =>
  Object.assign(window, window.makeView(document.querySelector('#view'), ...options)) && null;
window.startWorker = () => new Worker(new URL('input-worker.js', import.meta.url), { type: 'module' });

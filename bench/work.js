// Each case sets up, and gives a `step` to time and the `result` that must agree with the peer's.
// The peer is three.js unless another is named.
import * as bulk from './cases/bulk.js';
import * as engines from './cases/engines.js';
import * as flight from './cases/flight.js';
import * as orbit from './cases/orbit.js';

function framesOf(name, { moving, idle }, peer) {
  const details = { peer, steps: 100, tolerance: 1e-3 };
  return {
    [`${name}: a moving frame`]: { cases: moving, ...details },
    [`${name}: an idle frame`]: { cases: idle, ...details },
  };
}

export const WORK = {
  ...framesOf('three.js, with damping and limits', engines.three, 'OrbitControls'),
  ...framesOf('three.js, as camera-controls', engines.cameraControls, 'camera-controls'),
  ...framesOf('Babylon.js, with limits', engines.babylon, 'ArcRotateCamera'),
  ...framesOf('PlayCanvas, with damping and limits', engines.playCanvas, 'OrbitController'),
  ...framesOf('Bare orbit, to the view-projection', orbit.bare),
  'Pitch, yaw, roll, slide and view-projection': { cases: flight.cases, steps: 100, tolerance: 1e-9 },
  // Float32 may decide a few items on the boundary otherwise.
  'Cull 100k spheres': { cases: bulk.spheres, items: 1e5, tolerance: 3, scales: true },
  'Cull 100k boxes': { cases: bulk.boxes, items: 1e5, tolerance: 3, scales: true },
  'Project 1M points': { cases: bulk.points, items: 1e6, tolerance: 0.01, scales: true },
};

// Each case sets up, and gives a `step` to time and the `result` that must agree with three.js's.
import * as bulk from './cases/bulk.js';
import * as flight from './cases/flight.js';
import * as orbit from './cases/orbit.js';

export const WORK = {
  'Orbit command, update and view-projection': { cases: orbit.moving, steps: 100, tolerance: 1e-3 },
  'Idle update': { cases: orbit.idle, steps: 100, tolerance: 1e-3 },
  'Pitch, yaw, roll, slide and view-projection': { cases: flight.cases, steps: 100, tolerance: 1e-9 },
  // Float32 may decide a few items on the boundary otherwise.
  'Cull 100k spheres': { cases: bulk.spheres, items: 1e5, tolerance: 3, scales: true },
  'Cull 100k boxes': { cases: bulk.boxes, items: 1e5, tolerance: 3, scales: true },
  'Project 1M points': { cases: bulk.points, items: 1e6, tolerance: 0.01, scales: true },
};

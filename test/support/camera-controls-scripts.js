// Seeded scripts of calls, writes and input for camera-controls, on an 800 x 600 element, and their comparison.
import CameraControls from 'camera-controls';
import fc from 'fast-check';
import { expect } from 'vitest';
import { either, place, some, tenths, way } from './orbit-scripts.js';

const { ACTION } = CameraControls;
const actions = (...names) => either(...names.map((name) => ACTION[name]));
const drags = ['ROTATE', 'TRUCK', 'SCREEN_PAN', 'OFFSET', 'DOLLY', 'ZOOM'];
const pinches = Object.keys(ACTION).filter((name) => name.startsWith('TOUCH'));
const slides = actions('TOUCH_ROTATE', 'TOUCH_TRUCK', 'TOUCH_SCREEN_PAN', 'TOUCH_OFFSET', 'NONE');

const eased = fc.boolean();
const near = [tenths(-2, 2), tenths(-2, 2), tenths(-2, 2)];
/** Never at an azimuth of exactly ±π, where rounding decides its sign. */
const far = [tenths(-3, 3).map((x) => x + 0.05), tenths(4, 9), tenths(4, 9)];
const size = fc.tuple(tenths(1, 4), tenths(1, 4), tenths(1, 4));
const box = fc
  .tuple(fc.tuple(...near), size)
  .map(([min, sides]) => ({ box: [min, min.map((x, i) => x + sides[i])] }));
const mesh = fc.record({ mesh: fc.tuple(...near), size });
const padding = fc
  .tuple(fc.boolean(), tenths(0, 2), tenths(0, 2))
  .map(([cover, x, y]) => ({ cover, paddingLeft: x, paddingRight: x, paddingTop: y, paddingBottom: y }));

/** The arguments of each method that changes something. */
export const CALLS = {
  rotate: [tenths(-4, 4), tenths(-1, 1), eased],
  rotateTo: [tenths(-7, 7), tenths(0.2, 3), eased],
  rotateAzimuthTo: [tenths(-7, 7), eased],
  rotatePolarTo: [tenths(0, 3), eased],
  normalizeRotations: [],
  dolly: [tenths(-3, 0.5), eased],
  dollyTo: [tenths(2, 20), eased],
  dollyInFixed: [tenths(0.5, 2), either(true)],
  zoom: [tenths(0, 1), eased],
  zoomTo: [tenths(0.5, 3), eased],
  truck: [tenths(-3, 3), tenths(-3, 3), eased],
  pan: [tenths(-3, 3), tenths(-3, 3), eased],
  forward: [tenths(-3, 3), eased],
  elevate: [tenths(-3, 3), eased],
  moveTo: [...near, eased],
  lookInDirectionOf: [...far, eased],
  setLookAt: [...far, ...near, eased],
  setPosition: [...far, eased],
  setTarget: [...near.map((x) => x.map((value) => value + 0.03)), eased],
  lerpLookAt: [...far, ...near, ...far, ...near, tenths(0, 1), eased],
  lerp: [
    fc.record({ target: fc.tuple(...near), position: fc.tuple(...far) }),
    fc.record({
      target: fc.tuple(...near),
      spherical: fc.tuple(tenths(3, 9), tenths(0.5, 2), tenths(-3, 3)),
    }),
    tenths(0, 1),
    eased,
  ],
  setFocalOffset: [tenths(-2, 2), tenths(-2, 2), tenths(0, 2), eased],
  setOrbitPoint: near,
  fitToBox: [fc.oneof(box, mesh), eased, padding],
  fitToSphere: [fc.oneof(fc.record({ sphere: fc.tuple(...near), radius: tenths(1, 3) }), mesh), eased],
  setBoundary: [
    either(undefined, {
      box: [
        [-2.5, -2.5, -40],
        [2.5, 40, 40],
      ],
    }),
  ],
  setViewport: [either(0, 100), either(0, 50), either(700), either(550)],
  saveState: [],
  reset: [eased],
  toJSON: [],
  fromJSON: [eased],
  stop: [],
  cancel: [],
  connect: [],
  disconnect: [],
  updateCameraUp: [],
  applyCameraUp: [],
};

/** The values of each property. Those that belong together share an entry. */
export const PROPERTIES = {
  distance: tenths(3, 12),
  azimuthAngle: tenths(-4, 4),
  polarAngle: tenths(0.3, 2.5),
  enabled: either(true, true, true, false),
  smoothTime: either(0.1, 0.25, 0.6),
  draggingSmoothTime: either(0.06, 0.125, 0.3),
  maxSpeed: either(Infinity, 8),
  restThreshold: either(0.01, 0.001),
  azimuthRotateSpeed: either(0.5, 1, -1.5),
  polarRotateSpeed: either(0.5, 1),
  dollySpeed: either(0.5, 2),
  truckSpeed: either(1, 2, 5),
  dollyDragInverted: fc.boolean(),
  dollyToCursor: fc.boolean(),
  infinityDolly: fc.boolean(),
  dragToOffset: fc.boolean(),
  boundaryFriction: either(0, 0.3, 1),
  minDistance: either(0.5, 6),
  maxDistance: either(14, Infinity),
  minZoom: either(0.1, 0.9),
  maxZoom: either(1.5, Infinity),
  minPolarAngle: either(0, 0.3),
  maxPolarAngle: either(1.2, Math.PI),
  minAzimuthAngle: either(-0.5, -Infinity),
  maxAzimuthAngle: either(1, Infinity),
  interactiveArea: either({ x: 0, y: 0, width: 1, height: 1 }, { x: 0.5, y: 0, width: 0.5, height: 1 }),
  mouseButtons: some({
    left: actions(...drags, 'NONE'),
    middle: actions(...drags),
    right: actions(...drags),
    wheel: actions(...drags, 'NONE'),
  }),
  touches: some({ one: slides, two: actions(...pinches), three: slides }),
};

const call = fc.oneof(
  ...Object.entries(CALLS).map(([name, args]) => fc.record({ call: fc.tuple(either(name), ...args) })),
);
const properties = fc
  .subarray(Object.keys(PROPERTIES), { maxLength: 8 })
  .chain((names) =>
    fc
      .record(Object.fromEntries(names.map((name) => [name, PROPERTIES[name]])))
      .map((record) => ({ ...record })),
  );
const write = fc.oneof({ arbitrary: call, weight: 3 }, fc.record({ properties }));

const step = fc.oneof(
  {
    arbitrary: fc.record({ type: either('write'), writes: fc.array(write, { minLength: 1, maxLength: 2 }) }),
    weight: 4,
  },
  fc.record({ type: either('drag'), from: place, by: way, button: either(0, 1, 2) }),
  fc.record({
    type: either('wheel'),
    at: place,
    delta: fc.tuple(either(0, 30), either(-240, -100, 53, 120)),
    isPinch: either(false, false, true),
  }),
  fc.record({ type: either('touch'), from: place, by: way, fingers: either(1, 2, 2, 3) }),
);

export const script = fc.record({
  setUp: fc.record({ isOrthographic: fc.boolean(), isZUp: fc.boolean() }),
  steps: fc
    .tuple(properties, fc.array(step, { minLength: 6, maxLength: 6 }))
    .map(([first, steps]) => [{ type: 'write', writes: [{ properties: first }] }, ...steps]),
});

/** The fingers that stay still. Of three, the last is between the others, or else the original jumps. */
export const stillFingers = ({ from: [x, y], fingers }) =>
  [
    [x - 80, y],
    [x + 80, y],
  ].slice(0, fingers - 1);

export function expectAlike([original, ours], step) {
  const label = JSON.stringify(step);
  expect([ours.pose, ours.readings], label).toBeNear([original.pose, original.readings], 2e-4);
  expect(ours.waiting, label).toBe(0);
  const eventsOf = ({ events }) => events.filter((type) => type !== 'rest' || !original.isHanging);
  expect(eventsOf(ours), label).toEqual(eventsOf(original));
  if (!original.isHanging)
    expect(Math.abs(ours.restFrame - original.restFrame), label).toBeLessThanOrEqual(2);
}

// Seeded scripts of input and of writes, for an 800 x 600 element, and their comparison.
import fc from 'fast-check';
import { expect } from 'vitest';

export const KINDS = [
  "three's OrbitControls",
  "three's MapControls",
  "drei's OrbitControls",
  "drei's MapControls",
];

const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
export const tenths = (min, max) => whole(min * 10, max * 10).map((value) => value / 10);
export const some = (fields) => fc.record(fields, { requiredKeys: [] }).map((record) => ({ ...record }));
export const either = (...values) => fc.constantFrom(...values);
const mostly = either(true, true, true, false);

const properties = fc
  .tuple(
    some({
      enableDamping: fc.boolean(),
      dampingFactor: either(0.05, 0.1, 0.25),
      rotateSpeed: either(0.5, 1, -1.5),
      panSpeed: either(0.5, 2),
      zoomSpeed: either(0.5, 2),
      keyPanSpeed: either(7, 20),
      keyRotateSpeed: either(1, 10),
      zoomToCursor: fc.boolean(),
      screenSpacePanning: fc.boolean(),
      enableRotate: mostly,
      enablePan: mostly,
      enableZoom: mostly,
      reverseOrbit: fc.boolean(),
    }),
    either({}, { minDistance: 8, maxDistance: 12 }, { minDistance: 14, maxDistance: 30 }),
    either({}, { minZoom: 0.8, maxZoom: 1.3 }),
    either({}, { minPolarAngle: 0.3, maxPolarAngle: 1 }),
    either({}, { minAzimuthAngle: -0.5, maxAzimuthAngle: 1 }),
  )
  .map((parts) => Object.assign({}, ...parts));

export const place = fc.tuple(whole(250, 550), whole(250, 400));
/** Long enough for three to call it a change, which it does from a thousandth of a unit. */
const stride = fc.tuple(whole(20, 90), either(-1, 1)).map(([size, sign]) => size * sign);
export const way = fc.tuple(stride, stride);
const modifier = either(undefined, undefined, 'Shift', 'Control');
const point = (reach) => fc.tuple(...Array(3).fill(tenths(-reach, reach)));

const step = fc.oneof(
  fc.record({ type: either('drag'), from: place, by: way, button: either(0, 0, 1, 2), modifier }),
  fc.record({ type: either('wheel'), at: place, deltaY: either(-240, -100, 53, 120) }),
  fc.record({
    type: either('key'),
    code: either('ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'),
    modifier,
  }),
  fc.record({ type: either('touch'), from: place, by: way, spread: either(undefined, -30, 40) }),
  fc.record({
    type: either('write'),
    write: fc.oneof(
      fc.record({ properties }),
      fc.record({ target: point(1) }),
      // Never at an azimuth of exactly ±π, where rounding decides which limit is nearer.
      fc.record({ position: point(3).map(([x, y, z]) => [x + 0.05, y + 8, z + 8]) }),
      fc.record({ call: either(['reset'], ['saveState'], ['dollyIn', 0.8], ['dollyOut', 0.7]) }),
    ),
  }),
);

export const script = fc.record({
  setUp: fc.record({ isOrthographic: fc.boolean(), isZUp: fc.boolean(), properties }),
  steps: fc.array(step, { minLength: 6, maxLength: 6 }),
});

export function expectAlike([original, ours], step) {
  const label = JSON.stringify(step);
  expect(ours.pose, label).toBeNear(original.pose, 1e-6);
  expect(ours.events, label).toEqual(original.events);
}

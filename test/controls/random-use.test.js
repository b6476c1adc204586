import {
  Controls,
  clipPlanes,
  flightMode,
  inertia,
  limits,
  mapMode,
  orbitMode,
  project,
  trackballMode,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  between,
  cameraMaker,
  check,
  direction,
  lens,
  levelCameraMaker,
  point,
} from '../support/arbitraries.js';
import { FRAME, settle } from '../support/frames.js';
import { add, length } from '../support/geometry.js';

const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const power = (low, high) => between(low, high).map((exponent) => 10 ** exponent);
const pixel = fc.tuple(between(-100, 1700), between(-100, 1300));
const rate = fc.constantFrom(0, 0, 1, -1, 0.3);
const size = fc.constantFrom(0, 1, 300, 800, 4000);

const mode = fc.constantFrom(
  ...[
    () => orbitMode(),
    () => orbitMode({ overPoles: true, throughTarget: 3 }),
    () => trackballMode(),
    () => mapMode(),
    () => walkMode(),
    () => flightMode(),
    () => flightMode({ selfLevel: 0.2 }),
  ].map((make) => ({ ...make(), [fc.toStringMethod]: () => String(make) })),
);

const commandOfSize = (amount, factor) =>
  fc.oneof(
    call('orbit', amount, amount),
    call('lookAround', amount, amount),
    call('twist', amount),
    call('pan', ...[0, 1].map(() => amount.map((x) => 100 * x))),
    call('dolly', factor, fc.option(pixel, { nil: undefined })),
    call('zoom', factor, fc.option(pixel, { nil: undefined })),
    call('dollyZoom', factor),
    pixel.map((at) => ['focus', ...at]),
    pixel.map((at) => ['grab', ...at]),
    call('release'),
    call('stop'),
    call('drive', fc.record({ forward: rate, right: rate, up: rate, yaw: rate, pitch: rate, roll: rate })),
    call('setMode', mode),
    call('setViewport', size, size),
    { weight: 6, arbitrary: call('update', fc.constantFrom(0, 1e-9, 0.004, FRAME, 0.1, 0.25, 1e6)) },
  );

const write = fc.oneof(
  call('setLens', lens),
  call('setPosition', point()),
  call('lookAt', point(), point()),
  call('roll', between(-4, 4)),
  call('setWorldUp', direction),
);

const options = fc.record({
  mode,
  smoothing: fc.constantFrom(0, 1e-6, 0.05, 0.2),
  pick: fc.constantFrom(
    undefined,
    () => undefined,
    () => 0,
    () => 4,
  ),
});
const extras = fc.subarray([inertia(), clipPlanes({ bounds: { center: [0, 0, 0], radius: 9 } })]);
const script = (step) => fc.array(step, { minLength: 40, maxLength: 120 });

/** The pixels that one unit covers, one unit ahead. */
function magnification(camera) {
  const ahead = add(camera.position, camera.forward);
  return project(camera, add(ahead, camera.right))[0] - project(camera, ahead)[0];
}

function play(controls, steps, verify) {
  for (const [name, ...args] of steps) {
    (name in Controls.prototype ? controls : controls.camera)[name](...args);
    verify();
  }
  controls.release();
  controls.drive({});
  settle(controls, verify, 0.25);
  expect(controls.update(FRAME)).toBe(false);
}

test('any mix of commands and writes, however extreme, stays finite and comes to rest', () => {
  const amount = fc.oneof(between(-4, 4), between(-1e6, 1e6));
  const step = fc.oneof({ weight: 10, arbitrary: commandOfSize(amount, power(-8, 8)) }, write);
  check(cameraMaker(), options, extras, script(step), (make, options, features, steps) => {
    const controls = new Controls(make(), { ...options, features });
    const { camera } = controls;
    play(controls, steps, () => {
      const isSound = camera.viewProjectionMatrix().every(Number.isFinite) && camera.distance > 0;
      if (!isSound || Math.abs(length(camera.orientation) - 1) > 1e-12) expect.fail(JSON.stringify(camera));
    });
  });
});

test('any mix of commands stays inside the limits on every frame', () => {
  const ranges = fc.record({
    distance: fc.tuple(between(0.5, 2), between(30, 60)),
    zoom: fc.tuple(between(0.3, 1), between(1, 4)),
    pitch: fc.tuple(between(-1.5, -1.2), between(-0.3, 1.5)),
    arc: between(0.1, 3),
    reach: between(0.1, 10),
  });
  const camera = levelCameraMaker({ pitch: between(-1.2, -0.3) });
  const step = commandOfSize(between(-4, 4), power(-1, 1));
  check(
    camera,
    options,
    extras,
    ranges,
    script(step),
    (make, options, extras, { arc, reach, ...range }, steps) => {
      const camera = make();
      const { target } = camera;
      const { yaw } = camera.getAngles();
      const box = { min: target.map((x) => x - reach), max: target.map((x) => x + reach) };
      const features = [...extras, limits({ ...range, yaw: [yaw - arc, yaw + arc], target: box })];
      const unzoomed = make();
      const outside = (value, [min, max]) => Math.max(min - value, value - max);
      const controls = new Controls(camera, { ...options, features });
      // The box bounds a body's eye. What is outside after a change of mode eases in, and never strays further.
      const bounded = () => (controls.mode.body ? camera.position : camera.target);
      const gaps = () => bounded().map((x, i) => Math.max(Math.abs(x - target[i]) - reach, 0));
      let [isBody, lastGaps] = [controls.mode.body, gaps()];
      play(controls, steps, () => {
        if (isBody !== controls.mode.body) [isBody, lastGaps] = [controls.mode.body, gaps()];
        unzoomed.setViewport(...camera.viewport);
        const angles = camera.getAngles();
        const excess = {
          distance: outside(camera.distance, range.distance),
          zoom: outside(magnification(camera) / magnification(unzoomed), range.zoom),
          pitch: outside(angles.pitch, range.pitch),
          yaw: Math.acos(Math.cos(angles.yaw - yaw)) - arc,
          target: Math.max(...gaps().map((gap, i) => gap - lastGaps[i])),
        };
        lastGaps = gaps().map((gap, i) => Math.min(gap, lastGaps[i]));
        if (!(Math.max(...Object.values(excess)) < 1e-7)) expect.fail(JSON.stringify(excess));
      });
      controls.orbit(0, 0);
      settle(controls, undefined, 0.25);
      expect(Math.max(...gaps())).toBeLessThan(1e-7);
    },
  );
});

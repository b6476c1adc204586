import {
  clipPlanes,
  flightMode,
  flyTo,
  inertia,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { between } from '../support/arbitraries.js';
import { FRAME } from '../support/frames.js';
import { turnBetween } from '../support/game.js';
import { distance, dot } from '../support/geometry.js';
import { controlsOver, WORLDS } from '../support/globes.js';

const MODES = {
  map: () => mapMode(),
  orbit: () => orbitMode(),
  walk: (radius) => walkMode({ speed: 1e-5 * radius, eyeHeight: 3e-7 * radius }),
  flight: (radius) => flightMode({ speed: 1e-4 * radius, selfLevel: 0.1 }),
};

const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const pixel = fc.tuple(between(0, 800), between(0, 600));
const amount = between(-1, 1);
const rate = fc.constantFrom(0, 0, 1, -1);
const view = fc.record({
  latitude: between(-90, 90),
  longitude: between(-180, 180),
  radii: between(-14, 1.8).map(Math.exp),
  yaw: between(-3, 3),
  pitch: between(-Math.PI / 2, -0.3),
});

const action = fc.oneof(
  {
    weight: 3,
    arbitrary: call('drag', fc.constantFrom('pan', 'pan', 'orbit', 'lookAround'), pixel, amount, amount),
  },
  { weight: 2, arbitrary: call('wheel', amount, pixel) },
  call('twist', amount),
  pixel.map((at) => ['focus', ...at]),
  call('stop'),
  call('drive', fc.record({ forward: rate, right: rate, up: rate, yaw: rate })),
  call('drive', fc.constant({})),
  call('mode', fc.constantFrom(...Object.keys(MODES))),
  call('go', fc.constantFrom(moveTo, flyTo), view),
);
const script = fc.array(fc.tuple(action, fc.constantFrom(1, 4, 15)), { minLength: 4, maxLength: 14 });

/** How far the picture has moved, in radians: by turning, and by travel as seen against the ground. */
function gapBetween(globe, from, to) {
  const range = Math.max(...[from, to].flatMap((camera) => [globe.eyeOf(camera).height, camera.distance]));
  return turnBetween(from, to) + distance(from.position, to.position) / range;
}

function play(world, start, isLimited, steps) {
  const { globe, radius } = WORLDS[world];
  const sized = ({ radii, ...rest }) => ({ ...rest, distance: radii * radius });
  const features = [inertia(), clipPlanes(), ...(isLimited ? [limits({ height: [0, 8 * radius] })] : [])];
  const controls = controlsOver(sized(start), { world, features });
  const { camera } = controls;
  let last = camera.clone();

  function update(seconds) {
    controls.update(seconds);
    expect([camera.position, camera.orientation, camera.lens.near, camera.lens.far]).toBeAllFinite();
    expect(globe.eyeOf(camera).height).toBeGreaterThan(0);
    if (seconds === 0) expect(gapBetween(globe, last, camera)).toBeLessThan(1e-4);
    last = camera.clone();
  }

  let hasFlown = false;
  const actions = {
    drag(frames, command, at, x, y) {
      const scale = command === 'pan' ? 20 : 0.05;
      controls.grab(...at);
      for (let i = 0; i < frames; i++) {
        controls[command](x * scale, y * scale);
        update(FRAME);
      }
      controls.release();
    },
    wheel(frames, speed, at) {
      for (let i = 0; i < frames; i++) {
        controls.dolly(Math.exp(0.4 * speed), at);
        update(FRAME);
      }
    },
    mode(_, name) {
      controls.setMode(MODES[name](radius));
      hasFlown ||= name === 'flight';
    },
    go: (_, move, place) => move(controls, globe.viewWithTarget(camera, sized(place)), { duration: 0.5 }),
  };
  for (const [[name, ...args], frames] of steps) {
    if (actions[name]) actions[name](frames, ...args);
    else controls[name](...args);
    update(0);
    for (let i = 0; i < frames; i++) {
      update(FRAME);
      // A flier may roll. And on an ellipsoid, the eye's vertical and the target's are not quite in one plane.
      if (!hasFlown) expect(dot(camera.right, camera.worldUp)).toBeWithin(0, 0.01);
    }
  }
  controls.drive({});
  for (let frames = 0; controls.active; frames++) {
    if (frames > 10 / FRAME) expect.fail('The controls did not come to rest in 10 seconds');
    update(4 * FRAME);
  }
  controls.setMode(orbitMode());
  for (let i = 0; i < 12; i++) update(0.25);
  expect(dot(camera.right, camera.worldUp)).toBeWithin(0, 1e-6);
}

test.each(Object.keys(WORLDS))(
  'on %s, any use stays finite, above ground and level, with no jump',
  (world) => {
    const { numRuns } = fc.readConfigureGlobal();
    const property = fc.property(view, fc.boolean(), script, (...given) => play(world, ...given));
    fc.assert(property, { numRuns: numRuns / 3, endOnFailure: true });
  },
);

import {
  follow,
  inertia,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  orthographic,
  panoramaMode,
  perspective,
  pickRay,
  unproject,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { RATES, run, settle, standardControls } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn } from '../support/game.js';

/** Pixels all round what the insets leave. */
function rimOf({ viewport: [width, height], insets: { left, right, top, bottom } }) {
  const shares = Array.from({ length: 21 }, (_, i) => i / 20);
  const at = (x, y) => [left + x * (width - left - right), top + y * (height - top - bottom)];
  return shares.flatMap((share) => [at(share, 0), at(share, 1), at(0, share), at(1, share)]);
}

/** The least gap between some points and the sides of a range for each of their parts. Negative outside. */
const marginOf = (points, ranges) =>
  Math.min(...points.flatMap((point) => ranges.flatMap(([min, max], i) => [point[i] - min, max - point[i]])));

const onPlane = (camera) => rimOf(camera).map((pixel) => unproject(camera, [...pixel, camera.distance]));
const onGround = (camera) =>
  rimOf(camera).map((pixel) => {
    const { origin, direction } = pickRay(camera, ...pixel);
    return [0, 2].map((i) => origin[i] - (direction[i] * origin[1]) / direction[1]);
  });
const inAngles = (camera) =>
  rimOf(camera).map((pixel) => {
    const [x, y, z] = pickRay(camera, ...pixel).direction;
    return [Math.atan2(x, -z), Math.asin(y)];
  });

const LEVEL = { min: [-30, -12, 0], max: [30, 12, 0] };
const BOARD = { min: [-60, 0, -50], max: [60, 0, 50] };
const flat = (lens) => ({
  mode: orbitMode(),
  rules: { target: LEVEL },
  view: { position: [0, 0, 10], lens },
  margin: (camera) =>
    marginOf(onPlane(camera), [
      [-30, 30],
      [-12, 12],
    ]),
});
const map = (lens) => ({
  mode: mapMode(),
  rules: { target: BOARD },
  view: { position: [6, 20, 12], lens },
  margin: (camera) =>
    marginOf(onGround(camera), [
      [-60, 60],
      [-50, 50],
    ]),
});
const sky = (yaw, pitch) => ({
  mode: panoramaMode(),
  rules: { yaw, pitch },
  view: { position: [0, 0, 1], lens: perspective({ fovY: 0.5 }) },
  margin: (camera) => marginOf(inAngles(camera), [yaw, pitch]),
});

const SCENES = {
  'a 2D level': flat(orthographic({ height: 10 })),
  'a level in perspective': flat(perspective()),
  'a tilted map': map(perspective()),
  'an isometric map': map(orthographic({ height: 20, near: -500 })),
  'part of a panorama': sky([-1, 1.4], [-0.6, 0.9]),
  'a narrow panorama': sky([-0.6, 0.5], [-1.5, 1.5]),
  'a band above the horizon': sky([-2.5, 2.5], [0.1, 1.2]),
};

describe.each(Object.entries(SCENES))('%s', (_, { mode, rules, view, margin }) => {
  function setUp() {
    const controls = standardControls(
      { mode, features: [limits({ ...rules, edges: true }), inertia()] },
      { ...view, target: [0, 0, 0] },
    );
    const check = () => expect(margin(controls.camera)).toBeGreaterThan(-1e-6);
    settle(controls, check);
    return { controls, camera: controls.camera, check };
  }

  test.each([15, 144])('shows nothing beyond on any frame at %i Hz, and reaches each edge', (rate) => {
    const { controls, camera, check } = setUp();
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0.7],
      [0, -1],
    ]) {
      controls.grab(400, 300);
      run(controls, 0.4, {
        rate,
        before: (seconds) => controls.pan(9000 * dx * seconds, 4000 * dy * seconds),
        after: check,
      });
      controls.release();
      run(controls, 0.2, { rate, after: check });
      controls.drive({ right: -dx, [mode.drag === 'pan' ? 'forward' : 'up']: dy, run: true });
      run(controls, 1.5, { rate, after: check });
      controls.drive({});
      settle(controls, check, 1 / rate);
      expect(margin(camera)).toBeLessThan(1e-3);
      controls.dolly(1.3, [100, 100]);
      settle(controls, check, 1 / rate);
    }
  });

  test('stops zooming out when the range fills the picture, and comes back in at once', () => {
    const { controls, camera, check } = setUp();
    run(controls, 1, { before: () => controls.dolly(1.2, [700, 100]), after: check });
    settle(controls, check);
    const wider = camera.clone();
    wider[mode.body ? 'zoom' : 'dolly'](mode.body ? 0.999 : 1.001);
    expect(margin(wider)).toBeLessThan(0);
    const before = camera.viewProjectionMatrix();
    controls.dolly(2, [100, 500]);
    settle(controls, check);
    expect(camera.viewProjectionMatrix()).toBeNear(before, 1e-6);
    controls.dolly(0.8);
    settle(controls, check);
    expect(margin(camera)).toBeGreaterThan(0.01);
  });

  test('holds through a timed move, a resize, insets and a write', () => {
    const { controls, camera, check } = setUp();
    moveTo(
      controls,
      {
        target: [500, mode.drag === 'pan' && !mode.body ? 0 : 300, 0],
        ...(!mode.body && { distance: 400, ...camera.getAngles() }),
      },
      { duration: 1 },
    );
    settle(controls, check);
    for (const change of [
      () => camera.setViewport(2400, 500),
      () => camera.setViewport(300, 900),
      () => camera.setInsets({ left: 100, top: 200 }),
      () => camera.setInsets({}),
      () => camera.zoom(0.8),
    ]) {
      change();
      controls.update(0);
      check();
      settle(controls, check);
    }
    moveTo(controls, { insets: { right: 150 } });
    settle(controls, check);
  });
});

test.each(GAME_CONVENTIONS)(
  'in %s a followed hero reaches the corner of the level, and the picture stops there',
  (name) => {
    const { at, local, controlsAt } = gameIn(name);
    const [a, b] = [at(-30, -12, 0), at(30, 12, 0)];
    const target = { min: a.map((x, i) => Math.min(x, b[i])), max: a.map((x, i) => Math.max(x, b[i])) };
    const ends = RATES.map((rate) => {
      const controls = controlsAt(
        [0, 0, -9],
        { features: [limits({ target, edges: true })] },
        { lens: orthographic({ height: 12 }) },
      );
      let time = 0;
      follow(controls, () => at(Math.min(15 * time, 29), -Math.min(9 * time, 11), 0), {
        deadZone: [0.2, 0.1],
      });
      const after = () =>
        expect(
          marginOf(onPlane(controls.camera).map(local), [
            [-30, 30],
            [-12, 12],
          ]),
        ).toBeGreaterThan(-1e-9);
      run(controls, 3, { rate, before: (seconds) => (time += seconds), after });
      return local(controls.camera.target);
    });
    for (const end of ends) expect(end).toBeWithin([22, -6, 0], 1e-6);
  },
);

test('a range that is smaller than the picture at the greatest zoom is centred, and the other still pans', () => {
  const features = [limits({ target: { min: [0, 0, 0], max: [100, 4, 0] }, zoom: [0.1, 2], edges: true })];
  const controls = standardControls(
    { features },
    { position: [50, 30, 10], target: [50, 30, 0], lens: orthographic({ height: 12 }) },
  );
  controls.pan(1e5, 1e5);
  settle(controls);
  expect([controls.camera.target, controls.camera.lens.height]).toBeNear([[4, 2, 0], 6], 1e-8);
});

test('a map that tilts up to the horizon moves steadily, comes to rest, and keeps its near ground within', () => {
  const controls = standardControls(
    { mode: mapMode(), features: [limits({ target: BOARD, edges: true })] },
    { position: [0, 30, 1], target: [0, 0, 0] },
  );
  const { camera } = controls;
  let last = camera.distance;
  function after() {
    expect(Math.abs(Math.log(camera.distance / last))).toBeLessThan(0.08);
    last = camera.distance;
  }
  run(controls, 3, { before: (seconds) => controls.orbit(0, 0.6 * seconds), after });
  controls.pan(0, -1e5);
  settle(controls, after);
  expect(camera.getAngles().pitch).toBeGreaterThan(-0.1);
  expect(
    Math.max(
      ...onGround(camera)
        .filter((_, i) => i % 4 === 1)
        .map(([, z]) => z),
    ),
  ).toBeWithin(50, 1e-6);
});

test('edges that are added to a camera outside them ease it in', () => {
  const controls = standardControls(
    {},
    { position: [0, 0, 10], target: [0, 0, 0], lens: orthographic({ height: 12 }) },
  );
  controls.pan(-2000, 0);
  settle(controls);
  controls.addFeature(limits({ target: LEVEL, edges: true }));
  run(controls, 1 / 60);
  expect(controls.camera.target[0]).toBeGreaterThan(33);
  settle(controls);
  expect(controls.camera.target[0]).toBeNear(22, 1e-9);
  expect(() => limits({ edges: 'yes' })).toThrow(/edges must be one of/);
});

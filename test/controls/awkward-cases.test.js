// Where modes, features, lenses and picks meet.
import {
  Controls,
  clipPlanes,
  collisions,
  createPath,
  flightMode,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  orthographic,
  perspective,
  playPath,
  project,
  trackballMode,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread, standardControls } from '../support/frames.js';
import { angleBetween, DEGREE, distance, QUARTER, standardCamera } from '../support/geometry.js';
import { FLOOR, planePick, sceneOf } from '../support/scenes.js';

const ORIGIN = [0, 0, 0];
const ground = planePick(ORIGIN, [0, 1, 0]);
const from = (position, lens) => ({ position, target: ORIGIN, lens });
const NOTCH = Math.exp(-0.16);

/** Runs to rest, and returns the most that something changed in a frame. */
function largestStep(controls, read, measure = distance) {
  let [last, largest] = [read(controls.camera), 0];
  settle(controls, () => {
    largest = Math.max(largest, measure(last, read(controls.camera)));
    last = read(controls.camera);
  });
  return largest;
}

describe('with the target held in a flat box', () => {
  const features = [limits({ target: { min: [-50, 0, -50], max: [50, 0, 50] } })];

  test.each([mapMode, orbitMode])('a focus glides in %o', (mode) => {
    const controls = standardControls({ mode: mode(), features, pick: ground }, from([0, 10, 20]));
    settle(controls);
    controls.focus(400, 200);
    controls.update(0);
    expect(controls.camera.position).toBeNear([0, 10, 20]);
    const way = distance(controls.goalView.position, [0, 10, 20]);
    expect(largestStep(controls, ({ position }) => position)).toBeLessThan(0.21 * way);
    expect(project(standardCamera(from([0, 10, 20])), controls.camera.target).slice(0, 2)).toBeNear([
      400, 200,
    ]);
  });

  test('setDistance moves nothing on screen', () => {
    const controls = standardControls({ features }, from([0, 10, 20]));
    controls.move((goal) => goal.setDistance(5));
    settle(controls, () => expect(controls.camera.position).toBeNear([0, 10, 20]));
  });
});

describe('a dolly toward a picked surface', () => {
  test.each([
    [-200, undefined],
    [-200, [700, 100]],
    [-20, [700, 100]],
    [2, undefined],
  ])('stops at the least distance from a wall at z = %i (cursor %j)', (z, pixel) => {
    const options = { pick: planePick([0, 0, z], [0, 0, 1]), features: [limits({ distance: [2, 50] })] };
    const controls = standardControls(options, from([0, 0, 5]));
    const { camera } = controls;
    const after = () => expect(camera.distance).toBeWithin(26, 24 + 1e-9);
    run(controls, 200 * FRAME, { before: () => controls.dolly(0.9, pixel), after });
    settle(controls, after);
    expect(camera.position[2]).toBeNear(z + 2, 1e-9);
  });

  test("keeps a map's target on flat ground at the least distance", () => {
    const options = { mode: mapMode(), pick: ground, features: [limits({ distance: [2, 50] })] };
    const controls = standardControls(options, from([0, 10, 10]));
    run(controls, 1, { before: () => controls.dolly(0.9, [400, 100]) });
    settle(controls);
    expect([controls.camera.target[1], controls.camera.distance]).toBeNear([0, 2], 1e-9);
  });

  test('gathers pace toward a wall that is far out of reach', () => {
    const options = { pick: planePick([0, 0, -1e4], [0, 0, 1]) };
    const controls = standardControls(options, from([0, 0, 1]));
    run(controls, 1, { before: () => controls.dolly(NOTCH) });
    expect(controls.goalView.position[2]).toBeLessThan(-9000);
  });
});

describe.each([mapMode, orbitMode, trackballMode])(
  'ground that is 900 away, with the target at 10, in %o',
  (mode) => {
    const drag = (command, x, y) => (controls, pixel) => {
      controls.grab(...pixel);
      controls[command](x, y);
      controls.release();
    };

    test.each([
      ['a notch in', (controls, pixel) => controls.dolly(NOTCH, pixel)],
      ['a notch out', (controls, pixel) => controls.dolly(1 / NOTCH, pixel)],
      ['a zoom', (controls, pixel) => controls.zoom(1 / NOTCH, pixel)],
      ['a pan', drag('pan', 50, 0)],
      ['an orbit', drag('orbit', 0.3, 0)],
      ['a focus', (controls, pixel) => controls.focus(...pixel)],
    ])('does not fling the camera by %s', (_, gesture) => {
      const controls = standardControls({ mode: mode(), pick: ground }, from([0, 1, 10]));
      gesture(controls, project(controls.camera, [0, 0, -890]).slice(0, 2));
      settle(controls);
      expect(distance(controls.camera.position, [0, 1, 10])).toBeWithin(5, 4.9);
    });
  },
);

test("a map's target stays on the ground through a dolly toward the horizon", () => {
  const controls = standardControls({ mode: mapMode(), pick: ground }, from([0, 1, 10]));
  const pixel = project(controls.camera, [0, 0, -890]).slice(0, 2);
  run(controls, 0.1, { before: () => controls.dolly(NOTCH, pixel) });
  settle(controls, () => expect(project(controls.camera, [0, 0, -890]).slice(0, 2)).toBeWithin(pixel, 1e-6));
  expect(controls.camera.target[1]).toBeWithin(0, 1e-9);
});

test.each([0.1, 0.5, 0.9])(
  'an orbit rests %f of the way through a morph from a near plane behind the eye',
  (share) => {
    const controls = standardControls({}, { lens: orthographic({ height: 10, near: -100 }) });
    const view = viewWithProjection(controls.camera, 'perspective');
    moveTo(controls, view, { duration: 1, easing: 'linear' });
    run(controls, share);
    controls.orbit(0.5, 0);
    controls.pan(40, 0);
    expect(settle(controls)).toBeLessThan(2);
  },
);

test.each([walkMode, flightMode])('looking around in %o moves no body, whatever the limits', (mode) => {
  const { cast } = sceneOf(FLOOR);
  const range = { target: { min: [-5, 0, -5], max: [5, 3, 5] }, distance: [1, 6], pitch: [-1, 1] };
  const options = { mode: mode(), features: [limits(range), collisions({ cast })] };
  const controls = standardControls(options, { position: [0, 1.7, 4], target: [0, 1.7, -4] });
  controls.lookAround(Math.PI, 1.2);
  expect(settle(controls, () => expect(controls.camera.position).toBeNear([0, 1.7, 4]))).toBeLessThan(2);
  controls.move((goal) => goal.translate([0, 0, 30]));
  settle(controls);
  expect(controls.camera.position).toBeNear([0, 1.7, 5], 1e-9);
});

test.each([
  ['is its surface', 0],
  ['holds its mountains too', 9000],
])('clip planes do not cut ground that is 71 away, on a sphere of the Earth that %s', (_, margin) => {
  const radius = 6_371_000;
  const camera = standardCamera({ position: [0, radius + 50, 50], target: [0, radius, 0] });
  const bounds = { center: ORIGIN, radius: radius + margin };
  settle(new Controls(camera, { features: [clipPlanes({ bounds })] }));
  // The nearest ground in view is at the bottom of the screen, 45 deep.
  expect(camera.lens.near).toBeWithin(23, 21);
  expect(camera.lens.far).toBeGreaterThan(radius);
});

describe.each([orbitMode, mapMode])('an orthographic view in %o', (mode) => {
  const { pick } = sceneOf(FLOOR, [
    [-10, 0, -10],
    [10, 30, 10],
  ]);

  test.each(['dolly', 'zoom'])(
    'keeps the size of a roof that a %s has gone into, on changing to perspective',
    (command) => {
      const controls = standardControls(
        { mode: mode(), pick },
        from([0, 100, 1e-6], orthographic({ height: 100 })),
      );
      const { camera } = controls;
      const factor = command === 'dolly' ? NOTCH : 1 / NOTCH;
      run(controls, 14 * FRAME, { before: () => controls[command](factor, [420, 300]) });
      settle(controls);
      const corner = project(camera, [4, 30, 1]).slice(0, 2);
      moveTo(controls, viewWithProjection(camera, 'perspective', { fovY: 50 * DEGREE }));
      settle(controls, () => expect(project(camera, [4, 30, 1]).slice(0, 2)).toBeWithin(corner, 1e-3));
      expect(camera.position[1]).toBeGreaterThan(40);
      expect(camera.lens.fovY).toBe(50 * DEGREE);
    },
  );
});

test('the former lens comes back after an orthographic zoom, if its angle is given', () => {
  const lens = perspective({ fovY: 50 * DEGREE });
  const camera = standardCamera({ lens });
  camera.setView(viewWithProjection(camera, 'orthographic'));
  camera.zoom(10);
  camera.setView(viewWithProjection(camera, 'perspective', { fovY: lens.fovY }));
  expect(camera.lens).toEqual(lens);
  expect(camera.position).toBeNear([0, 0, 1]);
});

test.each([flightMode, walkMode])('from %o with the nose up, a map looks down at the ground', (mode) => {
  const controls = standardControls({ mode: mode(), pick: ground }, { position: [0, 20, 0] });
  const { camera } = controls;
  camera.pitch(24 * DEGREE);
  camera.setDistance(45);
  controls.setMode(mapMode());
  settle(controls, () => expect(camera.position).toBeNear([0, 20, 0]));
  expect([camera.getAngles().pitch, camera.target[1]]).toBeNear([-30 * DEGREE, 0], 1e-9);
});

test("a flier's eye stays where it is on changing to a map whose target is held on the ground", () => {
  const features = [limits({ target: { min: [-99, 0, -99], max: [99, 50, 99] } })];
  const pose = { position: [0, 10, 0], target: [0, 27.8, -40] };
  const controls = standardControls({ mode: flightMode(), features }, pose);
  controls.setMode(mapMode());
  settle(controls);
  expect([controls.camera.position, controls.camera.target[1]]).toBeNear([0, 10, 0, 0], 1e-9);
});

describe('the horizon levels by under 2.5 degrees a frame', () => {
  const rollStep = (controls) => largestStep(controls, ({ right }) => right, angleBetween);

  test('on a small drag after a move to a rolled view', () => {
    const controls = standardControls();
    moveTo(controls, { roll: 1.2 }, { duration: 0 });
    controls.grab(400, 300);
    controls.orbit(0, 0.04);
    controls.release();
    expect(rollStep(controls)).toBeLessThan(2.5 * DEGREE);
    expect([controls.camera.getAngles(), controls.camera.target]).toBeNear([0, 0.04, 0, ORIGIN]);
  });

  test.each([orbitMode, walkMode])('on entering %o upside down, at any frame rate', (mode) => {
    const upsideDown = () => {
      const controls = standardControls({ mode: flightMode() });
      controls.camera.roll(3);
      controls.setMode(mode());
      return controls;
    };
    expect(rollStep(upsideDown())).toBeLessThan(2.5 * DEGREE);
    const ups = RATES.map((rate) => {
      const controls = upsideDown();
      controls.orbit(1, 0.5);
      run(controls, 4 / 3, { rate });
      return controls.camera.up;
    });
    expect(spread(ups)).toBeLessThan(1e-9);
  });
});

test('a turn after a free roll levels the horizon again', () => {
  const controls = standardControls();
  controls.orbit(0.1, 0);
  controls.move((goal) => goal.steer(0, 0, 0.5));
  controls.orbit(0, 0.2);
  settle(controls);
  expect(controls.camera.getAngles()).toBeNear({ yaw: 0.1, pitch: 0.2, roll: 0 });
});

describe('with the eye pulled in by a wall', () => {
  const { cast } = sceneOf([
    [-5, -9, -3],
    [-4, 9, 3],
  ]);
  function pulledIn(...others) {
    const controls = standardControls({ features: [collisions({ cast }), ...others] });
    controls.orbit(QUARTER, 0);
    settle(controls);
    expect(controls.camera.distance).toBeNear(3.7, 1e-9);
    return controls;
  }

  test('collisions overrule limits, in whichever order they are listed', () => {
    pulledIn(limits({ distance: [6, 20] }));
  });

  test("goalView saves the user's own view", () => {
    const open = standardControls();
    moveTo(open, pulledIn().goalView, { duration: 0 });
    expect(open.camera.position).toBeNear([-10, 0, 0]);
  });

  test.each([
    ['a move that names no distance', (controls) => moveTo(controls, { yaw: Math.PI })],
    ['removing collisions', (controls) => controls.setFeatures([])],
    ['removing them and stopping', (controls) => [controls.setFeatures([]), controls.stop()]],
    [
      'replacing them, and a move',
      (controls) => [controls.setFeatures([collisions({ cast })]), moveTo(controls, { yaw: 0 })],
    ],
  ])("%s goes back out to the user's distance, with no jump", (_, act) => {
    const controls = pulledIn();
    act(controls);
    controls.update(0);
    expect(controls.camera.distance).toBeNear(3.7, 1e-9);
    settle(controls);
    expect(controls.camera.distance).toBeNear(10);
  });
});

test('a walker is stopped by a slope that is too steep to climb', () => {
  const steep = [0, Math.cos(70 * DEGREE), Math.sin(70 * DEGREE)];
  const slope = planePick([0, 0, -3], steep);
  const cast = (ray) => {
    const [toFloor = Infinity, toSlope = Infinity] = [ground(ray), slope(ray)];
    return toSlope < toFloor
      ? { distance: toSlope, normal: steep }
      : { distance: toFloor, normal: [0, 1, 0] };
  };
  const controls = standardControls(
    { mode: walkMode(), features: [collisions({ cast })] },
    { position: [0, 1.7, 0] },
  );
  controls.drive({ forward: 1 });
  run(controls, 4, { after: () => expect(controls.camera.position[1]).toBeNear(1.7, 1e-9) });
  expect(controls.camera.position[2]).toBeWithin(-2.85, 0.05);
});

test('a path through an arc that limits bar swings round the other way, with no jump', () => {
  const controls = standardControls({ features: [limits({ yaw: [-2, 2] })] });
  const keys = [0, 1.5, 3, 4.5, 6].map((yaw) => ({ yaw }));
  playPath(controls, createPath(controls.camera, keys));
  expect(largestStep(controls, ({ forward }) => forward, angleBetween)).toBeLessThan(0.25);
  expect(controls.camera.getAngles().yaw).toBeNear(6 - 2 * Math.PI);
});

test('a frame of a path under reduced motion reads only a few of its keys', () => {
  const controls = Object.assign(standardControls(), { reducedMotion: true });
  const path = createPath(
    controls.camera,
    Array.from({ length: 2000 }, (_, time) => ({ position: [time, 0, 10], target: [time, 0, 0], time })),
  );
  let reads = 0;
  const get = (keys, key) => [keys[key], reads++][0];
  playPath(controls, { ...path, keys: new Proxy(path.keys, { get }) }, { from: 1500.5 });
  reads = 0;
  controls.update(FRAME);
  expect(controls.camera.position).toEqual([1500, 0, 10]);
  expect(reads).toBeLessThan(30);
});

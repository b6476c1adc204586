// Moves, features and modes at once.
import {
  clipPlanes,
  collisions,
  createPath,
  flightMode,
  flyTo,
  follow,
  limits,
  moveTo,
  orbitMode,
  perspective,
  project,
  shake,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { distance, standardCamera } from '../support/geometry.js';
import { FLOOR, planePick, sceneOf } from '../support/scenes.js';

const LINEAR = { duration: 1, easing: 'linear' };
const wallAt = (z) =>
  collisions({
    cast: sceneOf([
      [-50, -50, z],
      [50, 50, z + 0.1],
    ]).cast,
  });

describe('a sleeping frame loop', () => {
  test('is told of rest by stop or a signal, and woken for a move that then plays from its start', () => {
    for (const ends of [(controls) => controls.stop(), (_, aborter) => aborter.abort()]) {
      const [controls, aborter, log] = [standardControls(), new AbortController(), []];
      for (const event of ['wake', 'rest']) controls.on(event, () => log.push(event));
      moveTo(controls, { yaw: 1 }, { signal: aborter.signal });
      controls.update(FRAME);
      ends(controls, aborter);
      moveTo(controls, { distance: 110 }, LINEAR);
      controls.update(30);
      expect(log).toEqual(['wake', 'rest', 'wake']);
      expect(controls.camera.distance).toBeNear(10);
    }
  });

  test('is woken by an outside write that a feature has to see', () => {
    const controls = standardControls({
      features: [clipPlanes({ bounds: { center: [0, 0, 0], radius: 1 } })],
    });
    settle(controls);
    controls.on('wake', () => settle(controls));
    controls.camera.walk(-5000);
    expect(controls.camera.lens.far).toBeGreaterThan(5011);
  });

  test('may go home on every rest', () => {
    const controls = standardControls();
    const home = controls.camera.getView();
    controls.on('rest', () => moveTo(controls, home));
    controls.dolly(2);
    settle(controls);
    expect(controls.camera.getView()).toEqual(home);
  });
});

describe('with collisions', () => {
  test('a target that is panned into the floor does not drag the eye under it', () => {
    const features = [collisions({ cast: sceneOf(FLOOR).cast })];
    const controls = standardControls({ features }, { position: [0, 5, 10], target: [0, 0, 0] });
    settle(controls);
    controls.pan(0, -20);
    controls.orbit(1, 0);
    settle(controls, () => expect(controls.camera.distance).toBeNear(Math.hypot(5, 10)));
    expect(controls.camera.target[1]).toBeLessThan(-0.3);
  });

  test.each([0, 0.1])('a move of %f seconds takes a walker through a wall', (duration) => {
    const controls = standardControls({ mode: walkMode(), features: [wallAt(5)] });
    moveTo(controls, { position: [0, 0, 0], target: [0, 0, -1] }, { duration });
    settle(controls);
    expect(controls.camera.position).toEqual([0, 0, 0]);
  });
});

test.each([
  ['a zoom limit', limits({ zoom: [0.5, 2] }), 0.2],
  ['a wall that has pulled the eye in', wallAt(3), 1],
])("a morph keeps the target's size under %s", (_, feature, factor) => {
  const controls = standardControls({ features: [feature] });
  controls.dolly(factor);
  settle(controls);
  const [size] = project(controls.camera, [0.5, 0, 0]);
  moveTo(controls, viewWithProjection(controls.camera, 'orthographic'));
  settle(controls, () => expect(project(controls.camera, [0.5, 0, 0])[0]).toBeWithin(size, 1e-6));
});

test('a flight that is stopped at a limit is really there', () => {
  const controls = standardControls({ features: [limits({ distance: [1, 20] })] });
  flyTo(controls, { position: [1000, 0, 10], target: [1000, 0, 0] }, LINEAR);
  run(controls, 0.5);
  controls.dolly(0.5);
  settle(controls);
  expect(controls.camera.distance).toBeNear(10);
});

test('a resize during a change of lens causes no jump at its end', () => {
  const controls = standardControls();
  moveTo(controls, { lens: perspective({ fovX: 0.5 }) }, { duration: 1 });
  run(controls, 0.5);
  controls.camera.setViewport(400, 600);
  run(controls, 0.5 - FRAME);
  const before = project(controls.camera, [1, 1, 0]);
  settle(controls);
  expect(distance(before, project(controls.camera, [1, 1, 0]))).toBeLessThan(0.2);
});

test.each([
  [walkMode, (controls) => moveTo(controls, { lens: perspective({ fovY: 1 }) })],
  [orbitMode, ({ camera }) => camera.setPosition([1, 2, 3])],
])('roll still eases out on entering %o, after %s', (mode, disturb) => {
  const controls = standardControls({ mode: flightMode() });
  controls.camera.roll(0.5);
  controls.setMode(mode());
  controls.update(FRAME);
  disturb(controls);
  settle(controls);
  expect(controls.camera.getAngles().roll).toBeNear(0);
});

test('a path whose keys share a target keeps it in the middle', () => {
  const camera = standardCamera();
  const path = createPath(camera, [{ position: [30, 2, 0], target: [0, 0, 0] }, { position: [0, 2, 3] }]);
  for (const time of [0.3, 1, 1.7]) {
    camera.setView(path.viewAt(time));
    expect(camera.target).toBeNear([0, 0, 0], 1e-9);
  }
});

test('dispose takes a shake off the camera', () => {
  const controls = standardControls();
  shake(controls, { angle: 0.1 });
  controls.update(0.1);
  controls.dispose();
  expect(controls.camera.orientation).toEqual([0, 0, 0, 1]);
});

describe('following', () => {
  test('dollies and orbits about the subject, whatever is picked', () => {
    const controls = standardControls({ pick: planePick([0, 0, -200], [0, 0, 1]) });
    follow(controls, [0, 0, 0]);
    controls.dolly(0.8, [500, 300]);
    controls.grab(100, 100);
    controls.orbit(1, 0);
    run(controls, 1, { after: () => expect(controls.camera.target).toBeNear([0, 0, 0]) });
  });

  test('goes on through a change of lens, is not flung by a stall, and yields to another subject', () => {
    const controls = standardControls();
    const subject = [0, 0, 0];
    const walk = (seconds) => subject.splice(0, 1, subject[0] + 5 * seconds);
    follow(controls, subject, { lag: 0, lookAhead: 0.5 });
    moveTo(controls, { lens: perspective({ fovY: 0.5 }) }, { duration: 5 });
    run(controls, 3, { before: walk });
    walk(30);
    controls.update(30);
    expect(controls.camera.target[0]).toBeWithin(165 + 2.5, 1e-6);
    follow(controls, [0, 9, 0]);
    run(controls, 5);
    expect(controls.camera.target).toBeWithin([0, 9, 0], 1e-6);
  });
});

import {
  aimAt,
  createPath,
  follow,
  frameGroup,
  limits,
  orthographic,
  perspective,
  playPath,
  unproject,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, pixelOf, recorderOf } from '../support/game.js';
import { add, cornersOf } from '../support/geometry.js';

const LENSES = { perspective: perspective(), orthographic: orthographic({ height: 6 }) };
const CASES = GAME_CONVENTIONS.flatMap((name) => Object.keys(LENSES).map((lens) => [name, lens]));

describe.each(CASES)('in %s, with a %s lens and a panel', (name, lens) => {
  const { at, controlsAt } = gameIn(name);
  /** The uncovered part is from 200 to 800 across. */
  function withPanel() {
    const controls = controlsAt([0, 2, -5], {}, { lens: LENSES[lens] });
    controls.camera.setInsets({ left: 200 });
    return controls;
  }

  test('aimAt turns on the spot, level, and puts the subject in the middle of what is uncovered', () => {
    const controls = withPanel();
    const { camera } = controls;
    aimAt(controls, at(9, 5, -20));
    run(controls, 5, { after: () => expect(camera.getAngles().roll).toBeNear(0, 1e-9) });
    expect([camera.position, pixelOf(camera, at(9, 5, -20))]).toBeNear([at(0, 2, -5), [500, 300]], 1e-6);
  });

  test('aimAt leaves a subject alone in its dead zone, and holds it at the edge', () => {
    const controls = withPanel();
    const { camera } = controls;
    let subject = unproject(camera, [560, 300, 6]);
    const { forward } = camera;
    aimAt(controls, () => subject, { deadZone: [0.25, 0.25] });
    run(controls, 1);
    expect(camera.forward).toBeNear(forward, 1e-9);
    run(controls, 1, { before: (seconds) => (subject = add(subject, at(2 * seconds, 0, 0))) });
    run(controls, 3);
    expect(pixelOf(camera, subject)[0]).toBeWithin(600, 0.5);
  });

  test('frameGroup keeps a group in view as it scatters and the user orbits, and ends tight', () => {
    const controls = withPanel();
    const { camera } = controls;
    let time = 0;
    const boxAt = (centre) => ({ min: add(centre, [-0.5, -0.5, -0.5]), max: add(centre, [0.5, 0.5, 0.5]) });
    const group = () => [at(-1 - 9 * time, 0, 0), at(1 + 3 * time, 0, 6 * time), at(0, 2, 0)].map(boxAt);
    const margin = () =>
      Math.min(
        ...group()
          .flatMap(cornersOf)
          .map((corner) => pixelOf(camera, corner))
          .flatMap(([x, y]) => [x - 200, 800 - x, y, 600 - y]),
      );
    frameGroup(controls, group, { padding: 30 });
    run(controls, 2);
    controls.orbit(0.8, 0);
    run(controls, 2, {
      before: (seconds) => (time += seconds),
      after: () => expect(margin()).toBeGreaterThan(-1e-6),
    });
    run(controls, 9);
    expect([margin(), camera.getAngles().yaw]).toBeNear([30, 0.8], 1e-6);
  });
});

describe('aimAt', () => {
  const { at, controlsAt } = gameIn();

  test('tracks from along a path', () => {
    const controls = controlsAt();
    const { camera } = controls;
    const path = createPath(camera, [{ position: [0, 1, 9] }, { position: [9, 4, 0] }], { duration: 1 });
    aimAt(controls, [-3, 0, 0], { lag: 0 });
    playPath(controls, path);
    run(controls, 1, {
      after: (time) =>
        expect([camera.position, camera.target]).toBeNear([path.viewAt(time).position, [-3, 0, 0]], 1e-9),
    });
  });

  test('is the same at any frame rate', () => {
    const gazes = RATES.map((rate) => {
      const controls = controlsAt();
      let x = 3;
      aimAt(controls, () => at(x, 1, 0), { lag: 0.3 });
      run(controls, 2 / 3, { rate, before: (seconds) => (x += 9 * seconds) });
      return controls.camera.forward;
    });
    expect(spread(gazes)).toBeLessThan(1e-9);
  });

  test('does not flip as the subject passes straight overhead', () => {
    const controls = controlsAt();
    let z = 20;
    aimAt(controls, () => at(0, 20, z), { lag: 0 });
    controls.update(FRAME);
    const recorder = recorderOf(controls.camera);
    run(controls, 4, { before: (seconds) => (z -= 20 * seconds), after: recorder.record });
    expect(recorder.worstTurn()).toBeLessThan(0.1);
    expect(controls.camera.getAngles().roll).toBeNear(0, 1e-9);
  });

  test('keeps the eye although the subject is beyond the limits on distance', () => {
    const controls = controlsAt(undefined, { features: [limits({ distance: [1, 8] })] });
    aimAt(controls, at(50, 0, 0));
    run(controls, 2);
    expect(controls.camera.position).toBeNear(at(0, 0, -5), 1e-9);
  });

  test('keeps the eye although the subject is beyond the limits on pitch and target', () => {
    const box = { min: [-1, -1, -1], max: [1, 1, 1] };
    const controls = controlsAt(undefined, { features: [limits({ pitch: [-0.2, 0.2], target: box })] });
    aimAt(controls, at(4, 30, 0));
    run(controls, 5);
    expect([controls.camera.position, controls.camera.target]).toBeNear([at(0, 0, -5), at(4, 30, 0)], 1e-6);
  });

  test('eases back to the gaze of a path that outlasts it', () => {
    const controls = controlsAt();
    const { camera } = controls;
    const keys = [at(0, 0, -5), at(5, 0, -5)].map((position) => ({ position, target: at(0, 0, 0) }));
    playPath(controls, createPath(camera, keys, { duration: 3 }));
    const stop = aimAt(controls, at(9, 0, 3));
    run(controls, 1);
    const recorder = recorderOf(camera);
    stop();
    run(controls, 3, { after: recorder.record });
    expect(recorder.worstTurn()).toBeLessThan(0.06);
    expect([camera.position, camera.target]).toBeNear([at(5, 0, -5), at(0, 0, 0)], 1e-9);
  });

  test('locks on to an enemy while the eye follows, and eases back', () => {
    const controls = controlsAt();
    const { camera } = controls;
    follow(controls, at(1, 0, 0), { lag: 0 });
    const stop = aimAt(controls, at(9, 0, 3));
    run(controls, 5);
    expect([camera.position, camera.target]).toBeNear([at(1, 0, -5), at(9, 0, 3)], 1e-9);
    const recorder = recorderOf(camera);
    stop();
    run(controls, 1, { after: recorder.record });
    expect(recorder.worstTurn()).toBeLessThan(0.05);
    expect(camera.target).toBeNear(at(1, 0, 0), 1e-9);
  });

  test("eases back to the camera's own view when it stops", () => {
    const controls = controlsAt();
    const stop = aimAt(controls, [4, 1, 0], { lag: 0 });
    controls.update(FRAME);
    stop();
    const recorder = recorderOf(controls.camera);
    settle(controls, recorder.record);
    expect(recorder.worstTurn()).toBeLessThan(0.03);
    expect(controls.camera.target).toBeNear([0, 0, 0], 1e-9);
  });

  test('leaves the camera aimed if the program sets that target as it stops', () => {
    const controls = controlsAt();
    const stop = aimAt(controls, [4, 1, 0], { lag: 0 });
    controls.update(FRAME);
    stop();
    controls.camera.setTarget([4, 1, 0]);
    settle(controls, () => expect(controls.camera.target).toBeNear([4, 1, 0], 1e-9));
  });
});

describe('frameGroup', () => {
  const { at, controlsAt } = gameIn();
  const ballAt = (...place) => ({ center: at(...place), radius: 1 });

  test('eases to a member that appears far away, and waits while there is none', () => {
    const controls = controlsAt();
    const group = [];
    frameGroup(controls, () => group);
    expect(controls.update(FRAME)).toBe(false);
    group.push(ballAt(0, 0, 0));
    run(controls, 4);
    group.push(ballAt(30, 0, 0));
    const recorder = recorderOf(controls.camera);
    run(controls, 4, { after: recorder.record });
    expect(recorder.worstStep()).toBeLessThan(1);
    expect(pixelOf(controls.camera, at(30, 0, 0))[0]).toBeWithin(770, 20);
  });

  test('takes the place of follow, and gives it back', () => {
    const controls = controlsAt();
    follow(controls, at(9, 0, 0));
    frameGroup(controls, () => [ballAt(-4, 0, 0)]);
    run(controls, 9);
    expect(controls.camera.target).toBeNear(at(-4, 0, 0), 1e-6);
    follow(controls, at(9, 0, 0));
    run(controls, 9);
    expect(controls.camera.target).toBeNear(at(9, 0, 0), 1e-6);
  });

  test('is much the same at any frame rate', () => {
    const eyes = RATES.map((rate) => {
      const controls = controlsAt([0, 5, -9]);
      let x = 2;
      frameGroup(controls, () => [ballAt(-2, 0, 0), ballAt(x, 0, 1)], { padding: 80 });
      run(controls, 1, { rate, before: (seconds) => (x += 4 * seconds) });
      return controls.camera.position;
    });
    expect(spread(eyes)).toBeLessThan(0.01);
  });
});

test.each([
  ["aimAt's subject", (controls, place) => aimAt(controls, place)],
  [
    "frameGroup's bounds[1].center",
    (controls, place) =>
      frameGroup(controls, () => [[0, 0, 0], place()].map((center) => ({ center, radius: 1 }))),
  ],
])('NaN in %s is named once, and the camera stays and can be moved', (name, start) => {
  const controls = gameIn().controlsAt();
  let x = 2;
  start(controls, () => [x, 0, 0]);
  run(controls, 0.2);
  const view = controls.camera.getView();
  x = NaN;
  expect(() => controls.update(FRAME)).toThrow(`${name} must be finite`);
  run(controls, 0.2);
  expect(controls.camera.getView()).toBeNear(view, 1e-12);
  controls.move((goal) => goal.translate([0, 1, 0]));
  run(controls, 2);
  expect(controls.camera.position).toBeNear(add(view.position, [0, 1, 0]), 1e-9);
});

test('aimAt turns after a subject that passes through the eye, and does not flip', () => {
  const controls = gameIn().controlsAt();
  const { position, forward } = controls.camera;
  let ahead = 2;
  aimAt(controls, () => position.map((x, i) => x + forward[i] * ahead + 0.001));
  let last = forward;
  for (let i = 0; i < 300; i++) {
    ahead = Math.max(ahead - 2 * FRAME, -2);
    controls.update(FRAME);
    expect(controls.camera.forward).toBeNear(last, 0.7);
    last = controls.camera.forward;
  }
  expect(last).toBeNear(
    forward.map((x) => -x),
    0.01,
  );
});

import { collisions, follow, moveTo, perspective, pickRay, unproject, walkMode } from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { FRAME, RATES, run, settle, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, pixelOf, recorderOf } from '../support/game.js';
import { distance, QUARTER, subtract, unit } from '../support/geometry.js';

describe.each(GAME_CONVENTIONS)('third person in %s', (name) => {
  const { at, local, controlsAt, wallsOf } = gameIn(name);

  test('the shoulder stays on its side, rigidly, through a turn', () => {
    const controls = controlsAt();
    follow(controls, [0, 0, 0], { shoulder: [1, 0.5], lag: 0.2 });
    run(controls, 9);
    expect(local(controls.camera.position)).toBeNear([1, 0.5, -5], 1e-9);
    const pixel = pixelOf(controls.camera, [0, 0, 0]);
    controls.orbit(Math.PI, 0);
    run(controls, 2, { after: () => expect(pixelOf(controls.camera, [0, 0, 0])).toBeNear(pixel, 1e-6) });
    expect(local(controls.camera.position)).toBeNear([-1, 0.5, 5], 1e-9);
  });

  test('a subject moves alone inside the dead zone, and is held at its edge', () => {
    const controls = controlsAt();
    const { camera } = controls;
    let subject = at(0, 0, 0);
    follow(controls, () => subject, { deadZone: [0.5, 0.2] });
    subject = unproject(camera, [590, 350, 5.5]);
    expect(controls.update(FRAME)).toBe(false);
    subject = at(9, 7, 0);
    run(controls, 5);
    expect(pixelOf(camera, subject)).toBeNear([600, 240], 1e-6);
    subject = at(9, 7, 50);
    run(controls, 5);
    expect(distance(camera.position, subject)).toBeLessThan(8);
  });

  test('swings in behind the heading with its half-life, and keeps its pitch', () => {
    const controls = controlsAt([0, 2, -5]);
    const { pitch } = controls.camera.getAngles();
    follow(controls, [0, 0, 0], { heading: () => at(3, 1, 0), recenterLag: 0.5 });
    run(controls, 0.5);
    expect(controls.camera.getAngles()).toBeNear({ yaw: QUARTER / 2, pitch, roll: 0 }, 1e-9);
  });

  test('leaves the yaw to a user who is steering', () => {
    const controls = controlsAt();
    follow(controls, [0, 0, 0], { heading: () => at(0, 0, 1) });
    controls.grab(400, 300);
    controls.orbit(1, 0);
    run(controls, 2);
    expect(controls.camera.getAngles().yaw).toBeNear(1, 1e-9);
    controls.release();
    run(controls, 0.3);
    expect(controls.camera.getAngles().yaw).toBeNear(0.5, 1e-9);
  });

  test('goes with a respawn at once, turned as the subject is, and does not overshoot', () => {
    const controls = controlsAt();
    let [subject, heading] = [at(0, 0, 0), at(0, 0, 1)];
    follow(controls, () => subject, { lookAhead: 0.3, snapDistance: 5, heading: () => heading });
    run(controls, 0.5);
    [subject, heading] = [at(100, 0, 0), at(1, 0, 0)];
    run(controls, 1, { after: () => expect(local(controls.camera.position)).toBeNear([95, 0, 0], 1e-9) });
  });

  test('draws the shoulder in beside a wall, and keeps its distance', () => {
    const { cast } = wallsOf([
      [0.5, -9, -99],
      [2, 9, 99],
    ]);
    const controls = controlsAt(undefined, { features: [collisions({ cast })] });
    follow(controls, [0, 0, 0], { shoulder: [1, 0], lag: 0 });
    run(controls, 1, { after: () => expect(local(controls.camera.position)).toBeNear([0.2, 0, -5], 1e-6) });
  });

  test('keeps the subject in sight past a pillar that hides it from the shoulder', () => {
    const { cast } = wallsOf([
      [0.3, -9, -2.5],
      [0.6, 9, -2],
    ]);
    const controls = controlsAt(undefined, { features: [collisions({ cast })] });
    follow(controls, [0, 0, 0], { shoulder: [1, 0], lag: 0 });
    run(controls, 1);
    const { camera } = controls;
    expect(local(camera.position)[2]).toBeWithin(-1.7, 0.01);
    // It keeps the pixel that it has from the whole distance.
    expect(pixelOf(camera, [0, 0, 0])).toBeNear([400 - (300 / 5) * Math.sqrt(3), 300], 1e-6);
  });
});

describe('third person', () => {
  const { at, local, controlsAt, wallsOf } = gameIn();
  // biome-ignore format: a box a line
  const ROOM = [
    [[-9, -1, -9], [9, 0, 9]],
    [[-9, 0, 2], [-0.6, 4, 2.4]],
    [[0.6, 0, 2], [9, 4, 2.4]],
    [[-0.6, 2, 2], [0.6, 4, 2.4]],
    [[1, 0, -4], [1.3, 4, 2]],
    [[-2, 0, 4], [-1.5, 4, 4.5]],
  ];
  const isInWall = (point) =>
    ROOM.some(([min, max]) => local(point).every((x, i) => x > min[i] + 1e-9 && x < max[i] - 1e-9));

  test('through a low doorway, at any angle, the subject is never hidden for long, and the near plane is out of the walls', () => {
    const { cast } = wallsOf(...ROOM);
    const angles = fc.tuple(between(-3, 3), between(-1.2, 0.5));
    check(angles, between(-2, 2), between(-0.3, 0.3), between(-1, 1), (start, spin, side, shoulder) => {
      const lens = perspective({ near: 0.15, fovY: 1.2 });
      const controls = controlsAt([0, 0, -4], { features: [collisions({ cast })] }, { lens });
      const { camera } = controls;
      let subject = at(side, 1.5, -3);
      camera.setPosition(at(side, 1.5, -7));
      camera.orbit(...start);
      follow(controls, () => subject, { shoulder: [shoulder, 0.3], lag: 0 });
      run(controls, 0.1);
      follow(controls, () => subject, { shoulder: [shoulder, 0.3], lag: 0.1 });
      let secondsHidden = 0;
      run(controls, 2, {
        rate: 20,
        before(seconds, time) {
          subject = at(side, 1.5, -3 + 4.5 * time);
          controls.orbit(spin * seconds, 0);
        },
        after() {
          const corners = [0, 800].flatMap((x) => [0, 600].map((y) => unproject(camera, [x, y, lens.near])));
          expect([camera.position, ...corners].filter(isInWall)).toEqual([]);
          const hit = cast({ origin: subject, direction: unit(subtract(camera.position, subject)) });
          secondsHidden = hit?.distance < distance(camera.position, subject) ? secondsHidden + 1 / 20 : 0;
          expect(secondsHidden).toBeLessThan(0.55);
        },
      });
    });
  });

  test('changing shoulders and aiming ease, although they are asked for on every frame', () => {
    const controls = controlsAt();
    let z = 0;
    const subject = () => at(0, 0, z);
    const before = (seconds) => {
      z += 6 * seconds;
    };
    follow(controls, subject, { shoulder: [1, 0], lag: 0 });
    run(controls, 0.5, { before });
    const recorder = recorderOf(controls.camera);
    run(controls, 0.5, {
      before(seconds) {
        follow(controls, () => subject(), { shoulder: [-1, 0], lag: 0 });
        before(seconds);
      },
      after() {
        recorder.record();
        expect(local(controls.camera.target)[2]).toBeNear(z, 1e-9);
      },
    });
    expect(recorder.worstStep()).toBeLessThan(0.2);
    expect(local(controls.camera.target)).toBeNear([-1, 0, z], 1e-9);
  });

  test('only the latest call can stop it', () => {
    const controls = controlsAt();
    const [first, second] = [follow(controls, [0, 0, 0]), follow(controls, [1, 0, 0])];
    first();
    run(controls, 3);
    expect([controls.active, controls.camera.target]).toBeNear([true, [1, 0, 0]]);
    second();
    settle(controls);
  });

  test('stopping, or a move, beside a wall does not make the camera jump', () => {
    const { cast } = wallsOf([
      [0.5, -9, -3],
      [2, 9, 1],
    ]);
    for (const end of [(controls) => controls.stop(), (controls) => moveTo(controls, { distance: 4 })]) {
      const controls = controlsAt(undefined, { features: [collisions({ cast })] });
      follow(controls, [0, 0, 0], { shoulder: [1, 0], lag: 0 });
      run(controls, 1);
      const { position } = controls.camera;
      end(controls);
      controls.update(0);
      expect(controls.camera.position).toBeNear(position, 1e-9);
    }
  });

  test('a teleport takes a walker through walls', () => {
    const { cast } = wallsOf(...ROOM);
    const controls = controlsAt([-3, 1.6, 0], { mode: walkMode(), features: [collisions({ cast })] });
    let eye = at(-3, 1.6, 0);
    follow(controls, () => eye, { snapDistance: 2 });
    run(controls, 0.2);
    eye = at(-3, 1.6, 6);
    run(controls, 0.1);
    expect(controls.camera.position).toBeNear(eye, 1e-9);
  });

  test('a heading of zero, or straight up, leaves the camera alone', () => {
    for (const heading of [at(0, 0, 0), at(0, 2, 0)]) {
      const controls = controlsAt([3, 1, -5]);
      follow(controls, [0, 0, 0], { heading: () => heading });
      expect(controls.update(FRAME)).toBe(false);
    }
  });

  test('with a dead zone and a heading, it is much the same at any frame rate', () => {
    const ends = RATES.map((rate) => {
      const controls = controlsAt([0, 2, -5]);
      let time = 0;
      const subject = () => at(4 * (1 - Math.cos(time)), 0, 4 * Math.sin(time));
      const heading = () => at(Math.sin(time), 0, Math.cos(time));
      follow(controls, subject, { heading, shoulder: [0.5, 0.2], deadZone: [0.2, 0.2], lookAhead: 0.2 });
      run(controls, 3, { rate, before: (seconds) => (time += seconds) });
      return controls.camera.position;
    });
    expect(spread(ends)).toBeLessThan(0.01 * 5.4);
  });

  test.each([
    ['subject', (bad) => [() => (bad() ? [NaN, 0, 0] : [0, 0, 0])]],
    ['heading', (bad) => [[0, 0, 0], { heading: () => (bad() ? [NaN, 0, 0] : at(0, 0, 0)) }]],
    ['up', (bad) => [[0, 0, 0], { up: () => (bad() ? [0, 0, 0] : [0, 1, 0]) }]],
  ])('a bad %s is named once, and the camera stays and can be steered', (name, argumentsOf) => {
    const controls = controlsAt();
    const { camera } = controls;
    let isBad = false;
    follow(controls, ...argumentsOf(() => isBad));
    run(controls, 0.1);
    const view = camera.getView();
    isBad = true;
    expect(() => controls.update(FRAME)).toThrow(`follow's ${name} must be`);
    run(controls, 0.2);
    expect(camera.getView()).toEqual(view);
    controls.pan(100, 0);
    run(controls, 1);
    expect(pickRay(camera, 500, 300).direction).toBeNear(unit(subtract([0, 0, 0], camera.position)), 1e-6);
    isBad = false;
    run(controls, 3);
    expect(camera.target).toBeNear([0, 0, 0], 1e-6);
  });

  test.each([
    [{ shoulder: 1 }, 'shoulder must be 2 numbers'],
    [{ deadZone: [20, 20] }, "deadZone's width must be"],
    [{ heading: [0, 0, 1] }, 'heading must be a function'],
    [{ recenterLag: -1 }, 'recenterLag must be'],
    [{ snapDistance: 0 }, 'snapDistance must be'],
  ])('refuses %j, and goes on as it was', (options, message) => {
    const controls = controlsAt();
    follow(controls, [1, 0, 0]);
    expect(() => follow(controls, [9, 0, 0], options)).toThrow(message);
    run(controls, 5);
    expect(controls.camera.target).toBeNear([1, 0, 0], 1e-9);
  });
});

import { aimAt, collisions, follow, limits, orthographic, perspective, project, shake } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { RATES, run, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, pixelOf, recorderOf } from '../support/game.js';

/** 1 at the edge of 800 x 600, and infinite behind the eye. */
function outness(camera, point) {
  const [x, y, depth] = project(camera, point);
  return depth > 0 ? Math.max(Math.abs(x / 400 - 1), Math.abs(y / 300 - 1)) : Infinity;
}

/** Runs with a clock that the subjects read. */
function clockOf(controls, rate = 60) {
  const clock = { time: 0 };
  clock.run = (seconds, after) =>
    run(controls, seconds, { rate, before: (step) => (clock.time += step), after });
  return clock;
}

describe.each(GAME_CONVENTIONS)('in %s', (name) => {
  const { at, local, controlsAt } = gameIn(name);

  test.each([perspective(), orthographic({ height: 6 })])(
    'a subject rests at its screen position in a $kind view, through orbits, dollies and insets',
    (lens) => {
      for (const track of [follow, aimAt]) {
        const controls = controlsAt([1, 4, -6], {}, { lens });
        const subject = at(0.5, 0.3, 1);
        track(controls, subject, { screenPosition: [0.25, 0.7] });
        run(controls, 3);
        expect(pixelOf(controls.camera, subject)).toBeWithin([200, 420], 1e-3);
        controls.orbit(1, 0.2);
        controls.dolly(0.8);
        controls.camera.setInsets({ right: 400 });
        run(controls, 3);
        expect(pixelOf(controls.camera, subject)).toBeWithin([100, 420], 1e-3);
        expect(controls.camera.getAngles().roll).toBeWithin(0, 1e-6);
      }
    },
  );

  test('each level axis has its own half-life, and an infinite one is locked, through a teleport too', () => {
    const controls = controlsAt([0, 6, -8]);
    let subject = at(0, 0, 0);
    follow(controls, () => subject, { lag: [0.5, Infinity, 0.25], snapDistance: 9 });
    subject = at(1, 1, 1);
    controls.update(0);
    run(controls, 0.5);
    expect(local(controls.camera.target)).toBeNear([0.5, 0, 0.75], 1e-9);
    subject = at(41, 21, 1);
    controls.update(0);
    expect(local(controls.camera.target)).toBeNear([40.5, 0, 0.75], 1e-9);
    follow(controls, () => subject);
    run(controls, 4);
    expect(local(controls.camera.target)).toBeNear([41, 21, 1], 1e-6);
  });

  const RUNS = {
    aside: (t) => [12 * t, 0, 0],
    up: (t) => [0, 9 * t, 0],
    'at the eye': (t) => [0, 0, -12 * t],
    round: (t) => [9 * Math.sin(2 * t), 2 * t, 9 * Math.cos(2 * t) - 9],
  };

  test.each(Object.keys(RUNS))('with a long lag, a subject that runs %s stays in the picture', (way) => {
    for (const [track, lag] of [
      [follow, 5],
      [follow, [9, 3, 20]],
      [aimAt, 5],
    ]) {
      const controls = controlsAt([0, 2, -7]);
      const clock = clockOf(controls, 30);
      const subject = () => at(...RUNS[way](clock.time));
      track(controls, subject, { lag });
      let most = 0;
      clock.run(3, () => (most = Math.max(most, outness(controls.camera, subject()))));
      expect(most).toBeLessThan(0.95);
      expect(most).toBeGreaterThan(0.5);
    }
  });

  const ENEMIES = {
    circling: (t) => [8 * Math.sin(1.5 * t), 0, 8 * Math.cos(1.5 * t)],
    'running through the hero': (t) => [0.05, 0, 10 * Math.cos(t)],
    'leaping over': (t) => [0, 9 * Math.sin(t) ** 2, 6 * Math.cos(t)],
    'far and fast': (t) => [60 * Math.sin(t), 0, 60 * Math.cos(t)],
    below: (t) => [3 * t, -4 * t, 5],
  };

  test.each(Object.keys(ENEMIES))(
    'a lock-on keeps the hero and an enemy that is %s in view, with no jump',
    (kind) => {
      const controls = controlsAt([0.6, 2, -4]);
      const clock = clockOf(controls);
      const [hero, enemy] = [
        () => at(clock.time, 0, 0),
        () => at(...ENEMIES[kind](clock.time).map((x, i) => x + (i ? 0 : clock.time))),
      ];
      follow(controls, hero, { shoulder: [0.6, 0], lockOn: enemy });
      const recorder = recorderOf(controls.camera);
      clock.run(7, () => {
        expect(Math.max(outness(controls.camera, hero()), outness(controls.camera, enemy()))).toBeLessThan(1);
        recorder.record();
      });
      expect(recorder.worstTurn()).toBeLessThan(0.15);
    },
  );

  test('a blast kicks away from its source, less from afar, not at all beyond its range, and leaves no trace', async () => {
    const kicks = [
      [4, 0, -5],
      [-16, 0, -5],
      [0, 0, 30],
    ].map((source) => {
      const controls = controlsAt();
      const recorder = recorderOf(controls.camera);
      shake(controls, { from: at(...source), range: 20, angle: 0 });
      run(controls, 1, { after: recorder.record });
      expect(controls.camera.position).toEqual(recorder.frames[0].position);
      return local(recorder.frames[3].position);
    });
    const full = 0.1 * (1 - 0.05 / 0.6) ** 2 * 1.2 * Math.exp(-0.2);
    expect(kicks).toBeNear(
      [
        [-0.8 * full, 0, -5],
        [0.2 * full, 0, -5],
        [0, 0, -5],
      ],
      1e-9,
    );
  });
});

describe('a lock-on', () => {
  const { at, controlsAt, wallsOf } = gameIn();

  test('swings to an enemy behind, a new one and one that teleports with no leap, and gives the distance back', () => {
    const controls = controlsAt([0, 3, -4], { features: [limits({ distance: [1, 9] })] });
    const { camera } = controls;
    const recorder = recorderOf(camera);
    let enemy = at(1, 0, -40);
    const changes = [
      () => follow(controls, at(0, 0, 0), { lockOn: () => enemy }),
      () => (enemy = at(20, 0, 0)),
      () => follow(controls, at(0, 0, 0), { lockOn: at(0, 12, 3) }),
    ];
    for (const [i, change] of changes.entries()) {
      change();
      run(controls, 4, { after: recorder.record });
      if (i < 2) expect(outness(camera, enemy)).toBeLessThan(0.75);
    }
    expect(camera.distance).toBeNear(9, 1e-6);
    follow(controls, at(0, 0, 0));
    run(controls, 10, { after: recorder.record });
    expect(camera.distance).toBeNear(5, 1e-6);
    expect(recorder.worstTurn()).toBeLessThan(0.15);
    expect(recorder.worstStep()).toBeLessThan(0.6);
  });

  test('keeps out of the walls of a yard, with the hero in view', () => {
    const yard = wallsOf(
      [
        [-9, -2, -9],
        [9, -1.5, 9],
      ],
      [
        [-4, -2, -9],
        [-3, 9, 9],
      ],
      [
        [-9, -2, -4],
        [9, 9, -3],
      ],
    );
    const controls = controlsAt([0, 1, -2.5], { features: [collisions({ cast: yard.cast })] });
    const clock = clockOf(controls);
    follow(controls, at(0, 0, 0), {
      screenPosition: [0.4, 0.6],
      lockOn: () => at(2.5 * Math.sin(clock.time), 0, 2.5 * Math.cos(clock.time)),
    });
    clock.run(7, () => {
      const [x, y, z] = controls.camera.position;
      expect(Math.min(x + 3, y + 1.5, 3 - z)).toBeGreaterThan(0.25);
      expect(outness(controls.camera, at(0, 0, 0))).toBeLessThan(1);
    });
  });

  test('and a long lag move the same at any frame rate', () => {
    for (const options of [
      (enemy) => ({ lockOn: enemy }),
      () => ({ lag: [3, 0.2, 1], screenPosition: [0.3, 0.6] }),
    ]) {
      const eyes = RATES.map((rate) => {
        const controls = controlsAt([0, 2, -4]);
        const clock = clockOf(controls, rate);
        const enemy = () => at(9 * Math.sin(1.2 * clock.time), 0, 9 * Math.cos(1.2 * clock.time));
        follow(controls, () => at(3 * clock.time, Math.sin(clock.time), 0), options(enemy));
        clock.run(3);
        return controls.camera.position;
      });
      expect(spread(eyes)).toBeLessThan(0.03);
    }
  });
});

test('a teleport is eased to, and bad options are named', () => {
  const { at, controlsAt } = gameIn();
  const controls = controlsAt();
  let subject = at(0, 0, 0);
  follow(controls, () => subject, { lag: 1 });
  run(controls, 0.2);
  subject = at(30, 0, 0);
  run(controls, 0.05);
  expect(controls.camera.target[0]).toBeLessThan(1.5);
  expect(() => follow(controls, subject, { lag: [1, 2] })).toThrow(/lag must be a number or/);
  expect(() => follow(controls, subject, { lag: [1, -2, 0] })).toThrow(/lag\[1\]/);
  expect(() => aimAt(controls, subject, { screenPosition: [2, 0] })).toThrow(/screenPosition's x/);
  expect(() => follow(controls, subject, { lockOn: [0, 0] })).toThrow(/lockOn must be 3 numbers/);
  expect(() => shake(controls, { range: 3 })).toThrow(/from must be given with range/);
});

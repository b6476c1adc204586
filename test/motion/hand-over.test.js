import { createPath, flyTo, follow, frameGroup, limits, moveTo, orthographic, playPath } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, recorderOf } from '../support/game.js';

/** A subject that runs to the right at 6 units a second, and a view of it from behind. */
function runnerIn({ at }) {
  const runner = { time: 0, go: (seconds) => (runner.time += seconds) };
  runner.position = () => at(10 + 6 * runner.time, 0, 0);
  runner.view = () => ({ position: at(5 + 6 * runner.time, 2, 0), target: runner.position() });
  return runner;
}

describe.each(GAME_CONVENTIONS)('a moving destination in %s', (name) => {
  const game = gameIn(name);

  test.each([moveTo, flyTo])(
    '%o starts from rest, stays level, and lands on it at its speed',
    async (move) => {
      const [controls, runner, rate] = [game.controlsAt(), runnerIn(game), 1000];
      const { camera } = controls;
      const outcome = move(controls, runner.view, { duration: 1 });
      const recorder = recorderOf(camera, rate);
      run(controls, 1, { rate, before: runner.go, after: recorder.record });
      expect([camera.position, camera.target]).toBeNear(Object.values(runner.view()), 1e-9);
      expect(recorder.velocities()[0]).toBeWithin([0, 0, 0], 0.2);
      expect(recorder.velocities().at(-1)).toBeWithin(game.at(6, 0, 0), 0.2);
      expect(Math.max(...recorder.frames.map((frame) => Math.abs(frame.getAngles().roll)))).toBeLessThan(
        1e-9,
      );
      expect([await outcome, controls.active]).toEqual(['finished', false]);
    },
  );

  test('that stands still is reached by the same way as a fixed one, turns and lens included', () => {
    const view = { position: game.at(7, 6, 3), target: game.at(1, 0, 2), lens: orthographic({ height: 4 }) };
    const [fixed, live] = [view, () => view].map((destination) => {
      const controls = game.controlsAt();
      moveTo(controls, destination, { duration: 1, turns: 1 });
      run(controls, 0.4);
      return controls.camera.viewProjectionMatrix();
    });
    expect(live).toBeNear(fixed, 1e-9);
  });
});

describe('a moving destination', () => {
  const game = gameIn();

  test('is read once for each update, and gives the same way at any frame rate', () => {
    const ends = RATES.map((rate) => {
      const [controls, runner] = [game.controlsAt(), runnerIn(game)];
      let readings = -1;
      moveTo(controls, () => ++readings >= 0 && runner.view(), { duration: 1 });
      run(controls, 2 / 3, { rate, before: runner.go });
      expect(readings).toBe(Math.round((rate * 2) / 3));
      return controls.camera.position;
    });
    expect(spread(ends)).toBeLessThan(1e-9);
  });

  test('does not change its way round when it passes behind the camera', () => {
    const controls = game.controlsAt();
    let yaw = 2.8;
    moveTo(controls, () => ({ yaw }), { duration: 1 });
    const recorder = recorderOf(controls.camera);
    run(controls, 1, { before: (seconds) => (yaw += seconds), after: recorder.record });
    expect(recorder.worstTurn()).toBeLessThan(0.1);
  });

  test('keeps within the limits', () => {
    const controls = game.controlsAt(undefined, { features: [limits({ distance: [1, 8] })] });
    moveTo(controls, () => ({ distance: 20 }), { duration: 1 });
    settle(controls, () => expect(controls.camera.distance).toBeLessThan(8 + 1e-9));
    expect(controls.camera.distance).toBeNear(8);
  });

  test('that turns to NaN is named, and interrupts the move where it is', async () => {
    const [controls, runner] = [game.controlsAt(), runnerIn(game)];
    const outcome = moveTo(controls, runner.view, { duration: 1 });
    run(controls, 0.5);
    const view = controls.camera.getView();
    runner.time = NaN;
    expect(() => controls.update(FRAME)).toThrow(/target|position/);
    settle(controls);
    expect([await outcome, controls.camera.getView()]).toEqual(['interrupted', view]);
  });
});

describe.each(['openGL', 'unreal'])('handing over to following in %s', (name) => {
  const game = gameIn(name);
  const { at } = game;
  const far = { position: at(-8, 6, -9), target: at(-4, 0, 0) };
  const MOVES = {
    'a move that eases to rest elsewhere': (controls) => moveTo(controls, far, { duration: 1 }),
    'a linear move': (controls) => moveTo(controls, far, { duration: 1, easing: 'linear' }),
    'a move that lands on the subject': (controls, runner) => moveTo(controls, runner.view, { duration: 1 }),
    'a flight': (controls, runner) => flyTo(controls, runner.view, { duration: 1 }),
    'a path': (controls) =>
      playPath(controls, createPath(controls.camera, [controls.camera.getView(), far], { duration: 1 })),
  };
  const HOLDS = {
    follow: (controls, runner) => follow(controls, runner.position),
    'a rigid follow': (controls, runner) => follow(controls, runner.position, { lag: 0, shoulder: [1, 0] }),
    'a heading': (controls, runner) =>
      follow(controls, runner.position, { heading: () => at(1, 0, 1), lookAhead: 0.3 }),
    'a chase': (controls, runner) =>
      follow(controls, runner.position, {
        heading: () => at(1, 0, 0),
        up: () => at(0, 1, 1),
        recenterLag: 0,
      }),
    frameGroup: (controls, runner) => frameGroup(controls, () => [{ center: runner.position(), radius: 2 }]),
  };

  /** The most that the velocity changes in a frame, from just before the move ends until the camera has caught up. */
  function worstKick(move, hold, startsFirst, rate) {
    const [controls, runner] = [game.controlsAt(), runnerIn(game)];
    if (startsFirst) hold(controls, runner);
    move(controls, runner);
    run(controls, 1 - 3 / rate, { rate, before: runner.go });
    const recorder = recorderOf(controls.camera, rate);
    run(controls, 3 / rate, { rate, before: runner.go, after: recorder.record });
    if (!startsFirst) hold(controls, runner);
    run(controls, 0.1, { rate, before: runner.go, after: recorder.record });
    return recorder.worstKick();
  }

  // A jump stays as large however fast the frames come, where a smooth change shrinks with them.
  test.each(Object.keys(MOVES).flatMap((move) => Object.keys(HOLDS).map((hold) => [move, hold])))(
    'from %s to %s has no jump in speed',
    (move, hold) => {
      for (const startsFirst of [true, false])
        expect(worstKick(MOVES[move], HOLDS[hold], startsFirst, 1000)).toBeLessThan(0.3);
    },
  );

  test('from a move that the user interrupts, and from another subject, starts gently too', () => {
    for (const interrupts of [true, false]) {
      const [controls, runner] = [game.controlsAt(), runnerIn(game)];
      follow(controls, interrupts ? runner.position : [0, 0, 0]);
      if (interrupts) moveTo(controls, far, { duration: 9 });
      run(controls, 0.1);
      if (interrupts) controls.orbit(0, 0);
      else follow(controls, runner.position);
      const recorder = recorderOf(controls.camera);
      run(controls, 4, { before: runner.go, after: recorder.record });
      expect(Math.hypot(...recorder.velocities()[0])).toBeLessThan(1);
      expect(recorder.worstKick()).toBeLessThan(1.5);
      expect(game.local(controls.camera.target)).toBeNear([34 - 0.6 / Math.LN2, 0, 0], 1e-6);
    }
  });

  test('is as smooth for a program that moves its subject after the update', () => {
    const [controls, runner] = [game.controlsAt(), runnerIn(game)];
    const step = () => runner.go(FRAME);
    moveTo(controls, runner.view, { duration: 3 });
    run(controls, 2.9, { after: step });
    const recorder = recorderOf(controls.camera);
    const after = () => step() && recorder.record();
    run(controls, 0.1, { after });
    follow(controls, runner.position, { lag: 0 });
    run(controls, 2, { after });
    expect(recorder.worstKick()).toBeLessThan(0.5);
  });
});

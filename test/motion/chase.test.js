import { flightMode, follow, limits, moveTo } from 'eyepoint';
import { Euler, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { RATES, run } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, recorderOf, turnBetween } from '../support/game.js';
import { add, angleBetween, DEGREE, distance, dot, times } from '../support/geometry.js';

/** An aircraft that loops at 40 units a second, yaws, and rolls to and fro. It starts level at the origin. */
function aircraftIn({ at }, { rolls = 1, yaws = 0.3 } = {}) {
  const craft = { time: 0, fly: (seconds) => (craft.time += seconds) };
  const axis = (...local) => {
    const { time } = craft;
    const turn = new Euler(-time, yaws * time, rolls * (1 - Math.cos(time)), 'YXZ');
    return at(...new Vector3(...local).applyEuler(turn));
  };
  return Object.assign(craft, {
    position: () => at(0, 40 * (1 - Math.cos(craft.time)), 40 * Math.sin(craft.time)),
    heading: () => axis(0, 0, 1),
    up: () => axis(0, 1, 0),
  });
}

function chase(game, { controls = game.controlsAt([0, 3, -12]), flight, ...options } = {}) {
  const craft = aircraftIn(game, flight);
  const stop = follow(controls, craft.position, { heading: craft.heading, up: craft.up, ...options });
  return { craft, controls, camera: controls.camera, stop };
}

describe.each(GAME_CONVENTIONS)('a chase camera in %s', (name) => {
  const game = gameIn(name);

  test('with no lag, is fixed to the aircraft through a loop', () => {
    const { craft, controls, camera } = chase(game, { lag: 0, recenterLag: 0, shoulder: [0, 1] });
    run(controls, 7, {
      before: craft.fly,
      after() {
        const place = add(craft.position(), add(times(craft.heading(), -12), times(craft.up(), 4)));
        expect(camera.position).toBeNear(place, 1e-9);
        expect(dot(camera.right, craft.up())).toBeNear(0, 1e-9);
      },
    });
  });

  test('loops with no flip, although the pitch has limits', () => {
    const controls = game.controlsAt([0, 3, -12], { features: [limits({ pitch: [-0.5, 0.1] })] });
    const { craft, camera } = chase(game, { controls, flight: { rolls: 0, yaws: 0 } });
    const recorder = recorderOf(camera);
    run(controls, 7, { before: craft.fly, after: recorder.record });
    // It never turns faster than the aircraft, and goes upside down with it.
    expect(recorder.worstTurn()).toBeLessThan(1.001 / 60);
    expect(Math.min(...recorder.frames.map(({ up }) => dot(up, camera.worldUp)))).toBeLessThan(-0.999);
  });

  test('is the same from 15 to 240 Hz, to 0.1 degree and 1% of its distance', () => {
    const flights = RATES.map((rate) => {
      const { craft, controls, camera } = chase(game, { lookAhead: 0.1, shoulder: [0, 1] });
      return Array.from({ length: 21 }, () => {
        run(controls, 1 / 3, { rate, before: craft.fly });
        return camera.clone();
      });
    });
    const worst = (measure) =>
      Math.max(...flights.flatMap((a) => flights.flatMap((b) => a.map((view, i) => measure(view, b[i])))));
    expect(worst(turnBetween)).toBeLessThan(0.1 * DEGREE);
    expect(worst((a, b) => distance(a.position, b.position) / a.distance)).toBeLessThan(0.01);
  });
});

describe('a chase camera', () => {
  const game = gameIn();
  const { at } = game;

  test("lets the user orbit about the aircraft's own up", () => {
    const controls = game.controlsAt();
    follow(controls, [0, 0, 0], { up: () => at(1, 0, 0), recenterLag: 0 });
    controls.orbit(1, 0);
    run(controls, 2);
    expect(controls.camera.up).toBeNear(at(1, 0, 0), 1e-9);
    expect(angleBetween(controls.camera.forward, at(0, 0, 1))).toBeNear(1, 1e-9);
  });

  test('goes round with a roll that is too fast for its lag', () => {
    const controls = game.controlsAt();
    let roll = 0;
    const up = () => at(Math.sin(roll), Math.cos(roll), 0);
    follow(controls, [0, 0, 0], { heading: () => at(0, 0, 1), up, recenterLag: 1 });
    run(controls, 3, {
      before: (seconds) => (roll += 9 * seconds),
      after: () => expect(angleBetween(controls.camera.up, up())).toBeLessThan(Math.PI / 2 + 1e-9),
    });
  });

  test('in flight mode it is a cockpit', () => {
    const controls = game.controlsAt([0, 0, -1], { mode: flightMode() });
    const { craft, camera } = chase(game, { controls, lag: 0, recenterLag: 0 });
    run(controls, 2, { before: craft.fly });
    expect([camera.position, camera.forward, camera.up]).toBeNear(
      [craft.position(), craft.heading(), craft.up()],
      1e-9,
    );
  });

  test.each([
    ['its stop', ({ stop }) => stop()],
    ['a move', ({ controls }) => moveTo(controls, { position: [9, 9, 9], target: [0, 0, 0] })],
    ['following with no up', ({ controls, craft }) => follow(controls, craft.position)],
    ['another subject', ({ controls }) => follow(controls, [0, 0, 0], { up: () => [0, 1, 0] })],
    ['a write', ({ camera }) => camera.slide(1e-12, 0, 0)],
  ])('goes on from what is seen after %s, upside down', (_, change) => {
    const chased = chase(game);
    const { controls, camera, craft } = chased;
    run(controls, 3, { before: craft.fly });
    const before = camera.clone();
    change(chased);
    controls.update(0);
    expect([camera.position, camera.up]).toBeNear([before.position, before.up], 1e-9);
    const recorder = recorderOf(camera);
    run(controls, 3, { after: recorder.record });
    expect(recorder.worstTurn()).toBeLessThan(0.15);
  });

  test('levels its horizon when it is told to follow with no up', () => {
    const { controls, camera, craft } = chase(game);
    run(controls, 2, { before: craft.fly });
    follow(controls, craft.position);
    run(controls, 3);
    expect(camera.getAngles().roll).toBeNear(0, 1e-9);
  });

  test('keeps the place behind a climbing aircraft in which a move has put it', () => {
    const controls = game.controlsAt();
    const [heading, up] = [at(0, 0.8, 0.6), at(0, 0.6, -0.8)];
    const position = add(times(heading, -12), times(up, 3));
    follow(controls, [0, 0, 0], { heading: () => heading, up: () => up });
    moveTo(controls, { position, target: [0, 0, 0] }, { duration: 1 });
    run(controls, 4);
    expect(controls.camera.position).toBeNear(position, 1e-4);
  });
});

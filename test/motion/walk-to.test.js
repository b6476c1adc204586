import { Controls, collisions, moveTo, orbitMode, walkMode, walkTo } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, standardControls } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn } from '../support/game.js';
import { distance, standardCamera } from '../support/geometry.js';
import { box, ground, solidsOf } from '../support/solids.js';

function walkerAmong(solids, options) {
  const scene = solidsOf(ground(), ...solids);
  const rules = { mode: walkMode({ ground: scene.pick }), features: [collisions({ cast: scene.cast })] };
  const controls = standardControls(
    { ...rules, ...options },
    { position: [0, 1.7, 0], target: [0, 1.7, -1] },
  );
  settle(controls);
  return { controls, scene };
}

test.each(GAME_CONVENTIONS)(
  'in %s it goes straight there at its own speed, and faces the way',
  async (name) => {
    const { at, local, controlsAt } = gameIn(name);
    const controls = controlsAt([0, 0, -5], { mode: walkMode({ speed: 2.5 }), smoothing: 0 });
    const outcome = walkTo(controls, at(3, -1.7, -9));
    run(controls, 1);
    expect(local(controls.camera.position)).toBeNear([1.5, 0, -7], 1e-9);
    settle(controls);
    expect(await outcome).toBe('finished');
    expect(local(controls.camera.position)).toBeNear([3, 0, -9], 1e-9);
    expect(local(controls.camera.forward)).toBeWithin([0.6, 0, -0.8], 0.02);
  },
);

describe.each(RATES)('at %i Hz', (rate) => {
  async function walk(solids, point, options) {
    const { controls, scene } = walkerAmong(solids, options);
    const outcome = walkTo(controls, point);
    settle(controls, () => expect(scene.gapAt(controls.camera.position)).toBeGreaterThan(0.2), 1 / rate);
    return [await outcome, controls.camera.position];
  }

  test('it climbs steps', async () => {
    const [outcome, eye] = await walk(
      [box(-2, 0, -9, 2, 0.25, -2), box(-2, 0, -9, 2, 0.5, -2.6)],
      [0, 0.5, -5],
    );
    expect(outcome).toBe('finished');
    expect(eye).toBeWithin([0, 2.2, -5], 1e-3);
  });

  test('it slides along a wall and round its end', async () => {
    const [outcome, eye] = await walk([box(-5, 0, -1.2, 2, 3, -1)], [5, 0, -4]);
    expect(outcome).toBe('finished');
    expect(eye).toBeWithin([5, 1.7, -4], 1e-3);
  });

  test('it is blocked where it can get no nearer, and by another storey', async () => {
    const [outcome, eye] = await walk([box(-9, 0, -1.2, 9, 3, -1)], [2, 0, -4]);
    expect(outcome).toBe('blocked');
    expect(eye[2]).toBeWithin(-0.7, 0.01);
    expect(eye[0]).toBeGreaterThan(1);
    expect((await walk([box(-9, 3, -9, 9, 3.2, 9)], [1, 3.2, -1]))[0]).toBe('blocked');
  });

  test('heavy damping is not taken for a wall', async () => {
    expect((await walk([], [0, 0, -3], { smoothing: 1 }))[0]).toBe('finished');
  });
});

test('it is the same walk at any frame rate', () => {
  const [slow, fast] = [30, 240].map((rate) => {
    const { controls } = walkerAmong([]);
    walkTo(controls, [4, 0, 3]);
    run(controls, 1, { rate });
    return [controls.camera.position, controls.camera.forward];
  });
  expect(slow).toBeWithin(fast, 1e-3);
});

test.each([
  ['input', (controls) => controls.lookAround(0.1, 0)],
  ['a move', (controls) => moveTo(controls, { yaw: 1 })],
  ['another walk', (controls) => walkTo(controls, [0, 0, 0])],
  ['another mode', (controls) => controls.setMode(orbitMode())],
  ['a write', ({ camera }) => camera.setPosition([0, 1.7, 1])],
  ['stop', (controls) => controls.stop()],
  ['dispose', (controls) => controls.dispose()],
])('%s interrupts it', async (_, interrupt) => {
  const { controls } = walkerAmong([]);
  const outcome = walkTo(controls, [0, 0, -9]);
  run(controls, 0.5);
  interrupt(controls);
  settle(controls);
  expect(await outcome).toBe('interrupted');
  expect(controls.camera.position[2]).toBeGreaterThan(-1.1);
});

test('on a globe it goes over the ground', async () => {
  const globe = createGlobe();
  const camera = standardCamera();
  const controls = new Controls(camera, { globe, mode: walkMode({ speed: 50, ground: globe.pick }) });
  camera.setView(globe.viewWithEye(camera, { latitude: 40, longitude: 5, height: 1.7, pitch: 0 }));
  const place = { latitude: 40.002, longitude: 5.003 };
  const outcome = walkTo(controls, globe.pointAt(place));
  settle(controls, undefined, 4 * FRAME);
  expect(await outcome).toBe('finished');
  expect(distance(camera.position, globe.pointAt({ ...place, height: 1.7 }))).toBeLessThan(0.01);
});

test('it refuses a mode that does not walk, and a bad point', () => {
  expect(() => walkTo(standardControls(), [0, 0, 0])).toThrow(/a mode that walks/);
  expect(() => walkTo(walkerAmong([]).controls, [0, Number.NaN, 0])).toThrow(/point must be finite/);
});

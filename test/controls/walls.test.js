// No command takes the eye across a surface, and a moving scene does not swallow it.
import { collisions, flightMode, mapMode, orbitMode, trackballMode, walkMode } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { distance } from '../support/geometry.js';
import { box, ground, shift, solidsOf } from '../support/solids.js';

const RADIUS = 0.3;
const MODES = { orbit: orbitMode, trackball: trackballMode, map: mapMode, flight: flightMode };

function inScene(scene, options, view = { position: [0, 2, 9], target: [0, 1, 0] }) {
  const controls = standardControls({ features: [collisions({ cast: scene.cast })], ...options }, view);
  settle(controls);
  const staysClear = () => expect(scene.gapAt(controls.camera.position)).toBeGreaterThan(RADIUS - 1e-6);
  return { controls, staysClear };
}

describe.each(Object.keys(MODES))('in %s mode the eye keeps its radius from the floor through', (mode) => {
  const times = (count, step) => (controls, after) =>
    run(controls, count / 60, { before: () => step(controls), after });
  const COMMANDS = {
    'a pan': times(24, (controls) => controls.pan(0, -10)),
    'one long pan': times(1, (controls) => controls.pan(0, -2400)),
    'a wheel toward it': times(60, (controls) => controls.dolly(0.9, [400, 580])),
    'a wheel away from the sky': times(30, (controls) => controls.dolly(1.1, [400, 0])),
    'a zoom': times(30, (controls) => controls.zoom(1.1, [400, 590])),
    'a focus on it': times(1, (controls) => controls.focus(400, 550)),
    'a held key': times(120, (controls) => controls.drive({ up: -1, forward: 1 })),
    'an orbit about a point of it'(controls, after) {
      controls.grab(400, 500);
      times(40, () => controls.orbit(0, 0.03))(controls, after);
      controls.release();
    },
  };

  test.each(
    Object.keys(COMMANDS).flatMap((name) => [
      [name, 'with'],
      [name, 'without'],
    ]),
  )('%s, %s a pick', (name, picks) => {
    const scene = solidsOf(ground());
    const pick = picks === 'with' ? scene.pick : undefined;
    const { controls, staysClear } = inScene(scene, { mode: MODES[mode](), pick });
    COMMANDS[name](controls, staysClear);
    controls.drive({});
    settle(controls, staysClear);
  });
});

describe('an orbiting camera that is panned into a wall', () => {
  function pushed(rates) {
    const { controls, staysClear } = inScene(solidsOf(box(2, -99, -99, 2.01, 99, 99)), {}, {});
    controls.drive(rates);
    run(controls, 3, { after: staysClear });
    return controls;
  }

  test('slides along it', () => {
    const open = standardControls();
    open.drive({ right: 1, up: 1 });
    run(open, 3);
    expect(pushed({ right: 1, up: 1 }).camera.position).toBeNear([1.7, open.camera.position[1], 10], 1e-6);
  });

  test('leaves it as soon as the input is reversed', () => {
    const controls = pushed({ right: 1 });
    controls.drive({ right: -1 });
    controls.update(FRAME);
    expect(controls.camera.position[0]).toBeLessThan(1.699);
  });

  test('has lost that part of the pan for good', () => {
    const controls = pushed({ right: 1 });
    controls.drive({});
    settle(controls);
    controls.setFeatures([]);
    settle(controls);
    expect(controls.camera.position).toBeNear([1.7, 0, 10], 1e-6);
  });
});

describe('a walker who stands still', () => {
  const standing = (scene) =>
    inScene(
      scene,
      { mode: walkMode({ ground: scene.pick }) },
      { position: [0, 1.7, 0], target: [0, 1.7, -1] },
    ).controls;

  test('rises with a lift', () => {
    const scene = solidsOf(box(-2, -1, -2, 2, 0, 2));
    const controls = standing(scene);
    run(controls, 5, {
      before: (seconds) => shift(scene.solids[0], [0, seconds, 0]),
      after: (time) => expect(controls.camera.position[1]).toBeWithin(1.7 + time, 0.4),
    });
    run(controls, 1.5);
    expect(controls.camera.position[1]).toBeWithin(6.7, 1e-3);
  });

  test.each([0.3, 1, 3])('is pushed along by a wall at %f units a second', (speed) => {
    const scene = solidsOf(box(-9, 0, -3, 9, 3, -2), ground());
    const controls = standing(scene);
    run(controls, 5 / speed, {
      before: (seconds) => shift(scene.solids[0], [0, 0, speed * seconds]),
      after: () => expect(scene.gapAt(controls.camera.position)).toBeGreaterThan(0.1),
    });
    expect(distance(controls.camera.position, [0, 1.7, 3.3])).toBeLessThan(0.06);
  });
});

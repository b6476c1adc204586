import {
  autoRotate,
  Controls,
  flightMode,
  inertia,
  mapMode,
  orbitMode,
  trackballMode,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check, levelCameraMaker } from '../support/arbitraries.js';
import { FRAME, RATES, run, settle, spread, standardControls } from '../support/frames.js';
import { DEGREE, distance, poseOf, QUARTER } from '../support/geometry.js';

const ABOVE = { position: [0, 6, 8], target: [0, 0, 0] };

/** The worst disagreement between frame rates, at each third of a second, which all of them reach. */
function spreadOverRates(make, play, read) {
  const runs = RATES.map((rate) => {
    const controls = make();
    const samples = [];
    const after = (time) =>
      Math.abs(time * 3 - Math.round(time * 3)) < 1e-9 && samples.push(read(controls.camera));
    play(controls, (seconds, before) => run(controls, seconds, { rate, before, after }));
    return samples;
  });
  expect(spread(runs[0])).toBeGreaterThan(0.01);
  return Math.max(...runs[0].map((_, i) => spread(runs.map((samples) => samples[i]))));
}

const gaze = ({ forward }) => forward;
const eye = ({ position }) => position;

describe('a step', () => {
  test('closes half its gap in each half-life', () => {
    const controls = standardControls({ smoothing: 0.1 });
    controls.orbit(1, 0);
    expect(controls.camera.getAngles().yaw).toBe(0);
    controls.update(0.1);
    expect(controls.camera.getAngles().yaw).toBeNear(0.5);
    controls.update(0.2);
    expect(controls.camera.getAngles().yaw).toBeNear(0.875);
  });

  test('is made whole in the next update when smoothing is 0', () => {
    const controls = standardControls({ smoothing: 0 });
    controls.dolly(0.5);
    expect(controls.update(0)).toBe(true);
    expect(controls.camera.position).toBeNear([0, 0, 5]);
    expect(controls.active).toBe(false);
  });

  test('arrives exactly, after which updates report nothing', () => {
    const controls = standardControls();
    controls.orbit(QUARTER, 0);
    expect(settle(controls)).toBeLessThan(1.2);
    expect(controls.camera.position).toBeWithin([-10, 0, 0], 1e-13);
    expect(controls.update(FRAME)).toBe(false);
  });

  test('swings round its pivot and does not cut the corner', () => {
    const controls = standardControls();
    controls.orbit(QUARTER, -0.4);
    settle(controls, () => expect(controls.camera.target).toBeNear([0, 0, 0]));
    const { position } = controls.camera;
    controls.lookAround(QUARTER, 0.3);
    settle(controls, () => expect(controls.camera.position).toEqual(position));
  });

  test('of more than a half turn goes the way that it was given', () => {
    const controls = standardControls();
    controls.orbit(5, 0);
    controls.update(0.01);
    expect(controls.camera.getAngles().yaw).toBeNear(5 * (1 - 2 ** -0.2));
  });

  test('ends where the same moves of the camera end, however it is interleaved with updates', () => {
    const small = between(-0.1, 0.1);
    const command = fc.oneof(
      fc.tuple(fc.constantFrom('orbit', 'lookAround'), between(-3, 3), between(-0.04, 0.04)),
      fc.tuple(fc.constant('pan'), between(-200, 200), between(-200, 200)),
      fc.tuple(fc.constantFrom('dolly', 'zoom', 'dollyZoom'), small.map(Math.exp)),
    );
    const script = fc.array(fc.tuple(command, between(0, 0.05)), { maxLength: 8 });
    check(levelCameraMaker(), script, (make, steps) => {
      const [direct, controls] = [make(), new Controls(make())];
      for (const [[name, ...args], pause] of steps) {
        direct[name](...args);
        controls[name](...args);
        controls.update(pause);
      }
      settle(controls);
      expect(poseOf(controls.camera)).toBeNear(poseOf(direct), 1e-10);
      expect(controls.camera.projectionMatrix()).toBeNear(direct.projectionMatrix(), 1e-10);
    });
  });
});

describe('from 15 to 240 frames a second', () => {
  test('a damped turn has the same pose', () => {
    const turn = (controls, play) => {
      controls.orbit(1, -0.3);
      play(1);
    };
    expect(spreadOverRates(() => standardControls({ smoothing: 0.25 }), turn, eye)).toBeLessThan(1e-12);
  });

  test.each([orbitMode, trackballMode, mapMode, walkMode, flightMode])('a drag is the same in %o', (mode) => {
    const drag = (controls, play) => {
      controls.grab(400, 300);
      play(1 / 3, (seconds) => controls.orbit(3 * QUARTER * seconds, -seconds));
      controls.release();
      play(1);
    };
    expect(spreadOverRates(() => standardControls({ mode: mode() }, ABOVE), drag, gaze)).toBeLessThan(1e-9);
  });

  const hold = (rates) => (controls, play) => {
    controls.drive(rates);
    play(2);
    controls.drive({});
    play(1);
  };

  describe.each([orbitMode, trackballMode, mapMode, walkMode, flightMode])('in %o', (mode) => {
    const make = () => standardControls({ mode: mode() }, ABOVE);

    test.each(['forward', 'right', 'up'])('a held %s key goes as far', (axis) => {
      expect(spreadOverRates(make, hold({ [axis]: 1 }), eye)).toBeLessThan(1e-6);
    });

    test('held keys follow the same curve', () => {
      expect(spreadOverRates(make, hold({ forward: 1, yaw: 1, pitch: 0.1, roll: 0.5 }), eye)).toBeLessThan(
        0.01,
      );
    });
  });

  test('auto-rotate turns as far', () => {
    const make = () => standardControls({ features: [autoRotate({ speed: 1 })] });
    expect(spreadOverRates(make, (_, play) => play(2), eye)).toBeLessThan(1e-9);
  });

  test('a flick coasts alike', () => {
    const flick = (controls, play) => {
      controls.grab(400, 300);
      play(1 / 3, (seconds) => controls.orbit(3 * QUARTER * seconds, 0));
      controls.release();
      play(2);
    };
    const make = () => standardControls({ features: [inertia()] });
    expect(spreadOverRates(make, flick, gaze)).toBeLessThan(0.1 * DEGREE);
  });
});

describe('a huge time step', () => {
  test('counts as nothing when it is the first after rest', () => {
    const controls = standardControls({ mode: flightMode() });
    controls.drive({ forward: 1 });
    controls.orbit(1, 0);
    expect(controls.update(30)).toBe(false);
    expect(controls.active).toBe(true);
  });

  test('counts as a quarter second in mid-motion', () => {
    const [stalled, steady] = [30, 0.25].map((seconds) => {
      const controls = standardControls({ mode: flightMode() });
      controls.drive({ forward: 1 });
      controls.update(FRAME);
      controls.update(seconds);
      return controls.camera.position;
    });
    expect(stalled).toEqual(steady);
    expect(distance(stalled, [0, 0, 10])).toBeLessThan(5 * (0.25 + FRAME));
  });
});

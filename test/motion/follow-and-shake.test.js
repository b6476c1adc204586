import { collisions, follow, moveTo, shake } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread, standardControls } from '../support/frames.js';
import { angleBetween, QUARTER } from '../support/geometry.js';
import { sceneOf } from '../support/scenes.js';

describe('follow', () => {
  /** Follows a subject that goes along x at 3 units a second. */
  function chase(options, { rate = 60, seconds = 4, controls = standardControls() } = {}) {
    const subject = { x: 0, y: 0, z: 0 };
    const stop = follow(controls, subject, options);
    run(controls, seconds, { rate, before: (step) => Object.assign(subject, { x: subject.x + 3 * step }) });
    return { controls, camera: controls.camera, subject, stop };
  }

  test('carries the camera along, with an offset', () => {
    const { camera } = chase({ lag: 0, offset: [0, 1, 0] });
    expect([camera.position, camera.target]).toBeNear([12, 1, 10, 12, 1, 0]);
  });

  test('trails by its lag, and leads by its look-ahead', () => {
    expect(chase({ lag: 0.1 }).camera.target[0]).toBeNear(12 - 0.3 / Math.LN2, 1e-9);
    expect(chase({ lag: 0, lookAhead: 0.5 }).camera.target[0]).toBeNear(13.5, 1e-9);
  });

  test('is the same at any frame rate', () => {
    expect(
      spread(RATES.map((rate) => chase({ lag: 0.2 }, { rate, seconds: 1 / 3 }).camera.position)),
    ).toBeLessThan(1e-9);
  });

  test('lets the user orbit and dolly, and keeps the subject in the middle', () => {
    const { controls, camera } = chase({ lag: 0 });
    controls.orbit(QUARTER, 0);
    controls.dolly(0.5, [100, 100]);
    run(controls, 2, { after: () => expect(camera.target).toBeNear([12, 0, 0], 1e-9) });
    expect(camera.position).toBeNear([7, 0, 0], 1e-9);
    expect([controls.update(FRAME), controls.active]).toEqual([false, true]);
  });

  test('pulls in when the subject goes behind a wall, as a third-person camera', () => {
    const wall = [
      [5, -9, 4],
      [99, 9, 5],
    ];
    const controls = standardControls({ features: [collisions({ cast: sceneOf(wall).cast })] });
    expect(chase({ lag: 0 }, { controls }).camera.position).toBeNear([12, 0, 3.7], 1e-9);
  });

  test('ends with its stop, or that of the controls', () => {
    for (const end of [({ stop }) => stop(), ({ controls }) => controls.stop()]) {
      const chased = chase({ lag: 0 });
      end(chased);
      chased.subject.x = 99;
      expect([chased.controls.update(FRAME), chased.controls.active]).toEqual([false, false]);
    }
  });

  test('refuses a subject that is no position', () => {
    expect(() => follow(standardControls(), { position: [0, 0, 0] })).toThrow('subject must be 3 numbers');
  });
});

describe('shake', () => {
  function gazes(options, rate = 60) {
    const controls = standardControls();
    const seen = [];
    shake(controls, { duration: 1, angle: 0.1, ...options });
    run(controls, 1, { rate, after: () => seen.push(controls.camera.forward) });
    return seen;
  }

  test('repeats for a seed at any frame rate, and differs for another', () => {
    expect(gazes({ seed: 7 }, 120).filter((_, i) => i % 2)).toBeNear(gazes({ seed: 7 }), 1e-9);
    expect(gazes({ seed: 8 })).not.toBeNear(gazes({ seed: 7 }), 1e-2);
  });

  test('dies away within its angle', () => {
    const strays = gazes().map((gaze) => angleBetween(gaze, [0, 0, -1]));
    expect(Math.max(...strays.slice(0, 15))).toBeWithin(0.085, 0.056);
    expect(Math.max(...strays.slice(45))).toBeLessThan(0.01);
  });

  test('leaves the pose where it was, finished or stopped', async () => {
    for (const stops of [false, true]) {
      const controls = standardControls();
      const before = controls.camera.getView();
      const outcome = shake(controls);
      expect(controls.update(0.1)).toBe(true);
      if (stops) controls.stop();
      settle(controls);
      expect([await outcome, controls.camera.getView()]).toEqual([
        stops ? 'interrupted' : 'finished',
        before,
      ]);
    }
  });

  test('changes nothing about where input, a move or the program takes the camera', () => {
    const controls = standardControls();
    const { camera } = controls;
    shake(controls, { duration: 2 });
    moveTo(controls, { position: [0, 0, 20] }, { duration: 0.3 });
    run(controls, 0.3);
    run(controls, 0.3, { before: () => camera.setPosition([0, 0, 20.5]) });
    controls.lookAround(1, 0);
    settle(controls);
    expect([camera.getAngles(), camera.position]).toBeNear([1, 0, 0, 0, 0, 20.5]);
  });

  test('is left out under reduced motion', async () => {
    const controls = Object.assign(standardControls(), { reducedMotion: true });
    expect([await shake(controls), controls.active]).toEqual(['finished', false]);
  });
});

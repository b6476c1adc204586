import { handheld, shake } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { run, settle } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, recorderOf } from '../support/game.js';
import { subtract, times } from '../support/geometry.js';

describe.each(GAME_CONVENTIONS)('in %s', (name) => {
  const { controlsAt, local } = gameIn(name);
  const strayOf = (camera) => [
    ...Object.values(camera.getAngles()),
    ...subtract(local(camera.position), [0, 0, -5]),
  ];

  test('handheld strays smoothly on all six axes, within its sizes, and leaves the pose', () => {
    const controls = controlsAt();
    const view = controls.camera.getView();
    const remove = controls.addFeature(handheld({ angle: 0.02, distance: 0.02 }));
    const recorder = recorderOf(controls.camera);
    run(controls, 20, { after: recorder.record });
    for (let axis = 0; axis < 6; axis++) {
      const most = Math.max(...recorder.frames.map((frame) => Math.abs(strayOf(frame)[axis])));
      expect(most).toBeWithin(0.015, 0.0055);
    }
    expect(recorder.worstTurn()).toBeLessThan(0.002);
    remove();
    settle(controls);
    expect(controls.camera.getView()).toEqual(view);
  });

  test('shakes add up', () => {
    const [one, two] = [1, 2].map((count) => {
      const controls = controlsAt();
      for (let i = 0; i < count; i++) shake(controls, { angle: 1e-4, distance: 1e-4 });
      run(controls, 0.1);
      return strayOf(controls.camera);
    });
    expect(Math.min(...one.map(Math.abs))).toBeGreaterThan(1e-6);
    expect(two).toBeWithin(times(one, 2), 2e-8);
  });
});

test('handheld repeats for a seed at any frame rate', () => {
  const gazeOf = (seed, rate) => {
    const controls = gameIn().controlsAt(undefined, { features: [handheld({ seed })] });
    run(controls, 2, { rate });
    return controls.camera.forward;
  };
  expect(gazeOf(1, 15)).toBeNear(gazeOf(1, 240), 1e-9);
  expect(gazeOf(2, 15)).not.toBeNear(gazeOf(1, 15), 1e-4);
});

test('reduced motion ends a tremor and a shake that are under way, and lets the controls rest', () => {
  const controls = gameIn().controlsAt(undefined, { features: [handheld()] });
  const view = controls.camera.getView();
  shake(controls, { duration: 99 });
  run(controls, 0.5);
  controls.reducedMotion = true;
  expect(settle(controls)).toBeLessThan(0.05);
  expect(controls.camera.getView()).toEqual(view);
});

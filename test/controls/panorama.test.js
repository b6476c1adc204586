import { autoRotate, inertia, moveTo, panoramaMode, perspective, pickRay, project } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { RATES, run, settle, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, recorderOf } from '../support/game.js';

describe.each(GAME_CONVENTIONS)('in %s', (name) => {
  function setUp(pitch, options, fovY = 1.2) {
    const controls = gameIn(name).controlsAt(
      [0, 0, -5],
      { mode: panoramaMode(), ...options },
      { lens: perspective({ fovY }) },
    );
    const { camera } = controls;
    camera.setAngles({ yaw: 0.7, pitch });
    const eye = camera.position;
    const pointAt = (pixel) => pickRay(camera, ...pixel).direction.map((part, i) => eye[i] + part);
    const check = () => expect([camera.position, camera.getAngles().roll]).toBeWithin([eye, 0], 1e-9);
    return { controls, camera, pointAt, check, pixelOf: (point) => project(camera, point).slice(0, 2) };
  }

  test.each([
    [0, 1.2],
    [0.7, 1.2],
    [-0.6, 1.8],
    [1.4, 0.05],
  ])(
    'at a pitch of %f and %f of view, a drag and the wheel hold the direction under the cursor',
    (pitch, fovY) => {
      const { controls, camera, pointAt, pixelOf, check } = setUp(pitch, {}, fovY);
      camera.setInsets({ left: 100 });
      const point = pointAt([150, 220]);
      controls.grab(150, 220);
      run(controls, 0.5, { before: () => controls.pan(15, 4), after: check });
      controls.release();
      settle(controls, check);
      expect(pixelOf(point)).toBeWithin([600, 340], 1e-6);
      controls.dolly(0.4, [600, 340]);
      settle(controls, check);
      expect(pixelOf(point)).toBeWithin([600, 340], 1e-6);
      expect(Math.tan(camera.lens.fovY / 2)).toBeNear(0.4 * Math.tan(fovY / 2), 1e-9);
    },
  );

  test('a drag through the pole slips smoothly, and alike in few steps as in many', () => {
    const ends = [4, 200].map((steps) => {
      const { controls, camera, check } = setUp(1.3, { smoothing: 0 });
      const recorder = recorderOf(camera);
      controls.grab(200, 160);
      run(controls, steps / 60, {
        before: () => controls.pan(400 / steps, 20 / steps),
        after: () => [check(), recorder.record()],
      });
      expect(recorder.worstTurn() * steps).toBeLessThan(10);
      return camera.forward;
    });
    expect(spread(ends)).toBeLessThan(0.01);
  });

  test('no command moves the eye, and the lens opens no wider than 120 degrees', () => {
    const { controls, camera, pointAt, pixelOf, check } = setUp(0.2, { features: [inertia()] });
    const point = pointAt([700, 100]);
    controls.focus(700, 100);
    settle(controls, check);
    expect(pixelOf(point)).toBeWithin([400, 300], 1e-6);
    const stop = controls.addFeature(autoRotate());
    controls.drive({ forward: -1, right: 1, up: -1 });
    run(controls, 0.5, { after: check });
    controls.drive({});
    stop();
    for (const command of [
      () => controls.dollyZoom(0.5),
      () => controls.twist(1),
      () => controls.orbit(1, 0.2),
      () => moveTo(controls, { target: point }),
      () => moveTo(controls, { yaw: 2, lens: perspective() }),
      () => controls.dolly(1e3, [0, 0]),
    ]) {
      command();
      settle(controls, check);
    }
    expect(camera.lens.fovY).toBeNear((2 * Math.PI) / 3, 1e-9);
  });
});

test('a flick coasts as far at any frame rate', () => {
  const yaws = RATES.slice(1).map((rate) => {
    const controls = gameIn().controlsAt([0, 0, -5], { mode: panoramaMode(), features: [inertia()] });
    controls.grab(300, 300);
    run(controls, 0.3, { rate, before: (seconds) => controls.pan(500 * seconds, 0) });
    controls.release();
    settle(controls, undefined, 1 / rate);
    return [controls.camera.getAngles().yaw];
  });
  expect(yaws[0][0]).toBeLessThan(-0.5);
  expect(spread(yaws)).toBeLessThan(0.003);
});

import {
  autoRotate,
  Camera,
  Controls,
  clipPlanes,
  collisions,
  flightMode,
  inertia,
  limits,
  mapMode,
  orbitMode,
  perspective,
  walkMode,
} from 'eyepoint';
import { describe, expect, test, vi } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { poseOf } from '../support/geometry.js';

function logEvents(controls) {
  const log = [];
  for (const event of ['start', 'end', 'wake', 'change', 'rest']) {
    controls.on(event, () => (event === 'change' && log.at(-1) === event) || log.push(event));
  }
  return log;
}

describe('events', () => {
  test('tell a drag from start to rest', () => {
    const controls = standardControls();
    const log = logEvents(controls);
    controls.grab(1, 1);
    controls.orbit(0.1, 0);
    controls.orbit(0.1, 0);
    controls.update(FRAME);
    controls.release();
    controls.release();
    run(controls, 2);
    expect(log).toEqual(['start', 'wake', 'change', 'end', 'change', 'rest']);
  });

  test('count overlapping gestures as one', () => {
    const controls = standardControls();
    const log = logEvents(controls);
    controls.drive({ yaw: 1 });
    controls.grab(1, 1);
    controls.drive({});
    controls.release();
    expect(log).toEqual(['start', 'wake', 'rest', 'end']);
  });

  test('stop after their unsubscribe', () => {
    const controls = standardControls();
    const listener = vi.fn();
    controls.on('change', listener)();
    controls.orbit(1, 0);
    settle(controls);
    expect(listener).not.toHaveBeenCalled();
  });

  test.each(['start', 'end', 'wake', 'change', 'rest'])('survive a %s listener that throws', (event) => {
    const controls = standardControls();
    controls.on(event, () => {
      throw new Error('from a listener');
    });
    const log = logEvents(controls);
    const errors = new Set();
    const calls = [() => controls.grab(1, 1), () => controls.orbit(1, 0), () => controls.release()];
    for (const call of [...calls, ...Array(90).fill(() => controls.update(FRAME))]) {
      try {
        call();
      } catch (error) {
        errors.add(error.message);
      }
    }
    expect([...errors]).toEqual(['from a listener']);
    expect(log).toEqual(['start', 'wake', 'end', 'change', 'rest']);
    expect(controls.camera.getAngles().yaw).toBeNear(1);
  });

  test.each(['change', 'rest'])('let a %s listener issue commands', (event) => {
    const controls = standardControls();
    const off = controls.on(event, () => {
      off();
      controls.orbit(0.5, 0);
    });
    controls.orbit(1, 0);
    settle(controls);
    expect(controls.camera.getAngles().yaw).toBeNear(1.5);
  });
});

describe('an outside write', () => {
  function inMotion(options) {
    const controls = standardControls(options);
    controls.orbit(1, -0.5);
    controls.pan(100, 0);
    controls.dolly(0.5, [100, 100]);
    controls.update(FRAME);
    return controls;
  }

  test.each([
    [
      'lookAt',
      [
        [1, 2, 3],
        [0, 1, 0],
      ],
    ],
    ['setPosition', [[1, 2, 3]]],
    ['setView', [new Camera().getView()]],
  ])('by %s is not undone by pending steps', (method, args) => {
    const controls = inMotion();
    controls.camera[method](...args);
    const written = controls.camera.getView();
    run(controls, 1);
    expect(controls.camera.getView()).toEqual(written);
  });

  test('of the orientation leaves a pending pan, and one of the lens leaves all but a zoom', () => {
    const controls = standardControls();
    controls.pan(-30 * Math.sqrt(3), 0);
    controls.lookAround(1, 0);
    controls.zoom(2);
    controls.camera.setAngles({ yaw: 0.2 });
    controls.camera.setLens(perspective({ fovY: 1 }));
    controls.dolly(1);
    settle(controls);
    expect(controls.camera.getAngles().yaw).toBeNear(0.2);
    expect(controls.camera.lens.fovY).toBe(1);

    controls.camera.lookAt([0, 0, 10], [0, 0, 0]);
    controls.camera.setLens(perspective());
    controls.pan(-30 * Math.sqrt(3), 0);
    controls.camera.setAngles({ yaw: 0.2 });
    controls.camera.zoom(2);
    settle(controls);
    expect(controls.camera.position).toBeNear([1, 0, 10]);
  });

  test('of the position on every frame keeps mouse-look', () => {
    const controls = standardControls({ mode: walkMode() });
    controls.lookAround(1, 0.5);
    run(controls, 2, {
      before: (_, time) => controls.camera.setPosition([time, 0, 0]),
      after: (time) => expect(controls.camera.position).toBeNear([time - FRAME, 0, 0]),
    });
    expect(controls.camera.getAngles()).toBeNear({ yaw: 1, pitch: 0.5, roll: 0 });
  });

  test('on every frame slows neither held rates nor a held drag', () => {
    const controls = standardControls({ mode: flightMode() });
    controls.drive({ forward: 1 });
    run(controls, 1, { before: () => controls.camera.strafe(FRAME) });
    controls.drive({});
    settle(controls);
    expect(controls.camera.position).toBeNear([1, 0, 5], 1e-9);

    const dragged = standardControls();
    dragged.grab(1, 1);
    const before = () => [dragged.orbit(FRAME, 0), dragged.camera.fly(FRAME)];
    run(dragged, 1, { before });
    settle(dragged);
    expect(dragged.camera.getAngles().yaw).toBeNear(1);
    expect(dragged.camera.target).toBeNear([0, 1, 0]);
  });

  test("from the camera's own listener is noticed", () => {
    const controls = inMotion();
    const off = controls.camera.onChange(() => {
      off();
      controls.camera.lookAt([0, 0, 3], [0, 0, 0]);
    });
    settle(controls);
    expect(controls.camera.position).toEqual([0, 0, 3]);
  });

  test('of the world up is what the next orbit turns about', () => {
    const controls = standardControls();
    controls.orbit(0, 0);
    controls.camera.setWorldUp([1, 0, 0]);
    controls.orbit(1, 0);
    settle(controls);
    expect(controls.camera.up).toBeNear([1, 0, 0]);
  });

  test.each([
    ['a resize', (camera) => camera.setViewport(300, 900)],
    ['hiding', (camera) => camera.setViewport(0, 0)],
    ['a new near plane', (camera) => camera.setLens({ ...camera.lens, near: 1 })],
  ])('that is only %s cancels nothing', (_, write) => {
    const [plain, written] = [inMotion(), inMotion()];
    for (const controls of [plain, written]) controls.zoom(2);
    write(written.camera);
    for (const controls of [plain, written]) settle(controls);
    expect(poseOf(written.camera)).toBeNear(poseOf(plain.camera));
    expect(written.camera.lens.fovY).toBeNear(plain.camera.lens.fovY);
  });
});

test('stop holds the camera where it is, and input takes over from there', () => {
  const controls = standardControls({ features: [inertia()] });
  controls.dolly(11);
  controls.drive({ yaw: 1 });
  controls.update(0.005);
  const held = controls.camera.getView();
  controls.stop();
  expect(controls.active).toBe(false);
  run(controls, 1);
  expect(controls.camera.getView()).toEqual(held);
  controls.dolly(0.5);
  settle(controls);
  expect(controls.camera.distance).toBeNear(held.distance / 2);
});

test('any move of the goal can be made as a step, and its end can be read beforehand', () => {
  const controls = standardControls();
  controls.move((goal) => goal.slide(1, 2, 3));
  expect([controls.camera.position, controls.goalView.position]).toBeNear([0, 0, 10, 1, 2, 7]);
  settle(controls);
  expect(controls.camera.position).toBeNear([1, 2, 7]);
});

test('disabling ends a drag, and commands from code still run', () => {
  const controls = standardControls();
  const log = logEvents(controls);
  controls.grab(1, 1);
  controls.enabled = false;
  expect(log).toEqual(['start', 'end']);
  controls.dolly(0.5);
  settle(controls);
  expect(controls.camera.distance).toBeNear(5);
});

test('disposed controls never move the camera again', () => {
  const controls = standardControls({ features: [autoRotate()] });
  controls.orbit(1, 0);
  controls.dispose();
  controls.dispose();
  controls.dolly(0.5);
  expect([controls.active, controls.update(FRAME)]).toEqual([false, false]);
  expect(controls.camera.position).toEqual([0, 0, 10]);
});

test('a drag on a hidden viewport leaves the pose finite and usable', () => {
  const controls = standardControls({ pick: () => 3 });
  controls.camera.setViewport(800, 0);
  controls.grab(5, 0);
  controls.pan(5, 5);
  controls.dolly(0.9, [5, 0]);
  controls.release();
  controls.camera.setViewport(800, 600);
  controls.orbit(1, 0);
  settle(controls);
  expect(controls.camera.viewProjectionMatrix()).toBeAllFinite();
  expect(controls.camera.getAngles().yaw).toBeNear(1);
});

test.each([
  [(c) => c.orbit(1, Number.NaN), 'pitch must be a finite number, got NaN'],
  [(c) => c.lookAround('1', 0), "yaw must be a finite number, got '1'"],
  [(c) => c.pan(1), 'dy must be a finite number, got undefined'],
  [(c) => c.dolly(0), 'factor must be greater than 0, got 0'],
  [(c) => c.dolly(2, [1, Infinity]), /^pixel must be finite.*Infinity/],
  [(c) => c.zoom(2, 5), 'pixel must be 2 numbers, got 5'],
  [(c) => c.dollyZoom(-1), 'factor must be greater than 0, got -1'],
  [(c) => c.twist(Infinity), 'angle must be a finite number'],
  [(c) => c.grab(0, Number.NaN), 'y must be a finite number'],
  [(c) => c.drive({ forward: 1, yaw: 2 }), 'yaw must be from -1 to 1, got 2'],
  [(c) => c.drive({ foward: 1 }), /each key of rates must be one of .* got 'foward'/],
  [(c) => c.update(-1), 'seconds must be 0 or more, got -1'],
  [(c) => c.update(), 'seconds must be a finite number, got undefined'],
  [(c) => c.setMode('walk'), "mode must be an object, got 'walk'"],
  [(c) => c.setFeatures([limits]), 'each feature must be the result of a factory'],
  [(c) => c.on('stop', () => {}), /event must be one of .* got 'stop'/],
  [(c) => Object.assign(c, { smoothing: -1 }), 'smoothing must be 0 or more'],
  [() => new Controls({}), 'camera must be a Camera'],
  [() => limits({ distance: [5, 1] }), 'distance must be [min, max] with min no more than max, got [5, 1]'],
  [() => limits({ pitch: [10, 80] }), /^pitch must be a range that reaches into/],
  [() => limits({ minDistance: 1 }), "got 'minDistance'"],
  [() => limits({ target: { min: [0, 0], max: [1, 1, 1] } }), "target's z range must be"],
  [() => orbitMode({ throughTarget: true }), 'throughTarget must be a finite number, got true'],
  [() => mapMode({ maxTilt: 60 }), 'maxTilt must be from 0 to'],
  [() => walkMode({ speed: 0 }), 'speed must be greater than 0'],
  [() => collisions({}), 'cast must be a function'],
  [() => clipPlanes({ bounds: {} }), 'bounds must be { min, max } or { center, radius }'],
])('a bad call is refused by name, and changes nothing: %s', (call, message) => {
  const controls = standardControls();
  controls.orbit(1, 0);
  expect(() => call(controls)).toThrow(message);
  settle(controls);
  expect(controls.camera.position).toBeNear([-10 * Math.sin(1), 0, 10 * Math.cos(1)]);
});

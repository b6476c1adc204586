import { Controls, collisions, flightMode, orbitMode, walkMode } from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check, direction, levelCameraMaker } from '../support/arbitraries.js';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { add, distance, dot, QUARTER, subtract, times } from '../support/geometry.js';
import { FLOOR, planePick, sceneOf } from '../support/scenes.js';

const box = (x0, y0, z0, x1, y1, z1) => [
  [x0, y0, z0],
  [x1, y1, z1],
];

function walker(boxes, options = {}, position = [0, 1.7, 0]) {
  const { cast, pick } = sceneOf(FLOOR, ...boxes);
  const mode = walkMode({ ground: pick, ...options });
  return standardControls({ mode, features: [collisions({ cast })] }, { position });
}

describe('an orbiting camera', () => {
  const orbiter = () =>
    standardControls({ features: [collisions({ cast: sceneOf(box(-5, -9, -3, -4, 9, 3)).cast })] });

  test('pulls in before a wall, and eases back out', () => {
    const controls = orbiter();
    const { camera } = controls;
    controls.orbit(QUARTER, 0);
    settle(controls, () => expect(camera.target).toBeNear([0, 0, 0]));
    expect(camera.position).toBeNear([-3.7, 0, 0], 1e-9);
    controls.smoothing = 0;
    controls.orbit(QUARTER, 0);
    controls.update(0.15);
    expect(camera.distance).toBeNear((3.7 + 10) / 2, 1e-9);
    settle(controls);
    expect(camera.position).toBeNear([0, 0, -10], 1e-9);
  });

  test('is not stopped by the surface that its target lies on', () => {
    const features = [collisions({ cast: sceneOf(FLOOR).cast })];
    const controls = standardControls({ features }, { position: [0, 1, 10], target: [0, 0, 0] });
    settle(controls);
    expect(controls.camera.position).toEqual([0, 1, 10]);
  });

  test('stays where the program puts it, behind a wall too', () => {
    const controls = orbiter();
    controls.camera.lookAt([-10, 0, 0], [0, 0, 0]);
    run(controls, 0.2);
    expect(controls.camera.position).toEqual([-10, 0, 0]);
  });

  test('does not jump on becoming a walker while pulled in, or on orbiting again with its target behind a wall', () => {
    const controls = orbiter();
    controls.orbit(QUARTER, 0);
    settle(controls);
    controls.setMode(walkMode());
    controls.lookAround(Math.PI, 0);
    settle(controls, () => expect(controls.camera.position).toBeNear([-3.7, 0, 0], 1e-9));
    controls.setMode(orbitMode());
    controls.orbit(1e-6, 0);
    settle(controls, () => expect(controls.camera.position).toBeWithin([-3.7, 0, 0], 1e-5));
  });
});

describe('a walker', () => {
  const WALL = box(-100, 0, -3.001, 100, 3, -3);

  test('stops before a wall, and backs off at once however long it pushed', () => {
    const controls = walker([WALL]);
    controls.drive({ forward: 1 });
    run(controls, 5);
    expect(controls.camera.position).toBeNear([0, 1.7, -2.7], 1e-9);
    controls.drive({ forward: -1 });
    controls.update(FRAME);
    expect(controls.camera.position[2]).toBeGreaterThan(-2.699);
  });

  test.each([0.2, 1, 5])('slides along a wall at full sideways speed (%f to 1)', (ratio) => {
    const controls = walker([WALL], {}, [0, 1.7, -2.5]);
    const rates = { forward: Math.min(1 / ratio, 1), right: Math.min(ratio, 1) };
    controls.drive(rates);
    run(controls, 1.5);
    run(controls, 1.5, { after: () => expect(controls.camera.position[2]).toBeWithin(-2.7, 1e-6) });
    controls.drive({});
    settle(controls);
    expect(controls.camera.position).toBeWithin([6 * rates.right, 1.7, -2.7], 1e-6);
  });

  test('slides alike in every convention', () => {
    check(levelCameraMaker({ pitch: fc.constant(0) }), (make) => {
      const { position, forward, right } = make();
      const pick = planePick(add(position, forward), forward);
      const cast = (ray) => ({ distance: pick(ray), normal: forward });
      const controls = new Controls(make(), { mode: walkMode(), features: [collisions({ cast })] });
      controls.drive({ forward: 1, right: 1 });
      run(controls, 1, { rate: 20 });
      controls.drive({});
      settle(controls, undefined, 0.1);
      const moved = subtract(controls.camera.position, position);
      expect([dot(moved, forward), dot(moved, right)]).toBeWithin([0.7, 2], 1e-6);
    });
  });

  test.each([15, 60, 240])('runs up a flight of steps at %i Hz', (rate) => {
    const steps = Array.from({ length: 10 }, (_, i) => box(-2, 0, -40, 2, 0.18 * (i + 1), -1 - 0.3 * i));
    const controls = walker(steps);
    controls.drive({ forward: 1, run: true });
    run(controls, 1, { rate });
    controls.drive({});
    settle(controls);
    expect(controls.camera.position).toBeWithin([0, 3.5, -6], 1e-4);
  });

  test.each([10, 60])('is stopped by a table that its eye would pass over, at %i Hz', (rate) => {
    const controls = walker([box(-2, 0, -4, 2, 0.7, -2)]);
    controls.drive({ forward: 1, run: true });
    run(controls, 1, { rate, after: () => expect(controls.camera.position[1]).toBeNear(1.7, 1e-9) });
    expect(controls.camera.position[2]).toBeNear(-1.7, 1e-9);
  });

  test('is guided into a narrow door that it meets off centre', () => {
    const controls = walker([box(-9, 0, -3, -0.15, 3, -2), box(0.55, 0, -3, 9, 3, -2)]);
    controls.drive({ forward: 1 });
    run(controls, 4);
    expect(controls.camera.position[0]).toBeWithin(0.2, 0.051);
    expect(controls.camera.position[2]).toBeLessThan(-4);
  });

  test('comes to rest when its eye height is lower than it can get', () => {
    const controls = walker([], { eyeHeight: 0.1 });
    expect(settle(controls)).toBeLessThan(2);
    expect(controls.camera.position[1]).toBeWithin(0.4, 1e-9);
  });

  test('is moved through a wall by the program', () => {
    const controls = walker([WALL]);
    controls.camera.setPosition([0, 1.7, -10]);
    controls.drive({ forward: 1 });
    run(controls, 0.2);
    expect(controls.camera.position[2]).toBeLessThan(-10.1);
  });
});

test.each([walkMode, flightMode])('%o never leaves a room, at any speed or time step', (mode) => {
  const { cast } = sceneOf(box(-3, -2, -3, 3, 2, 3));
  const leg = fc.tuple(direction, between(-1, 1), fc.constantFrom(0.001, FRAME, 0.25, 30));
  const speed = between(0, 7).map((exponent) => 10 ** exponent);
  check(
    speed,
    fc.constantFrom(0, 0.05),
    fc.array(leg, { minLength: 2, maxLength: 4 }),
    (speed, smoothing, legs) => {
      const options = { mode: mode({ speed }), smoothing, features: [collisions({ cast })] };
      const controls = standardControls(options, { position: [0, 0, 0] });
      for (const [[right, up, forward], yaw, seconds] of legs) {
        controls.drive({ right, up, forward, yaw });
        controls.update(seconds);
        const [x, y, z] = controls.camera.position.map(Math.abs);
        expect(Math.max(x - 3, y - 2, z - 3)).toBeLessThan(0);
      }
    },
  );
});

test('a flier slides along the floor', () => {
  const options = { mode: flightMode(), features: [collisions({ cast: sceneOf(FLOOR).cast })] };
  const controls = standardControls(options, { position: [0, 1, 0], target: [0, -2, -4] });
  controls.drive({ forward: 1 });
  run(controls, 2);
  controls.drive({});
  settle(controls);
  expect(distance(controls.camera.position, add([0, 0.3, 0], times([0, 0, -4], 2)))).toBeLessThan(1e-6);
});

// A ray cast can cost more than a frame, so these count how many the controls ask of the host.
import { collisions, project, walkMode } from 'eyepoint';
import { describe, expect, test, vi } from 'vitest';
import { RATES, run, settle, standardControls } from '../support/frames.js';
import { FLOOR, planePick, sceneOf } from '../support/scenes.js';

describe('the wheel', () => {
  const CURSOR = [520, 210];
  const wallAt = (z) => planePick([0, 0, z], [0, 0, 1]);

  test.each(RATES)('casts at most 6 times in a second at %i Hz, and holds its point', (rate) => {
    const pick = vi.fn(wallAt(-2));
    const controls = standardControls({ pick });
    controls.dolly(0.999, CURSOR);
    const [[{ origin, direction }], { value }] = [pick.mock.calls[0], pick.mock.results[0]];
    const point = origin.map((x, i) => x + direction[i] * value);
    run(controls, 1, {
      rate,
      before: () => [0, 1, 2].map(() => controls.dolly(0.999, CURSOR)),
      after: () => expect(project(controls.camera, point).slice(0, 2)).toBeWithin(CURSOR, 1e-9),
    });
    expect(pick.mock.calls.length).toBeLessThanOrEqual(6);
  });

  test('casts at once when the cursor has moved', () => {
    const pick = vi.fn(wallAt(-2));
    const controls = standardControls({ pick });
    for (const x of [520, 520, 521, 521, 520]) controls.dolly(0.9, [x, 210]);
    expect(pick).toHaveBeenCalledTimes(3);
  });

  test('notices a moved scene within 0.2 s', () => {
    let z = -2;
    const controls = standardControls({ smoothing: 0, pick: (ray) => wallAt(z)(ray) });
    controls.dolly(0.99, CURSOR);
    z = 5;
    run(controls, 0.2, { before: () => controls.dolly(0.999, CURSOR) });
    const gap = controls.camera.position[2] - z;
    controls.dolly(0.5, CURSOR);
    controls.update(0);
    expect(controls.camera.position[2] - z).toBeNear(gap / 2, 1e-9);
  });
});

describe('a walker', () => {
  function walker() {
    const scene = sceneOf(FLOOR);
    const [ground, cast] = [vi.fn(scene.pick), vi.fn(scene.cast)];
    const options = { mode: walkMode({ ground }), features: [collisions({ cast })] };
    const controls = standardControls(options, { position: [0, 1.7, 0], target: [0, 1.7, -1] });
    settle(controls);
    function takeCount() {
      const count = ground.mock.calls.length + cast.mock.calls.length;
      ground.mockClear();
      cast.mockClear();
      return count;
    }
    takeCount();
    return { controls, takeCount };
  }

  test.each([60, 144])('in the open casts at most 8 times a frame at %i Hz', (rate) => {
    const { controls, takeCount } = walker();
    controls.drive({ forward: 1, yaw: 0.2 });
    run(controls, 2, { rate, after: () => expect(takeCount()).toBeLessThanOrEqual(8) });
    expect(Math.hypot(...controls.camera.position)).toBeGreaterThan(3);
  });

  test('casts only for its four surveys a second while standing, or looking around', () => {
    const { controls, takeCount } = walker();
    let updatesWithCasts = 0;
    run(controls, 2, {
      before: () => controls.lookAround(0.01, 0),
      after() {
        if (takeCount() > 0) updatesWithCasts++;
      },
    });
    expect(updatesWithCasts).toBeWithin(8, 1);
  });
});

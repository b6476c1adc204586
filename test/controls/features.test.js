import {
  autoRotate,
  Controls,
  clipPlanes,
  frustum,
  inertia,
  limits,
  orbitMode,
  orthographic,
  perspective,
  project,
  trackballMode,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check } from '../support/arbitraries.js';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { cornersOf, DEGREE, QUARTER, standardCamera } from '../support/geometry.js';

const yawOf = ({ camera }) => camera.getAngles().yaw;

describe('limits', () => {
  const limited = (range, options, cameraOptions) =>
    standardControls({ features: [limits(range)], ...options }, cameraOptions);

  test.each([[[170, -170]], [[170, 190]], [[-190, -170]]])(
    'hold yaw in the arc %j across the seam, however large the step',
    (arc) => {
      const behind = { position: [0, 0, -10], target: [0, 0, 0] };
      const controls = limited({ yaw: arc.map((degrees) => degrees * DEGREE) }, {}, behind);
      for (const [step, end] of [
        [5, -175],
        [350, -170],
        [-720, 170],
        [15, -175],
      ]) {
        controls.orbit(step * DEGREE, 0);
        settle(controls, () => expect(Math.abs(yawOf(controls))).toBeGreaterThan(170 * DEGREE - 1e-9));
        expect(yawOf(controls)).toBeNear(end * DEGREE);
      }
    },
  );

  test.each([orbitMode, trackballMode, walkMode])('keep the pitch in range in %o', (mode) => {
    const controls = limited({ pitch: [-QUARTER, 0] }, { mode: mode() });
    controls.orbit(0, 1);
    settle(controls, () => expect(controls.camera.position[1]).toBeGreaterThan(-1e-9));
    expect(controls.camera.getAngles().pitch).toBeNear(0);
    // What was refused is not owed.
    controls.orbit(0, -0.25);
    settle(controls);
    expect(controls.camera.getAngles().pitch).toBeNear(-0.25);
  });

  test('keep the target in its box on every frame of a swing about a picked point', () => {
    const box = { min: [-1, -1, -1], max: { x: 1, y: 1, z: Infinity } };
    const controls = limited({ target: box }, { pick: () => 5 });
    const isInside = () => expect(Math.abs(controls.camera.target[0])).toBeLessThan(1 + 1e-9);
    controls.grab(400, 300);
    controls.orbit(Math.PI, 0);
    controls.release();
    settle(controls, isInside);
    expect(controls.camera.target).toBeNear([0, 0, 10], 1e-9);
    controls.pan(5000, 0);
    settle(controls, isInside);
    expect(controls.camera.target[0]).toBeNear(1);
  });

  test('ease in a camera that starts outside them', () => {
    const controls = limited({ distance: [1, 6] });
    expect(controls.camera.distance).toBe(10);
    controls.update(0.05);
    expect(controls.camera.distance).toBeNear(8);
    settle(controls);
    expect(controls.camera.position).toBeNear([0, 0, 6]);
  });

  test('yield to an outside write, until the next command', () => {
    const controls = limited({ distance: [1, 12] });
    settle(controls);
    controls.camera.dolly(3);
    run(controls, 0.5);
    expect(controls.camera.distance).toBe(30);
    controls.orbit(0, 0);
    settle(controls);
    expect(controls.camera.distance).toBeNear(12);
  });

  test('stop a dolly zoom whole, so that the target keeps its size', () => {
    const controls = limited({ zoom: [0.5, 2] });
    const before = project(controls.camera, [1, 1, 0]).slice(0, 2);
    controls.dollyZoom(5);
    settle(controls);
    expect(controls.camera.distance).toBeNear(20);
    expect(project(controls.camera, [1, 1, 0]).slice(0, 2)).toBeWithin(before, 1e-9);
  });

  test('measure zoom alike after a change of projection', () => {
    const controls = limited({ zoom: [0.5, 2] });
    controls.camera.setView(viewWithProjection(controls.camera, 'orthographic'));
    const { height } = controls.camera.lens;
    controls.dolly(0.01);
    settle(controls);
    expect(controls.camera.lens.height).toBeNear(height / 2);
  });

  test('can be replaced and removed', () => {
    const controls = limited({ distance: [8, 12] });
    controls.setFeatures([limits({ distance: [2, 4] })]);
    settle(controls);
    expect(controls.camera.distance).toBeNear(4);
    controls.setFeatures([]);
    controls.dolly(10);
    settle(controls);
    expect(controls.camera.distance).toBeNear(40);
  });
});

describe('inertia', () => {
  function flick(options, command = 'orbit', speed = 2) {
    const controls = standardControls({ features: [inertia()], ...options });
    controls.grab(400, 300);
    run(controls, 0.5, { before: (seconds) => controls[command](speed * seconds, 0) });
    return controls;
  }

  const endOf = (controls) => {
    controls.release();
    settle(controls);
    return yawOf(controls);
  };

  test("carries a flick on by its speed times the decay's time constant", () => {
    expect(endOf(flick())).toBeWithin(1 + (2 * 0.2) / Math.LN2, 1e-3);
    const panned = flick({}, 'pan', 400);
    endOf(panned);
    expect(project(panned.camera, [0, 0, 0])[0]).toBeWithin(600 + (400 * 0.2) / Math.LN2, 0.5);
  });

  test('is off by default', () => expect(endOf(flick({ features: [] }))).toBeNear(1));

  test('does nothing after a pause', () => {
    const controls = flick();
    run(controls, 0.12);
    expect(endOf(controls)).toBeNear(1);
  });

  test('does nothing under reduced motion, or when the controls are disabled in mid-drag', () => {
    expect(endOf(Object.assign(flick(), { reducedMotion: true }))).toBeNear(1);
    expect(endOf(Object.assign(flick(), { enabled: false }))).toBeNear(1);
  });

  test('is caught by a new grab', () => {
    const controls = flick();
    controls.release();
    controls.grab(0, 0);
    expect(endOf(controls)).toBeNear(1);
  });
});

describe('auto-rotate', () => {
  const rotating = () => standardControls({ smoothing: 0, features: [autoRotate({ speed: 0.5, delay: 1 })] });

  test('turns from the start, waits out a drag and its delay, and goes on', () => {
    const controls = rotating();
    run(controls, 1);
    expect(yawOf(controls)).toBeNear(0.5);
    controls.grab(0, 0);
    run(controls, 2);
    expect(controls.active).toBe(false);
    controls.release();
    run(controls, 1.5);
    expect(yawOf(controls)).toBeNear(0.75, 1e-9);
  });

  test('lets the frame loop sleep under reduced motion', () => {
    const controls = Object.assign(rotating(), { reducedMotion: true });
    settle(controls);
    expect(yawOf(controls)).toBe(0);
  });
});

describe('clip planes', () => {
  test('hug the bounds at any scale, and leave the picture as it is', () => {
    check(cameraMaker(), between(-6, 6), (make, exponent) => {
      const camera = make();
      const size = 10 ** exponent;
      camera.setPosition([0, 0, 0]);
      camera.slide(0, 0, -5 * size);
      const bounds = { min: [-size, -size, -size], max: [size, size, size] };
      const before = project(camera, bounds.max);
      const controls = new Controls(camera, { features: [clipPlanes({ bounds })] });
      settle(controls);
      const depths = cornersOf(bounds).map((corner) => project(camera, corner)[2]);
      const { near, far } = camera.lens;
      expect(near).toBeLessThan(Math.min(...depths));
      expect(far).toBeGreaterThan(Math.max(...depths));
      expect(far / near).toBeLessThan(4);
      expect(project(camera, bounds.max)).toBeNear(before, 1e-9);
      expect(controls.update(FRAME)).toBe(false);
    });
  });

  test('keep near well out above ground that passes under the eye, and cut none of it', () => {
    check(between(-1.5, -0.1), between(0.3, 2.5), (pitch, fovY) => {
      const camera = standardCamera({
        position: [0, 10, 0],
        target: [0, 10, -1],
        lens: perspective({ fovY }),
      });
      camera.setAngles({ pitch });
      const bounds = { min: [-500, -1, -500], max: [500, 0, 500] };
      settle(new Controls(camera, { features: [clipPlanes({ bounds })] }));
      expect(camera.lens.near).toBeGreaterThan(1);
      for (const [, height] of frustum(camera).corners.slice(0, 4)) expect(height).toBeGreaterThan(0);
    });
  });

  test('cut nothing in view, whichever way the camera faces', () => {
    const bounds = { min: [-1, -2, -1], max: [1, 2, 3] };
    check(cameraMaker(), (make) => {
      const camera = make();
      const controls = new Controls(camera, { smoothing: 0, features: [clipPlanes({ bounds })] });
      for (let step = 0; step < 24; step++) {
        controls.lookAround(Math.PI / 12, 0);
        controls.update(FRAME);
        const { near, far } = camera.lens;
        expect(near).toBeLessThan(far);
        for (const [x, y, depth] of cornersOf(bounds).map((corner) => project(camera, corner))) {
          const isInView = [x, y].every((value, i) => value >= 0 && value <= camera.viewport[i]);
          if (isInView && depth > far / 10_000) expect([depth > near, depth < far]).toEqual([true, true]);
        }
      }
    });
  });

  test('keep a ratio inside the bounds, and follow bounds that change', () => {
    let radius = 100;
    const feature = clipPlanes({ bounds: () => ({ center: [0, 0, 0], radius }), maxRatio: 1000 });
    const controls = standardControls({ features: [feature] });
    settle(controls);
    expect(controls.camera.lens.far / controls.camera.lens.near).toBeNear(1000);
    radius = 5000;
    expect(controls.update(FRAME)).toBe(true);
    expect(controls.camera.lens.far).toBeGreaterThan(5010);
  });

  test('let an orthographic view see what is behind its eye', () => {
    const camera = standardCamera({ lens: orthographic({ height: 5 }) });
    settle(new Controls(camera, { features: [clipPlanes({ bounds: { center: [0, 0, 0], radius: 30 } })] }));
    expect(frustum(camera).containsPoint([0, 0, 29])).toBe(true);
  });
});

// What is shown never feeds back into the camera's own pose.
import { aimAt, collisions, createDirector, follow, handheld, moveTo, orbitMode, shake } from 'eyepoint';
import { OrbitControls } from 'eyepoint/orbit-controls';
import { createControls } from 'eyepoint/three';
import { Group, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { QUARTER } from '../support/geometry.js';
import { box, shift, solidsOf } from '../support/solids.js';

const SHOT = { position: [9, 6, -9], target: [2, 0, 1] };

function threeAt(...position) {
  const camera = new PerspectiveCamera(60, 4 / 3);
  camera.position.set(...position);
  return camera;
}

describe('under a tremor, only what the program writes lasts', () => {
  function steadyAnglesAfter(controls, write) {
    const remove = controls.addFeature(handheld());
    run(controls, 10, { before: write });
    remove();
    settle(controls);
    return controls.camera.getAngles();
  }

  test.each([
    ['lookAround', (camera) => camera.lookAround(0.001, 0), 0.6],
    ['yaw', (camera) => camera.yaw(0.001), 0.6],
    ['setAngles', (camera, time) => camera.setAngles({ yaw: 0.06 * (time + FRAME), pitch: 0 }), 0.6],
    ['slide', (camera) => camera.slide(0.01, 0, 0), 0],
  ])('by %s', (_, write, yaw) => {
    const controls = standardControls();
    const angles = steadyAnglesAfter(controls, (_, time) => write(controls.camera, time));
    expect(angles).toBeNear({ yaw, pitch: 0, roll: 0 }, 1e-9);
  });

  test.each([
    ['rotateY', (camera) => camera.rotateY(-0.001)],
    ['rotateOnWorldAxis', (camera) => camera.rotateOnWorldAxis(new Vector3(0, 1, 0), -0.001)],
    ['rotation.set', (camera, time) => camera.rotation.set(0, -0.06 * (time + FRAME), 0)],
    [
      'lookAt',
      (camera, time) =>
        camera.lookAt(Math.sin(0.06 * (time + FRAME)), 0, 10 - Math.cos(0.06 * (time + FRAME))),
    ],
  ])("by three's %s", (_, write) => {
    const camera = threeAt(0, 0, 10);
    const angles = steadyAnglesAfter(createControls(camera), (_, time) => write(camera, time));
    expect(angles).toBeNear({ yaw: 0.6, pitch: 0, roll: 0 }, 1e-6);
  });
});

describe('a camera under a moving, turning parent is back in its seat after', () => {
  const WALL = () => box(-1e3, -9, 2, 1e3, 9, 2.2);
  const DISTURBANCES = {
    'a wall': (controls) => {
      const scene = solidsOf(WALL());
      controls.addFeature(collisions({ cast: scene.cast }));
      return () => scene.solids.pop();
    },
    'a shake': (controls) => shake(controls, { angle: 0.05, distance: 0.2, duration: 2 }),
    'a tremor': (controls) => controls.addFeature(handheld({ distance: 0.05 })),
    'an aim': (controls) => aimAt(controls, [5, 0, 5]),
    'a shot': (controls) => {
      const director = createDirector(controls);
      director.show(SHOT);
      return () => director.back();
    },
  };

  test.each(Object.keys(DISTURBANCES))('%s', (name) => {
    const camera = threeAt(0, 2.6, 4);
    const vehicle = new Group().add(camera);
    const controls = createControls(camera, { target: [0, 1, 0] });
    const seat = [camera.position.toArray(), camera.quaternion.toArray()];
    const drive = (seconds) => vehicle.translateX(2 * seconds).rotateY(0.05 * seconds);
    const end = DISTURBANCES[name](controls);
    let furthest = 0;
    const after = () => {
      const turn = Math.hypot(...camera.quaternion.toArray().map((x, i) => x - seat[1][i]));
      furthest = Math.max(furthest, turn + camera.position.distanceTo(new Vector3(...seat[0])));
    };
    run(controls, 4, { before: drive, after });
    expect(furthest).toBeGreaterThan(0.005);
    if (typeof end === 'function') end();
    run(controls, 5, { before: drive });
    expect([camera.position.toArray(), camera.quaternion.toArray()]).toBeNear(seat, 1e-9);
  });
});

describe("a write reaches the user's camera, and nothing that is shown does", () => {
  test('under a shot', () => {
    const controls = standardControls();
    const director = createDirector(controls);
    director.show(SHOT, { duration: 0.5 });
    run(controls, 1);
    controls.camera.slide(0.01, 0, 0);
    run(controls, 0.1);
    expect(controls.camera.position).toBeNear(SHOT.position, 1e-9);
    director.back();
    settle(controls);
    expect([controls.camera.position, controls.camera.target]).toBeNear([0.01, 0, 10, 0.01, 0, 0], 1e-9);
  });

  test('with the eye pulled in', () => {
    const controls = standardControls({ features: [collisions(walls(box(-5, -9, -3, -4, 9, 3)))] });
    controls.orbit(QUARTER, 0);
    settle(controls);
    expect(controls.camera.distance).toBeNear(3.7, 1e-9);
    controls.camera.setPosition([-10, 0, 20]);
    settle(controls);
    expect([controls.camera.position, controls.camera.distance]).toBeNear([-10, 0, 20, 10], 1e-9);
  });

  test('in a banked chase', () => {
    const controls = standardControls();
    const stop = follow(controls, [0, 0, 0], { heading: () => [0, 0, -1], up: () => [1, 1, 0] });
    run(controls, 3);
    expect(Math.abs(controls.camera.getAngles().roll)).toBeGreaterThan(0.5);
    controls.camera.setPosition([0, 0, 12]);
    run(controls, 0.1);
    stop();
    settle(controls);
    expect([controls.camera.getAngles().roll, controls.camera.distance]).toBeNear([0, 10], 1e-9);
  });
});

const walls = (...solids) => ({ cast: solidsOf(...solids).cast });

test("the stand-in's distance comes back when a wall goes, although `target` was written on every frame", () => {
  const camera = threeAt(0, 1, 5);
  const orbit = new OrbitControls(camera);
  const scene = solidsOf(box(-99, -9, 6, 99, 9, 7));
  orbit.eyepoint.addFeature(collisions({ cast: scene.cast }));
  const frames = (seconds, each) => {
    for (let i = 0; i < seconds * 60; i++) {
      each?.();
      orbit.target.set(0, 1e-9 * (i % 2), 0);
      orbit.update(FRAME);
    }
  };
  frames(2, () => shift(scene.solids[0], [0, 0, -0.04]));
  frames(1);
  expect(camera.position.z).toBeWithin(0.9, 0.01);
  scene.solids.pop();
  frames(4);
  expect(orbit.getDistance()).toBeNear(Math.hypot(1, 5), 1e-6);
});

test('a custom mode is entered once, although a drag goes on under an aim', () => {
  const enter = vi.fn();
  const controls = standardControls();
  controls.setMode({ ...orbitMode(), enter });
  settle(controls);
  aimAt(controls, [3, 0, 0]);
  controls.grab(400, 300);
  run(controls, 1, { before: () => controls.orbit(0.01, 0) });
  controls.release();
  run(controls, 1);
  expect(enter).toHaveBeenCalledTimes(1);
});

test('a move under a shake ends where it would without', async () => {
  const controls = standardControls();
  shake(controls, { angle: 0.1, distance: 0.5, duration: 3 });
  run(controls, 0.3);
  moveTo(controls, { distance: 5 });
  settle(controls);
  expect(controls.camera.position).toBeNear([0, 0, 5], 1e-9);
});

test('a nudge leaves a banked eye where it is, although the lasting one is in a wall', () => {
  const controls = standardControls();
  follow(controls, [0, 0, 0], { heading: () => [1, 0, 0], up: () => [0, 1, 0] });
  run(controls, 6);
  controls.addFeature(collisions(walls(box(-1, -1, 9, 1, 1, 11))));
  run(controls, 1, {
    before: () => controls.camera.slide(1e-3, 0, 0),
    after: () => expect(controls.camera.position).toBeWithin([-10, 0, 0], 0.05),
  });
});

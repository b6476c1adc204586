import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import {
  calibrated,
  moveTo,
  ndcToPixel,
  orthographic,
  perspective,
  pickRay,
  unproject,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import * as pc from 'playcanvas';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { angle, between, check, lens, point } from '../support/arbitraries.js';
import { ENGINES, EYE } from '../support/engines.js';
import { FRAME, run, settle } from '../support/frames.js';
import { QUARTER, toNdc } from '../support/geometry.js';

/** Babylon.js and PlayCanvas keep their matrices in float32. */
const PIXELS = 0.02;

function start(name, options, prepare) {
  const engine = ENGINES[name]();
  prepare?.(engine);
  const before = engine.viewProjection();
  const controls = engine.adapter.createControls(engine.camera, options);
  controls.camera.setViewport(800, 600);
  controls.update(0);
  return { ...engine, before, controls, ours: controls.camera };
}

/** The engine's own matrices must put points where ours does, and between its clip planes. */
function expectAgreement({ ours, viewProjection }, matrix = viewProjection()) {
  for (const pixel of [
    [50, 80, 3],
    [700, 150, 12],
    [420, 590, 40],
  ]) {
    const [x, y, z] = toNdc(matrix, unproject(ours, pixel));
    expect(ndcToPixel(ours, x, y)).toBeWithin(pixel.slice(0, 2), PIXELS);
    expect(Math.abs(z)).toBeLessThan(1);
  }
}

describe.each(Object.keys(ENGINES))('%s', (name) => {
  test('starts from its camera, and moves nothing', () => {
    const view = start(name);
    expect([view.ours.position, view.ours.target, view.ours.worldUp]).toBeWithin(
      [EYE, 0, 0, 0, 0, 1, 0],
      1e-5,
    );
    expectAgreement(view, view.before);
    expectAgreement(view);
    expect(view.controls.update(FRAME)).toBe(false);
  });

  test('follows any pose and lens, one after another', () => {
    const view = start(name);
    const pitch = fc.oneof(between(-QUARTER, QUARTER), fc.constantFrom(-QUARTER, QUARTER, 1e-4 - QUARTER));
    check(point(), fc.record({ yaw: angle, pitch, roll: angle }), lens, (position, angles, lens) => {
      view.ours.setPosition(position);
      view.ours.setAngles(angles);
      view.ours.setLens(lens);
      view.controls.update(0);
      expectAgreement(view);
      expect(view.controls.update(0)).toBe(false);
      expect(view.ours.lens).toBe(lens);
    });
  });

  test('follows the morph between projections, there and back', async () => {
    const view = start(name);
    for (let i = 0; i < 2; i++) {
      const kind = view.ours.lens.kind === 'perspective' ? 'orthographic' : 'perspective';
      const outcome = moveTo(view.controls, viewWithProjection(view.ours, kind), { duration: 0.2 });
      settle(view.controls, () => expectAgreement(view));
      expect(await outcome).toBe('finished');
    }
  });

  test('notices when the program moves it, and drops what would undo that', () => {
    const view = start(name);
    view.controls.orbit(1, 0);
    view.controls.update(FRAME);
    view.setPosition([0, 5, -9]);
    view.lookAt([1, 0, 0]);
    view.setFar(77);
    const written = view.viewProjection();
    run(view.controls, 0.5);
    expectAgreement(view, written);
    expectAgreement(view);
    expect([view.ours.lens.far, view.ours.getAngles().roll]).toBeWithin([77, 0], 1e-6);
  });

  test("keeps mouse-look while the program sets its position, and a move that comes after the program's", async () => {
    const view = start(name, { mode: walkMode() });
    const { yaw } = view.ours.getAngles();
    view.controls.lookAround(0.2, 0);
    run(view.controls, 1.5, { before: (_, time) => view.setPosition([time, 0, 0]) });
    expect(view.ours.getAngles().yaw).toBeNear(yaw + 0.2);
    view.setPosition([9, 9, 9]);
    const outcome = moveTo(view.controls, { position: [1, 2, 3] });
    settle(view.controls);
    expect(await outcome).toBe('finished');
  });

  test('works in world space under a parent, and rides along with it', () => {
    // Babylon.js lets a parent's scale into the view, and the others do not.
    const scale = name.startsWith('Babylon') ? 1 : 2;
    const view = start(name, {}, (engine) => engine.placeParent([5, -2, 1], 0.4, scale));
    expectAgreement(view, view.before);
    view.controls.orbit(1, -0.3);
    settle(view.controls);
    expectAgreement(view);
    const [{ target, distance }, { pitch }] = [view.ours, view.ours.getAngles()];
    view.controls.orbit(0, 0.25);
    run(view.controls, 2, { before: (step, time) => view.placeParent([5 + time + step, -2, 1], 0.4, scale) });
    expectAgreement(view);
    expect([view.ours.target, view.ours.distance]).toBeWithin(
      [target[0] + 2, target[1], target[2], distance],
      1e-3,
    );
    expect(view.ours.getAngles().pitch).toBeWithin(pitch + 0.25, 1e-4);
  });

  test("picks by the engine's ray cast", () => {
    const { adapter, boxAtOrigin } = start(name);
    const pick = adapter.createPick(boxAtOrigin());
    expect(pick({ origin: [0.2, 0.1, 10], direction: [0, 0, -1] })).toBeWithin(9, 1e-5);
    expect(pick({ origin: [5, 0.1, 10], direction: [0, 0, -1] })).toBeUndefined();
  });

  test('is left alone after dispose, with its own projection', () => {
    const view = start(name);
    const { lens } = view.ours;
    view.ours.setLens({ kind: 'morph', perspective: 0.5, height: 2, near: lens.near, far: lens.far });
    view.controls.update(0);
    view.controls.dispose();
    view.ours.walk(5);
    expect(view.controls.update(FRAME)).toBe(false);
    expect(view.viewProjection()).toBeNear(view.before, 1e-5);
  });
});

test.each(['three.js', 'Babylon.js', 'PlayCanvas'])(
  '%s notices a new field of view, and turns to a given target',
  (name) => {
    const view = start(name, { target: [3, 4, 0] });
    view.setFov(0.4);
    view.controls.update(0);
    expect([view.ours.lens.fovY, view.ours.distance]).toBeWithin([0.4, 12], 1e-6);
    expectAgreement(view);
  },
);

test.each(['three.js', 'Babylon.js'])('%s casts with a world-space normal', (name) => {
  const { adapter, boxAtOrigin } = start(name);
  const cast = adapter.createCast(boxAtOrigin());
  const ray = { origin: [0.2, 0.1, 10], direction: [0, 0, -1] };
  const { distance, normal } = cast(ray, 20);
  expect([distance, normal.x, normal.y, Math.abs(normal.z)]).toBeWithin([9, 0, 0, 1], 1e-5);
  expect(cast(ray, 5)).toBeUndefined();
});

describe('a three.js camera', () => {
  test('may be Z-up, zoomed, shifted and a tile of a larger view', () => {
    const view = start('three.js', {}, ({ camera }) => {
      camera.up.set(0, 0, 1);
      camera.lookAt(0, 0, 0);
      Object.assign(camera, { zoom: 2, filmOffset: 3 }).setViewOffset(1600, 1200, 700, 100, 800, 600);
    });
    expect(view.ours.worldUp).toEqual([0, 0, 1]);
    expectAgreement(view, view.before);
    view.controls.orbit(1, 0);
    settle(view.controls);
    expectAgreement(view);
    expect(view.camera.position.z).toBeNear(EYE[2]);
  });

  test("keeps an orthographic dolly through the program's resize handler", () => {
    const { camera, controls } = start('three.js, orthographic');
    controls.dolly(0.5);
    settle(controls);
    expect([camera.zoom, camera.top]).toBeNear([2, 6]);
    Object.assign(camera, { left: -3, right: 3 });
    controls.update(0);
    expect([controls.camera.lens.height, controls.camera.viewport]).toBeNear([6, 300, 600]);
  });

  test("keeps a lens that it cannot express through a resize, in three's own ray casts, and with reversed depth", () => {
    const view = start('three.js');
    const { camera, ours, controls } = view;
    ours.setLens(orthographic({ height: 9 }));
    controls.update(0);
    camera.aspect = 2;
    controls.update(0);
    expect([ours.lens.kind, ours.viewport]).toEqual(['orthographic', [1200, 600]]);
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera({ x: 0.5, y: 0 }, camera);
    expect(raycaster.ray.distanceToPoint(new THREE.Vector3(...pickRay(ours, 900, 300).origin))).toBeLessThan(
      1e-9,
    );

    ours.setLens(perspective({ far: Infinity }));
    controls.update(0);
    camera._reversedDepth = true;
    expect(toNdc(view.viewProjection(), unproject(ours, [5, 5, 0.4]))[2]).toBeNear(0.25, 1e-9);
  });
});

test("PlayCanvas's physics is asked between two points", () => {
  const { adapter } = ENGINES.PlayCanvas();
  // A stand-in: the real one needs Ammo.js.
  const floor = {
    raycastFirst: (from, to) =>
      to.y < 0 ? { point: new pc.Vec3(from.x, 0, from.z), normal: pc.Vec3.UP } : null,
  };
  const down = { origin: [1, 5, 1], direction: [0, -1, 0] };
  expect([adapter.createPick(floor)(down), adapter.createCast(floor)(down, 4)]).toEqual([5, undefined]);
});

test.each([
  ['three.js', () => new THREE.ArrayCamera(), /PerspectiveCamera or OrthographicCamera, got 'ArrayCamera'/],
  ['three.js', () => new THREE.Camera(), /got 'Camera'/],
  ['three.js', () => undefined, /got undefined/],
  [
    'Babylon.js',
    ({ camera }) => new ArcRotateCamera('', 0, 1, 5, Vector3.Zero(), camera.getScene()),
    /FreeCamera.* got 'ArcRotateCamera'/,
  ],
  [
    'Babylon.js',
    ({ camera }) => Object.assign(camera, { lockedTarget: Vector3.Zero() }),
    /lockedTarget must be null/,
  ],
  ['PlayCanvas', () => new pc.Entity('lamp'), /entity with a camera component, got 'lamp'/],
])('%s refuses an unsupported camera: %s', (name, make, message) => {
  const engine = ENGINES[name]();
  expect(() => engine.adapter.createControls(make(engine))).toThrow(message);
});

describe("a program's ordinary writes", () => {
  const distortion = { model: 'fisheye', coefficients: [0, 0, 0, 0] };
  const image = { fx: 700, fy: 650, cx: 380, cy: 310, width: 800, height: 600, pixelCenter: 0.5 };

  test.each([
    ['three.js', calibrated({ ...image, cx: 400, cy: 300 }), { aspect: 4 / 3 }],
    ['three.js', calibrated({ ...image, distortion }), { aspect: 2 }],
    ['three.js, orthographic', perspective({ far: Infinity }), { left: -12, right: 12 }],
  ])('in a resize handler of %s leave our lens alone: %#', (name, lens, fields) => {
    const view = start(name);
    view.ours.setLens(lens);
    view.controls.update(0);
    Object.assign(view.camera, fields).updateProjectionMatrix();
    view.controls.update(0);
    expect(view.ours.lens).toBe(lens);
    expect(view.viewProjection()).toBeNear(view.ours.viewProjectionMatrix(), 1e-9);
  });

  test("to a three.js camera's own matrix are noticed", () => {
    const view = start('three.js', {}, ({ camera }) => {
      camera.updateMatrix();
      camera.matrixAutoUpdate = false;
    });
    view.camera.matrix.makeTranslation(1, 2, 30);
    view.controls.update(0);
    expect([view.ours.position, view.ours.forward]).toBeNear([1, 2, 30, 0, 0, -1]);
  });

  test('keep a Z-up camera upright in Babylon.js', () => {
    const view = start('Babylon.js', {}, ({ camera }) => camera.upVector.set(0, 0, 1));
    view.setPosition([8, 0, 2]);
    view.lookAt([0, 0, 0]);
    view.controls.update(0);
    expect([view.ours.worldUp, view.ours.getAngles().roll]).toBeWithin([0, 0, 1, 0], 1e-6);
    expectAgreement(view);
  });

  test("to PlayCanvas's near plane leave an infinite far one", () => {
    const { ours, controls, camera } = start('PlayCanvas');
    ours.setLens(perspective({ far: Infinity }));
    controls.update(0);
    camera.camera.nearClip = 2;
    controls.update(0);
    expect([ours.lens.near, ours.lens.far]).toEqual([2, Infinity]);
  });
});

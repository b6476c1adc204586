// What the differential tests leave out: where ours differ on purpose, and what programs do round them.
import { limits, moveTo, project, viewToFit } from 'eyepoint';
import { MapControls, OrbitControls } from 'eyepoint/orbit-controls';
import * as THREE from 'three';
import * as threeMap from 'three/addons/controls/MapControls.js';
import * as threeOrbit from 'three/addons/controls/OrbitControls.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DreiControls } from '../../src/adapters/orbit-controls/drei-controls.ts';
import { fakeElement } from '../support/fake-element.js';
import { RATES } from '../support/frames.js';

function start(properties, Class = OrbitControls, camera = new THREE.PerspectiveCamera(50, 4 / 3)) {
  const page = fakeElement();
  camera.position.set(0, 0, 10);
  const controls = Object.assign(new Class(camera, page.element), properties);
  const events = [];
  for (const type of ['start', 'change', 'end']) controls.addEventListener(type, () => events.push(type));
  return { ...page, camera, controls, events };
}

function updates(controls, count, seconds, before) {
  for (let i = 0; i < count; i++) {
    before?.(i);
    controls.update(seconds);
  }
}

afterEach(() => vi.useRealTimers());

test.each([
  [OrbitControls, threeOrbit.OrbitControls],
  [MapControls, threeMap.MapControls],
])('%o has every public member of the original, with its default', (Ours, Original) => {
  const [ours, original] = [Ours, Original].map((Class) => start({}, Class).controls);
  const names = [];
  for (let level = original; level !== Object.prototype; level = Object.getPrototypeOf(level))
    names.push(...Object.getOwnPropertyNames(level));
  for (const name of names.filter((name) => !/^_|^(object|domElement)$/.test(name))) {
    if (typeof original[name] === 'function') expect(ours[name], name).toBeTypeOf('function');
    else expect(ours[name], name).toEqual(original[name]);
  }
});

describe('damping', () => {
  test.each(RATES)('and auto-rotation are the same at %i Hz, by the clock or by the argument', (rate) => {
    vi.useFakeTimers();
    for (const seconds of [1 / rate, undefined]) {
      const [damped, turning] = [{ enableDamping: true }, {}].map((properties) => start(properties).controls);
      for (const controls of [damped, turning]) controls.update(0);
      damped.rotateLeft(1);
      turning.autoRotate = true;
      for (let i = 0; i < rate; i++) {
        vi.advanceTimersByTime(1000 / rate);
        for (const controls of [damped, turning]) controls.update(seconds);
      }
      expect([damped.getAzimuthalAngle(), turning.getAzimuthalAngle()]).toBeWithin(
        [0.95 ** 60 - 1, -Math.PI / 15],
        1e-6,
      );
    }
  });

  test('ends exactly, in a loop that takes no time too', () => {
    const { controls } = start({ enableDamping: true });
    controls.rotateLeft(1);
    updates(controls, 400);
    expect(controls.getAzimuthalAngle()).toBeNear(-1);
    expect([controls.update(), controls.target.toArray()]).toEqual([false, [0, 0, 0]]);
  });

  test('eases a notch of the wheel, and ends it although nothing updates', () => {
    vi.useFakeTimers();
    const { controls, send, events } = start({ enableDamping: true });
    controls.update();
    send('wheel', [400, 300], { deltaY: -100 });
    controls.update(1 / 60);
    expect(controls.getDistance()).toBeWithin(9.87, 0.02);
    vi.advanceTimersByTime(1000);
    expect(controls.getDistance()).toBeNear(9.5);
    expect([...new Set(events)]).toEqual(['start', 'change', 'end']);
  });

  test('goes on while the program moves the target and the eye on every frame', () => {
    const { controls, camera } = start({ enableDamping: true });
    controls.rotateLeft(1);
    updates(controls, 400, 1 / 60, () => [controls.target, camera.position].map((v) => v.setX(v.x + 0.01)));
    expect([controls.getAzimuthalAngle(), controls.target, controls.getDistance()]).toBeNear(
      [-1, 4, 0, 0, 10],
      1e-9,
    );
  });

  test("wakes a program that draws on 'change', even one whose drawing updates", () => {
    const { controls, drag } = start({ enableDamping: true });
    let isRequested = false;
    controls.update();
    controls.addEventListener('change', () => {
      isRequested = true;
      controls.update();
    });
    drag([400, 300], [60, 0]);
    while (isRequested) {
      isRequested = false;
      controls.update(1 / 60);
    }
    expect(controls.getAzimuthalAngle()).toBeNear(-Math.PI / 5);
  });
});

test('a camera may be placed after the controls are made', () => {
  const camera = new THREE.PerspectiveCamera();
  const controls = new OrbitControls(camera);
  camera.position.set(5, 0, 0);
  controls.update();
  expect([controls.target, camera.getWorldDirection(new THREE.Vector3())]).toBeNear([0, 0, 0, -1, 0, 0]);
});

test.each(['target', 'position'])('a %s of NaN is named once, and changes nothing', (name) => {
  const { controls, camera } = start();
  (controls[name] ?? camera[name]).x = Number.NaN;
  expect(() => controls.update()).toThrow(new RegExp(`${name} must be finite`));
  controls.update();
  expect([camera.position, controls.target]).toBeNear([0, 0, 10, 0, 0, 0]);
});

test('under a moving rig the camera rides along and looks at the target, as with the original', () => {
  const [ours, original] = [OrbitControls, threeOrbit.OrbitControls].map((Class) => {
    const camera = new THREE.PerspectiveCamera();
    const rig = new THREE.Group().add(camera);
    const { controls } = start({}, Class, camera);
    updates(controls, 30, 1 / 60, (i) => rig.position.set(0.1 * i, 0.05 * i, 0));
    camera.updateWorldMatrix(true, false);
    return camera.matrixWorld.elements;
  });
  expect(ours).toBeNear(original, 1e-9);
});

test('another object, and another target vector, can be put in', () => {
  const { controls, camera, drag } = start();
  const plan = new THREE.OrthographicCamera(-8, 8, 6, -6);
  plan.position.set(1, 0, 5);
  Object.assign(controls, { object: plan, target: new THREE.Vector3(1, 0, 0) });
  drag([400, 300], [150, 0]);
  expect([plan.position, camera.position, camera.quaternion.y]).toBeNear([-4, 0, 0, 0, 0, 10, 0]);
});

test('dispose restores the element, and connect works after it', () => {
  const { controls, element, drag } = start({ cursorStyle: 'grab' });
  expect(element.style).toEqual({ touchAction: 'none', cursor: 'grab' });
  controls.dispose();
  drag([400, 300], [60, 0]);
  expect([element.style, controls.getAzimuthalAngle()]).toEqual([{ touchAction: '', cursor: '' }, 0]);
  controls.connect(element);
  drag([400, 300], [60, 0]);
  expect(controls.getAzimuthalAngle()).toBeNear(-Math.PI / 5);
});

describe.each([
  ['ours', OrbitControls],
  ["three's", threeOrbit.OrbitControls],
])('%s', (_, Class) => {
  test("calls a subclass's update after each gesture and command", () => {
    const heights = [];
    class Grounded extends Class {
      update(seconds) {
        const hasMoved = super.update(seconds);
        heights.push(this.object.position.y);
        return hasMoved;
      }
    }
    const { controls, drag, send } = start({}, Grounded);
    heights.length = 0;
    drag([400, 300], [0, 100]);
    send('wheel', [400, 300], { deltaY: -100 });
    controls.rotateUp(-Math.PI / 3);
    controls.reset();
    const steep = 10 * Math.sin(Math.PI / 3);
    expect(heights).toBeWithin([5, steep, 0.95 * steep, 0, 0], 1e-9);
  });

  test('auto-rotates for all the seconds that update is given', () => {
    const { controls } = start({ autoRotate: true }, Class);
    controls.update(2);
    expect(controls.getAzimuthalAngle()).toBeNear((-24 * Math.PI) / 180, 1e-9);
  });

  test('keeps the target between its two radii of the cursor', () => {
    const { controls } = start({ minTargetRadius: 2, maxTargetRadius: 3 }, Class);
    controls.cursor.set(1, 0, 0);
    const settled = [0, 9].map(
      (x) => [controls.target.set(x, 0, 0), controls.update(), controls.target.x][2],
    );
    expect(settled).toBeNear([-1, 4], 1e-9);
  });

  test('saves the zoom with the view', () => {
    const { controls, camera } = start({}, Class, new THREE.OrthographicCamera(-8, 8, 6, -6));
    controls.dollyIn(0.5);
    controls.saveState();
    controls.dollyIn(0.5);
    controls.reset();
    expect(camera.zoom).toBeNear(2);
  });
});

test("drei's methods work apart from their object", () => {
  const camera = new THREE.PerspectiveCamera().translateZ(10);
  const { reset, dollyIn, getDistance } = new DreiControls(camera);
  dollyIn(0.5);
  const closer = getDistance();
  reset({ type: 'click' });
  expect([closer, getDistance()]).toBeNear([5, 10]);
});

describe('eyepoint', () => {
  test('fits in pixels of the element, and moves the live target', async () => {
    const { controls, events } = start();
    const view = viewToFit(controls.eyepoint.camera, { min: [1, -1, 0], max: [3, 1, 0] }, { padding: 50 });
    const outcome = moveTo(controls.eyepoint, view, { duration: 0.5 });
    updates(controls, 31, 1 / 60);
    expect(await outcome).toBe('finished');
    expect([controls.target, project(controls.eyepoint.camera, [2, 1, 0])[1]]).toBeNear([2, 0, 0, 50], 1e-9);
    expect(new Set(events)).toEqual(new Set(['change']));
  });

  test('obeys the limits and features, and gives way to a drag or a write', async () => {
    const { controls, drag } = start({ maxDistance: 12 });
    controls.eyepoint.setFeatures([limits({ pitch: [-0.1, 0.1] })]);
    moveTo(controls.eyepoint, { distance: 50, pitch: -1 }, { duration: 0 });
    expect([controls.getDistance(), controls.getPolarAngle()]).toBeNear([12, Math.PI / 2 - 0.1], 1e-9);
    for (const interrupt of [() => drag([400, 300], [5, 0]), () => controls.target.setX(1)]) {
      const outcome = moveTo(controls.eyepoint, { yaw: 2 });
      interrupt();
      controls.update();
      expect(await outcome).toBe('interrupted');
    }
  });
});

describe('with a pick', () => {
  function beforeWall(properties) {
    const page = start(properties);
    page.controls.eyepoint.pick = ({ origin, direction }) => (6 - origin[2]) / direction[2];
    return page;
  }

  test.each([true, false])('the wheel closes in on the surface; under the cursor: %s', (zoomToCursor) => {
    const { camera, send } = beforeWall({ zoomToCursor });
    for (let i = 0; i < 30; i++) send('wheel', [500, 200], { deltaY: -100 });
    expect(camera.position.z).toBeNear(6 + 4 * 0.95 ** 30, 1e-9);
    expect(camera.position.x > 0.1).toBe(zoomToCursor);
  });

  test('a pan holds the point that it grabbed', () => {
    const { controls, drag } = beforeWall();
    drag([400, 300], [120, -50], { button: 2 });
    expect(project(controls.eyepoint.camera, [0, 0, 6]).slice(0, 2)).toBeNear([520, 250], 1e-9);
  });
});

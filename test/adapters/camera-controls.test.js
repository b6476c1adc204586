// Where the stand-in for camera-controls differs on purpose, and what it gains from the controls inside.
import { collisions, limits, moveTo, project, shake, walkMode } from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { poseOf } from '../support/camera-controls-pair.js';
import { fakeElement } from '../support/fake-element.js';
import { RATES, run, spread } from '../support/frames.js';
import { box, ground, solidsOf } from '../support/solids.js';

function start(properties, camera = new THREE.PerspectiveCamera(50, 4 / 3)) {
  const page = fakeElement();
  camera.position.set(0, 0, 10);
  const controls = Object.assign(new CameraControls(camera, page.element), properties);
  const rest = (after) => run(controls, 3, { after });
  return { ...page, camera, controls, rest };
}

test('a transition is the same at any frame rate', () => {
  const poses = RATES.map((rate) => {
    const { controls } = start();
    controls.setLookAt(-4, 2, 6, 1, 0, -1, true);
    run(controls, 1 / 3, { rate });
    return poseOf(controls);
  });
  expect(spread(poses)).toBeLessThan(1e-12);
});

test('a promise resolves although an instant move has ended its transition, or a collider holds the eye', async () => {
  const { controls, rest } = start();
  const ended = controls.rotate(1, 0, true);
  controls.rotateTo(0, Math.PI / 2);
  rest();
  await ended;
  const wall = new THREE.Mesh(new THREE.BoxGeometry(1, 40, 40)).translateX(4);
  wall.updateMatrixWorld();
  controls.colliderMeshes = [wall];
  const held = controls.rotateAzimuthTo(Math.PI / 2, true);
  rest();
  await held;
  expect([controls.distance, controls.active, controls.update(1 / 60)]).toEqual([
    expect.closeTo(3.5),
    false,
    false,
  ]);
  wall.translateX(20).updateMatrixWorld();
  rest();
  expect(controls.distance).toBeNear(10);
});

test('every move of the pointer counts, with no update between them', () => {
  const { controls, drag, rest } = start();
  drag([400, 300], [60, 0], { buttons: 1 });
  rest();
  expect(controls.azimuthAngle).toBeNear(-Math.PI / 5);
});

test('an endless dolly holds what is under the cursor, and keeps to its least distance', () => {
  const { controls, send, rest } = start({ infinityDolly: true, dollyToCursor: true, minDistance: 6 });
  const point = new THREE.Vector3(1, 0.5, 0).project(controls.camera);
  const pixel = [400 * (1 + point.x), 300 * (1 - point.y)];
  for (let i = 0; i < 4; i++) send('wheel', pixel, { deltaY: -100 });
  rest();
  expect(controls.distance).toBeNear(6);
  expect(controls.camera.position.z).toBeLessThan(5.1);
  expect(project(controls.eyepoint.camera, [1, 0.5, 0]).slice(0, 2)).toBeWithin(pixel, 1e-6);
});

test('setOrbitPoint moves nothing, even inside the least distance, and the orbit then holds that point', () => {
  const { controls, rest } = start({ minDistance: 6 });
  const pixel = project(controls.eyepoint.camera, [1, 0.5, 7]);
  controls.setOrbitPoint(1, 0.5, 7);
  controls.update(0);
  expect(controls.camera.position).toBeNear([0, 0, 10]);
  controls.rotate(1, -0.4, true);
  rest(() => expect(project(controls.eyepoint.camera, [1, 0.5, 7])).toBeWithin(pixel, 1e-9));
});

test('padding is on the side that it names, from above too', () => {
  const { controls } = start();
  controls.rotateTo(-Math.PI / 2, 0);
  controls.fitToBox(new THREE.Box3().setFromArray([-1, 0, -1, 1, 0, 1]), false, { paddingTop: 2 });
  controls.update(0);
  const rows = [-1, 1].map((x) => project(controls.eyepoint.camera, [x, 0, 0])[1]);
  expect(rows).toBeWithin([600, 300], 0.01);
});

test('saved text comes back in a Z-up world, and bad text or a bad number changes nothing', () => {
  const zUp = () => Object.assign(new THREE.PerspectiveCamera(), { up: new THREE.Vector3(0, 0, 1) });
  const [{ controls: first }, { controls }] = [start({}, zUp()), start({}, zUp())];
  first.setLookAt(3, -5, 2, 1, 0, 0);
  const text = first.toJSON();
  controls.fromJSON(text);
  expect(() => controls.fromJSON(text.replace('"zoom":1', '"zoom":"x"').replace('true', 'false'))).toThrow(
    /saved zoom/,
  );
  expect(() => controls.setLookAt(0, 0, 0, Number.NaN, 0, 0)).toThrow(/the target must be finite/);
  expect(() => controls.update()).toThrow(/delta must be the seconds/);
  controls.update(0);
  expect([controls.camera.position, Number(controls.enabled)]).toBeNear([3, -5, 2, 1]);
});

test('under a moving parent the camera rides along, and points are in world space', () => {
  const camera = new THREE.PerspectiveCamera();
  const vehicle = new THREE.Group().add(camera);
  const { controls } = start({}, camera);
  run(controls, 1, { before: (seconds) => [vehicle.translateX(5 * seconds), controls.rotate(0, 0)] });
  expect([camera.position, controls.getTarget()]).toBeNear([0, 0, 10, 5, 0, 0], 1e-9);
});

test('it works again after dispose, from where it was, with no listeners', () => {
  const { controls, element, drag, rest } = start();
  const listener = () => {};
  controls.addEventListener('update', listener);
  controls.setLookAt(0, 0, 4, 0, 0, 0);
  controls.dispose();
  expect([element.style.touchAction, controls.hasEventListener('update', listener)]).toEqual(['', false]);
  controls.connect(element);
  drag([400, 300], [150, 0], { buttons: 1 });
  rest();
  expect(controls.camera.position).toBeNear([-4, 0, 0]);
});

describe('eyepoint', () => {
  test('makes a timed move that the getters follow, and that a call interrupts', async () => {
    const { controls, rest } = start();
    const events = [];
    for (const type of ['transitionstart', 'rest']) controls.addEventListener(type, () => events.push(type));
    controls.rotate(5, 0, true);
    const outcome = moveTo(controls.eyepoint, { position: [3, 4, 0], target: [0, 0, 0] }, { duration: 1 });
    expect(controls.getPosition()).toBeNear([3, 4, 0], 1e-9);
    rest();
    expect([await outcome, events]).toEqual(['finished', ['transitionstart', 'rest']]);
    expect([controls.camera.position, controls.distance]).toBeNear([3, 4, 0, 5], 1e-9);
    const next = moveTo(controls.eyepoint, { distance: 20 });
    controls.dolly(1, true);
    rest();
    expect([await next, controls.distance]).toEqual(['interrupted', expect.closeTo(4, 9)]);
  });

  test('starts a timed move from an instant call that has not been drawn', () => {
    const { controls, rest } = start();
    const { eyepoint } = controls;
    controls.setLookAt(5, 0, 3, 5, 0, 0);
    moveTo(eyepoint, { distance: 6 }, { duration: 0.5 });
    rest();
    expect(controls.camera.position).toBeNear([5, 0, 6], 1e-9);
  });

  test('shakes and leaves no trace, and its limits hold', () => {
    const { controls, rest } = start();
    controls.eyepoint.setFeatures([limits({ pitch: [-0.3, 0] })]);
    shake(controls.eyepoint, { distance: 0.5 });
    run(controls, 1, { before: (seconds) => controls.truck(seconds, 0, true) });
    controls.rotatePolarTo(0.2, true);
    rest();
    expect([controls.getTarget(), controls.polarAngle]).toBeWithin([1, 0, 0, Math.PI / 2 - 0.3], 1e-6);
  });

  describe('with collisions', () => {
    const scene = solidsOf(ground(), box(3, 0, -20, 3.2, 9, 20));
    function inRoom() {
      const page = start();
      page.controls.setLookAt(0, 2, 10, 0, 2, 0);
      page.controls.eyepoint.addFeature(collisions({ cast: scene.cast }));
      page.controls.update(0);
      return page;
    }

    test.each([
      ['a truck', ({ controls }) => controls.truck(9, 9, true)],
      ['an instant truck', ({ controls }) => controls.truck(9, 9)],
      ['an orbit', ({ controls }) => controls.rotate(1.5, 0.8, true)],
      ['a drag', ({ drag }) => drag([400, 300], [-600, -300], { buttons: 2 })],
    ])('%s takes the eye through no wall or floor', (_, move) => {
      const page = inRoom();
      move(page);
      page.rest(() =>
        expect(Math.min(3 - page.camera.position.x, page.camera.position.y)).toBeGreaterThan(0.29),
      );
      expect([page.camera.position.x > 1, page.controls.update(1 / 60)]).toEqual([true, false]);
    });

    test.each([true, false])('setLookAt reaches the next room; eased: %s', (isEased) => {
      const { controls, camera, rest } = inRoom();
      controls.setLookAt(12, 3, 4, 8, 1, 0, isEased);
      rest();
      expect(camera.position).toBeWithin([12, 3, 4], 1e-4);
    });
  });

  test('walks, and the orbit carries on from there', () => {
    const { controls, camera, rest } = start();
    const { eyepoint } = controls;
    const { mode } = eyepoint;
    eyepoint.setMode(walkMode({ speed: 2 }));
    eyepoint.drive({ forward: 1 });
    run(controls, 1);
    eyepoint.drive({});
    eyepoint.setMode(mode);
    rest();
    controls.dolly(1);
    controls.update(0);
    expect(camera.position).toBeWithin([0, 0, 7], 1e-6);
  });
});

describe('with a pick', () => {
  function beforeWall(properties) {
    const page = start(properties);
    page.controls.eyepoint.pick = ({ origin, direction }) => (6 - origin[2]) / direction[2];
    const pixelOf = (point) => project(page.controls.eyepoint.camera, point).slice(0, 2);
    function scroll(count) {
      for (let i = 0; i < count; i++) {
        page.send('wheel', [500, 200], { deltaY: -90 });
        run(page.controls, 0.1);
      }
      page.rest();
    }
    return { ...page, pixelOf, scroll };
  }

  test('the wheel closes in on the surface, as far as minDistance', () => {
    const { camera, scroll } = beforeWall({ dollyToCursor: true, minDistance: 0.5 });
    scroll(10);
    expect(camera.position.z).toBeNear(6 + 4 * 0.95 ** 30, 1e-6);
    scroll(30);
    expect([camera.position.z, Number(camera.position.x > 0.5)]).toBeNear([6.5, 1], 1e-6);
  });

  test('and with infinityDolly goes through it', () => {
    const { camera, scroll } = beforeWall({ dollyToCursor: true, minDistance: 0.5, infinityDolly: true });
    scroll(30);
    expect(camera.position.z).toBeLessThan(6);
  });

  test('a truck holds the point that it grabbed, as far as the boundary', () => {
    const { controls, drag, rest, pixelOf } = beforeWall();
    drag([400, 300], [120, -50], { buttons: 2 });
    rest();
    expect(pixelOf([0, 0, 6])).toBeWithin([520, 250], 1e-6);
    controls.setBoundary(new THREE.Box3().setFromArray([-1, -9, -9, 9, 9, 9]));
    drag([400, 300], [300, 0], { buttons: 2 });
    rest();
    expect(controls.getTarget().x).toBeNear(-1, 1e-6);
  });

  test('an orbit turns about that point, within the limits, while the program turns the camera too', () => {
    const { controls, drag, rest, pixelOf } = beforeWall({ minPolarAngle: 1.2 });
    const point = [0, 0, 6];
    drag([400, 300], [60, 200], { buttons: 1 });
    rest(() => expect(pixelOf(point)).toBeWithin([400, 300], 1e-6));
    expect([controls.azimuthAngle, controls.polarAngle]).toBeNear([-Math.PI / 5, 1.2], 1e-6);
    drag([400, 300], [-60, 0], { buttons: 1 });
    run(controls, 3, { before: (seconds) => controls.rotate(0.1 * seconds, 0, true) });
    rest();
    expect(controls.azimuthAngle).toBeNear(0.3, 1e-6);
  });
});

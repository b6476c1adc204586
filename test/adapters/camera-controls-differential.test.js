// Many scripts of calls, writes and made-up events. The browser tests run fewer, with real ones.
import Original from 'camera-controls';
import CameraControls from 'eyepoint/camera-controls';
import fc from 'fast-check';
import { Box3, Vector3 } from 'three';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { cameraOf, makePair, poseOf, READINGS, revive } from '../support/camera-controls-pair.js';
import { CALLS, expectAlike, PROPERTIES, script, stillFingers } from '../support/camera-controls-scripts.js';
import { FakeRect, fakeElement } from '../support/fake-element.js';

beforeAll(() => {
  vi.stubGlobal('DOMRect', FakeRect);
  vi.spyOn(console, 'warn').mockImplementation(() => {});
});
afterAll(() => [vi.unstubAllGlobals(), vi.restoreAllMocks()]);

function play({ send, drag }, pair, step) {
  const { type, from, by } = step;
  const finger = (pointerId) => ({ pointerId, pointerType: 'touch' });
  if (pair.differs(step)) return;
  if (type === 'write') step.writes.forEach(pair.write);
  if (type === 'wheel')
    send('wheel', step.at, { deltaX: step.delta[0], deltaY: step.delta[1], ctrlKey: step.isPinch });
  if (type === 'drag') drag(from, by, { buttons: [1, 4, 2][step.button] }, pair.draw);
  if (type !== 'touch') return;
  for (const [i, at] of stillFingers(step).entries()) send('pointerdown', at, finger(i + 2));
  drag(from, by, finger(1), pair.draw);
  for (const [i, at] of stillFingers(step).entries()) send('pointerup', at, finger(i + 2));
}

test('scripts end at the same pose, as soon, and with the same events', async () => {
  const property = fc.asyncProperty(script, async ({ setUp, steps }) => {
    const page = fakeElement();
    const pair = makePair(setUp, page.element);
    await pair.rest();
    for (const step of steps) {
      play(page, pair, step);
      expectAlike(await pair.rest(), step);
    }
  });
  await fc.assert(property);
});

/** What random scripts would seldom bring into play. Each is compared on every frame. */
const SCENES = {
  update: (controls) => controls.setLookAt(-4, 2, 6, 1, 0, -1, true),
  active: (controls) =>
    controls.rotate(Number(controls.active), 0, true) && controls.zoom(Number(controls.active), true),
  colliderMeshes(controls) {
    controls.colliderMeshes = [revive({ mesh: [-4, 0, 0], size: [1, 40, 40] })];
    controls.rotateTo(-2, 1.2, true);
  },
  boundaryEnclosesCamera(controls) {
    controls.setBoundary(new Box3(new Vector3(-50, -50, -50), new Vector3(50, 4, 50)));
    Object.assign(controls, { boundaryEnclosesCamera: true }).rotate(1, 0.9, true);
  },
  camera(controls) {
    controls.rotate(1, 0.5, true);
    controls.zoomTo(2, true);
    controls.update(0.1 / 6);
    controls.camera = cameraOf({ isOrthographic: true });
  },
  'a write to the camera': ({ camera }) => Object.assign(camera, { zoom: 3, fov: 30 }).position.set(1, 2, 3),
  'a new up': ({ camera }) => camera.up.set(0.6, 0.8, 0),
  'a new up to orbit about'(controls) {
    controls.camera.up.set(0.6, 0.8, 0);
    controls.updateCameraUp();
    controls.rotate(1, 0, true);
  },
  'padding on one side': (controls) =>
    controls.rotateTo(0, 1.5) &&
    controls.fitToBox(revive({ mesh: [1, 2, 3], size: [2, 1, 1] }), true, { paddingLeft: 1, paddingTop: 2 }),
};

test.each(Object.keys(SCENES))('%s: it is the same on every frame', (name) => {
  const [original, ours] = [Original, CameraControls].map((Class) => {
    const controls = new Class(cameraOf());
    SCENES[name](controls);
    return Array.from({ length: 150 }, () => [controls.update(1 / 60), poseOf(controls)][1]);
  });
  // The original's polynomial for an exponential is out by a thousandth of the way, which here is up to 30 units.
  expect(ours).toBeWithin(original, 0.04);
  expect(ours.at(-1)).toBeWithin(original.at(-1), 1e-4);
});

test('it has every public member of the original, with its default, and the tests leave none out', () => {
  const [ours, original] = [CameraControls, Original].map((Class) => new Class(cameraOf()));
  const names = Object.getOwnPropertyNames(Original).filter((name) => !(name in Function));
  for (const name of names) expect(typeof CameraControls[name]).toBe(typeof Original[name]);
  expect(CameraControls.ACTION).toEqual(Original.ACTION);
  for (let level = original; level !== Object.prototype; level = Object.getPrototypeOf(level))
    for (const name of Object.getOwnPropertyNames(level).filter((name) => !/^_|^constructor$/.test(name))) {
      names.push(name);
      expect(name in ours, name).toBe(true);
      if (typeof original[name] === 'function') expect(ours[name], name).toBeTypeOf('function');
      else if (name !== 'camera') expect(ours[name], name).toEqual(original[name]);
    }
  const scripted = Object.keys({ ...CALLS, ...PROPERTIES, ...READINGS, ...SCENES });
  // The pair itself uses some of these, the browser tests lock the pointer, and the rest do nothing in either.
  expect(
    [...new Set(names)]
      .filter((name) => !scripted.includes(name))
      .sort()
      .join(' '),
  ).toBe(
    'ACTION addEventListener dampingFactor dispatchEvent dispose draggingDampingFactor hasEventListener install lockPointer removeAllEventListeners removeEventListener unlockPointer verticalDragToForward',
  );
});

test("each reads the other's saved text", () => {
  for (const [Writer, Reader] of [
    [Original, CameraControls],
    [CameraControls, Original],
  ]) {
    const [writer, reader] = [Writer, Reader].map((Class) => new Class(cameraOf()));
    Object.assign(writer, { maxDistance: 40 }).setLookAt(1, 2, 9, 0, 1, 0);
    reader.fromJSON(writer.toJSON());
    expect(Object.keys(JSON.parse(reader.toJSON()))).toEqual(Object.keys(JSON.parse(writer.toJSON())));
    expect([reader.getPosition(), reader.maxDistance, reader.maxZoom]).toBeNear([1, 2, 9, 40, Infinity]);
  }
});

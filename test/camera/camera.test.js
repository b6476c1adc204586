import {
  Camera,
  calibrated,
  cameraFromJSON,
  conventions,
  offAxis,
  orthographic,
  perspective,
  physical,
  pickRay,
} from 'eyepoint';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { cameraMaker, check } from '../support/arbitraries.js';
import { IDENTITY, standardCamera } from '../support/geometry.js';

test('a new camera is at the origin, level, with the documented defaults', () => {
  expect(new Camera()).toMatchObject({
    position: [0, 0, 0],
    target: [0, 0, -1],
    distance: 1,
    viewport: [1, 1],
    movement: 'aircraft',
    convention: conventions.openGL,
    lens: { kind: 'perspective', fovY: Math.PI / 3, near: 0.1, far: 1000 },
  });
});

test('vectors come as arrays, typed arrays or objects, and are copied both ways', () => {
  const camera = new Camera();
  for (const input of [[1, 2, 3], Float32Array.of(1, 2, 3), { x: 1, y: 2, z: 3 }, new Vector3(1, 2, 3)]) {
    camera.setPosition([0, 0, 0]);
    camera.setPose(input, new Quaternion(0, 2, 0, 0));
    Object.assign(input, { 0: 9, x: 9 });
    camera.position[1] = 9;
    expect(camera).toMatchObject({ position: [1, 2, 3], orientation: [0, 1, 0, 0] });
  }
});

test('setters carry the target along, and setDistance moves only the target', () => {
  const camera = standardCamera();
  camera.setPosition([1, 0, 10]);
  expect(camera.target).toEqual([1, 0, 0]);
  camera.setDistance(4);
  expect([camera.position, camera.target]).toEqual([
    [1, 0, 10],
    [1, 0, 6],
  ]);
});

test('an up hint holds for one call', () => {
  const camera = new Camera();
  camera.lookAt([0, 0, 5], [0, 0, 0], [1, 0, 0]);
  expect([camera.up, camera.worldUp]).toBeNear([
    [1, 0, 0],
    [0, 1, 0],
  ]);
});

describe('onChange', () => {
  test('fires once for each change, never for a move that changes nothing, and not after unsubscribing', () => {
    const camera = standardCamera({ movement: 'land' });
    const listener = vi.fn();
    const off = camera.onChange(listener);
    camera.roll(1);
    camera.orbit(0, 0);
    camera.zoom(1);
    camera.setViewport(800, 600);
    camera.setView(camera.getView());
    expect(listener).not.toHaveBeenCalled();
    camera.dollyZoom(2);
    camera.setViewport(5, 5);
    off();
    off();
    camera.walk(1);
    expect(listener).toHaveBeenCalledTimes(2);
  });

  test('reaches every listener even if one throws', () => {
    const camera = new Camera();
    const second = vi.fn();
    camera.onChange(() => {
      throw new Error('from a listener');
    });
    camera.onChange(second);
    expect(() => camera.walk(1)).toThrow('from a listener');
    expect(second).toHaveBeenCalledOnce();
  });
});

describe('a bad argument is named with its value, and changes nothing', () => {
  const view = standardCamera().getView();
  test.for([
    ['walk', [NaN], RangeError, /distance.*NaN/],
    ['yaw', ['1'], TypeError, /angle.*'1'/],
    ['slide', [1, 1, Infinity], RangeError, /forward.*Infinity/],
    ['pan', [1], TypeError, /dy.*undefined/],
    ['fly', [1e300], RangeError, /distance.*1e\+300/],
    ['orbit', [1, 1, [0, NaN, 0]], RangeError, /pivot.*\[0, NaN, 0\]/],
    ['rotate', [[0, 0, 0], 1], RangeError, /axis.*\[0, 0, 0\]/],
    ['dolly', [0], RangeError, /factor.*0/],
    ['dolly', [2, [1, 2]], TypeError, /toward.*\[1, 2\]/],
    ['zoom', [-2], RangeError, /factor.*-2/],
    ['dollyZoom', [NaN], RangeError, /factor.*NaN/],
    [
      'lookAt',
      [
        [1, 1, 1],
        [0, 0, 0],
        [0, Infinity, 0],
      ],
      RangeError,
      /up.*Infinity/,
    ],
    ['lookAt', [[1, 1, 1], null], TypeError, /target.*null/],
    [
      'setPose',
      [
        [1, 1, 1],
        [0, 0, 0, 0],
      ],
      RangeError,
      /orientation.*\[0, 0, 0, 0\]/,
    ],
    ['setPosition', [{ x: 1, y: 2 }], TypeError, /position.*x: 1, y: 2/],
    ['setAngles', [{ yaw: 1, roll: NaN }], RangeError, /roll.*NaN/],
    ['setDistance', [0], RangeError, /distance.*0/],
    ['setViewport', [100, -1], RangeError, /height.*-1/],
    ['setMovement', ['boat'], RangeError, /movement.*'boat'/],
    ['setWorldUp', [[0, Infinity, 0]], RangeError, /worldUp.*Infinity/],
    ['setLens', [{ kind: 'fisheye' }], RangeError, /kind.*'fisheye'/],
    ['setLens', [{ ...view.lens, near: -1 }], RangeError, /near.*-1/],
    ['setViewMatrix', [IDENTITY.with(0, 2)], RangeError, /matrix.*rotation/],
    ['setViewMatrix', [IDENTITY.with(3, 5)], RangeError, /matrix.*12-14/],
    ['setViewMatrix', [IDENTITY.with(0, -1)], RangeError, /matrix.*handedness/],
    ['setView', [{ ...view, orientation: [0, Infinity, 0, 1] }], RangeError, /orientation.*Infinity/],
    ['setView', [{ ...view, lens: { ...view.lens, far: 0 } }], RangeError, /far.*0/],
    ['viewMatrix', [new Float32Array(9)], TypeError, /out.*16/],
    ['onChange', [5], TypeError, /listener.*5/],
  ])('%s %j', ([method, args, kind, message]) => {
    const camera = standardCamera({ position: [3, 4, 5], target: [0, 0, 0] });
    const before = camera.toJSON();
    const listener = vi.fn();
    camera.onChange(listener);
    expect(() => camera[method](...args)).toThrow(kind);
    expect(() => camera[method](...args)).toThrow(message);
    expect(camera.toJSON()).toEqual(before);
    expect(listener).not.toHaveBeenCalled();
    expect(pickRay(camera, 400, 300).direction).toBeNear(camera.forward);
  });

  const image = { fx: 500, fy: 500, cx: 320, cy: 240, width: 640, height: 480 };
  const withConvention = (change) => () => new Camera({ convention: { ...conventions.openGL, ...change } });
  test.for([
    [/far.*near \(5\).*5/, () => perspective({ near: 5, far: 5 })],
    [/far.*NaN/, () => perspective({ far: NaN })],
    [/near.*0/, () => perspective({ near: 0 })],
    [/fovY.*radians.*60/, () => perspective({ fovY: 60 })],
    [/fov.*fovY.*60/, () => perspective({ fov: 60 })],
    [/fovX.*fovY/, () => perspective({ fovX: 1, fovY: 1 })],
    [/far.*Infinity/, () => orthographic({ height: 1, far: Infinity })],
    [/height.*undefined/, () => orthographic({})],
    [/right.*left \(1\).*-1/, () => offAxis({ left: 1, right: -1, bottom: -1, top: 1 })],
    [/sensor\[1\].*0/, () => physical({ sensor: [36, 0] })],
    [/fit.*'fill'/, () => physical({ fit: 'fill' })],
    [/pixelCenter.*undefined/, () => calibrated(image)],
    [/distortion/, () => calibrated({ ...image, pixelCenter: 0, distortion: { model: 'fisheye' } })],
    [/world.*'RUX'/, withConvention({ world: 'RUX' })],
    [/view.*'RLU'/, withConvention({ view: 'RLU' })],
    [/node.*handedness.*'RUF'/, withConvention({ node: 'RUF' })],
    [/depth.*'linear'/, withConvention({ depth: 'linear' })],
    [/viewport.*\[800\]/, () => new Camera({ viewport: [800] })],
  ])('%s', ([message, make]) => {
    expect(make).toThrow(message);
  });
});

describe('saving', () => {
  test('a view comes back exactly, directly or through JSON', () => {
    check(cameraMaker(), (make) => {
      const view = make().getView();
      for (const saved of [view, JSON.parse(JSON.stringify(view))]) {
        const camera = new Camera({ convention: make().convention });
        camera.setView(saved);
        expect(camera.getView()).toEqual(view);
      }
    });
  });

  test('a whole camera comes back exactly, even while hidden', () => {
    check(cameraMaker(), (make) => {
      const camera = make();
      camera.setViewport(0, 0);
      const restored = cameraFromJSON(JSON.parse(JSON.stringify(camera)));
      expect(restored.toJSON()).toEqual(camera.toJSON());
      expect(restored.viewProjectionMatrix()).toEqual(camera.viewProjectionMatrix());
    });
  });

  // Stored data must keep opening: this text is never to be edited.
  const VERSION_1 = `{"format":"eyepoint-camera","version":1,
    "convention":{"world":"RFU","node":"RUB","view":"RUB","depth":"zero-to-one","reversedDepth":true,"clipYDown":false},
    "position":[1,2,3],"orientation":[0,0,0,1],"distance":3,
    "lens":{"kind":"physical","focalLength":35,"sensor":[36,24],"fit":"auto","shift":[0,0.1],"near":0.5,"far":null},
    "viewport":[640,480],"worldUp":[0,0,1],"movement":"land"}`;

  test('format version 1 opens, however an editor saved it', () => {
    for (const text of [VERSION_1, `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}\r\n`]) {
      const camera = cameraFromJSON(text);
      expect(camera).toMatchObject({
        target: [1, 2, 0],
        movement: 'land',
        lens: { focalLength: 35, far: Infinity },
      });
      expect(camera.toJSON()).toEqual(JSON.parse(VERSION_1));
    }
  });

  test.for([
    [{ version: 2 }, /version.*2/],
    [{ format: undefined }, /format/],
    [{ convention: undefined }, /convention/],
    [{ viewport: null }, /viewport.*null/],
    [{ worldUp: [0, null, 0] }, /worldUp.*null/],
    [{ lens: undefined }, /lens/],
    [{ lens: { kind: 'perspective', near: 0.1, far: 10 } }, /lens\.fovY/],
    [{ lens: { kind: 'perspective', fovY: 1, near: 0.1 } }, /lens\.far/],
  ])('saved data with %j is refused', ([damage, message]) => {
    expect(() => cameraFromJSON({ ...JSON.parse(VERSION_1), ...damage })).toThrow(message);
  });
});

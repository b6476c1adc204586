import {
  autoRotate,
  Camera,
  Controls,
  cameraFromJSON,
  limits,
  moveTo,
  orthographic,
  perspective,
  physical,
  shake,
  viewFrom,
  viewToFit,
  viewWithProjection,
} from 'eyepoint';
import { PerspectiveCamera } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { check, lens } from '../support/arbitraries.js';
import { settle, standardControls } from '../support/frames.js';
import { standardCamera } from '../support/geometry.js';

const BALL = { center: [0, 0, 0], radius: 1 };
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
afterEach(() => warn.mockClear());

test.each([
  [
    () => new Controls(new Camera(), { damping: 0.1 }),
    "'damping' in the options of Controls. It has mode, smoothing",
  ],
  [() => new Camera({ fov: 50, aspect: 1 }), "'fov', 'aspect' in the options of Camera"],
  [() => perspective({ fovy: 1 }), "'fovy' in the perspective lens. It has kind, fovY"],
  [() => orthographic({ height: 1, zoom: 2 }), "'zoom'"],
  [() => physical({ focal: 35 }), "'focal'"],
  [() => viewToFit(standardCamera(), BALL, { margin: 5 }), "'margin'"],
  [() => viewToFit(standardCamera(), BALL, { padding: { x: 5 } }), "'x' in padding"],
  [() => viewFrom(standardCamera(), 'top', { box: BALL }), "'box'"],
  [() => viewWithProjection(standardCamera(), 'orthographic', { fov: 1 }), "'fov'"],
  [() => moveTo(standardControls(), { position: [1, 2, 3], lookAt: [0, 0, 0] }), "'lookAt'"],
  [() => limits({ pitch: [-90, 0] }), "'pitch' is in radians"],
  [() => limits({ yaw: [-45, 45] }), "'yaw' is in radians"],
  [() => moveTo(standardControls(), { yaw: 90 }), 'radians'],
  [() => autoRotate({ speed: 30 }), 'radians'],
  [() => shake(standardControls(), { angle: 2 }), 'radians'],
])('a call that has always run gets one warning, and still runs: %s', (call, message) => {
  call();
  call();
  expect(warn.mock.calls).toEqual([[expect.stringContaining(message)]]);
});

test('sound calls get no warning', () => {
  check(lens, (lens) => {
    const controls = standardControls(
      { features: [limits({ pitch: [-Infinity, 0], yaw: [6, 7] })] },
      { lens },
    );
    const { camera } = controls;
    const kind = lens.kind === 'orthographic' ? 'perspective' : 'orthographic';
    controls.zoom(1.5);
    moveTo(controls, viewWithProjection(camera, kind), { duration: 0.2 });
    settle(
      controls,
      () => viewFrom(cameraFromJSON(JSON.stringify(camera)), 'top', { bounds: BALL, padding: 3 }),
      0.1,
    );
  });
  expect(warn).not.toHaveBeenCalled();
});

test.each([
  [
    () => viewToFit(new PerspectiveCamera(), BALL),
    /such as controls\.camera, got an instance of PerspectiveCamera$/,
  ],
  [() => viewToFit(standardControls(), BALL), /such as controls\.camera, got an instance of Controls$/],
  [() => moveTo(standardCamera(), { yaw: 1 }), /controls must be a Controls, got an instance of Camera$/],
  [() => viewToFit(new Camera(), BALL, { padding: 20 }), 'give the camera its size with setViewport'],
])('an error says what to do: %s', (call, message) => expect(call).toThrow(message));

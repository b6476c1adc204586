import {
  autoRotate,
  Camera,
  Controls,
  cameraFromJSON,
  defineFeature,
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
import { createControls } from 'eyepoint/three';
import { PerspectiveCamera } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { check, lens } from '../support/arbitraries.js';
import { settle, standardControls } from '../support/frames.js';
import { standardCamera } from '../support/geometry.js';

const BALL = { center: [0, 0, 0], radius: 1 };
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
afterEach(() => warn.mockClear());

test.each([
  [() => new Controls(new Camera(), { damping: 0.1 }), /'smoothing'.* got 'damping'/],
  [() => createControls(new PerspectiveCamera(), { domElement: {} }), /'element'.* got 'domElement'/],
  [() => new Camera({ fov: 50, aspect: 1 }), "got 'fov'"],
  [() => perspective({ fovy: 1 }), /'fovY'.* got 'fovy'/],
  [() => orthographic({ height: 1, zoom: 2 }), "got 'zoom'"],
  [() => physical({ focal: 35 }), "got 'focal'"],
  [() => viewToFit(standardCamera(), BALL, { margin: 5 }), "got 'margin'"],
  [() => viewToFit(standardCamera(), BALL, { padding: { x: 5 } }), /padding .* got 'x'/],
  [() => viewFrom(standardCamera(), 'top', { box: BALL }), "got 'box'"],
  [() => viewWithProjection(standardCamera(), 'orthographic', { fov: 1 }), "got 'fov'"],
  [() => standardControls().addFeature(defineFeature('mine', () => ({ ajust() {} }))), /mine .* got 'ajust'/],
])('an unknown option throws, and is named: %s', (call, message) => expect(call).toThrow(message));

test('destinations, views, lenses and bounds are data, and may carry other keys', () => {
  const controls = standardControls();
  const { camera } = controls;
  const view = viewToFit(camera, { ...BALL, name: 'ball' });
  moveTo(controls, { position: [1, 2, 3], label: 'Door' }, { duration: 0 });
  expect(camera.position).toEqual([1, 2, 3]);
  camera.setView({ ...view, id: 7, lens: { ...view.lens, maker: 'none' } });
  expect(camera.getView()).toEqual(view);
  expect(warn).not.toHaveBeenCalled();
});

test.each([
  [() => limits({ pitch: [-90, 0] }), "'pitch' is in radians"],
  [() => limits({ yaw: [-45, 45] }), "'yaw' is in radians"],
  [() => moveTo(standardControls(), { yaw: 90 }), 'radians'],
  [() => autoRotate({ speed: 30 }), 'radians'],
  [() => shake(standardControls(), { angle: 2 }), 'radians'],
])('an angle that looks like degrees gets one warning: %s', (call, message) => {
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

import {
  calibrated,
  cameraFromJSON,
  conventions,
  convert,
  convertPoint,
  imageToPixel,
  moveTo,
  ndcToPixel,
  orthographic,
  perspective,
  pickRay,
  project,
  unproject,
  viewToFit,
  viewWithProjection,
} from 'eyepoint';
import { writeCameras } from 'eyepoint/formats';
import { describe, expect, test, vi } from 'vitest';
import { check, lens, point } from '../support/arbitraries.js';
import { run, settle, standardControls } from '../support/frames.js';
import { standardCamera, toNdc } from '../support/geometry.js';

const PANEL = { left: 300, bottom: 100 };
const NONE = { left: 0, right: 0, top: 0, bottom: 0 };
const pixelOf = (camera, point = camera.target) => project(camera, point).slice(0, 2);

function covered(options) {
  const camera = standardCamera(options);
  camera.setInsets(PANEL);
  return camera;
}

test('insets shift the picture of any lens at the same scale, and matrices and rays agree', () => {
  check(lens, point(), (lens, position) => {
    const [plain, camera] = [standardCamera({ lens, position }), covered({ lens, position })];
    const seen = unproject(plain, [120, 480, 3]);
    expect(pixelOf(camera, seen)).toBeWithin([270, 430], 1e-6);
    expect(ndcToPixel(camera, ...toNdc(camera.viewProjectionMatrix(), seen))).toBeWithin([270, 430], 1e-6);
    expect(pickRay(camera, 270, 430)).toBeNear(pickRay(plain, 120, 480), 1e-9);
  });
});

test('the target stays at the centre of what is uncovered, through an orbit and a resize', () => {
  const controls = standardControls();
  controls.orbit(1, -0.4);
  controls.camera.setInsets(PANEL);
  settle(controls, () => expect(pixelOf(controls.camera, [0, 0, 0])).toBeNear([550, 250], 1e-9));
  expect(controls.camera.getAngles().yaw).toBeNear(1);
  controls.camera.setViewport(1000, 400);
  expect(pixelOf(controls.camera)).toBeNear([650, 150]);
});

test('a calibrated image moves with them', () => {
  const camera = covered({
    lens: calibrated({ fx: 700, fy: 700, cx: 380, cy: 310, width: 800, height: 600, pixelCenter: 0.5 }),
  });
  expect(imageToPixel(camera, 380, 310)).toBeNear(pixelOf(camera));
});

test('a saved, cloned or converted camera has them, and a view does not', () => {
  const camera = covered();
  for (const copy of [cameraFromJSON(JSON.stringify(camera)), camera.clone()])
    expect(copy.insets).toEqual({ ...NONE, ...PANEL });
  const seen = convertPoint([1, 2, 3], conventions.openGL, conventions.direct3D);
  expect(pixelOf(convert(camera, conventions.direct3D), seen)).toBeNear(pixelOf(camera, [1, 2, 3]));
  expect(camera.getView()).toEqual(standardCamera().getView());
  expect(viewWithProjection(camera, 'orthographic')).toEqual(
    viewWithProjection(standardCamera(), 'orthographic'),
  );
  expect(standardCamera().toJSON()).not.toHaveProperty('insets');
  expect(writeCameras([{ name: 'a', camera }], 'gltf').warnings.join()).toMatch('Insets were left out');
});

test('equal insets are no change, and bad ones are refused', () => {
  const camera = covered();
  const listener = vi.fn();
  camera.onChange(listener);
  camera.setInsets({ ...PANEL, top: 0 });
  expect(() => camera.setInsets({ left: -1 })).toThrow(/insets\.left must be 0 or more/);
  expect(() => camera.setInsets({ lft: 1 })).toThrow(/'lft'/);
  expect(listener).not.toHaveBeenCalled();
  camera.setInsets({ top: 5 });
  expect(camera.insets).toEqual({ ...NONE, top: 5 });
});

test.each([perspective(), orthographic({ height: 3 })])('a fit uses the uncovered part: $kind', (lens) => {
  const camera = covered({ lens });
  camera.setView(viewToFit(camera, { min: [-4, -1, 0], max: [4, 1, 0] }, { padding: 10 }));
  expect([pixelOf(camera, [-4, 0, 0]), pixelOf(camera, [4, 0, 0])]).toBeNear([310, 250, 790, 250], 1e-9);
  camera.setViewport(250, 600);
  camera.setView(viewToFit(camera, { min: [-4, -1, 0], max: [4, 1, 0] }));
  expect(pixelOf(camera, [4, 0, 0])[0]).toBeNear(250, 1e-9);
});

describe('a timed move', () => {
  test('slides a panel in, and moves nothing else', async () => {
    const controls = standardControls();
    const view = controls.camera.getView();
    const outcome = moveTo(controls, { insets: PANEL }, { duration: 1, easing: 'linear' });
    run(controls, 0.5);
    expect(pixelOf(controls.camera)).toBeNear([475, 275], 1e-9);
    settle(controls);
    expect([await outcome, controls.camera.insets, controls.camera.getView()]).toEqual([
      'finished',
      { ...NONE, ...PANEL },
      view,
    ]);
  });

  test('between projections counts them once', () => {
    const controls = standardControls();
    controls.camera.setInsets(PANEL);
    moveTo(controls, viewWithProjection(controls.camera, 'orthographic'));
    settle(controls, () => expect(pixelOf(controls.camera)).toBeNear([550, 250], 1e-9));
  });

  test('goes on when the program sets others, and leaves those', async () => {
    const controls = standardControls();
    const outcome = moveTo(controls, { insets: PANEL, yaw: 1 }, { duration: 1 });
    run(controls, 0.5);
    controls.camera.setInsets({ top: 40 });
    settle(controls);
    expect([await outcome, controls.camera.insets]).toEqual(['finished', { ...NONE, top: 40 }]);
  });
});

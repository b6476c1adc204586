import {
  Camera,
  calibrated,
  conventions,
  depthFromBuffer,
  offAxis,
  orthographic,
  perspective,
  physical,
  pixelToImage,
  project,
  unproject,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import blender from '../reference/blender.json';
import d3dx from '../reference/d3dx.json';
import walks from '../reference/d3dx-walks.json';
import glm from '../reference/glm.json';
import glu from '../reference/glu.json';
import opencv from '../reference/opencv.json';
import ros from '../reference/ros.json';
import { dot, times, toNdc } from '../support/geometry.js';

const { openGL, webGPU, direct3D } = conventions;
const CLIP_SPACES = {
  RH_NO: openGL,
  RH_ZO: webGPU,
  LH_NO: { ...direct3D, depth: 'negative-one-to-one' },
  LH_ZO: direct3D,
};

/** Runs the matching cases, and fails if there are none. */
function forCases(file, matches, run) {
  const cases = file.cases.filter((c) => Object.entries(matches).every(([key, value]) => c[key] === value));
  expect(cases.length).toBeGreaterThan(0);
  for (const c of cases) run(c);
}

const perspectiveOf = ({ fovy, near, far = Infinity }) => perspective({ fovY: fovy, near, far });

describe('view matrices', () => {
  test.for([
    ['lookAtRH', glm, openGL, 1e-12],
    ['lookAtLH', glm, direct3D, 1e-12],
    ['gluLookAt', glu, openGL, 5e-6],
    ['D3DXMatrixLookAtLH', d3dx, direct3D, 5e-6],
  ])('match %s', ([fn, file, convention, tolerance]) => {
    forCases(file, { fn }, ({ eye, target, up, matrix }) => {
      const camera = new Camera({ convention });
      camera.lookAt(eye, target, up);
      expect(camera.viewMatrix()).toBeNear(matrix, tolerance);
    });
  });

  test("give Hill's u, v and n for his worked example", () => {
    const camera = new Camera();
    camera.lookAt([-2, 2, 0], [0, 0, 0], [0, 1, 0]);
    expect(camera.right).toBeNear([0, 0, 1]);
    expect(camera.up).toBeNear([Math.SQRT1_2, Math.SQRT1_2, 0]);
    expect(times(camera.forward, -1)).toBeNear([-Math.SQRT1_2, Math.SQRT1_2, 0]);
  });
});

describe('projection matrices', () => {
  test.for([
    ...Object.entries(CLIP_SPACES).flatMap(([suffix, convention]) => [
      [`perspective${suffix}`, glm, convention, perspectiveOf, 1e-12],
      [`infinitePerspective${suffix}`, glm, convention, perspectiveOf, 1e-12],
      [`ortho${suffix}`, glm, convention, orthographic, 1e-12],
      [`frustum${suffix}`, glm, convention, offAxis, 1e-12],
    ]),
    ['gluPerspective', glu, openGL, perspectiveOf, 5e-6],
    ['glOrtho', glu, openGL, orthographic, 5e-6],
    ['glFrustum', glu, openGL, offAxis, 5e-6],
    ['D3DXMatrixPerspectiveFovLH', d3dx, direct3D, perspectiveOf, 5e-6],
    ['D3DXMatrixOrthoOffCenterLH', d3dx, direct3D, orthographic, 5e-6],
    ['D3DXMatrixPerspectiveOffCenterLH', d3dx, direct3D, offAxis, 5e-6],
  ])('match %s', ([fn, file, convention, lensOf, tolerance]) => {
    forCases(file, { fn }, (c) => {
      const { left, right, bottom, top, near, far } = c;
      const lens = lensOf(left === undefined ? c : { left, right, bottom, top, near, far });
      const camera = new Camera({ convention, lens, viewport: [c.aspect ?? 1, 1] });
      expect(camera.projectionMatrix()).toBeNear(c.matrix, tolerance);
    });
  });
});

describe('window coordinates', () => {
  function cameraOf(c, convention) {
    expect(c.viewport[2] / c.viewport[3]).toBeNear(c.aspect);
    const camera = new Camera({ convention, lens: perspectiveOf(c), viewport: c.viewport.slice(2) });
    camera.lookAt(c.eye, c.target, c.up);
    return camera;
  }

  test.for([
    ['projectNO', glm, openGL, 1e-9],
    ['projectZO', glm, webGPU, 1e-9],
    ['gluProject', glu, openGL, 1e-5],
    ['D3DXVec3Project', d3dx, direct3D, 5e-6],
  ])('match %s', ([fn, file, convention, tolerance]) => {
    forCases(file, { fn }, (c) => {
      const camera = cameraOf(c, convention);
      const [left, edge, , height] = c.viewport;
      const [x, y] = project(camera, c.world);
      const z = toNdc(camera.viewProjectionMatrix(), c.world)[2];
      const depth = convention.depth === 'zero-to-one' ? z : (z + 1) / 2;
      expect([left + x, edge + (file === d3dx ? y : height - y), depth]).toBeNear(c.window, tolerance);
    });
  });

  test.for([
    ['unProjectNO', glm, openGL, 1e-9],
    ['unProjectZO', glm, webGPU, 1e-9],
    ['gluUnProject', glu, openGL, 1e-5],
  ])('match %s', ([fn, file, convention, tolerance]) => {
    forCases(file, { fn }, (c) => {
      const camera = cameraOf(c, convention);
      const [left, bottom, , height] = c.viewport;
      const [x, y, value] = c.window;
      const pixel = [x - left, height - (y - bottom), depthFromBuffer(camera, value)];
      expect(unproject(camera, pixel)).toBeNear(c.world, tolerance);
    });
  });
});

describe('the Direct3D land and aircraft camera', () => {
  function replay(c, walkScale = () => 1) {
    const camera = new Camera({ convention: direct3D, movement: c.camera });
    for (const [move, amount] of c.moves) {
      const sign = move === 'pitch' || move === 'roll' ? -1 : 1;
      camera[move](amount * sign * (move === 'walk' ? walkScale(camera) : 1));
    }
    return camera;
  }

  test.for(['land', 'aircraft'])('is matched as %s, with pitch and roll negated', (kind) => {
    forCases(walks, { camera: kind }, (c) => {
      const { position, right, up, forward } = replay(c);
      expect([position, right, up, forward]).toBeNear(
        [c.positionRenormalised ?? c.position, c.right, c.up, c.look],
        2e-5,
      );
    });
  });

  test('is matched in its view matrix once a land walk is slowed by cos(pitch)', () => {
    forCases(walks, {}, (c) => {
      const camera = replay(c, (self) => (c.camera === 'land' ? Math.cos(self.getAngles().pitch) : 1));
      expect(camera.position).toBeNear(c.position, 2e-5);
      expect(camera.viewMatrix()).toBeNear(c.view, 2e-5);
    });
  });
});

const lensOfMatrix = ([fx, , cx], [, fy, cy], { width, height }) =>
  calibrated({ fx, fy, cx, cy, width, height, pixelCenter: 0 });

const imagePoint = (camera, point) => pixelToImage(camera, ...project(camera, point));

test('a calibrated lens matches OpenCV, in a viewport of any shape', () => {
  forCases(opencv, { model: 'pinhole' }, (c) => {
    const { R, K, tvec } = c;
    const camera = new Camera({ convention: conventions.openCV, lens: lensOfMatrix(K, K.slice(3), c) });
    camera.setViewMatrix([R[0], R[3], R[6], 0, R[1], R[4], R[7], 0, R[2], R[5], R[8], 0, ...tvec, 1]);
    camera.setViewport(c.width, c.height);
    const cornerBased = c.pixels.map(([u, v]) => [u + 0.5, v + 0.5]);
    expect(c.worldPoints.map((p) => project(camera, p).slice(0, 2))).toBeNear(cornerBased, 1e-9);
    for (const size of [
      [1000, 300],
      [300, 1000],
    ]) {
      camera.setViewport(...size);
      expect(c.worldPoints.map((p) => imagePoint(camera, p))).toBeNear(c.pixels, 1e-9);
    }
  });
});

describe('Blender', () => {
  const shared = (c) => ({ near: c.clipStart, far: c.clipEnd });

  function physicalOf(c) {
    const sensor = [c.sensorWidthMm, c.sensorHeightMm];
    const fit = c.sensorFit.toLowerCase();
    return physical({ focalLength: c.lensMm, sensor, fit, shift: [c.shiftX, c.shiftY], ...shared(c) });
  }

  function orthographicOf(c, width, height) {
    const fitted = { AUTO: Math.max(width, height), HORIZONTAL: width, VERTICAL: height }[c.sensorFit];
    const [x, y, w, h] = times([c.shiftX, c.shiftY, width / fitted / 2, height / fitted / 2], c.orthoScale);
    return orthographic({ left: x - w, right: x + w, bottom: y - h, top: y + h, ...shared(c) });
  }

  test.for([
    ['PERSP', physicalOf],
    ['ORTHO', orthographicOf],
  ])('is matched for %s cameras', ([type, lensOf]) => {
    forCases(blender, { type }, (c) => {
      const viewport = [c.resolutionX * c.pixelAspectX, c.resolutionY * c.pixelAspectY];
      const camera = new Camera({ convention: conventions.blender, lens: lensOf(c, ...viewport), viewport });
      const [w, x, y, z] = c.quaternionWXYZ;
      camera.setPose(c.location, { x, y, z, w });
      expect(camera.worldMatrix()).toBeNear(c.matrixWorld, 2e-5);
      expect(camera.projectionMatrix()).toBeNear(c.projection, 2e-5);
      const seen = c.worldPoints.map((point) => project(camera, point));
      expect(seen.map(([u, v, depth]) => [u / viewport[0], 1 - v / viewport[1], depth])).toBeNear(
        c.cameraView,
        2e-5,
      );
    });
  });
});

describe('ROS', () => {
  test('roll, pitch and yaw are ours with pitch and yaw negated', () => {
    forCases(ros, { fn: 'quaternion_from_euler' }, (c) => {
      const camera = new Camera({ convention: conventions.ros });
      camera.setAngles({ yaw: -c.yaw, pitch: -c.pitch, roll: c.roll });
      expect([camera.forward, times(camera.right, -1), camera.up]).toBeNear([c.forward, c.left, c.up], 1e-9);
      const sign = Math.sign(dot(camera.orientation, c.bodyQuaternionXYZW));
      expect(times(camera.orientation, sign)).toBeNear(c.bodyQuaternionXYZW, 1e-9);
    });
  });

  test('a body pose and an optical pose give the same optical frame', () => {
    forCases(ros, { fn: 'bodyToOptical' }, (c) => {
      const body = new Camera({ convention: conventions.ros });
      const optical = new Camera({ convention: conventions.rosOptical });
      body.setPose(c.position, c.bodyQuaternionXYZW);
      optical.setPose(c.position, c.opticalQuaternionXYZW);
      expect([body.viewMatrix(), optical.viewMatrix()]).toBeNear([c.worldToOptical, c.worldToOptical], 1e-9);
      expect([body.inverseViewMatrix(), optical.worldMatrix()]).toBeNear(
        [c.opticalToWorld, c.opticalToWorld],
        1e-9,
      );
    });
  });

  test('project3dToPixel is matched, with a stereo offset as a step to the right', () => {
    forCases(ros, { fn: 'project3dToPixel' }, (c) => {
      const { P } = c.cameraInfo;
      const camera = new Camera({
        convention: conventions.ros,
        lens: lensOfMatrix(P, P.slice(4), c.cameraInfo),
      });
      camera.setPose(c.position, c.bodyQuaternionXYZW);
      camera.strafe(-P[3] / P[0]);
      expect(c.worldPoints.map((p) => imagePoint(camera, p))).toBeNear(c.pixels, 1e-9);
    });
  });
});

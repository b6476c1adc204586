import {
  calibrated,
  conventions,
  depthFromBuffer,
  frustum,
  imageToPixel,
  orthographic,
  perspective,
  pickRay,
  pixelToImage,
  pixelToNdc,
  project,
  unproject,
} from 'eyepoint';
import { Box3, Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check, point } from '../support/arbitraries.js';
import { add, cornersOf, dot, standardCamera, subtract, times } from '../support/geometry.js';

const DEPTH_CONVENTIONS = ['negative-one-to-one', 'zero-to-one'].flatMap((depth) =>
  [false, true].map((reversedDepth) => ({ ...conventions.openGL, depth, reversedDepth })),
);

test('pixels count from the top-left corner, and depth is negative behind the eye', () => {
  const camera = standardCamera();
  expect(project(camera, [0, 10 * Math.tan(Math.PI / 6), 0])).toBeWithin([400, 0, 10], 1e-9);
  expect(project(camera, [0, 0, 13])[2]).toBe(-3);
  expect(pixelToNdc(camera, 0, 0)).toEqual([-1, 1]);
  expect(pixelToNdc(standardCamera({ convention: conventions.vulkan }), 0, 0)).toEqual([-1, -1]);
});

test("a point in the eye's plane has a finite pixel", () => {
  const camera = standardCamera();
  expect([project(camera, camera.position), project(camera, [1, 0, 10])]).toBeAllFinite();
});

test('out is filled and returned', () => {
  const camera = standardCamera();
  const out = new Float32Array(3);
  const ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  expect(project(camera, [0, 0, 0], out)).toBe(out);
  expect([...out]).toEqual([400, 300, 10]);
  expect([...unproject(camera, out, out)]).toEqual([0, 0, 0]);
  expect(pickRay(camera, 400, 300, ray)).toBe(ray);
  expect(ray).toEqual({ origin: [0, 0, 10], direction: [0, 0, -1] });
});

test('bad arguments are named', () => {
  const camera = standardCamera();
  expect(() => project(camera, [0, NaN, 0])).toThrow(/point.*NaN/);
  expect(() => project({}, [0, 0, 0])).toThrow(/camera must be a Camera/);
  expect(() => pickRay(camera, 1, undefined)).toThrow(/y.*undefined/);
  expect(() => depthFromBuffer(camera, 1.5)).toThrow(/value.*1.5/);
  expect(() => imageToPixel(camera, 0, 0)).toThrow(/calibrated.*perspective/);
});

test('a calibrated image is shown whole and centred', () => {
  const lens = calibrated({ fx: 500, fy: 500, cx: 300, cy: 250, width: 640, height: 480, pixelCenter: 0 });
  const camera = standardCamera({ lens, viewport: [1000, 240] });
  expect(imageToPixel(camera, -0.5, -0.5)).toEqual([340, 0]);
  expect(pixelToImage(camera, 660, 240)).toEqual([639.5, 479.5]);
  expect(project(camera, [0, 0, 0]).slice(0, 2)).toBeNear(imageToPixel(camera, 300, 250));
});

describe.for(DEPTH_CONVENTIONS)('with $depth depth, reversed: $reversedDepth', (convention) => {
  test('an infinite far plane gives a finite pick ray', () => {
    const camera = standardCamera({ convention, lens: perspective({ far: Infinity }) });
    expect(pickRay(camera, 400, 300)).toBeNear([camera.position, camera.forward]);
  });

  test('an orthographic ray hits what is ahead and not what is behind', () => {
    const camera = standardCamera({ convention, lens: orthographic({ height: 4, far: 100 }) });
    const { origin, direction } = pickRay(camera, 410, 290);
    const ray = new Ray(new Vector3(...origin), new Vector3(...direction));
    const hits = (z) => ray.intersectsBox(new Box3(new Vector3(-1, -1, z - 1), new Vector3(1, 1, z + 1)));
    expect([hits(5), hits(15), origin[2]]).toEqual([true, false, 9.9]);
  });

  test.for([50, Infinity])('frustum planes keep their names with far at %d', (far) => {
    const camera = standardCamera({ convention, lens: perspective({ near: 1, far, fovY: Math.PI / 2 }) });
    const { planes, corners } = frustum(camera);
    expect(planes.near).toEqual({ normal: [0, 0, -1], constant: 9 });
    expect(planes.far).toEqual({ normal: [0, 0, 1], constant: far - 10 });
    expect(planes.top.normal).toBeNear([0, -Math.SQRT1_2, -Math.SQRT1_2]);
    expect(planes.left.normal).toBeNear([0.6, 0, -0.8]);
    expect(corners).toHaveLength(far === Infinity ? 4 : 8);
    expect(corners[0]).toBeNear([-4 / 3, -1, 9]);
    expect(corners).toBeAllFinite();
  });
});

describe('a frustum', () => {
  test('holds a point exactly when it projects into the viewport, between near and far', () => {
    check(cameraMaker(), between(-0.5, 1.5), between(-0.5, 1.5), between(-20, 2500), (make, u, v, depth) => {
      const camera = make();
      const { near, far } = camera.lens;
      const margin = Math.min(u, 1 - u, v, 1 - v, depth - near, far - depth);
      if (Math.abs(margin) < 1e-6) return;
      const world = unproject(camera, [u * camera.viewport[0], v * camera.viewport[1], depth]);
      expect(frustum(camera).containsPoint(world)).toBe(margin > 0);
    });
  });

  test('keeps a box unless all its corners are outside one plane', () => {
    check(cameraMaker(), point(10), between(0.1, 8), (make, offset, size) => {
      const volume = frustum(make());
      const min = add(make().target, offset);
      const box = { min, max: add(min, [size, size / 2, size * 2]) };
      const isOutside = ({ normal, constant }) =>
        cornersOf(box).every((corner) => dot(normal, corner) + constant < 0);
      expect(volume.intersectsBox(box)).toBe(!Object.values(volume.planes).some(isOutside));
    });
  });

  test('keeps a sphere until it has left by its radius', () => {
    const volume = frustum(standardCamera());
    const center = subtract(unproject(standardCamera(), [0, 300, 10]), times(volume.planes.left.normal, 2));
    expect([2.01, 1.99].map((radius) => volume.intersectsSphere({ center, radius }))).toEqual([true, false]);
    expect(volume.intersectsBox(new Box3())).toBe(false);
  });
});

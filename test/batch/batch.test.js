import { frustum, project, unproject } from 'eyepoint';
import * as batch from 'eyepoint/batch';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { between, cameraMaker, check, pixelAt, point } from '../support/arbitraries.js';
import { add, length, standardCamera, subtract } from '../support/geometry.js';

const { projectPoints, cullSpheres, cullBoxes } = batch;

/** Near the origin, or at the Earth's radius. */
const anyCamera = cameraMaker({ position: fc.oneof(point(), point(6e6)) });
const place = fc.tuple(between(-0.5, 1.5), between(-0.5, 1.5), between(-20, 200));
const places = fc.array(place, { maxLength: 23, size: 'max' });
const pointAt = (camera, [u, v, depth]) =>
  unproject(camera, [...pixelAt(camera, [u, v]), depth]).map(Math.fround);

const KINDS = {
  spheres: {
    cull: cullSpheres,
    own: (count) => Object.values(batch.sphereBuffers(count)),
    around: (center, size) => [...center, size].map(Math.fround),
    isVisible: (volume, [x, y, z, radius], growth = 0) =>
      volume.intersectsSphere({ center: [x, y, z], radius: radius + growth }),
  },
  boxes: {
    cull: cullBoxes,
    own: (count) => Object.values(batch.boxBuffers(count)),
    around: (center, size) =>
      [...subtract(center, [size, 0, size / 3]), ...add(center, [0, size, size])].map(Math.fround),
    isVisible: (volume, box, growth = 0) =>
      volume.intersectsBox({
        min: box.slice(0, 3).map((x) => x - growth),
        max: box.slice(3).map((x) => x + growth),
      }),
  },
};

test('SIMD, in-place and plain projections agree with project, far from the origin too', () => {
  check(anyCamera, places, (make, places) => {
    const camera = make();
    const points = places
      .map((place) => pointAt(camera, place))
      .filter((point) => Math.abs(project(camera, point)[2]) > 1);
    const flat = points.flat();
    const own = batch.pointBuffers(points.length);
    own.xyz.set(flat);
    const same = Float32Array.from(flat);
    const plain = projectPoints(camera, Float64Array.from(flat), new Float64Array(flat.length));
    const simd = projectPoints(camera, Float32Array.from(flat), new Float32Array(flat.length));
    expect(projectPoints(camera, own.xyz, own.out)).toEqual(simd);
    expect(projectPoints(camera, same, same)).toEqual(simd);
    points.forEach((point, i) => {
      expect(plain.slice(3 * i, 3 * i + 3)).toBeNear(project(camera, point), 1e-9);
      expect(simd.slice(3 * i, 3 * i + 3)).toBeWithin(project(camera, point), 0.02);
    });
  });
});

describe.each(Object.entries(KINDS))('culling %s', (_, { cull, own, around, isVisible }) => {
  function masksOf(camera, items) {
    const [ownItems, ownMask] = own(items.length);
    ownItems.set(items.flat());
    const inputs = [Float64Array, Float32Array].map((Type) => [
      Type.from(items.flat()),
      new Uint8Array(items.length).fill(7),
    ]);
    return [...inputs, [ownItems, ownMask]].map(([flat, mask]) => {
      expect(cull(camera, flat, mask)).toBe(mask.reduce((sum, bit) => sum + bit, 0));
      return [...mask];
    });
  }

  test('agrees with the frustum on every path, and SIMD errs only by keeping what all but touches', () => {
    check(anyCamera, places, between(0, 5), (make, places, size) => {
      const camera = make();
      const volume = frustum(camera);
      const items = places.map((place) => around(pointAt(camera, place), size));
      const [plain, simd, inPlace] = masksOf(camera, items);
      expect(inPlace).toEqual(simd);
      items.forEach((item, i) => {
        if (isVisible(volume, item, 1e-8) === isVisible(volume, item))
          expect(plain[i]).toBe(Number(isVisible(volume, item)));
        expect(simd[i]).toBeGreaterThanOrEqual(plain[i]);
        const slack = 4e-6 * (length(subtract(item.slice(0, 3), camera.position)) + camera.lens.near + 200);
        expect(simd[i]).toBeLessThanOrEqual(Number(isVisible(volume, item, slack)));
      });
    });
  });

  test('never drops a speck on the very edge of the view', () => {
    const onEdge = fc.tuple(fc.constantFrom(0, 1), between(0, 1), between(1, 99));
    check(anyCamera, fc.array(onEdge, { minLength: 40, maxLength: 40 }), (make, places) => {
      const items = places.map((place) => around(pointAt(make(), place), 0));
      const [plain, simd] = masksOf(make(), items);
      expect(plain.filter((isSeen, i) => isSeen && !simd[i])).toEqual([]);
    });
  });

  test('keeps a NaN or infinite item, drops an empty one, and leaves their neighbours alone', () => {
    const [seen, unseen] = [around([0, 0, 0], 1), around([0, 0, 50], 1)];
    const odd = [unseen.with(1, Number.NaN), around([0, 0, 50], Infinity), around([0, 0, 0], -1)];
    for (const mask of masksOf(
      standardCamera(),
      odd.flatMap((item) => [item, unseen, seen]),
    )) {
      expect(mask).toEqual([1, 0, 1, 1, 0, 1, 0, 0, 1]);
    }
  });

  test.each([0, 1, 1023, 1024, 1025, 5003])('handles %i items', (count) => {
    const items = Array.from({ length: count }, (_, i) => around([0, 0, i % 3 ? 50 : 0], 1));
    for (const mask of masksOf(standardCamera(), items))
      expect(mask).toEqual(items.map((_, i) => Number(i % 3 === 0)));
  });
});

test('a NaN point spoils only itself, one on the eye is finite, and many chunks line up', () => {
  const camera = standardCamera();
  const xyz = Float32Array.from({ length: 3 * 2501 }, (_, i) => Math.sin(i));
  xyz.set([Number.NaN, 0, 0, 0, 0, 10], 3);
  const out = projectPoints(camera, xyz, new Float32Array(xyz.length));
  expect([...out.subarray(3, 9)]).toEqual([Number.NaN, Number.NaN, Number.NaN, 400, 300, 0]);
  for (const i of [0, 3, 1023, 1024, 2500]) {
    expect(out.slice(3 * i, 3 * i + 3)).toBeWithin(project(camera, xyz.slice(3 * i, 3 * i + 3)), 1e-3);
  }
});

test("a part of the kernel's own buffers works, and nothing beside it is written", () => {
  const { xyzr, mask } = batch.sphereBuffers(9);
  mask.fill(7);
  expect(cullSpheres(standardCamera(), xyzr.subarray(4, 28), mask.subarray(1, 7))).toBe(6);
  expect([...mask]).toEqual([7, 1, 1, 1, 1, 1, 1, 7, 7]);
});

test.each([false, true])(
  'float32 input gives the same when WebAssembly is forbidden: %s',
  async (isForbidden) => {
    vi.resetModules();
    const { Module } = WebAssembly;
    let attempts = 0;
    vi.spyOn(WebAssembly, 'Module').mockImplementation(function compile(bytes) {
      attempts++;
      if (isForbidden) throw new WebAssembly.CompileError('refused');
      return new Module(bytes);
    });
    onTestFinished(() => vi.restoreAllMocks());
    const [{ Camera }, fresh] = [await import('eyepoint'), await import('eyepoint/batch')];
    const { xyzr, mask } = fresh.sphereBuffers(2);
    xyzr.set([0, 0, -5, 1, 0, 0, 5, 1]);
    expect([fresh.cullSpheres(new Camera(), xyzr, mask), ...mask]).toEqual([1, 1, 0]);
    // Only a WebAssembly memory comes in whole pages.
    expect([attempts, xyzr.buffer.byteLength === 65_536]).toEqual([1, !isForbidden]);
  },
);

test.each([
  [
    (camera) => projectPoints(camera, new Float32Array(7), new Float32Array(7)),
    'xyz.length must be a multiple of 3, got 7',
  ],
  [
    (camera) => projectPoints(camera, new Float32Array(6), new Float32Array(4)),
    'out.length must be 6, for 2 items, got 4',
  ],
  [
    (camera) => projectPoints(camera, [0, 0, 0], new Float32Array(3)),
    "xyz must be a Float32Array or a Float64Array, got 'Array'",
  ],
  [
    (camera) => cullSpheres(camera, new Float32Array(8), new Uint8Array(3)),
    'mask.length must be 2, for 2 items, got 3',
  ],
  [
    (camera) => cullBoxes(camera, new Float32Array(6), new Int32Array(1)),
    "mask must be a Uint8Array, got 'Int32Array'",
  ],
  [() => batch.boxBuffers(1.5), 'count must be a whole number, got 1.5'],
])('arrays that do not match are refused: %s', (call, message) =>
  expect(() => call(standardCamera())).toThrow(message),
);

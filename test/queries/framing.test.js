import {
  Camera,
  conventions,
  convert,
  frustum,
  orthographic,
  perspective,
  project,
  unproject,
  viewFrom,
  viewToFit,
  viewWithProjection,
} from 'eyepoint';
import fc from 'fast-check';
import { Box3, Sphere } from 'three';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check, LENSES, pixelAt, point, spot } from '../support/arbitraries.js';
import { add, cornersOf, DEGREE, dot, QUARTER, standardCamera, unit } from '../support/geometry.js';

const CUBE = { min: [-1, -1, -1], max: [1, 1, 1] };
const NO_PADDING = { left: 0, right: 0, top: 0, bottom: 0 };

function expectTight(camera, box, padding = NO_PADDING) {
  const seen = cornersOf(box).map((corner) => project(camera, corner));
  const [xs, ys, depths] = [0, 1, 2].map((i) => seen.map((pixel) => pixel[i]));
  const [width, height] = camera.viewport;
  const across = [Math.min(...xs) - padding.left, width - padding.right - Math.max(...xs)];
  const down = [Math.min(...ys) - padding.top, height - padding.bottom - Math.max(...ys)];
  expect(Math.min(...across, ...down)).toBeGreaterThan(-1e-3);
  expect(Math.min(Math.max(...across), Math.max(...down))).toBeLessThan(1e-3);
  expect(Math.min(...depths)).toBeGreaterThanOrEqual(camera.lens.near - 1e-9);
  expect(Math.max(...depths)).toBeLessThanOrEqual(camera.lens.far);
}

/** Then only an eye on that corner would have two edges touch. */
function fitsFromItsCorner(camera, box, { left, right, top, bottom }) {
  const depthOf = (point) => dot(point, camera.forward);
  const [nearest, ...others] = cornersOf(box).sort((a, b) => depthOf(a) - depthOf(b));
  camera.setPosition(nearest);
  const [width, height] = camera.viewport;
  const isInside = ([x, y]) => Math.min(x - left, width - right - x, y - top, height - bottom - y) >= 0;
  return camera.lens.kind !== 'orthographic' && others.every((corner) => isInside(project(camera, corner)));
}

describe('viewToFit', () => {
  const side = between(0, 120);
  const padding = fc.record({ left: side, right: side, top: side, bottom: side });
  const size = fc.tuple(between(0.1, 9), between(0.1, 9), between(0.1, 9));

  test.for(Object.entries(LENSES))('is tight from any direction with a %s lens', ([, lens]) => {
    check(cameraMaker({ lens }), point(), size, padding, (make, min, extent, sides) => {
      const camera = make();
      const box = { min, max: add(min, extent) };
      fc.pre(!fitsFromItsCorner(make(), box, sides));
      camera.setView(viewToFit(camera, box, { padding: sides }));
      expectTight(camera, box, sides);
      expect(camera.orientation).toEqual(make().orientation);
    });
  });

  test('comes close to a box that a wide lens sees corner on, from however far away', () => {
    const camera = standardCamera({
      position: [500, 500, 500],
      target: [0, 0, 0],
      lens: perspective({ fovY: 120 * DEGREE }),
    });
    expect(fitsFromItsCorner(convert(camera, camera.convention), CUBE, NO_PADDING)).toBe(true);
    camera.setView(viewToFit(camera, CUBE));
    expect(camera.distance).toBeLessThan(2);
    for (const corner of cornersOf(CUBE)) expect(frustum(camera).containsPoint(corner)).toBe(true);
  });

  test('makes a sphere touch two opposite planes', () => {
    check(cameraMaker(), point(), between(0.5, 9), (make, center, radius) => {
      const camera = make();
      camera.setView(viewToFit(camera, { center, radius }));
      const { left, right, top, bottom } = frustum(camera).planes;
      const [l, r, t, b] = [left, right, top, bottom].map(
        ({ normal, constant }) => dot(normal, center) + constant,
      );
      expect([Math.min(l, r, t, b), Math.min(Math.max(l, r), Math.max(t, b))]).toBeNear(
        [radius, radius],
        1e-9,
      );
    });
  });

  test('widens near and far only where they would cut the bounds', () => {
    const camera = standardCamera();
    expect(viewToFit(camera, CUBE).lens).toBe(camera.lens);
    for (const [size, kept] of [
      [1e-4, 'far'],
      [1e5, 'near'],
    ]) {
      const fitted = standardCamera();
      const box = { min: [0, 0, 0], max: [size, size, size] };
      fitted.setView(viewToFit(fitted, box));
      expectTight(fitted, box);
      expect(fitted.lens[kept]).toBe(camera.lens[kept]);
    }
  });

  test('frames while hidden, whatever the padding', () => {
    const camera = new Camera({ viewport: [0, 0] });
    camera.setView(viewToFit(camera, CUBE, { padding: 20 }));
    camera.setViewport(800, 600);
    expectTight(camera, CUBE);
  });

  test('refuses padding that leaves no room, and bounds that are not finite', () => {
    const camera = standardCamera({ viewport: [400, 600] });
    expect(() => viewToFit(camera, CUBE, { padding: 200 })).toThrow(/padding.*400 x 600.*200/);
    expect(() => viewToFit(camera, CUBE, { padding: { top: -1 } })).toThrow(/padding.top.*-1/);
    expect(() => viewToFit(camera, { ...CUBE, max: [1, NaN, 1] })).toThrow(/bounds.max.*NaN/);
    expect(() => viewToFit(camera, {})).toThrow(/bounds.*min, max/);
  });

  test('gives the current view for empty bounds, and centres a point or a needle', () => {
    for (const lens of [perspective(), orthographic({ height: 3 })]) {
      const camera = standardCamera({ lens });
      expect([viewToFit(camera, new Box3()), viewToFit(camera, new Sphere())]).toEqual([
        camera.getView(),
        camera.getView(),
      ]);
      camera.setView(viewToFit(camera, { min: [1, 2, 3], max: [1, 2, 3] }));
      expect(camera).toMatchObject({ target: [1, 2, 3], distance: 10, lens });
      camera.setView(viewToFit(camera, { min: [0, 0, -50], max: [0, 0, 50] }));
      expect(project(camera, [0, 0, 50])[2]).toBeGreaterThan(0.09);
    }
  });
});

describe('viewFrom', () => {
  test.for([
    ['front', [0, 0, 10]],
    ['back', [0, 0, -10]],
    ['left', [-10, 0, 0]],
    ['right', [10, 0, 0]],
    ['top', [0, 10, 0]],
    ['bottom', [0, -10, 0]],
    ['isometric', unit([1, 1, 1]).map((x) => 10 * x)],
    [
      [0, 3, 4],
      [0, 6, 8],
    ],
  ])('%s puts the eye on that side of the target', ([side, position]) => {
    const camera = standardCamera();
    camera.tumble(1, 2);
    camera.setView(viewFrom(camera, side));
    expect([camera.position, camera.target, camera.getAngles().roll]).toBeNear([position, [0, 0, 0], 0]);
    if (side === 'top' || side === 'bottom') expect(camera.right).toBeNear([1, 0, 0]);
  });

  test.for([{ convention: conventions.blender }, { worldUp: [0, 0, 1] }])(
    'frames a Z-up box from all sides',
    (options) => {
      const bounds = { min: [0, 0, 0], max: [0.1, 0.5, 0.1] };
      const camera = standardCamera(options);
      for (const side of ['front', 'back', 'left', 'right', 'bottom', 'top']) {
        camera.setView(viewFrom(camera, side, { bounds }));
        expectTight(camera, bounds);
      }
      camera.setAngles({ yaw: QUARTER });
      camera.setView(viewToFit(camera, bounds));
      expectTight(camera, bounds);
      expect(camera.forward).toBeNear([0, 0, -1]);
    },
  );

  test('refuses an unknown side', () => {
    expect(() => viewFrom(standardCamera(), 'above')).toThrow(/side.*'above'/);
  });
});

describe('viewWithProjection', () => {
  test("keeps every point of the target's plane on its pixel, there and back", () => {
    check(cameraMaker(), spot, fc.option(between(0.2, 2), { nil: undefined }), (make, place, fovY) => {
      const camera = make();
      const world = unproject(camera, [...pixelAt(camera, place), camera.distance]);
      for (const kind of ['orthographic', 'perspective', 'orthographic']) {
        camera.setView(viewWithProjection(camera, kind, { fovY }));
        expect(project(camera, world).slice(0, 2)).toBeWithin(pixelAt(camera, place), 1e-7);
        expect(camera.target).toBeNear(make().target, 1e-9);
        expect(camera.lens.kind === 'orthographic').toBe(kind === 'orthographic');
        expect(camera.distance).toBeLessThan(camera.lens.far);
      }
    });
  });

  test('comes back to the same lens, unless that would be a fisheye', () => {
    const camera = standardCamera({ lens: perspective({ fovY: 40 * DEGREE }) });
    camera.setView(viewWithProjection(camera, 'orthographic'));
    expect(viewWithProjection(camera, 'perspective').lens.fovY).toBeNear(40 * DEGREE);
    camera.dolly(100);
    expect(viewWithProjection(camera, 'perspective').lens.fovY).toBeNear(60 * DEGREE);
  });
});

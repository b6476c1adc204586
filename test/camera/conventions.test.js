import {
  Camera,
  conventions,
  convert,
  convertPoint,
  depthFromBuffer,
  frustum,
  ndcToPixel,
  perspective,
  pickRay,
  pixelToNdc,
  project,
  unproject,
} from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  between,
  cameraMaker,
  check,
  convention,
  conventionWithWorld,
  FRAMES,
  LENSES,
  pixelAt,
  point,
  spot,
} from '../support/arbitraries.js';
import { add, IDENTITY, length, multiply, subtract, times, toNdc, transform } from '../support/geometry.js';

/** The coordinates, in a frame, of something so far to the right, up and forward. */
const spell = (code, [R, U, F]) => [...code].map((letter) => ({ R, U, F, L: -R, D: -U, B: -F })[letter]);

function expectAgreement(camera, place, depth, other) {
  const pixel = [...pixelAt(camera, place), depth];
  const world = unproject(camera, pixel);
  expect(project(camera, world)).toBeWithin(pixel, 1e-7);

  const ndc = toNdc(camera.viewProjectionMatrix(), world);
  expect(ndcToPixel(camera, ndc[0], ndc[1])).toBeWithin(pixel.slice(0, 2), 1e-7);
  expect(pixelToNdc(camera, pixel[0], pixel[1])).toBeNear(ndc.slice(0, 2), 1e-9);
  const stored = camera.convention.depth === 'zero-to-one' ? ndc[2] : (ndc[2] + 1) / 2;
  expect(depthFromBuffer(camera, stored)).toBeNear(depth, 1e-9);

  const { origin, direction } = pickRay(camera, pixel[0], pixel[1]);
  expect(add(origin, times(direction, length(subtract(world, origin))))).toBeNear(world, 1e-9);

  const carried = convertPoint(world, camera.convention, other);
  expect(project(convert(camera, other), carried)).toBeWithin(pixel, 1e-7);
}

describe('project, unproject, the matrices, pick rays and convert all agree', () => {
  test.for(FRAMES)('in a $code world, with each lens and depth range', (world) => {
    for (const lens of Object.values(LENSES)) {
      const makers = cameraMaker({ convention: conventionWithWorld(world), lens });
      const property = fc.property(
        makers,
        spot,
        between(1.5, 90),
        convention,
        (make, place, depth, other) => {
          for (const range of ['negative-one-to-one', 'zero-to-one']) {
            for (const reversedDepth of [false, true]) {
              const camera = convert(make(), { ...make().convention, depth: range, reversedDepth });
              expectAgreement(camera, place, depth, other);
            }
          }
        },
      );
      fc.assert(property, { numRuns: 2, seed: FRAMES.indexOf(world) });
    }
  });

  test('for random cameras', () => {
    check(cameraMaker(), spot, between(1.5, 90), convention, (make, ...rest) =>
      expectAgreement(make(), ...rest),
    );
  });
});

describe('what the letters mean', () => {
  test.for(FRAMES)('in $code as world, node and view', ({ code }) => {
    const camera = new Camera({ convention: { ...conventions.openGL, world: code, node: code, view: code } });
    const axes = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ].map((axis) => spell(code, axis));
    expect([camera.right, camera.up, camera.forward]).toBeNear(axes);
    expect(camera.viewMatrix()).toBeNear(IDENTITY);
    expect(camera.orientation).toBeNear([0, 0, 0, 1]);
  });

  test('a point ahead, up and to the right keeps that meaning in every space', () => {
    check(convention, (chosen) => {
      const camera = new Camera({ convention: chosen, lens: perspective({ fovY: Math.PI / 2 }) });
      const world = spell(chosen.world, [1, 2, 4]);
      expect(transform(camera.viewMatrix(), world)).toBeNear([...spell(chosen.view, [1, 2, 4]), 1]);
      expect(transform(camera.worldMatrix(), spell(chosen.node, [1, 2, 4]))).toBeNear([...world, 1]);
      expect(toNdc(camera.viewProjectionMatrix(), world).slice(0, 2)).toBeNear([
        0.25,
        chosen.clipYDown ? -0.5 : 0.5,
      ]);
      expect(project(camera, world)).toBeNear([0.625, 0.25, 4]);
    });
  });

  test('near and far land on the ends of the depth range', () => {
    check(cameraMaker(), (make) => {
      const camera = make();
      const { depth, reversedDepth } = camera.convention;
      const ends = [depth === 'zero-to-one' ? 0 : -1, 1];
      const at = (d) => toNdc(camera.viewProjectionMatrix(), unproject(camera, [9, 9, d]))[2];
      const got = [at(camera.lens.near), at(Math.min(camera.lens.far, 1e12))];
      expect(got).toBeNear(reversedDepth ? ends.reverse() : ends, 1e-9);
      expect(depthFromBuffer(camera, reversedDepth ? 0 : 1)).toBe(camera.lens.far);
    });
  });

  test.for([
    ['openGL', [0, 1, 0], [0, 0, -1], [1, 2, -4]],
    ['webGPU', [0, 1, 0], [0, 0, -1], [1, 2, -4]],
    ['vulkan', [0, 1, 0], [0, 0, -1], [1, 2, -4]],
    ['direct3D', [0, 1, 0], [0, 0, 1], [1, 2, 4]],
    ['unity', [0, 1, 0], [0, 0, 1], [1, 2, -4]],
    ['unreal', [0, 0, 1], [1, 0, 0], [1, 2, 4]],
    ['blender', [0, 0, 1], [0, 1, 0], [1, 2, -4]],
    ['ros', [0, 0, 1], [1, 0, 0], [1, -2, 4]],
    ['rosOptical', [0, 0, 1], [1, 0, 0], [1, -2, 4]],
    ['openCV', [0, -1, 0], [0, 0, 1], [1, -2, 4]],
    ['ned', [0, 0, -1], [1, 0, 0], [1, -2, 4]],
  ])('%s has its up, its forward and its view space', ([name, up, forward, inView]) => {
    const camera = new Camera({ convention: conventions[name] });
    expect([camera.up, camera.worldUp, camera.forward]).toBeNear([up, up, forward]);
    const world = add(add(camera.right, times(up, 2)), times(forward, 4));
    expect(transform(camera.viewMatrix(), world)).toBeNear([...inView, 1]);
  });
});

describe('matrices', () => {
  test('each inverse undoes its matrix, and the view-projection is the product', () => {
    check(cameraMaker(), (make) => {
      const camera = make();
      for (const name of ['View', 'Projection', 'ViewProjection', 'World']) {
        const forward = camera[`${name[0].toLowerCase()}${name.slice(1)}Matrix`]();
        expect(multiply(camera[`inverse${name}Matrix`](), forward)).toBeNear(IDENTITY, 1e-8);
      }
      expect(multiply(camera.projectionMatrix(), camera.viewMatrix())).toBeNear(
        camera.viewProjectionMatrix(),
      );
    });
  });

  test('setViewMatrix restores the pose, from float32 too', () => {
    check(cameraMaker(), (make) => {
      const source = make();
      const camera = new Camera({ convention: source.convention });
      camera.setViewMatrix(source.viewMatrix());
      expect(camera.worldMatrix()).toBeNear(source.worldMatrix());
      camera.setViewMatrix(source.viewMatrix(new Float32Array(16)));
      expect(camera.worldMatrix()).toBeNear(source.worldMatrix(), 1e-5);
    });
  });

  test('the origin-relative forms take offsets from the origin', () => {
    check(cameraMaker(), point(), point(), (make, origin, offset) => {
      const camera = make();
      const world = add(origin, offset);
      for (const name of ['viewMatrix', 'viewProjectionMatrix']) {
        expect(transform(camera[`${name}RelativeTo`](origin), offset)).toBeNear(
          transform(camera[name](), world),
          1e-10,
        );
      }
      expect(camera.worldMatrixRelativeTo(origin).slice(12, 15)).toBeNear(subtract(camera.position, origin));
    });
  });

  test('out is filled and returned', () => {
    const camera = new Camera({ position: [1, 2, 3] });
    const out = new Float32Array(16);
    expect(camera.viewMatrix(out)).toBe(out);
    expect([...out]).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -2, -3, 1]);
    expect(camera.viewMatrix()).not.toBe(camera.viewMatrix());
  });

  test("an object at the Earth's radius does not jitter in float32 with relative matrices", () => {
    const center = [6_371_000.3, 0.2, 0.1];
    const camera = new Camera({ viewport: [800, 600], position: add(center, [0, 0, 10]), target: center });
    const corner = [1, 1, 1];
    const errorOf = (matrix, vertex) => {
      const [x, y] = toNdc(matrix, vertex.map(Math.fround));
      return length(subtract(ndcToPixel(camera, x, y), project(camera, add(center, corner))));
    };
    const out = new Float32Array(16);
    let worstAbsolute = 0;
    for (let step = 0; step < 200; step++) {
      camera.orbit(0.03, 0.004);
      expect(errorOf(camera.viewProjectionMatrixRelativeTo(center, out), corner)).toBeLessThan(0.1);
      worstAbsolute = Math.max(worstAbsolute, errorOf(camera.viewProjectionMatrix(out), add(center, corner)));
    }
    expect(worstAbsolute).toBeGreaterThan(5);
    expect(frustum(camera).containsPoint(center)).toBe(true);
  });
});

test('convert keeps the angles, the settings and a leaning up', () => {
  check(
    cameraMaker({ pitch: between(-1.5, 1.5), yaw: between(-3, 3), roll: between(-3, 3) }),
    convention,
    (make, other) => {
      const camera = make();
      camera.setMovement('land');
      const converted = convert(camera, other);
      expect(converted.getAngles()).toBeNear(camera.getAngles(), 1e-9);
      expect(converted).toMatchObject({ movement: 'land', lens: camera.lens, distance: camera.distance });
      expect(converted.convention).toEqual({ ...other });
    },
  );
});

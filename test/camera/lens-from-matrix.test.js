import {
  Camera,
  calibrated,
  conventions,
  lensFromMatrix,
  offAxis,
  orthographic,
  perspective,
} from 'eyepoint';
import { mat4 } from 'gl-matrix';
import { Matrix4, WebGPUCoordinateSystem } from 'three';
import { expect, test } from 'vitest';

const LENSES = [
  perspective({ fovY: 0.7, near: 0.5, far: 300 }),
  perspective({ far: Infinity }),
  offAxis({ left: 0.02, right: 0.1, bottom: -0.07, top: 0.04 }),
  orthographic({ left: -1, right: 7, bottom: 2, top: 3, near: -5, far: 9 }),
  calibrated({ fx: 800, fy: 820, cx: 300, cy: 250, width: 640, height: 480, pixelCenter: 0 }),
  { kind: 'morph', perspective: 0.3, height: 2, near: 0.1, far: 50 },
];
const CONVENTIONS = Object.values(conventions).flatMap((each) => [
  each,
  { ...each, reversedDepth: !each.reversedDepth },
]);

test.each(LENSES)(
  'a $kind lens comes back from any clip space and any multiple, for any viewport',
  (lens) => {
    for (const convention of CONVENTIONS) {
      const matrix = new Camera({ convention, lens, viewport: [800, 500] }).projectionMatrix();
      for (const given of [matrix, matrix.map((entry) => 7 * entry), Float32Array.from(matrix)]) {
        const found = lensFromMatrix(given, convention);
        expect(new Camera({ convention, lens: found, viewport: [90, 700] }).projectionMatrix()).toBeNear(
          matrix,
          1e-6,
        );
        expect([found.near, 1 / found.far]).toBeNear([lens.near, 1 / lens.far], 1e-5);
      }
    }
  },
);

test("other libraries' matrices give the numbers that made them", () => {
  const window = { left: -1, right: 3, bottom: -2, top: 1, near: 2, far: 50 };
  const numbers = Object.values(window);
  const edgesOf = ({ kind: _, ...edges }) => edges;
  expect(edgesOf(lensFromMatrix(mat4.frustum([], ...numbers)))).toBeNear(window);
  expect(edgesOf(lensFromMatrix(mat4.orthoZO([], ...numbers), conventions.webGPU))).toBeNear(window);
  const reversed = new Matrix4().makePerspective(-1, 3, 1, -2, 2, 50, WebGPUCoordinateSystem, true);
  expect(edgesOf(lensFromMatrix(reversed.elements, { ...conventions.webGPU, reversedDepth: true }))).toBeNear(
    window,
  );
  const nudged = Object.assign(mat4.perspective([], 1, 1, 2, Infinity), { 10: 2.4e-7 - 1 });
  expect(lensFromMatrix(nudged).far).toBe(Infinity);
});

const changed = (entries) => Object.assign(mat4.perspective([], 1, 1.5, 0.1, 100), entries);

test.each([
  [/shear/, changed({ 4: 0.01 })],
  [/oblique near plane/, changed({ 2: 0.3 })],
  [/unmirrored/, changed({ 0: -1 })],
  [/clipYDown/, changed({ 5: -1 })],
  [/view matrix/, mat4.translate([], changed({}), [1, 0, 0])],
  [/view matrix/, mat4.rotateY([], changed({}), 0.2)],
  [/forward axis/, new Camera({ convention: conventions.direct3D }).projectionMatrix()],
  [/reversedDepth/, mat4.frustum([], -1, 1, -1, 1, 50, 2)],
  [/forward axis/, Array(16).fill(0)],
  [/16 numbers/, [1, 2, 3]],
])('a matrix that no lens has is refused: %s', (message, matrix) => {
  expect(() => lensFromMatrix(matrix)).toThrow(message);
});

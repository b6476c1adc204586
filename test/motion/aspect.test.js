import { moveTo, orthographic, perspective, project, unproject } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { settle, standardControls } from '../support/frames.js';
import { standardCamera } from '../support/geometry.js';

const VIEW = { position: [3, 2, 5], target: [0, 1, 0] };

describe.each([
  ['fovY', perspective({ fovY: 0.8 })],
  ['fovX', perspective({ fovX: 0.8 })],
  ['orthographic', orthographic({ height: 4 })],
])('a 2:1 picture through a %s lens', (_, lens) => {
  const made = standardCamera({ ...VIEW, lens, viewport: [1000, 500] });
  const corners = [
    [0, 0],
    [1000, 500],
  ].map((pixel) => unproject(made, [...pixel, made.distance]));

  test.each([
    [[360, 700], {}],
    [[1500, 500], {}],
    [[1000, 500], { right: 400 }],
    [[1000, 500], { bottom: 200 }],
  ])('just shows in %j with insets of %j, however often it is gone to', ([width, height], insets) => {
    const controls = standardControls({}, { lens, viewport: [width, height] });
    for (let i = 0; i < 3; i++) {
      moveTo(controls, { ...VIEW, aspect: 2, insets });
      settle(controls);
      const [[left, top], [right, bottom]] = corners.map((corner) => project(controls.camera, corner));
      const margins = [
        left,
        top,
        width - (insets.right ?? 0) - right,
        height - (insets.bottom ?? 0) - bottom,
      ];
      expect(Math.min(...margins)).toBeWithin(0, 1e-6);
      expect([controls.camera.target, controls.camera.forward]).toBeNear([VIEW.target, made.forward], 1e-9);
    }
  });
});

test('a view that says nothing of its distance is left as it is, and a bad aspect is refused', () => {
  const controls = standardControls({}, { ...VIEW, viewport: [300, 600] });
  moveTo(controls, { yaw: 1, aspect: 2 }, { duration: 0 });
  expect(controls.camera.distance).toBeNear(Math.hypot(3, 1, 5));
  expect(() => moveTo(controls, { ...VIEW, aspect: 0 })).toThrow(/aspect must be greater than 0/);
});

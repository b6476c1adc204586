import { Camera } from 'eyepoint';
import { expect, test } from 'vitest';
import { upOf } from '../../src/formats/analysis/upright.js';
import { angleBetween, DEGREE, unit } from '../support/geometry.js';

const UP = unit([0.3, -1, 0.6]);

/** Level cameras at some headings, which do not know the up that they were held by. */
const photographs = (headings, pitch, worldUp = UP) =>
  headings.map((yaw) => {
    const held = new Camera({ worldUp });
    held.setAngles({ yaw: yaw * DEGREE, pitch: pitch * DEGREE });
    const camera = new Camera();
    camera.lookAt(held.position, held.target, held.up);
    return camera;
  });

test.each([
  ['all round a subject', [0, 90, 180, 270], -35],
  ['from one side and above, so that their mean up leans', [-60, -30, 0, 30, 60], -35],
  ['straight down, there and back', [0, 180, 0, 180], -90],
  ['straight ahead on one heading', [20, 20], 0],
])('up is found for photographs taken %s', (_, headings, pitch) => {
  expect(angleBetween(upOf(photographs(headings, pitch)), UP)).toBeLessThan(1.5 * DEGREE);
});

test('a set takes the axis itself if its lean is lost in the unsteadiness of the hand, and not otherwise', () => {
  const cameras = photographs([0, 70, 120, 200, 240, 310], -20, [0.01, 0, 1]);
  expect(upOf(cameras)).toBeNear(unit([0.01, 0, 1]), 1e-9);
  for (const [i, camera] of cameras.entries()) camera.roll(i % 2 ? 0.03 : -0.03);
  expect(upOf(cameras)).toEqual([0, 0, 1]);
});

import { Camera } from 'eyepoint';
import { expect, test } from 'vitest';
import { uprightOf } from '../../viewer/scene/upright.ts';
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
  expect(angleBetween(uprightOf(photographs(headings, pitch)), UP)).toBeLessThan(1.5 * DEGREE);
});

test('a set that is all but upright takes the axis itself', () => {
  expect(uprightOf(photographs([0, 120, 240], -20, [0.01, 0, 1]))).toEqual([0, 0, 1]);
});

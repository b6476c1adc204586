import { Camera, offAxis, orthographic, perspective, project, unproject } from 'eyepoint';
import { expect, test } from 'vitest';
import { WEBGPU_FLAGS } from '../../scripts/find-browsers.js';
import { findPixels, nextFrames, picture, useBrowser } from '../support/browser.js';

const [withWebGl, withWebGpu] = [useBrowser(), useBrowser(WEBGPU_FLAGS)];
const [width, height] = [480, 360];

/** No turn or mirror maps these onto one another. */
const MARKERS = [
  { center: [2.5, 0, 0.3], color: [1, 0, 0] },
  { center: [0.2, 1.8, -0.4], color: [0, 1, 0] },
  { center: [-0.6, -0.3, 1.2], color: [0, 0, 1] },
  { center: [-2, -1.1, -1.5], color: [1, 1, 0] },
].map((marker) => ({ ...marker, radius: 0.15 }));

const SHOTS = [
  { position: [3, 4, 8], lens: perspective() },
  { position: [-7, -3, -5], roll: 0.6, lens: perspective({ fovX: 1.1, far: Infinity }) },
  { position: [0, 9, 0], lens: orthographic({ height: 8 }) },
  { position: [4, -2, 8], lens: offAxis({ left: -0.05, right: 0.09, bottom: -0.06, top: 0.04 }) },
  { position: [-5, 2, 7], lens: { kind: 'morph', perspective: 0.1, height: 5, near: 0.5, far: 100 } },
];

test.each([
  'WebGL2',
  'WebGPU',
  'three.js',
  'three.js with reversed depth',
  'Babylon.js',
  'Babylon.js, right-handed',
  'PlayCanvas',
])('%s draws each marker where project says, and the nearer over the farther', async (name) => {
  const open = name === 'WebGPU' ? withWebGpu : withWebGl;
  const page = await open('test/browser/pages/proof.html', { viewport: { width, height } });
  await page.waitForFunction(() => window.show);
  for (const { roll = 0, ...shot } of SHOTS) {
    const camera = new Camera({ ...shot, target: [0, 0, 0], viewport: [width, height] });
    camera.roll(roll);
    // The farther is drawn last, so only the depth test can hide it.
    const nearer = { center: unproject(camera, [60, 50, 12]), radius: 0.25, color: [0, 1, 1] };
    const farther = { center: unproject(camera, [60, 50, 14]), radius: 0.15, color: [1, 0, 1] };
    await page.evaluate((args) => show(...args), [name, camera.toJSON(), [...MARKERS, nearer, farther]]);
    await nextFrames(page);
    const image = await picture(page);
    const find = ({ color }) =>
      findPixels(image, (...rgb) => rgb.every((value, i) => value > 127 === (color[i] === 1)));
    for (const ball of [...MARKERS, nearer]) {
      const { x, y } = find(ball);
      const [expectedX, expectedY] = project(camera, ball.center);
      expect(Math.hypot(x - expectedX, y - expectedY), `${shot.lens.kind}, ${ball.color}`).toBeLessThan(1);
    }
    expect(find(farther).count).toBe(0);
  }
});

// A small scan of our own, as COLMAP would leave it.
import { Camera, calibrated, conventions, project } from 'eyepoint';
import { readCameras } from 'eyepoint/formats';
import { textFile } from './camera-files.js';

export const LENS = { fx: 500, fy: 500, cx: 320, cy: 240, width: 640, height: 480, pixelCenter: 0.5 };
export const CLOUD = Array.from({ length: 40 }, (_, i) => [
  Math.sin(i),
  Math.sin(2.3 * i),
  Math.cos(1.7 * i),
]);

/** Level cameras on an uneven ring round the cloud, in a world whose up is -Y. */
export const ring = (count = 8, lens = {}) =>
  Array.from({ length: count }, (_, i) => ({
    name: `${i}.jpg`,
    camera: new Camera({
      convention: conventions.openCV,
      viewport: [640, 480],
      lens: calibrated({ ...LENS, ...lens }),
      position: [(5 + 0.2 * i) * Math.sin(0.8 * i), -1 - 0.1 * i, 6 * Math.cos(0.8 * i)],
      target: [0.1 * Math.sin(3 * i), 0, 0.1 * Math.cos(i)],
    }),
  }));

/** With ids that do not count from 1, two equal cameras, a spare one, and an observation of no point. */
export function scanFiles(k = 0.05) {
  const cameras = ring(8, { distortion: { model: 'radial-tangential', coefficients: [k, 0, 0, 0] } });
  const images = cameras.map(({ name, camera }, i) => {
    const [x, y, z, w] = camera.orientation;
    const pose = [w, -x, -y, -z, ...Array.from(camera.viewMatrix()).slice(12, 15)];
    const seen = CLOUD.map((point, n) => `${project(camera, point).slice(0, 2).join(' ')} ${100 + 3 * n}`);
    return `${10 * i + 10} ${pose.join(' ')} ${7 + 2 * (i % 2)} ${name}\n${seen.join(' ')} 5 6 -1`;
  });
  const trackOf = (n) => cameras.map((_, i) => `${10 * i + 10} ${n}`).join(' ');
  return Object.entries({
    cameras: [7, 9, 12].map((id) => `${id} SIMPLE_RADIAL 640 480 500 320 240 ${k}`),
    images,
    points3D: CLOUD.map((point, n) => `${100 + 3 * n} ${point.join(' ')} ${n} 2 3 0.${n + 1} ${trackOf(n)}`),
  }).map(([name, lines]) => textFile(`${name}.txt`, `${lines.join('\n')}\n`));
}

export const scan = (options) => readCameras(scanFiles(), options);
export const posesOf = (cameras) => cameras.map(({ camera }) => [camera.position, camera.forward, camera.up]);
export const jsonFiles = (value, name = 'any.json') => [textFile(name, JSON.stringify(value))];
export const shifted = (x) => [
  [1, 0, 0, x],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
];
export const transforms = (top, ...frames) => ({
  ...{ w: 640, h: 480, fl_x: 500, ...top },
  frames: frames.map((frame, i) => ({
    file_path: `images/${i}.jpg`,
    transform_matrix: shifted(i),
    ...frame,
  })),
});

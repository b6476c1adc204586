// Arithmetic for the tests, kept apart from the library's own.
import { Camera } from 'eyepoint';

export const DEGREE = Math.PI / 180;
export const QUARTER = Math.PI / 2;

export const add = (a, b) => a.map((x, i) => x + b[i]);
export const subtract = (a, b) => a.map((x, i) => x - b[i]);
export const times = (a, k) => a.map((x) => x * k);
export const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
export const length = (a) => Math.hypot(...a);
export const distance = (a, b) => length(subtract(a, b));
export const unit = (a) => times(a, 1 / length(a));
export const angleBetween = (a, b) => 2 * Math.atan2(distance(a, b), length(add(a, b)));

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const transform = (m, [x, y, z, w = 1]) =>
  [0, 1, 2, 3].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);
export const multiply = (a, b) => [0, 4, 8, 12].flatMap((i) => transform(a, b.slice(i, i + 4)));

export function toNdc(matrix, point) {
  const [x, y, z, w] = transform(matrix, point);
  return [x / w, y / w, z / w];
}

export const cornersOf = ({ min, max }) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [0, 1, 2].map((i) => ((bits >> i) & 1 ? max : min)[i]));

/** 800 x 600 pixels and 60 degrees, 10 units in front of the origin. */
export function standardCamera(options) {
  const camera = new Camera({ viewport: [800, 600], ...options });
  if (options?.position) return camera;
  camera.slide(0, 0, -10);
  camera.setDistance(10);
  return camera;
}

export const poseOf = ({ position, right, up, forward, distance }) => ({
  position,
  right,
  up,
  forward,
  distance,
});

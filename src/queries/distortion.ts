// Lens distortion as OpenCV and COLMAP define it. Each model changes a point's radius, as a fisheye does,
// or applies a polynomial, or does one after the other.
import type { Distortion } from '../camera/lens-types.js';
import type { CameraState } from '../camera/state.js';
import type { Vector } from '../math/arithmetic.js';

/** Radians. A fisheye's pixel may show a direction behind the lens, where no depth ahead can reach. */
const WIDEST = Math.PI / 2 - 1e-6;
const MOST_STEPS = 60;

export type Point = [x: number, y: number];

/** What OpenCV's sensor sees when it is tilted about x and then y. */
function tilted([x, y]: Point, tauX: number, tauY: number): Point {
  const [sinX, cosX, sinY, cosY] = [Math.sin(tauX), Math.cos(tauX), Math.sin(tauY), Math.cos(tauY)];
  const w = sinY * x - cosY * sinX * y + cosY * cosX || 1;
  return [(cosX * x) / w, (cosY * y - sinY * sinX * x) / w];
}

function polynomial({ model, coefficients: k }: Distortion, x: number, y: number): Point {
  const r2 = x * x + y * y;
  const series = (a = 0, b = 0, c = 0, d = 0) => 1 + r2 * (a + r2 * (b + r2 * (c + r2 * d)));
  if (model === 'fov') return [x, y];
  if (model === 'fisheye') return [x * series(...k), y * series(...k)];
  const [k1, k2, p1, p2, k3] = k;
  const isOpenCV = model === 'radial-tangential';
  const gain = isOpenCV ? series(k1, k2, k3) / (series(k[5], k[6], k[7]) || 1) : series(k1, k2, k3, k[5]);
  const [s1 = 0, s2 = 0, s3 = 0, s4 = 0] = isOpenCV ? k.slice(8) : [k[6], 0, k[7]];
  const point: Point = [
    x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + r2 * (s1 + r2 * s2),
    y * gain + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + r2 * (s3 + r2 * s4),
  ];
  return k.length === 14 ? tilted(point, k[12], k[13]) : point;
}

/** Newton's method from the centre. It never steps past a fold, so a point that nothing maps to gets the nearest. */
function invert(distortion: Distortion, goalX: number, goalY: number): Point {
  let [x, y, stepX, stepY, error] = [0, 0, goalX, goalY, Math.hypot(goalX, goalY)];
  for (let i = 0; i < MOST_STEPS && error > 1e-15; i++) {
    const [[u, v], alongX, alongY] = [
      [0, 0],
      [1e-7, 0],
      [0, 1e-7],
    ].map(([dx, dy]) => polynomial(distortion, x + stepX + dx, y + stepY + dy));
    const [a, b, c, d] = [alongX[0] - u, alongY[0] - u, alongX[1] - v, alongY[1] - v].map(
      (change) => change / 1e-7,
    );
    const [missX, missY, determinant] = [goalX - u, goalY - v, a * d - b * c];
    if (determinant > 0 && a > 0 && Math.hypot(missX, missY) < error) {
      [x, y, error] = [x + stepX, y + stepY, Math.hypot(missX, missY)];
      [stepX, stepY] = [(d * missX - b * missY) / determinant, (a * missY - c * missX) / determinant];
    } else [stepX, stepY] = [stepX / 2, stepY / 2];
  }
  return [x, y];
}

function withRadius([x, y]: Point, map: (radius: number) => number): Point {
  const radius = Math.hypot(x, y);
  return radius ? [(x * map(radius)) / radius, (y * map(radius)) / radius] : [0, 0];
}

/** A wide lens takes a radius r to atan(inner * r) / outer. Nothing for the others. */
function wideningOf({
  model,
  coefficients: [omega],
}: Distortion): [inner: number, outer: number] | undefined {
  if (model === 'fov') return omega ? [2 * Math.tan(omega / 2), omega] : undefined;
  return model.endsWith('fisheye') ? [1, 1] : undefined;
}

/** From where a pinhole sees a direction, at a depth of 1 with y down, to where the lens does. */
export function distorted(distortion: Distortion, point: Point): Point {
  const wide = wideningOf(distortion);
  return polynomial(
    distortion,
    ...(wide ? withRadius(point, (r) => Math.atan(wide[0] * r) / wide[1]) : point),
  );
}

/** The inverse of {@link distorted}. */
export function undistorted(distortion: Distortion, point: Point): Point {
  const [wide, plain] = [wideningOf(distortion), invert(distortion, ...point)];
  return wide
    ? withRadius(plain, (r) => Math.tan(Math.min(r * Math.abs(wide[1]), WIDEST)) / Math.abs(wide[0]))
    : plain;
}

export const distortionOf = ({ lens }: CameraState): Distortion | undefined =>
  lens.kind === 'calibrated' ? lens.distortion : undefined;

function remap(state: CameraState, v: Vector, map: typeof distorted): void {
  const distortion = distortionOf(state);
  if (!distortion || v[2] === 0) return;
  const [x, y] = map(distortion, [v[0] / v[2], -v[1] / v[2]]);
  v[0] = x * v[2];
  v[1] = -y * v[2];
}

/** Moves an eye-space point, at its depth, to where a pinhole would have to see it to show it at the lens's pixel. */
export const distort = (state: CameraState, v: Vector): void => remap(state, v, distorted);

/** The inverse of {@link distort}. */
export const undistort = (state: CameraState, v: Vector): void => remap(state, v, undistorted);

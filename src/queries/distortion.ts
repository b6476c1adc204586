// Lens distortion as OpenCV defines it. Both models are a polynomial in a plane: for the fisheye, the plane
// of angles from the axis. These work on eye-space points in place, and keep their depth.
import type { Distortion } from '../camera/lens-types.js';
import type { CameraState } from '../camera/state.js';
import type { Vector } from '../math/arithmetic.js';

/** Radians. A fisheye's pixel may show a direction behind the lens, where no depth ahead can reach. */
const WIDEST = Math.PI / 2 - 1e-6;
const MOST_STEPS = 60;

type Point = [x: number, y: number];

function polynomial({ model, coefficients: k }: Distortion, x: number, y: number): Point {
  const r2 = x * x + y * y;
  if (model === 'fisheye') {
    const gain = 1 + r2 * (k[0] + r2 * (k[1] + r2 * (k[2] + r2 * k[3])));
    return [x * gain, y * gain];
  }
  const [k1, k2, p1, p2, k3 = 0, k4 = 0, k5 = 0, k6 = 0] = k;
  const gain = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)) || 1);
  return [
    x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
    y * gain + 2 * p2 * x * y + p1 * (r2 + 2 * y * y),
  ];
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

export const distortionOf = ({ lens }: CameraState): Distortion | undefined =>
  lens.kind === 'calibrated' ? lens.distortion : undefined;

/** Moves a point to where a pinhole would have to see it, to show it at the lens's pixel. */
export function distort(state: CameraState, v: Vector): void {
  const distortion = distortionOf(state);
  if (!distortion || v[2] === 0) return;
  const ideal: Point = [v[0] / v[2], -v[1] / v[2]];
  const [x, y] = polynomial(
    distortion,
    ...(distortion.model === 'fisheye' ? withRadius(ideal, Math.atan) : ideal),
  );
  v[0] = x * v[2];
  v[1] = -y * v[2];
}

/** The inverse of {@link distort}. */
export function undistort(state: CameraState, v: Vector): void {
  const distortion = distortionOf(state);
  if (!distortion || v[2] === 0) return;
  const plain = invert(distortion, v[0] / v[2], -v[1] / v[2]);
  const [x, y] =
    distortion.model === 'fisheye' ? withRadius(plain, (angle) => Math.tan(Math.min(angle, WIDEST))) : plain;
  v[0] = x * v[2];
  v[1] = -y * v[2];
}

// Turning the globe under a camera, which keeps its height, its tilt and, away from the poles, its heading.
import { readAngles } from '../camera/aim.js';
import { isPerspective } from '../camera/optics.js';
import { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { pointAlong, REACH } from '../controls/picking.js';
import { clamp, smoothStep, vector, wrapAngle } from '../math/arithmetic.js';
import { arc, rotationOf } from '../math/rotations.js';
import { distanceBetween, dot, minus, times } from '../math/tuples.js';
import type { Quat, Vec2, Vec3 } from '../math/types.js';
import { pickRay } from '../queries/project.js';
import type { Site } from './ellipsoid.js';
import { groundOf } from './ground.js';
import { place, spun } from './tangent-map.js';

/** The sines of the latitudes, 75 and 85 degrees, between which the heading is let go. */
const POLAR: Vec2 = [0.966, 0.996];
/** The sine of the flattest angle at which ground near the limb is held. */
const GRAZING = 0.1;
/** Each round gains about two digits. */
const MOST_ROUNDS = 12;

/** From 0 at one value smoothly to 1 at another. */
export const ramp = (value: number, from: number, to: number): number =>
  smoothStep(clamp((value - from) / (to - from), 0, 1));

export const targetOf = (view: CameraState): Site => groundOf(view).shape.siteOf(view.pointOf('target'));

const headingOf = (view: CameraState) => readAngles(vector(), view)[0];

/** The ground of a height at a pixel, unless that is the sky, or so far off that a pixel would fling the globe. */
export function holdAt(view: CameraState, [x, y]: Vec2, height: number): Site | undefined {
  const { shape } = groundOf(view);
  const camera = new ReadonlyCamera(view);
  const ray = pickRay(camera, x, y);
  const distance = shape.descent(ray, height);
  if (distance === undefined) return undefined;
  const site = shape.siteOf(pointAlong(ray, distance));
  const isParallel = !isPerspective(view.optics);
  const isInReach = isParallel || (distance > 0 && distance < REACH * view.distance);
  const radii = (isParallel ? view.optics.halfHeight : distance) / shape.radius;
  return isInReach && -dot(ray.direction, site.up) > GRAZING * Math.min(radii, 1) ? site : undefined;
}

/** Carries a view round the globe by a rotation of the unit ball. */
export function spin(view: CameraState, rotation: Quat, height?: number): void {
  const { shape } = groundOf(view);
  const [site, turn] = spun(shape, targetOf(view), rotation, height);
  place(view, 'target', shape.pointAt(site), turn);
}

/** How many radians the heading turns for each that a view is spun about a point of the unit ball. */
function leverageOf(view: CameraState, axis: Vec3): number {
  const { north } = groundOf(view).shape;
  const { onBall } = targetOf(view);
  const sine = dot(onBall, north);
  return (view.spaces.handedness * dot(axis, minus(onBall, times(north, sine)))) / (1 - sine * sine);
}

/** Near a pole, and across one, only a wild spin about a point could keep the heading. So it is kept in part. */
function headingToKeep(view: CameraState, axis: Vec3, before: number): number | undefined {
  const { north } = groundOf(view).shape;
  const sine = Math.max(...[axis, targetOf(view).onBall].map((point) => Math.abs(dot(point, north))));
  const share = (1 - ramp(sine, ...POLAR)) * ramp(view.spaces.handedness * leverageOf(view, axis), 0.05, 0.2);
  const now = headingOf(view);
  return share > 0 ? now + share * wrapAngle(before - now) : undefined;
}

/**
 * Spins a view until a point of the unit ball is the one that `find` gives.
 *
 * @returns False, with the view left anywhere, if `find` loses sight of the globe.
 */
export function bring(view: CameraState, wanted: Vec3, find: () => Vec3 | undefined): boolean {
  const before = headingOf(view);
  let heading: number | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const found = find();
    if (!found) return false;
    spin(view, arc(found, wanted, groundOf(view).shape.northAt(found)));
    if (round === 0) heading = headingToKeep(view, wanted, before);
    const error = heading === undefined ? 0 : wrapAngle(heading - headingOf(view));
    if (error) spin(view, rotationOf(times(wanted, clamp(error / leverageOf(view, wanted), -1, 1))));
    if (distanceBetween(found, wanted) < 1e-15 && Math.abs(error) < 1e-12) break;
  }
  return true;
}

/** Spins a view so that a site is seen at a pixel, if it can be. Returns whether it could. */
export function show(view: CameraState, { onBall, height }: Site, pixel: Vec2): boolean {
  const trial = view.clone();
  const isShown = bring(trial, onBall, () => holdAt(trial, pixel, height)?.onBall);
  if (isShown) view.copyFrom(trial);
  return isShown;
}

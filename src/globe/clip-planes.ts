import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { clamp } from '../math/arithmetic.js';
import { dot, minus } from '../math/tuples.js';
import type { Vec2 } from '../math/types.js';
import { NOTCH, roundedOut, spacedOut } from '../queries/clip-notches.js';
import { longestRay, viewHeight, viewWidth } from '../queries/measures.js';
import { marginOf, type Terrain } from './terrain.js';

/** Radii: how far mountains are taken to rise, and valleys to sink. On the Earth it is 13 km. */
const RELIEF = 0.002;
/** The most that near may be of the distance to the target, or to the ground below. */
const NEAR_SHARE = 0.05;

/** A parallel view sees ground that is nearer and farther than its target, by more as it tilts. */
function parallelPlanes({ shape }: Terrain, camera: ReadonlyCamera): Vec2 {
  const { position, target, forward, distance } = camera;
  const outer = Math.max(shape.radius, shape.polarRadius) * (1 + RELIEF);
  const middle = dot(minus(shape.center, position), forward);
  const { up, height } = shape.siteOf(target);
  const size = Math.hypot(viewWidth(camera, distance), viewHeight(camera, distance));
  const depth = (size + Math.abs(height) + RELIEF * outer) / Math.abs(dot(forward, up));
  const farthest = Math.min(distance + depth, middle + outer);
  const nearest = clamp(distance - depth, middle - outer, farthest);
  return spacedOut([nearest, farthest], NOTCH * roundedOut(Math.min(depth, outer), 1));
}

/** Planes that reach the peaks beyond the horizon, and keep what is at one's feet. */
export function planesOver(terrain: Terrain, camera: ReadonlyCamera, maxRatio: number): Vec2 {
  if (camera.lens.kind === 'orthographic') return parallelPlanes(terrain, camera);
  const { shape } = terrain;
  const { position, distance } = camera;
  const { height } = shape.siteOf(position);
  const clearance = Math.max(terrain.clearanceOf(position), marginOf(shape));
  // The surface is flattest at a pole or on the equator, and there the horizon is farthest.
  const [inner, outer] = [shape.radius, shape.polarRadius].sort((a, b) => a - b);
  const toHorizon = (rise: number) => Math.sqrt(rise * ((2 * outer * outer) / inner + rise));
  const relief = RELIEF * outer;
  const far = roundedOut(toHorizon(Math.max(height, clearance)) + toHorizon(relief), 1);
  const close = Math.min(far / maxRatio, NEAR_SHARE * Math.min(distance, clearance));
  // High up, the nearest that anything can be is far off. A target in the air may be a satellite.
  const free = Math.min(Math.min(height - relief, clearance), distance) / 2 / longestRay(camera);
  return [roundedOut(Math.max(close, height > 2 * relief ? free : 0), -1), far];
}

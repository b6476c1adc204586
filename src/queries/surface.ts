// What moves, fits and following ask of a curved ground.
import type { Surface } from '../camera/ground.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { toVec3 } from '../math/arithmetic.js';
import { lengthOf, minus, unitOf } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';

/** Radii. A point that is deeper stands for the whole planet, and not for the place above it. */
const CORE_DEPTH = 0.9;
/** Radii: how deep a line of sight may cut, 6 m on the Earth. One between two points on the ground always does. */
const GRAZE = 1e-6;

/** The curved ground that a point is a place on, with an up of its own. Nothing on a plane, or at a planet's core. */
export const surfaceAt = ({ ground: { shape } }: CameraState, point: Vec3): Surface | undefined =>
  shape && shape.siteOf(point).height > -CORE_DEPTH * shape.radius ? shape : undefined;

/** Whether the planet is between two points. The ground may be as low as either of them. */
export function isHidden(shape: Surface, eye: Vec3, point: Vec3): boolean {
  const way = minus(point, eye);
  const floor = Math.min(0, shape.siteOf(eye).height, shape.siteOf(point).height) - GRAZE * shape.radius;
  const distance = shape.descent({ origin: eye, direction: unitOf(way) }, floor) ?? 0;
  return distance > 0 && distance < lengthOf(way);
}

/** The pitch at an eye of some height whose gaze meets the ground with a given pitch. It is steeper, by the curve. */
export const pitchAtEye = ({ radius }: Surface, height: number, pitch: number): number =>
  -Math.acos((radius * Math.cos(pitch)) / (radius + Math.max(height, 0)));

/** The ground round a point laid out flat, with heights kept. Straight lines through that point go over the surface. */
export type Chart = Record<'flatten' | 'bend', (point: Vec3) => Vec3>;

const PLANE: Chart = { flatten: (point) => point, bend: (point) => point };

export function chartAround(origin: Vec3, camera?: ReadonlyCamera): Chart {
  const state = camera && stateOf(camera);
  if (!state || !surfaceAt(state, origin)) return PLANE;
  const pose = state.clone();
  pose.position.set(origin);
  const [map] = state.ground.mapsAlong?.([pose], 'eye') ?? [];
  const by = (way: keyof Chart) => (point: Vec3) => {
    pose.position.set(point);
    map[way](pose);
    return toVec3(pose.position);
  };
  return { flatten: by('flatten'), bend: by('bend') };
}

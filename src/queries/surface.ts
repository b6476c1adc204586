// What moves and fits ask of a curved ground.
import type { Surface } from '../camera/ground.js';
import type { CameraState } from '../camera/state.js';
import type { Vec3 } from '../math/types.js';

/** Radii. A point that is deeper stands for the whole planet, and not for the place above it. */
const CORE_DEPTH = 0.9;

/** The curved ground that a point is a place on, with an up of its own. Nothing on a plane, or at a planet's core. */
export const surfaceAt = ({ ground: { shape } }: CameraState, point: Vec3): Surface | undefined =>
  shape && shape.siteOf(point).height > -CORE_DEPTH * shape.radius ? shape : undefined;

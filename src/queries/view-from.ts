import { cloneOf, uncorrected } from '../camera/camera.js';
import { type ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { scaleAndAdd, toVec3, vector } from '../math/arithmetic.js';
import { oneOf, onlyKeys, readUnit, TINY } from '../math/checks.js';
import type { Bounds, Vec3Like } from '../math/types.js';
import { readBounds, solid } from './bounds.js';
import { surfaceAt } from './surface.js';
import { type FitOptions, viewToFit } from './view-to-fit.js';

const QUARTER = Math.PI / 2;

const SIDES = {
  front: { yaw: 0, pitch: 0 },
  back: { yaw: Math.PI, pitch: 0 },
  left: { yaw: QUARTER, pitch: 0 },
  right: { yaw: -QUARTER, pitch: 0 },
  top: { yaw: 0, pitch: -QUARTER },
  bottom: { yaw: 0, pitch: QUARTER },
  isometric: { yaw: -QUARTER / 2, pitch: -Math.atan(Math.SQRT1_2) },
};

/**
 * The side of the target that the camera is on. From `'front'` it looks along yaw 0, and `'isometric'` is
 * from the front, the right and above.
 */
export type Side = keyof typeof SIDES;

/** A direction is the world's, so on a globe its view is levelled where it will be: at the bounds, if there are any. */
function levelOnGlobe(state: CameraState, bounds?: Bounds): void {
  const { shape } = state.ground;
  if (!shape) return;
  const subject = solid();
  if (bounds !== undefined && readBounds(subject, 'bounds', bounds)) {
    // A whole planet is levelled at the ground that faces an eye outside it.
    if (!surfaceAt(state, toVec3(subject.center))) state.distance = 2 * shape.radius;
    scaleAndAdd(state.position, subject.center, state.forward, -state.distance);
  }
  state.ground.level?.(state);
}

/**
 * Returns a standard view of the target, such as top, front or isometric, as a view cube does. The horizon is
 * level. The view keeps the present distance, or zooms to fit `options.bounds`. The camera is not moved.
 *
 * @param side A named side, or the direction from the target to the eye.
 * @throws RangeError if the side is unknown or zero, and as {@link viewToFit} does.
 * @example
 * ```ts
 * await moveTo(controls, viewFrom(camera, 'top', { bounds }));
 * ```
 */
export function viewFrom(
  camera: ReadonlyCamera,
  side: Side | Vec3Like,
  options: FitOptions & { bounds?: Bounds } = {},
): View {
  const turned = cloneOf(uncorrected(camera));
  const { distance, target } = turned;
  const { bounds, padding } = onlyKeys('options', options, ['bounds', 'padding']);
  if (typeof side === 'string') {
    // On a globe the angles are those to the ground at the target, which must not swing away meanwhile.
    turned.setPosition(target);
    turned.setDistance(TINY);
    turned.setAngles({ ...SIDES[oneOf('side', side, Object.keys(SIDES) as Side[])], roll: 0 });
  } else turned.lookAt(readUnit('side', side, vector()), [0, 0, 0]);
  turned.setDistance(distance);
  turned.setPosition(target);
  turned.slide(0, 0, -distance);
  if (typeof side !== 'string') levelOnGlobe(stateOf(turned), bounds);
  return bounds === undefined ? turned.getView() : viewToFit(turned, bounds, { padding });
}

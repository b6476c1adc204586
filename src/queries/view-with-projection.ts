import { type Camera, uncorrected } from '../camera/camera.js';
import {
  DEFAULT_FAR,
  DEFAULT_FOV,
  DEFAULT_NEAR,
  offAxis,
  orthographic,
  perspective,
} from '../camera/lenses.js';
import { edgesOf, isOrthographic, isPlain, spreadAt } from '../camera/optics.js';
import { isOnArm } from '../camera/parts.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { scaleAndAdd, toVec3, vector } from '../math/arithmetic.js';
import { HUGE, oneOf, onlyKeys } from '../math/checks.js';
import { project } from './project.js';

/** Radians. Rather than open a lens wider than this, the eye backs away. */
const WIDEST_FOV = (140 * Math.PI) / 180;

function toOrthographic(state: CameraState): Pick<View, 'lens'> {
  const { lensOptics: optics, distance } = state;
  const spread = spreadAt(optics, distance);
  const size = isPlain(optics, state.size)
    ? { height: 2 * optics.halfHeight * spread }
    : edgesOf(optics, spread);
  const far = optics.far <= HUGE ? optics.far : DEFAULT_FAR * Math.max(distance, optics.near, 1);
  return { lens: orthographic({ ...size, near: optics.near, far }) };
}

function toPerspective(state: CameraState, chosenFov?: number): Omit<View, 'orientation'> {
  const { lensOptics: optics } = state;
  const spread = spreadAt(optics, state.distance);
  const halfHeight = optics.halfHeight * spread;
  const fovFromHere = 2 * Math.atan(halfHeight / state.distance);
  const fovY = chosenFov ?? (fovFromHere > WIDEST_FOV ? DEFAULT_FOV : fovFromHere);
  const distance = fovY === fovFromHere ? state.distance : halfHeight / Math.tan(fovY / 2);
  const retreat = distance - state.distance;
  // The clip planes stay, unless a perspective lens cannot have them or they would hide the target.
  const nearHolds = optics.near > 0 && (retreat >= 0 || optics.near < distance);
  const near = nearHolds ? optics.near : Math.min(DEFAULT_NEAR, distance / 100);
  const far = optics.far > near ? optics.far + Math.max(retreat, 0) : 2 * distance;
  const lens = isPlain(optics, state.size)
    ? perspective({ fovY, near, far })
    : offAxis({ ...edgesOf(optics, (spread * near) / distance), near, far });
  const position = vector();
  scaleAndAdd(position, state.position, state.forward, -retreat);
  return { position: toVec3(position), distance, lens };
}

/** In a parallel view a pan leaves the target at its old depth, which may be under a roof that is now in the middle. */
function onSurface(state: CameraState, camera: ReadonlyCamera): CameraState {
  const moved = state.clone();
  const view = new ReadonlyCamera(moved);
  const [x, y] = project(view, view.target);
  const point = isOrthographic(state.optics) && (camera as Camera).surfaceAt?.([x, y], view);
  const depth = point ? project(view, point)[2] : 0;
  if (depth > 0 && depth < state.distance * (1 - 1e-6)) moved.distance = depth;
  return moved;
}

/**
 * Switches between perspective and orthographic: returns the view in which things at the target's depth keep
 * their size and place on screen. The camera is not moved. If it already has that projection, you get its
 * current view. If controls with a `pick` have the camera, a nearer surface in the middle of an orthographic view
 * takes the target's place, so that the eye does not end up behind it.
 *
 * @param options.fovY For a switch to perspective: the vertical field of view in radians. The eye moves in or
 * out to suit it, so giving the former angle brings the former lens back. If you leave it out, the eye stays
 * and the angle is chosen to suit, up to 140 degrees. After an orthographic zoom in, that gives a telephoto
 * lens.
 * @throws RangeError if `kind` is unknown or `fovY` is not between 0 and π.
 * @example
 * ```ts
 * await moveTo(controls, viewWithProjection(camera, 'orthographic'));
 * ```
 */
export function viewWithProjection(
  camera: ReadonlyCamera,
  kind: 'perspective' | 'orthographic',
  options: { fovY?: number } = {},
): View {
  // A wall's pull-in sets the size of things, and so counts. No other correction does.
  const own = uncorrected(camera);
  const from = isOnArm(stateOf(camera), stateOf(own)) ? camera : own;
  const state = stateOf(from);
  const wantsParallel = oneOf('kind', kind, ['perspective', 'orthographic']) === 'orthographic';
  const { fovY } = onlyKeys('options', options, ['fovY']);
  if (fovY !== undefined) perspective({ fovY });
  const view = from.getView();
  if (state.optics.b === (wantsParallel ? 0 : 1)) return view;
  return {
    ...view,
    ...(wantsParallel ? toOrthographic(state) : toPerspective(onSurface(state, camera), fovY)),
  };
}

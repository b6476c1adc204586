import type { Camera } from '../camera/camera.js';
import { convert } from '../camera/convert.js';
import { ReadonlyCamera, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { fail, object } from '../math/checks.js';
import type { QuatLike, Vec3Like } from '../math/types.js';

/**
 * A view, or `{ position, target }`. What is left out stays as it is: `{ target }` turns on the spot,
 * `{ position }` keeps looking at the target, and `{ lens }` changes only the lens.
 */
export interface Destination extends Partial<Pick<View, 'distance' | 'lens'>> {
  readonly position?: Vec3Like;
  readonly orientation?: QuatLike;
  readonly target?: Vec3Like;
}

/** A new camera that is `start` taken to the destination. */
export function cameraAt(start: CameraState, destination: Destination, name = 'destination'): Camera {
  const camera = convert(new ReadonlyCamera(start), start.spaces.convention);
  camera.setView(new ReadonlyCamera(start).getView());
  const { position, orientation, target, distance, lens } = object(name, destination);
  if ([position, orientation, target, distance, lens].every((field) => field === undefined)) {
    fail(name, 'a view or { position, target }', destination, TypeError);
  }
  const eye = position === undefined ? camera.position : position;
  if (orientation !== undefined) {
    if (target !== undefined) fail(`${name}.target`, 'left out when an orientation is given', target);
    camera.setPose(eye, orientation);
  } else if (position !== undefined || target !== undefined) {
    camera.lookAt(eye, target === undefined ? camera.target : target);
  }
  if (distance !== undefined) camera.setDistance(distance);
  if (lens !== undefined) camera.setLens(lens);
  return camera;
}

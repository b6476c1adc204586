import type { Angles } from '../camera/aim.js';
import { type Camera, cameraOf } from '../camera/camera.js';
import type { ShotPivot, Surface } from '../camera/ground.js';
import { checkInsets, type Insets } from '../camera/insets.js';
import { ReadonlyCamera, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { vector } from '../math/arithmetic.js';
import { fail, object, positive, read, readVec3, TINY } from '../math/checks.js';
import type { QuatLike, Vec3Like } from '../math/types.js';
import { warnOfDegrees } from '../math/warnings.js';
import { isHidden, pitchAtEye, surfaceAt } from '../queries/surface.js';
import { showWholePicture } from './aspect.js';

/**
 * Where to take the camera: a `View`, `{ position, target }`, or angles (in radians) and a distance round a
 * target. What you leave out stays as it is:
 *
 * - `{ target }` turns on the spot.
 * - `{ position }` moves the eye and keeps looking at the target.
 * - `{ yaw }` orbits, `{ distance }` dollies, and `{ lens }` changes only the lens.
 *
 * In walk and flight modes `{ position }` keeps the view direction, and `{ yaw }` turns on the spot.
 *
 * On a globe, `{ target, distance }` keeps the heading and the pitch. So does a `{ position }` from which the
 * planet hides the target.
 */
export interface Destination extends Partial<Pick<View, 'distance' | 'lens'> & Angles> {
  readonly position?: Vec3Like;
  readonly orientation?: QuatLike;
  readonly target?: Vec3Like;
  /** Animates the camera's insets, as when a side panel slides in. Only `moveTo` and `flyTo` use it. */
  readonly insets?: Partial<Insets>;
  /**
   * The width over the height of the picture that the view was made for. On a narrower screen the eye backs, or an
   * orthographic view widens, until all of that picture shows between the insets. In perspective it needs a
   * `position` or a `distance`. By default the view is taken as it is.
   */
  readonly aspect?: number;
}

/** Sets angles to the ground at a place, which on a globe has its own. Those that are left out are the start's. */
function turnAt(camera: Camera, place: Vec3Like, angles: Partial<Angles>, start: CameraState): void {
  const { position, distance } = camera;
  const kept = new ReadonlyCamera(start).getAngles();
  const { yaw = kept.yaw, pitch = kept.pitch, roll = kept.roll } = angles;
  camera.setPosition(read('target', place, vector()));
  camera.setDistance(TINY);
  camera.setAngles({ yaw, pitch, roll });
  camera.setPosition(position);
  camera.setDistance(distance);
}

/** Has an eye that has left its target behind the horizon see the ground ahead as it saw that. */
function lookAhead(camera: Camera, shape: Surface, start: CameraState): void {
  const { position } = camera;
  const { pitch } = new ReadonlyCamera(start).getAngles();
  const seesGround = start.ground.pivot === 'target' && pitch < 0;
  const { height } = shape.siteOf(position);
  turnAt(camera, position, { pitch: seesGround ? pitchAtEye(shape, height, pitch) : pitch, roll: 0 }, start);
  const distance = shape.descent({ origin: position, direction: camera.forward }) ?? 0;
  if (seesGround && distance > TINY) camera.setDistance(distance);
}

/**
 * A new camera that is `start` taken to the destination.
 *
 * @param held The point of the camera that stays if the destination leaves it out: a first-person camera's is its eye.
 */
export function cameraAt(
  start: CameraState,
  destination: Destination,
  name = 'destination',
  held: ShotPivot = 'target',
): Camera {
  const camera = cameraOf(start);
  const { orientation, target, distance, lens, yaw, pitch, roll, aspect } = object(name, destination);
  let { position } = destination;
  const isGiven = (...fields: unknown[]) => fields.some((field) => field !== undefined);
  const hasAngles = isGiven(yaw, pitch, roll);
  if (!hasAngles && !isGiven(position, orientation, target, distance, lens)) {
    fail(name, 'a view or { position, target }', destination, TypeError);
  }
  if ([isGiven(orientation), hasAngles, isGiven(position) && isGiven(target)].filter(Boolean).length > 1) {
    fail(name, 'aimed in one way: by orientation, by angles, or by position and target', destination);
  }

  // An angle that a program has added up may be large too, but is hardly a whole number.
  warnOfDegrees(
    "a destination's angle",
    [yaw, pitch, roll].filter(Number.isInteger) as number[],
    2 * Math.PI,
  );

  const keepsGaze = held === 'eye' && target === undefined;
  if (keepsGaze && position === undefined) ({ position } = camera);
  const pivot = target === undefined ? camera.target : target;
  if (position !== undefined) camera.setPosition(position);
  if (orientation !== undefined) camera.setPose(camera.position, orientation);
  else if (hasAngles) turnAt(camera, position ?? pivot, { yaw, pitch, roll }, start);
  else if (keepsGaze) {
    if (start.ground.shape && isGiven(destination.position)) turnAt(camera, camera.position, {}, start);
  } else if (isGiven(position, target)) {
    const point = readVec3('target', pivot);
    const shape = surfaceAt(start, point);
    // On a globe, the line from the eye to another place runs along the ground or through it.
    if (shape && position === undefined && isGiven(distance)) turnAt(camera, point, { roll: 0 }, start);
    else if (shape && target === undefined && isHidden(shape, camera.position, point))
      lookAhead(camera, shape, start);
    else camera.setTarget(point);
  }
  if (distance !== undefined) camera.setDistance(distance);
  if (
    position === undefined &&
    (hasAngles || isGiven(distance) || (isGiven(orientation) && isGiven(target)))
  ) {
    camera.setPosition(pivot);
    camera.slide(0, 0, -camera.distance);
  }
  if (lens !== undefined) camera.setLens(lens);
  if (aspect !== undefined) {
    const insets = checkInsets(destination.insets ?? start.insets);
    showWholePicture(
      camera,
      positive('aspect', aspect),
      insets,
      isGiven(distance, keepsGaze ? undefined : position),
    );
  }
  return camera;
}

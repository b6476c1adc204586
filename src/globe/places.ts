// Latitude and longitude, and the views that are given by them.
import type { Angles } from '../camera/aim.js';
import { type Camera, cloneOf } from '../camera/camera.js';
import { FlatGround } from '../camera/ground.js';
import { type ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { Place } from '../controls/globe.js';
import { toVec3 } from '../math/arithmetic.js';
import { finite, object, within } from '../math/checks.js';
import { dot, plus, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { warnOfDegrees } from '../math/warnings.js';
import type { Ellipsoid } from './ellipsoid.js';
import { levelFrame } from './ground.js';

const DEGREE = Math.PI / 180;

/** The point, the vertical and the level way north at a place. At a pole, its longitude says which way that is. */
export function locate(shape: Ellipsoid, place: Place): Record<'point' | 'up' | 'north', Vec3> {
  const latitude = DEGREE * within('latitude', object('place', place).latitude, -90, 90);
  const longitude = DEGREE * finite('longitude', place.longitude);
  const outward = plus(times(shape.meridian, Math.cos(longitude)), times(shape.east, Math.sin(longitude)));
  const [sine, cosine] = [Math.sin(latitude), Math.cos(latitude)];
  const up = plus(times(outward, cosine), times(shape.north, sine));
  const north = plus(times(outward, -sine), times(shape.north, cosine));
  return { point: shape.pointAt(shape.siteWithUp(up, finite('height', place.height ?? 0))), up, north };
}

export function placeOf(shape: Ellipsoid, point: Vec3): Required<Place> {
  const { up, height } = shape.siteOf(point);
  const [x, y, z] = [shape.meridian, shape.east, shape.north].map((axis) => dot(up, axis));
  const isPole = Math.hypot(x, y) <= 1e-14;
  return {
    latitude: Math.atan2(z, Math.hypot(x, y)) / DEGREE,
    longitude: isPole ? 0 : Math.atan2(y, x) / DEGREE,
    height,
  };
}

/** A copy of a camera whose angles are those to the ground at a place, and that place's point. */
function standingAt(shape: Ellipsoid, original: ReadonlyCamera, place: Place): [Camera, Vec3] {
  const { spaces } = stateOf(original);
  const camera = cloneOf(original);
  const { point, up, north } = locate(shape, place);
  stateOf(camera).ground = new FlatGround(levelFrame(up, north, spaces.handedness));
  return [camera, point];
}

function turnedAt(shape: Ellipsoid, original: ReadonlyCamera, place: Place & Partial<Angles>): Camera {
  const [camera, point] = standingAt(shape, original, place);
  const { yaw = 0, pitch = -Math.PI / 2, roll = 0 } = place;
  warnOfDegrees("a view's yaw, pitch or roll", [yaw, pitch, roll], 2 * Math.PI);
  camera.setAngles({ yaw, pitch, roll });
  camera.setPosition(point);
  return camera;
}

export function viewWithEye(shape: Ellipsoid, original: ReadonlyCamera, eye: Place & Partial<Angles>): View {
  const camera = turnedAt(shape, original, eye);
  const distance = shape.descent({ origin: camera.position, direction: camera.forward }) ?? 0;
  // In the sky, the eye's height is a fair measure of what it looks at.
  camera.setDistance(distance > 0 ? distance : Math.max(Math.abs(eye.height ?? 0), 1e-6 * shape.radius));
  return camera.getView();
}

export function viewWithTarget(
  shape: Ellipsoid,
  original: ReadonlyCamera,
  target: Place & Partial<Angles> & { readonly distance?: number },
): View {
  const camera = turnedAt(shape, original, target);
  camera.setDistance(target.distance ?? camera.distance);
  camera.slide(0, 0, -camera.distance);
  return camera.getView();
}

export function eyeOf(shape: Ellipsoid, camera: ReadonlyCamera): Required<Place> & Angles {
  const place = placeOf(shape, toVec3(stateOf(camera).position));
  return { ...place, ...standingAt(shape, camera, place)[0].getAngles() };
}

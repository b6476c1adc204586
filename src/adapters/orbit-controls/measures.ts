// Our camera in three's terms: polar angle, azimuth and zoom.
import { Quaternion, type Camera as ThreeCamera, Vector3 } from 'three';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { vector, wrapAngle } from '../../math/arithmetic.js';
import { toFrame } from '../../math/frame.js';
import { viewHeight } from '../../queries/measures.js';
import { isPerspective, type ThreeCamera as KnownCamera } from '../three-fields.js';

const Y = new Vector3(0, 1, 0);
const [direction, turn, gaze] = [new Vector3(), new Quaternion(), vector()];

/** The yaw and the pitch of a gaze, which need not be unit. */
export function anglesOf(camera: ReadonlyCamera, forward: Vector3): { yaw: number; pitch: number } {
  forward.toArray(gaze);
  toFrame(gaze, stateOf(camera).level, gaze);
  return { yaw: Math.atan2(gaze[0], gaze[2]), pitch: Math.atan2(gaze[1], Math.hypot(gaze[0], gaze[2])) };
}

/** Azimuth 0 looks along -Z, once the least turn has taken Y to the world's up. */
export function yawAtAzimuthZero(camera: ReadonlyCamera): number {
  turn.setFromUnitVectors(direction.fromArray(camera.worldUp), Y).invert();
  return anglesOf(camera, direction.set(0, 0, -1).applyQuaternion(turn)).yaw;
}

export const azimuthOf = (camera: ReadonlyCamera): number =>
  wrapAngle(yawAtAzimuthZero(camera) - camera.getAngles().yaw);

export const polarAngleOf = (camera: ReadonlyCamera): number => Math.PI / 2 + camera.getAngles().pitch;

/** The `zoom` at which an orthographic `object` would show what `camera` does; nothing for any other. */
export function zoomOf(camera: ReadonlyCamera, object: ThreeCamera): number | undefined {
  const known = object as KnownCamera;
  if (isPerspective(known) || camera.lens.kind !== 'orthographic' || !(known.top > known.bottom))
    return undefined;
  const { top, bottom, view } = known;
  return ((top - bottom) * (view?.enabled ? view.height / view.fullHeight : 1)) / viewHeight(camera, 0);
}

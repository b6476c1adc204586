// How far OrbitControls pans and zooms. Its amounts differ a little from those of `Controls`.
import { Vector3 } from 'three';
import { hasPerspective } from '../../camera/lenses.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { NOISE, wrapAngle } from '../../math/arithmetic.js';
import type { Vec2, Vec3Like } from '../../math/types.js';
import { viewHeight } from '../../queries/measures.js';
import { pickRay, unproject } from '../../queries/project.js';
import { isPerspective, type ThreeCamera } from '../three-fields.js';
import { confinedSize } from './bounds.js';
import { anglesOf, zoomOf } from './measures.js';
import type { OrbitSettings } from './settings.js';
import type { Step } from './step.js';

/** The sine of 20 degrees. A gaze nearer to the horizon would meet the ground too far off to put the target there. */
const SHALLOWEST = Math.sin(Math.PI / 9);

const vectorOf = (tuple: Vec3Like) => new Vector3().fromArray(tuple as number[]);

/** The world units across and up the view that a pan goes by. A perspective `zoom` and a view offset do not count. */
function spanOf(camera: ReadonlyCamera, object: ThreeCamera, [width, height]: Vec2): Vec2 {
  if (!isPerspective(object) && zoomOf(camera, object))
    return [(object.right - object.left) / object.zoom, (object.top - object.bottom) / object.zoom];
  const tall =
    isPerspective(object) && hasPerspective(camera.lens)
      ? 2 * camera.distance * Math.tan((object.fov * Math.PI) / 360)
      : viewHeight(camera, camera.distance);
  return [(tall * width) / height, tall];
}

/** The move that drags the scene by pixels of an element of the given size, y down. */
export function panOf(camera: ReadonlyCamera, settings: OrbitSettings, [dx, dy]: Vec2, size: Vec2): Vector3 {
  const [across, tall] = spanOf(camera, settings.object as ThreeCamera, size);
  const right = vectorOf(camera.right);
  const ahead = settings.screenSpacePanning ? vectorOf(camera.up) : vectorOf(camera.worldUp).cross(right);
  return ahead.multiplyScalar((dy * tall) / size[1]).addScaledVector(right, (-dx * across) / size[0]);
}

/** Where a ray meets the level plane through the target. */
function meetGround(camera: ReadonlyCamera, origin: Vector3, direction: Vector3): Vector3 | undefined {
  const up = vectorOf(camera.worldUp);
  const reach = vectorOf(camera.target).sub(origin).dot(up) / direction.dot(up);
  const isAhead = reach >= 0 || !hasPerspective(camera.lens);
  return isAhead && Math.abs(reach) < 1e9 * camera.distance
    ? origin.clone().addScaledVector(direction, reach)
    : undefined;
}

export function groundAt(camera: ReadonlyCamera, [x, y]: Vec2): Vector3 | undefined {
  const { origin, direction } = pickRay(camera, x, y);
  return meetGround(camera, vectorOf(origin), vectorOf(direction));
}

/** The way in which a zoom to a pixel moves the eye: along the unit ray, or sideways in an orthographic view. */
export const leadTo = (camera: ReadonlyCamera, [x, y]: Vec2): Vector3 =>
  hasPerspective(camera.lens)
    ? vectorOf(pickRay(camera, x, y).direction)
    : vectorOf(unproject(camera, [x, y, camera.distance])).sub(vectorOf(camera.target));

/** At a limit, what remains of a step is rounding, which must not count as a change. */
function scaledWithin(size: number, factor: number, min: number, max: number): number {
  const scaled = confinedSize(size * factor, min, max);
  return Math.abs(scaled / size - 1) < NOISE ? size : scaled;
}

/** The step that multiplies the distance, or an orthographic view's size. Given a `lead`, it goes to the cursor. */
export function zoomStepOf(
  camera: ReadonlyCamera,
  settings: OrbitSettings,
  factor: number,
  lead?: Vector3,
): Step {
  const { distance } = camera;
  const dollies = hasPerspective(camera.lens);
  const zoom = zoomOf(camera, settings.object) ?? 1;
  const larger = dollies ? 1 : scaledWithin(zoom, 1 / factor, settings.minZoom, settings.maxZoom) / zoom;
  const reach = dollies
    ? scaledWithin(distance, factor, settings.minDistance, settings.maxDistance)
    : distance;
  const step = { shift: new Vector3(), yaw: 0, pitch: 0, farther: reach / distance, larger };
  if (!lead || (larger === 1 && reach === distance)) return step;

  const [oldTarget, forward] = [vectorOf(camera.target), vectorOf(camera.forward)];
  const eye = vectorOf(camera.position).addScaledVector(lead, dollies ? distance - reach : 1 - 1 / larger);
  if (settings.screenSpacePanning)
    return { ...step, shift: eye.addScaledVector(forward, reach).sub(oldTarget) };

  const isSteep = Math.abs(forward.dot(vectorOf(camera.worldUp))) >= SHALLOWEST;
  const target = isSteep ? meetGround(camera, eye, forward) : undefined;
  const gaze = (target ?? oldTarget).clone().sub(eye);
  const farther = gaze.length() / distance;
  if (target) return { ...step, farther, shift: target.sub(oldTarget) };
  const [from, to] = [camera.getAngles(), anglesOf(camera, gaze)];
  return { ...step, farther, yaw: wrapAngle(to.yaw - from.yaw), pitch: to.pitch - from.pitch };
}

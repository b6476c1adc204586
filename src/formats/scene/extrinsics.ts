// A pose as a quaternion and a translation, for a camera whose axes are right, down and forward.
import { aimAlong } from '../../camera/aim.js';
import { Camera } from '../../camera/camera.js';
import type { Convention } from '../../camera/convention.js';
import { conventions } from '../../camera/conventions.js';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { vector } from '../../math/arithmetic.js';
import { read, readUnit } from '../../math/checks.js';
import type { Quat, QuatLike, Vec3Like } from '../../math/types.js';

/** World to camera, `x' = R x + t`. */
interface Extrinsics {
  readonly rotation: Quat;
  readonly translation: readonly number[];
}

/** For a camera in the OpenCV convention. */
export function setExtrinsics(camera: Camera, rotation: QuatLike, translation: Vec3Like): Camera {
  const [x, y, z, w] = readUnit('the rotation', rotation, new Float64Array(4));
  const [right, down, forward] = read('the translation', translation, vector());
  camera.setPose([0, 0, 0], [-x, -y, -z, w]);
  camera.slide(-right, down, -forward);
  return camera;
}

/** The same pose and world coordinates, with other axes of its own. The camera must be right-handed. */
export function withNodeOf(convention: Convention, camera: ReadonlyCamera): Camera {
  const { forward, up, position } = stateOf(camera);
  const turned = new Camera({ convention });
  aimAlong(stateOf(turned), forward, up);
  turned.setPosition(position);
  return turned;
}

export function extrinsicsOf(camera: ReadonlyCamera): Extrinsics {
  const optical = withNodeOf(conventions.openCV, camera);
  const [x, y, z, w] = optical.orientation;
  const sign = w < 0 ? -1 : 1;
  return {
    rotation: [0 - sign * x, 0 - sign * y, 0 - sign * z, sign * w],
    translation: optical.viewMatrix().slice(12, 15),
  };
}

export const isAtOrigin = ({ rotation, translation }: Extrinsics): boolean =>
  [...rotation.slice(0, 3), ...translation].every((value) => Math.abs(value) < 1e-12);

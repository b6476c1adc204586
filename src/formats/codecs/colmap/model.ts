// A COLMAP reconstruction, whether it is text or binary.

import { quaternion, toQuat } from '../../../math/arithmetic.js';
import { readUnit } from '../../../math/checks.js';
import { after, rotated } from '../../../math/rotations.js';
import { plus, times } from '../../../math/tuples.js';
import type { Quat, Vec3 } from '../../../math/types.js';
import { viewOf } from '../../parsing/files.js';
import type { ColmapCamera } from './camera-models.js';

/** `qw qx qy qz tx ty tz`, world to camera. */
export type Pose = readonly number[];

export interface Placed {
  /** Its file, and line or offset. */
  readonly place?: string;
  readonly id: number;
}

export interface CameraRecord extends Placed, ColmapCamera {}

export interface Image extends Placed {
  readonly pose: Pose;
  readonly cameraId: number;
  readonly name: string;
  /** As the binary file has them, since they are most of a model and are seldom looked at. */
  readonly observations: Uint8Array;
}

export interface Sensor {
  readonly isCamera: boolean;
  readonly id: number;
}

export interface Rig extends Placed {
  /** Each has its pose from the first, unless that is unknown. */
  readonly sensors: (Sensor & { readonly pose?: Pose })[];
}

export interface Frame extends Placed {
  readonly rigId: number;
  readonly pose: Pose;
  /** For a camera, the data is an image. */
  readonly data: (Sensor & { readonly dataId: number })[];
}

/** What points have beside a position and a colour, in the order of the file. */
export interface Tracks {
  readonly ids: Float64Array;
  readonly errors: Float64Array;
  /** Where each point's elements end. An element is an image's id, and an index into its observations. */
  readonly ends: Uint32Array;
  readonly elements: Uint32Array;
}

export interface PointList extends Tracks {
  readonly positions: Float64Array;
  readonly colors: Uint8Array;
}

export interface Model {
  cameras: CameraRecord[];
  images?: Image[];
  points3D?: PointList;
  rigs?: Rig[];
  frames?: Frame[];
}

/** What the cameras of a model share as their extras. */
export interface Whole extends Pick<Model, 'rigs' | 'frames'> {
  /** Those that no image uses. */
  readonly spareCameras: CameraRecord[];
  readonly tracks?: Tracks;
  /** For each of the scene's points, which are in the order of their ids, its index in `tracks`. */
  readonly order: Uint32Array;
}

/** What each has of its own. A model that is only a cameras file has no images. */
export interface Part {
  readonly camera: CameraRecord;
  readonly image?: Image;
}

export const NO_MOVE: Pose = [1, 0, 0, 0, 0, 0, 0];
export const NO_OBSERVATIONS = /* @__PURE__ */ new Uint8Array();
/** x and y as float64, and a point's id as a 64-bit whole number that is all ones for none. */
export const OBSERVATION_BYTES = 24;
/** A point with no track, in the binary file. */
export const POINT_BYTES = 51;

/** What the upper half of a 64-bit number counts in. */
const HIGH_WORD = 2 ** 32;

export function eachObservation(
  bytes: Uint8Array,
  visit: (x: number, y: number, pointId: number, index: number) => void,
): void {
  const view = viewOf(bytes);
  for (let at = 0; at < bytes.length; at += OBSERVATION_BYTES) {
    const pointId = view.getInt32(at + 20, true) * HIGH_WORD + view.getUint32(at + 16, true);
    visit(view.getFloat64(at, true), view.getFloat64(at + 8, true), pointId, at / OBSERVATION_BYTES);
  }
}

/** A point's id of -1 is none. */
export function setObservation(view: DataView, index: number, x: number, y: number, pointId: number): void {
  const at = index * OBSERVATION_BYTES;
  view.setFloat64(at, x, true);
  view.setFloat64(at + 8, y, true);
  view.setUint32(at + 16, pointId % HIGH_WORD, true);
  view.setInt32(at + 20, Math.floor(pointId / HIGH_WORD), true);
}

/** A camera's pose on its rig, if that is known. */
export const mountOf = (rig: Rig | undefined, cameraId: number): Pose | undefined =>
  rig?.sensors.find(({ isCamera, id }) => isCamera && id === cameraId)?.pose;

export const rotationIn = ([w, x, y, z]: Pose): Quat =>
  toQuat(readUnit('the rotation', [x, y, z, w], quaternion()));
const translationIn = ([, , , , x, y, z]: Pose): Vec3 => [x, y, z];
export const poseOf = ([x, y, z, w]: Quat, translation: readonly number[]): Pose => [
  w,
  x,
  y,
  z,
  ...translation,
];

export function compose(second: Pose, first: Pose): Pose {
  const rotation = rotationIn(second);
  return poseOf(
    after(rotation, rotationIn(first)),
    plus(rotated(translationIn(first), rotation), translationIn(second)),
  );
}

export function invert(pose: Pose): Pose {
  const [x, y, z, w] = rotationIn(pose);
  return poseOf([-x, -y, -z, w], times(rotated(translationIn(pose), [-x, -y, -z, w]), -1));
}

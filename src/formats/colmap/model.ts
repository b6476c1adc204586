// A COLMAP reconstruction, whether it came as text or as binary.

import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { add, multiplyQuaternions, quaternion, rotateVector, vector } from '../../math/arithmetic.js';
import { readUnit } from '../../math/checks.js';
import { at, FormatError } from '../files.js';
import {
  type Calibration,
  calibrate,
  calibratedCamera,
  extrinsicsOf,
  printableName,
  setExtrinsics,
} from '../pinhole.js';
import type { NamedCamera, Scene, Warn } from '../types.js';
import { type ColmapCamera, toColmapCamera } from './camera-models.js';

/** `qw qx qy qz tx ty tz`, world to camera. */
export type Pose = readonly number[];

interface Placed {
  /** Its file, and line or offset. */
  readonly place: string;
  readonly id: number;
}

export interface Image extends Placed {
  readonly pose: Pose;
  readonly cameraId: number;
  readonly name: string;
  readonly observations: number;
}

export interface Rig extends Placed {
  /** Each camera's pose from the rig's; nothing where it is unknown. */
  readonly cameras: Map<number, Pose | undefined>;
}

export interface Frame extends Placed {
  readonly rigId: number;
  readonly pose: Pose;
  readonly images: { cameraId: number; id: number }[];
}

export interface PointList {
  readonly ids: Float64Array;
  readonly positions: Float64Array;
  readonly colors: Uint8Array;
}

export interface Model {
  cameras: (Placed & { calibration: Calibration })[];
  images?: Image[];
  points3D?: PointList;
  rigs?: Rig[];
  frames?: Frame[];
}

export const NO_MOVE: Pose = [1, 0, 0, 0, 0, 0, 0];

export const pointList = (count: number): PointList => ({
  ids: new Float64Array(count),
  positions: new Float64Array(3 * count),
  colors: new Uint8Array(3 * count),
});

const rotationOf = ([w, x, y, z]: Pose) => readUnit('the rotation', [x, y, z, w], quaternion());

function compose(second: Pose, first: Pose): Pose {
  const [rotation, translation] = [rotationOf(second), vector(...first.slice(4))];
  rotateVector(translation, translation, rotation);
  add(translation, translation, vector(...second.slice(4)));
  multiplyQuaternions(rotation, rotation, rotationOf(first));
  return [rotation[3], ...rotation.subarray(0, 3), ...translation];
}

function byId<T extends Placed>(items: T[], noun: string): Map<number, T> {
  const map = new Map<number, T>();
  for (const item of items) {
    if (map.has(item.id)) throw new FormatError(item.place, `${noun} ${item.id} is there twice`);
    map.set(item.id, item);
  }
  return map;
}

/** Where there are frames, COLMAP takes the poses from them and ignores those of the images. */
function posedImages({ images, rigs = [], frames = [] }: Model, warn: Warn): Image[] {
  const [posed, rigsById] = [byId(images ?? [], 'image'), byId(rigs, 'rig')];
  if (!images) warn('There is no images file, so the cameras are named by their ids');
  if (rigs.some(({ cameras }) => cameras.size > 1)) warn('Rigs were resolved into separate cameras');
  for (const frame of frames) {
    for (const { id, cameraId } of frame.images) {
      const mount = rigsById.get(frame.rigId)?.cameras.get(cameraId);
      if (!mount)
        throw new FormatError(
          frame.place,
          `rig ${frame.rigId} is missing, or has no pose for camera ${cameraId}`,
        );
      const image = images
        ? posed.get(id)
        : { place: frame.place, id, cameraId, name: String(id), observations: 0 };
      if (image)
        posed.set(id, {
          ...image,
          pose: at(
            () => frame.place,
            () => compose(mount, frame.pose),
          ),
        });
    }
  }
  return [...posed.values()].sort((a, b) => a.id - b.id);
}

/** COLMAP writes in no fixed order, so the text and the binary of one model may differ in it. */
function inOrder({ ids, positions, colors }: PointList): Scene['points'] {
  if (ids.every((id, i) => i === 0 || ids[i - 1] < id)) return { positions, colors };
  const order = new Uint32Array(ids.length).map((_, i) => i).sort((a, b) => ids[a] - ids[b]);
  const source = (i: number) => 3 * order[Math.floor(i / 3)] + (i % 3);
  return {
    positions: positions.map((_, i) => positions[source(i)]),
    colors: colors.map((_, i) => colors[source(i)]),
  };
}

export function sceneOf(model: Model, warn: Warn): Scene {
  const calibrations = byId(model.cameras, 'camera');
  const images = posedImages(model, warn);
  if (images.some(({ observations }) => observations > 0))
    warn('The 2D observations and tracks of the points were left out');
  const cameras = images.map(({ place, name, cameraId, pose }) => {
    const { calibration } = calibrations.get(cameraId) ?? {};
    if (!calibration) throw new FormatError(place, `camera ${cameraId} is not in the cameras file`);
    return {
      name,
      camera: at(
        () => place,
        () => setExtrinsics(calibratedCamera(calibration), rotationOf(pose), pose.slice(4)),
      ),
    };
  });
  return { cameras, ...(model.points3D?.ids.length && { points: inOrder(model.points3D) }) };
}

/** The records to write. Images with the same calibration share one camera. Ids count from 1. */
export function recordsOf(named: readonly NamedCamera<ReadonlyCamera>[], warn: Warn) {
  const cameras = new Map<string, ColmapCamera & { id: number }>();
  const images = calibrate(named, 0.5, warn).map(({ name, camera, calibration }, i) => {
    const record = toColmapCamera(calibration);
    const key = JSON.stringify(record);
    const shared = cameras.get(key) ?? { ...record, id: cameras.size + 1 };
    cameras.set(key, shared);
    const { rotation, translation } = extrinsicsOf(camera);
    if (!name) warn('Cameras without a name were given their number');
    const pose = [rotation[3], ...rotation.slice(0, 3), ...translation];
    return { id: i + 1, pose, cameraId: shared.id, name: printableName(name, warn) || String(i + 1) };
  });
  return { cameras: [...cameras.values()], images };
}

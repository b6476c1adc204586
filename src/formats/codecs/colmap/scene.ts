// From a model to cameras and points.

import type { Warn } from '../../format.js';
import { at, FormatError } from '../../parsing/files.js';
import { extrasOf, type FileExtras } from '../../scene/extras.js';
import { setExtrinsics } from '../../scene/extrinsics.js';
import { calibratedCamera } from '../../scene/pinhole.js';
import type { NamedCamera, Scene } from '../../types.js';
import { fromColmapCamera } from './camera-models.js';
import {
  compose,
  type Image,
  type Model,
  mountOf,
  NO_MOVE,
  NO_OBSERVATIONS,
  type Part,
  type Placed,
  type PointList,
  rotationIn,
  type Whole,
} from './model.js';

const atRecord = <T>({ place = '' }: Placed, read: () => T): T => at(() => place, read);

function byId<T extends Placed>(items: T[], noun: string): Map<number, T> {
  const map = new Map<number, T>();
  for (const item of items) {
    if (map.has(item.id)) throw new FormatError(`${item.place}`, `${noun} ${item.id} is there twice`);
    map.set(item.id, item);
  }
  return map;
}

/** Where there are frames, COLMAP takes the poses from them and ignores those of the images. */
function posedImages({ images, rigs = [], frames = [] }: Model, warn: Warn): Image[] {
  const [posed, rigsById] = [byId(images ?? [], 'image'), byId(rigs, 'rig')];
  if (!images) warn('There is no images file, so the cameras are named by their ids');
  for (const frame of frames) {
    const { place, rigId } = frame;
    for (const { id: cameraId, dataId: id } of frame.data.filter(({ isCamera }) => isCamera)) {
      const mount = mountOf(rigsById.get(rigId), cameraId);
      if (!mount)
        throw new FormatError(`${place}`, `rig ${rigId} is missing, or has no pose for camera ${cameraId}`);
      const image = images
        ? posed.get(id)
        : { place, id, cameraId, name: String(id), observations: NO_OBSERVATIONS };
      if (image) posed.set(id, { ...image, pose: atRecord(frame, () => compose(mount, frame.pose)) });
    }
  }
  return [...posed.values()].sort((a, b) => a.id - b.id);
}

/** COLMAP writes in no fixed order, so the text and the binary of one model may differ in it. */
function inOrder({ ids, positions, colors }: PointList): [Uint32Array, Scene['points']] {
  const order = new Uint32Array(ids.length).map((_, i) => i);
  if (ids.every((id, i) => i === 0 || ids[i - 1] < id)) return [order, { positions, colors }];
  order.sort((a, b) => ids[a] - ids[b]);
  const source = (i: number) => 3 * order[Math.floor(i / 3)] + (i % 3);
  return [
    order,
    {
      positions: positions.map((_, i) => positions[source(i)]),
      colors: colors.map((_, i) => colors[source(i)]),
    },
  ];
}

/** What another format would lose. Ids that only count from 1 say nothing. */
function lossesOf({ cameras, rigs = [], points3D }: Model, images: Image[], spareCount: number): string[] {
  const hasTracks = images.some(({ observations }) => observations.length > 0) || !!points3D?.elements.length;
  const hasIds = [cameras, images].some((records) => records.some(({ id }) => id < 1 || id > records.length));
  return [
    hasTracks && 'The 2D observations and tracks of the points were left out',
    points3D?.errors.some((error) => error > 0) && "The points' errors were left out",
    rigs.some(({ sensors }) => sensors.length > 1) && 'Rigs were resolved into separate cameras',
    hasIds && 'The ids of the cameras and images were left out',
    spareCount > 0 && 'Cameras that no image uses were left out',
  ].filter((loss) => typeof loss === 'string');
}

export function sceneOf(model: Model, name: string, warn: Warn): Scene {
  const records = byId(model.cameras, 'camera');
  const lenses = new Map(
    model.cameras.map((record) => [record, atRecord(record, () => fromColmapCamera(record))]),
  );
  const images = posedImages(model, warn);
  const hasPoses = !!(model.images ?? model.frames);
  if (!hasPoses) warn('There are no poses either, so the cameras were put at the origin');
  const parts: Part[] = images.map((image) => {
    const camera = records.get(image.cameraId);
    if (camera) return { camera, image };
    throw new FormatError(`${image.place}`, `camera ${image.cameraId} is not in the cameras file`);
  });
  if (!hasPoses) parts.push(...model.cameras.map((camera) => ({ camera })));

  const used = new Set(parts.map(({ camera }) => camera));
  const spareCameras = model.cameras.filter((camera) => !used.has(camera));
  const { points3D, rigs, frames } = model;
  const [order, points] = points3D?.ids.length ? inOrder(points3D) : [new Uint32Array()];
  const tracks = points3D && {
    ids: points3D.ids,
    errors: points3D.errors,
    ends: points3D.ends,
    elements: points3D.elements,
  };
  const whole = { spareCameras, tracks, order, rigs, frames };
  const file: FileExtras<Whole> = {
    family: 'colmap',
    name,
    keys: {},
    whole,
    losses: lossesOf(model, images, spareCameras.length),
  };

  const cameras = parts.map((part): NamedCamera => {
    const { image: { name, pose } = { name: String(part.camera.id), pose: NO_MOVE } } = part;
    const { calibration, ...fault } = lenses.get(part.camera) ?? fromColmapCamera(part.camera);
    const camera = atRecord(part.image ?? part.camera, () =>
      setExtrinsics(calibratedCamera(calibration), rotationIn(pose), pose.slice(4)),
    );
    return { name, camera, ...fault, extras: extrasOf(file, {}, part) };
  });
  return { cameras, points };
}

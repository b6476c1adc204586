// From cameras and points to a model, with all that still holds of the one that they were read from.

import type { Named, Warn } from '../../format.js';
import { viewOf } from '../../parsing/files.js';
import { type Extras, hasNewLens, NOT_RESIZED, ownExtras } from '../../scene/extras.js';
import { extrinsicsOf } from '../../scene/extrinsics.js';
import { printableName } from '../../scene/names.js';
import { type Calibrated, calibrate } from '../../scene/pinhole.js';
import { scaleOf } from '../../scene/pose-matrix.js';
import { refit } from '../../scene/refit.js';
import type { Points } from '../../types.js';
import { HELD_MODELS, inOwnModel, toColmapCamera } from './camera-models.js';
import {
  type CameraRecord,
  compose,
  eachObservation,
  type Frame,
  type Image,
  invert,
  mountOf,
  NO_OBSERVATIONS,
  type Part,
  type Pose,
  poseOf,
  type Rig,
  setObservation,
  type Whole,
} from './model.js';

type Own = Extras<Whole, Part>;

/** A model to write. Its points are made one by one, since there may be millions. */
export interface Rebuilt {
  readonly cameras: CameraRecord[];
  readonly images: Image[];
  readonly points: { readonly count: number; at(index: number): PointRecord };
  readonly rigs?: Rig[];
  readonly frames?: Frame[];
}

export interface PointRecord {
  readonly id: number;
  readonly position: readonly number[];
  readonly color: readonly number[];
  readonly error: number;
  readonly track: ArrayLike<number>;
}

/** COLMAP's own word for it. */
const UNKNOWN_ERROR = -1;

/** Each camera's extras, if they are of the first model among them, and its image has not been taken by another. */
function sourcesOf(cameras: readonly Named[], warn: Warn): (Own | undefined)[] {
  const all = cameras.map((named) => ownExtras<Whole, Part>(named, 'colmap'));
  const file = all.find(Boolean)?.file;
  const taken = new Set<number | undefined>();
  return all.map((own, i) => {
    const id = own?.part?.image?.id;
    if (own?.file === file && (id === undefined || taken.size < taken.add(id).size)) return own;
    if (own)
      warn(
        'Cameras from a second model, or given twice, got new ids and lost their observations',
        cameras[i].name,
      );
    return undefined;
  });
}

/** Hands out the ids above those that are taken. */
function idsAfter(taken: readonly (number | undefined)[]): () => number {
  let last = taken.reduce((most: number, id = 0) => Math.max(most, id), 0);
  return () => ++last;
}

/** Images keep the camera that they had. New ones with the same calibration share one. */
function cameraRecords(
  cameras: readonly Calibrated[],
  sources: (Own | undefined)[],
  spare: CameraRecord[],
  warn: Warn,
): CameraRecord[] {
  const nextId = idsAfter([...spare, ...sources.map((own) => own?.part?.camera)].map((record) => record?.id));
  const [known, taken] = [new Map<string, CameraRecord>(), new Set<number>()];
  return cameras.map((named, i) => {
    const source = sources[i]?.part?.camera;
    const kept = source && !hasNewLens(named) ? inOwnModel(source, named.calibration) : undefined;
    if (source && !kept && named.otherLens)
      warn(`The lens was written without ${named.otherLens}, and so is not the true one`, named.name);
    const record = kept ?? toColmapCamera(named);
    const key = JSON.stringify([source?.id, record]);
    const shared = known.get(key) ?? {
      ...record,
      id: source && !taken.has(source.id) ? source.id : nextId(),
    };
    known.set(key, shared);
    taken.add(shared.id);
    return shared;
  });
}

function observationsOf(named: Named, own: Own | undefined, hasTracks: boolean, warn: Warn): Uint8Array {
  const bytes = own?.part?.image?.observations;
  if (!bytes?.length) return NO_OBSERVATIONS;
  if (hasNewLens(named)) {
    warn('The observations of cameras whose lens has changed were left out', named.name);
    return NO_OBSERVATIONS;
  }
  if (hasTracks && !own?.resized) return bytes;
  const [[sx, dx], [sy, dy]] = own?.resized ?? NOT_RESIZED;
  const changed = new Uint8Array(bytes.length);
  const view = viewOf(changed);
  eachObservation(bytes, (x, y, pointId, i) =>
    setObservation(view, i, sx * x + dx, sy * y + dy, hasTracks ? pointId : -1),
  );
  return changed;
}

function pointRecords(
  { positions, colors = [] }: Points,
  source: Own | undefined,
  images: Image[],
): Rebuilt['points'] {
  const { tracks, order = [] } = source?.file.whole ?? {};
  const observing = new Set(images.filter(({ observations }) => observations.length > 0).map(({ id }) => id));
  const errorScale = source?.resized?.[0][0] ?? 1;
  const tripleAt = (values: ArrayLike<number>, i: number) => [
    values[3 * i],
    values[3 * i + 1],
    values[3 * i + 2],
  ];
  function at(i: number): PointRecord {
    const [position, color, k] = [tripleAt(positions, i), tripleAt(colors, i), order[i]];
    if (!tracks) return { id: i + 1, position, color, error: UNKNOWN_ERROR, track: [] };
    const track: number[] = [];
    for (let e = tracks.ends[k - 1] ?? 0; e < tracks.ends[k]; e += 2)
      if (observing.has(tracks.elements[e])) track.push(tracks.elements[e], tracks.elements[e + 1]);
    const error = tracks.errors[k];
    return { id: tracks.ids[k], position, color, error: error < 0 ? error : error * errorScale, track };
  }
  return { count: positions.length / 3, at };
}

function isSamePose(a: Pose, b: Pose, within = 1e-9): boolean {
  const [, x, y, z, ...translation] = compose(a, invert(b));
  return (
    Math.hypot(x, y, z) < within && Math.hypot(...translation) < within * (1 + Math.hypot(...a.slice(4)))
  );
}

/** The file's own numbers, unless more than rounding has changed them. */
function currentPose({ camera }: Named, stored?: Pose): Pose {
  const { rotation, translation } = extrinsicsOf(camera);
  const pose = poseOf(rotation, translation);
  return stored && isSamePose(stored, pose, 1e-14) ? stored : pose;
}

/** The rigs at the scene's scale, and the frames at their images' poses. Nothing if the images no longer fit them. */
function rigsAndFrames({ file, moved }: Own, images: Image[]): Pick<Rebuilt, 'rigs' | 'frames'> | undefined {
  const scaled = (pose?: Pose) => pose?.map((value, i) => (i < 4 ? value : value * scaleOf(moved)));
  const rigs = (file.whole?.rigs ?? []).map((rig) => ({
    ...rig,
    sensors: rig.sensors.map((sensor) => ({ ...sensor, pose: scaled(sensor.pose) })),
  }));
  const [unplaced, rigsById] = [
    new Map(images.map((image) => [image.id, image])),
    new Map(rigs.map((rig) => [rig.id, rig])),
  ];
  const frames: Frame[] = [];
  for (const frame of file.whole?.frames ?? []) {
    const data = frame.data.filter(({ isCamera, dataId }) => !isCamera || unplaced.has(dataId));
    const poses = data
      .filter(({ isCamera }) => isCamera)
      .map(({ id, dataId }) => {
        const image = unplaced.get(dataId);
        const mount = mountOf(rigsById.get(frame.rigId), id);
        unplaced.delete(dataId);
        return mount && image?.cameraId === id ? compose(invert(mount), image.pose) : undefined;
      });
    const [pose] = poses;
    if (!poses.every((other) => pose && other && isSamePose(pose, other))) return undefined;
    if (pose) frames.push({ ...frame, pose, data });
  }
  return unplaced.size === 0 ? { rigs, frames } : undefined;
}

export function rebuild(named: readonly Named[], points: Points | undefined, warn: Warn): Rebuilt {
  const cameras = refit(calibrate(named, 0.5, warn), HELD_MODELS, warn);
  const sources = sourcesOf(cameras, warn);
  const source = sources.find(Boolean);
  const { spareCameras = [], order = [], frames } = source?.file.whole ?? {};
  const hasTracks = (points?.positions.length ?? 0) === 3 * order.length;
  if (!hasTracks && order.length > 0)
    warn("The points are not the model's own, so their ids, errors and tracks were left out");

  const records = cameraRecords(cameras, sources, spareCameras, warn);
  const nextId = idsAfter(sources.map((own) => own?.part?.image?.id));
  const images = cameras.flatMap((one, i): Image[] => {
    const { name } = one;
    const own = sources[i];
    if (own && !own.part?.image) return [];
    const id = own?.part?.image?.id ?? nextId();
    if (!name) warn('Cameras without a name were given their number');
    const observations = observationsOf(one, own, hasTracks, warn);
    return [
      {
        id,
        pose: currentPose(one, own?.part?.image?.pose),
        cameraId: records[i].id,
        name: printableName(name, warn) || String(id),
        observations,
      },
    ];
  });
  const rigged = source && frames && rigsAndFrames(source, images);
  if (frames && !rigged) warn('The rigs were left out, since the cameras no longer fit them');
  return {
    cameras: [...new Set([...records, ...spareCameras])].sort((a, b) => a.id - b.id),
    images,
    points: pointRecords(
      points ?? { positions: [] },
      hasTracks && order.length > 0 ? source : undefined,
      images,
    ),
    ...rigged,
  };
}

import * as z from 'zod';
import type { Warn, Writer } from '../../format.js';
import { baseName, jsonFile } from '../../parsing/files.js';
import { writePlyPoints } from '../../parsing/ply-points.js';
import { hasNewLens, isMoved, type Keys, ownExtras, withoutStale } from '../../scene/extras.js';
import { type Calibrated, calibrate } from '../../scene/pinhole.js';
import { productOf, rowsOf, withLastRow } from '../../scene/pose-matrix.js';
import { refit } from '../../scene/refit.js';
import { nerf } from './index.js';
import { keysOfLens } from './lens.js';

const POINTS_FILE = 'sparse_pc.ply';
/** Splatfacto refuses a k4, and instant-ngp reads a fisheye's p1 and p2 as its k3 and k4. */
const MODELS = { 'radial-tangential': 5, fisheye: 4 };
/** All that the keys can say. A file keeps its own lens, since the tool that it was made for reads that. */
const OWN_MODELS = { ...MODELS, brown: 6, 'thin-prism-fisheye': 6 };
/** Keys that hold only in the world that they were written for, and only for that size of image. */
// biome-ignore format: one line
const OF_THE_WORLD = ['scale', 'offset', 'aabb', 'render_aabb', 'up', 'ply_file_path', 'transform_matrix_start', 'transform_matrix_end'];
const OF_THE_IMAGE = ['fisheye_crop_radius'];

const rowsSchema = z.array(z.array(z.number()).length(4)).min(3);

/** Keys that were read with a camera, as they stand after what has been done to it. */
function current(keys: Keys, named: Calibrated, warn: Warn): Keys {
  const extras = ownExtras(named, 'nerf');
  if (!extras) return {};
  const stale = [
    ...(extras.moved || isMoved(named) ? OF_THE_WORLD : []),
    ...(isMoved(named) ? ['applied_transform'] : []),
    ...(extras.resized || hasNewLens(named) ? OF_THE_IMAGE : []),
    ...(hasNewLens(named) ? ['camera_model', 'distortion_params'] : []),
  ];
  const kept = withoutStale(keys, stale, warn);
  const applied = rowsSchema.safeParse(kept.applied_transform).data;
  return applied && extras.moved ? { ...kept, applied_transform: productOf(extras.moved, applied) } : kept;
}

/** The lists of a split name its frames, which may have been renamed. */
function withNewNames(keys: Keys, cameras: readonly Calibrated[]): Keys {
  const names = new Map(cameras.map((named) => [ownExtras(named, 'nerf')?.name, named.name]));
  const isList = (key: string, value: unknown): value is string[] =>
    key.endsWith('_filenames') && Array.isArray(value);
  return Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [
      key,
      isList(key, value) ? value.map((name) => names.get(name) ?? name) : value,
    ]),
  );
}

/** The top-level keys of all the files that the cameras came from. Of two that differ, the first is kept. */
function sharedKeys(cameras: readonly Calibrated[], warn: Warn): Keys {
  const files = new Map(cameras.map((named) => [ownExtras(named, 'nerf')?.file, named]));
  const merged = new Map<string, unknown>();
  for (const [file, named] of files) {
    for (const [key, value] of Object.entries(current(file?.keys ?? {}, named, warn))) {
      if (!merged.has(key)) merged.set(key, value);
      else if (JSON.stringify(merged.get(key)) !== JSON.stringify(value))
        warn(`The files differ in ${key}, and the first one's was kept`);
    }
  }
  return withNewNames(Object.fromEntries(merged), cameras);
}

function transformsOf(cameras: readonly Calibrated[], pointsFile: string | undefined, warn: Warn): object {
  const lenses = cameras.map(keysOfLens);
  const isShared = new Set(lenses.map((lens) => JSON.stringify(lens))).size === 1;
  // Nerfstudio reads the model at the top level only.
  const models = new Set(lenses.map((lens) => lens.camera_model));
  if (models.size > 1)
    warn('Cameras of several models are mixed, and nerfstudio will take them all for one kind');
  return {
    ...(isShared ? lenses[0] : models.size === 1 && { camera_model: lenses[0].camera_model }),
    ...sharedKeys(cameras, warn),
    ...(pointsFile && { ply_file_path: pointsFile }),
    frames: cameras.map((named, i) => ({
      file_path: named.name,
      transform_matrix: withLastRow(rowsOf(named.camera, 'RUB')),
      ...(!isShared && lenses[i]),
      ...current(ownExtras(named, 'nerf')?.keys ?? {}, named, warn),
    })),
  };
}

/** Cameras that were read from a split go back into one of that name. */
function splitOf(named: Calibrated): string {
  const name = baseName(ownExtras(named, 'nerf')?.file.name ?? '');
  return /^transforms_\w+\.json$/.test(name) ? name : 'transforms.json';
}

export const nerfWriter: Writer = {
  format: nerf,
  fileName: /^transforms.*\.json$/i,
  sideFile: POINTS_FILE,
  holds: ['lenses', 'panoramas', 'points', 'extras'],
  write(named, warn, { points, joinSplits, sideFile = POINTS_FILE }) {
    const isOwn = named.every((one) => ownExtras(one, 'nerf') && !hasNewLens(one));
    const cameras = refit(calibrate(named, 0.5, warn), isOwn ? OWN_MODELS : MODELS, warn);
    const splits = [...new Set(cameras.map(splitOf))];
    if (joinSplits && splits.length > 1) warn('The splits were joined into one file');
    const groups: [string, Calibrated[]][] =
      splits.length > 1 && !joinSplits
        ? splits.map((split) => [split, cameras.filter((one) => splitOf(one) === split)])
        : [['transforms.json', cameras]];
    const files = groups.map(([name, group]) =>
      jsonFile(name, transformsOf(group, points && sideFile, warn)),
    );
    return points ? [...files, writePlyPoints(sideFile, points)] : files;
  },
};

// What the loaders of COLMAP, nerfstudio and the original 3D Gaussian splatting ask of a folder.
import { type Finding, findingFor } from '../formats/analysis/findings.js';
import { medianOf } from '../formats/analysis/statistics.js';
import { colmapFileOf } from '../formats/codecs/colmap/file-names.js';
import type { Part, Whole } from '../formats/codecs/colmap/model.js';
import type { Named } from '../formats/format.js';
import { baseName, folderOf } from '../formats/parsing/files.js';
import { readPlyHeader } from '../formats/parsing/ply-header.js';
import { readPlyPointsOrWarn } from '../formats/parsing/ply-points.js';
import { ownExtras } from '../formats/scene/extras.js';
import { listed } from '../formats/scene/warnings.js';
import type { CameraFile, FormatName, ReadResult } from '../formats/types.js';
import { distanceBetween } from '../math/tuples.js';
import { isTransforms } from './camera-sets.js';
import { type Photographs, pathIn } from './photographs.js';

export const TRAINERS = ['colmap', 'nerfstudio', '3dgs'] as const;
export type Trainer = (typeof TRAINERS)[number];

/** Some cameras, and the files that they were read from, whose paths have forward slashes. */
export interface Project {
  readonly scene: ReadResult;
  readonly files: readonly CameraFile[];
}

const PINHOLES = /^(SIMPLE_)?PINHOLE$/;
/** Those that nerfstudio takes from a COLMAP model, and from a transforms.json. */
const FROM_COLMAP = /^((SIMPLE_)?(PINHOLE|RADIAL|RADIAL_FISHEYE)|OPENCV(_FISHEYE)?)$/;
const FROM_JSON =
  /^((SIMPLE_)?(PINHOLE|RADIAL)|OPENCV(_FISHEYE)?|EQUIRECTANGULAR|(OMNIDIRECTIONALSTEREO|VR180)_[LR]|ORTHOPHOTO|FISHEYE624)$/;
const UNDISTORT = "Run COLMAP's image_undistorter, and train on its output.";
/** The share of the step between cameras by which rounding may move them. It is about a pixel. */
const MOST_ROUNDING = 1e-3;

/** Tells the files of the set that a trainer reads, where a folder has several. */
export const isReadBy = (trainer: Trainer, path: string): boolean =>
  trainer === 'nerfstudio'
    ? isTransforms(path)
    : !!colmapFileOf(path) && (trainer === 'colmap' || path.includes('sparse/0/'));

const isColmap = ({ format }: ReadResult) => format.startsWith('colmap');
const modelOf = (named: Named) => ownExtras<Whole, Part>(named, 'colmap')?.part?.camera.model ?? '';
const homeOf = ({ files }: Project) => folderOf(files[0].name);

function wrongFormat({ cameras, format }: ReadResult, wanted: string, to: FormatName): Finding[] {
  const problem = `That tool reads ${wanted}, and these cameras are ${format}.`;
  const hasLenses = !cameras.some(({ hasNoLens }) => hasNoLens);
  return findingFor(
    cameras,
    'error',
    'wrong-format',
    problem,
    hasLenses ? { to } : `Convert them with --intrinsics and --to ${to}.`,
  );
}

function lensModels(
  cameras: readonly Named[],
  nameOf: (named: Named) => string,
  known: RegExp,
  advice?: Parameters<typeof findingFor>[4],
): Finding[] {
  const others = cameras.filter((named) => !known.test(nameOf(named)));
  return findingFor(
    others,
    'error',
    'lens-model',
    `The trainer does not take the lens model ${listed([...new Set(others.map(nameOf))])}.`,
    advice,
  );
}

function noPoints({ cameras, points }: ReadResult, level: Finding['level'], why: string): Finding[] {
  return findingFor(
    points?.positions.length ? [] : cameras,
    level,
    'no-points',
    `There are no points, ${why}.`,
    '--points takes them from a PLY or a model.',
  );
}

function rounding({ cameras }: ReadResult): Finding[] {
  const positions = cameras.map(({ camera }) => camera.position);
  const distances = positions.map((position) => distanceBetween(position, positions[0]));
  const steps = positions.slice(1).map((position, i) => distanceBetween(position, positions[i]));
  // The frames of a video stand far closer together than they do to what they see.
  const step = Math.max(medianOf(steps), medianOf(distances) / 100);
  const worst = positions.flat().reduce((most, x) => Math.max(most, Math.abs(Math.fround(x) - x)), 0);
  const problem = `The trainer keeps poses as float32, which at these coordinates moves cameras by up to ${worst.toPrecision(2)}.`;
  return findingFor(
    step > 0 && worst > MOST_ROUNDING * step ? cameras : [],
    'error',
    'large-coordinates',
    problem,
    { center: true },
  );
}

/** What every reader of a COLMAP model needs. */
function wholeModel({ scene, files }: Project): Finding[] {
  const extension = scene.format === 'colmap-binary' ? 'bin' : 'txt';
  const missing = ['cameras', 'images', 'points3D']
    .map((part) => `${part}.${extension}`)
    .filter((name) => !files.some((file) => baseName(file.name) === name));
  const cut = scene.cameras.filter(({ name }) => extension === 'txt' && /\s/.test(name));
  return [
    ...findingFor(
      missing.length > 0 ? scene.cameras : [],
      'error',
      'missing-files',
      `The model lacks ${listed(missing)}.`,
      { to: scene.format },
    ),
    ...findingFor(
      cut,
      'error',
      'names-with-spaces',
      'The names in a text model are cut at their first space.',
      { to: 'colmap-binary' },
    ),
  ];
}

/** The trainer makes points3D.ply once, and never looks at the model's own points again. */
function cachedPoints({ scene, files }: Project): Finding[] {
  const cache = files.find(({ name }) => colmapFileOf(name)?.extension === 'ply');
  if (!cache) return [];
  const [own, cached] = [scene.points, readPlyPointsOrWarn(cache, () => {})].map(
    (points) => points?.positions ?? new Float64Array(),
  );
  // Their orders may differ, and the cache is float32.
  const [a, b] = [own, cached].map((positions) => positions.slice().sort());
  const isSame = a.length === b.length && a.every((x, i) => Math.abs(x - b[i]) <= 1e-5 * (1 + Math.abs(x)));
  const properties = readPlyHeader(cache.bytes)?.elements[0]?.properties.map(({ name }) => name) ?? [];
  const hasAll = ['nx', 'red'].every((name) => properties.includes(name));
  const fault = isSame
    ? 'which lacks the normals or colours that it reads'
    : "which does not hold the model's points";
  return findingFor(
    isSame && hasAll ? [] : scene.cameras,
    'error',
    'stale-points',
    `The trainer prefers points3D.ply, ${fault}.`,
    { to: scene.format },
  );
}

function forColmap(project: Project): Finding[] {
  if (!isColmap(project.scene)) return wrongFormat(project.scene, 'a COLMAP model', 'colmap-binary');
  return [
    ...wholeModel(project),
    ...noPoints(project.scene, 'warning', 'so dense stereo will need a depth range'),
  ];
}

function forNerfstudio(project: Project, photographs?: Photographs): Finding[] {
  const { scene, files } = project;
  const { cameras } = scene;
  const common = [
    ...rounding(scene),
    ...noPoints(scene, 'note', 'so splatfacto will start from random ones'),
  ];
  if (isColmap(scene))
    return [...wholeModel(project), ...lensModels(cameras, modelOf, FROM_COLMAP, { to: 'nerf' }), ...common];
  if (scene.format !== 'nerf') return wrongFormat(scene, 'a transforms.json or a COLMAP model', 'nerf');
  // The synthetic scenes have a parser of their own, which is that of Gaussian splatting too.
  if (isSynthetic(project)) return [...asSynthetic(project, photographs), ...common];

  const main = files.find(({ name }) => isTransforms(name)) ?? files[0];
  const { frames = [], ...top } = strictJsonOf(main) ?? {};
  const lacking = ['fl_x', 'fl_y', 'cx', 'cy', 'w', 'h'].filter(
    (key) => !(key in top) && (frames.length === 0 || frames.some((frame) => !(key in frame))),
  );
  const problem =
    frames.length > 0
      ? `The trainer needs ${listed(lacking)}, and works nothing out from other keys.`
      : 'The trainer reads strict JSON with a list of frames, and no comments or byte-order mark.';
  const inexact = cameras.filter(({ name }) => (photographs?.paths.get(name) ?? name) !== name);
  const withK4 = cameras.filter(
    ({ camera: { lens } }) => lens.kind === 'calibrated' && lens.distortion?.model === 'brown',
  );
  return [
    ...findingFor(
      lacking.length > 0 ? cameras : [],
      'error',
      'missing-keys',
      problem,
      cameras[0].hasNoLens ? 'Convert them with --intrinsics.' : { to: 'nerf' },
    ),
    ...findingFor(
      inexact,
      'error',
      'photograph-names',
      'The trainer takes each file_path as it is, and guesses no extension.',
      { to: 'nerf' },
    ),
    ...findingFor(
      baseName(main.name) === 'transforms.json' ? [] : cameras,
      'warning',
      'file-name',
      'Given a folder, the trainer opens transforms.json, so give it this file by name.',
    ),
    ...lensModels(cameras, () => String(top.camera_model ?? 'OPENCV'), FROM_JSON),
    ...findingFor(withK4, 'warning', 'lens-terms', 'Splatfacto refuses a lens with k4.', UNDISTORT),
    ...common,
  ];
}

/** As Python reads it. Nothing if that fails. */
function strictJsonOf(file: CameraFile): { frames?: object[]; [key: string]: unknown } | undefined {
  try {
    return JSON.parse(
      new TextDecoder('utf-8', { ignoreBOM: true }).decode(file.bytes).replace(/\bNaN\b/g, '0'),
    );
  } catch {
    return undefined;
  }
}

const isSynthetic = ({ files }: Project) =>
  files.some(({ name }) => baseName(name) === 'transforms_train.json') &&
  !files.some(({ name }) => baseName(name) === 'transforms.json');

/** This loader takes camera_angle_x and nothing else of a lens, and adds .png to every name. */
function asSynthetic({ scene: { cameras }, files }: Project, photographs?: Photographs): Finding[] {
  const lacksAngle = files.some((file) => isTransforms(file.name) && !strictJsonOf(file)?.camera_angle_x);
  const others = cameras.filter(
    ({ name }) => (photographs?.paths.get(name) ?? `${name}.png`) !== `${name}.png`,
  );
  return [
    ...findingFor(
      lacksAngle ? cameras : [],
      'error',
      'missing-keys',
      'The trainer needs camera_angle_x at the top of each split.',
    ),
    ...findingFor(
      others,
      'error',
      'photograph-names',
      'The trainer adds .png to the names in transforms_train.json.',
      'Convert them to another format.',
    ),
  ];
}

function forSplatting(project: Project, photographs?: Photographs): Finding[] {
  const { scene, files } = project;
  const { cameras } = scene;
  const lenses = cameras.flatMap((named) =>
    named.camera.lens.kind === 'calibrated' ? [{ named, ...named.camera.lens }] : [],
  );
  const offCentre = lenses
    .filter(({ cx, cy, width, height }) => Math.hypot(cx - width / 2, cy - height / 2) > 1)
    .map(({ named }) => named);
  const common = [
    ...findingFor(
      offCentre,
      'warning',
      'principal-point-ignored',
      'The trainer takes the principal point for the middle of the image, which is over a pixel off.',
      'Crop the photographs about it, and give --crop.',
    ),
    ...rounding(scene),
  ];
  if (scene.format === 'nerf' && isSynthetic(project)) {
    const hasTest = files.some(({ name }) => baseName(name) === 'transforms_test.json');
    const distorted = lenses.filter(({ distortion }) => distortion).map(({ named }) => named);
    return [
      ...asSynthetic(project, photographs),
      ...findingFor(
        hasTest ? [] : cameras,
        'error',
        'missing-files',
        'The trainer reads transforms_test.json too.',
      ),
      ...findingFor(distorted, 'error', 'lens-model', 'The trainer ignores distortion.', UNDISTORT),
      ...common,
    ];
  }
  if (!isColmap(scene)) return wrongFormat(scene, 'a COLMAP model in sparse/0', 'colmap-binary');

  const home = homeOf(project);
  const images = pathIn(home, '../../images');
  // nerfstudio keeps its model a folder deeper than the photographs.
  const isInPlace =
    /(^|\/)sparse\/0\/$/.test(home) && photographs?.folder !== pathIn(home, '../../../images');
  const isElsewhere = isInPlace && photographs && photographs.folder !== images;
  return [
    ...findingFor(
      isInPlace ? [] : cameras,
      'error',
      'wrong-place',
      'The trainer looks for the model in sparse/0, beside the folder of photographs.',
      { to: scene.format },
    ),
    ...findingFor(
      isElsewhere ? cameras : [],
      'warning',
      'photograph-folder',
      'The trainer looks for the photographs in images, unless its own --images says otherwise.',
    ),
    ...wholeModel(project),
    ...lensModels(cameras, modelOf, PINHOLES, UNDISTORT),
    ...noPoints(scene, 'error', 'and the trainer starts from them'),
    ...cachedPoints(project),
    ...common,
  ];
}

const LOADERS = { colmap: forColmap, nerfstudio: forNerfstudio, '3dgs': forSplatting };

export const checkFor = (trainer: Trainer, project: Project, photographs?: Photographs): Finding[] =>
  LOADERS[trainer](project, photographs);

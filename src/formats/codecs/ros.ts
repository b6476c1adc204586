// camera_info YAML, as the calibrator saves it or as a topic echoes it.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import { isSameLens } from '../../camera/lenses.js';
import type { Format, Reading, Warn, Writer } from '../format.js';
import {
  calibrationFiles,
  matrixOf,
  quoted,
  toCameraMatrix,
  yamlLines,
  yamlMatrix,
  yamlNumber,
} from '../parsing/calibration-yaml.js';
import type { Document } from '../parsing/document.js';
import { stemOf } from '../parsing/files.js';
import {
  extrasOf,
  fileExtras,
  hasNewLens,
  isMoved,
  otherKeys,
  ownExtras,
  withoutStale,
} from '../scene/extras.js';
import { extrinsicsOf, isAtOrigin } from '../scene/extrinsics.js';
import { printableName } from '../scene/names.js';
import { type Calibrated, calibrate, imageSizeOf, openCVTerms, termsOf } from '../scene/pinhole.js';
import { type Rectification, rectify } from '../scene/rectify.js';
import { refit } from '../scene/refit.js';
import type { Scene } from '../types.js';
import { cameraOfInfo, ROS_MODELS } from './camera-info.js';

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];
/** What only the rectified image has, and so a raw camera carries along. */
const RECTIFYING = ['rectification_matrix', 'projection_matrix'];

const size = yamlNumber.optional();
const common = {
  distortion_model: z.string().optional(),
  binning_x: size,
  binning_y: size,
  roi: z
    .object({ x_offset: yamlNumber, y_offset: yamlNumber, width: yamlNumber, height: yamlNumber })
    .optional(),
};

/** The keys of width, height, K, D, R and P. ROS 2 spells a message's in lower case, and ROS 1 in upper. */
function keysOf(document: Document): string[] {
  if (document.has('camera_matrix'))
    return ['image_width', 'image_height', 'camera_matrix', 'distortion_coefficients', ...RECTIFYING];
  return ['width', 'height', ...(document.has('k') ? 'kdrp' : 'KDRP')];
}

const projectionOf = (k: readonly number[], [tx, ty] = [0, 0]) => [
  ...k.slice(0, 3),
  tx,
  ...k.slice(3, 6),
  ty,
  ...k.slice(6),
  0,
];

function readRos(document: Document, reading: Reading): Scene {
  const keys = keysOf(document);
  const [width, height] = keys.slice(0, 2).map((key) => document.check(size, key));
  const [K, D, R, P] = [yamlMatrix(3, 3), yamlMatrix(), yamlMatrix(3, 3), yamlMatrix(3, 4)].map((schema, i) =>
    document.check(schema, keys[i + 2]),
  );
  const info = document.check(z.object({ ...common, camera_name: z.string().optional() }));
  const name = info.camera_name ?? stemOf(document.name);
  const warn = (text: string) => reading.warn(text, name);
  const isRectified = reading.image === 'rectified';
  if (!isRectified && (P[3] || P[7]))
    warn('The stereo offset belongs to the rectified image, and was left out of the raw one');

  const model = info.distortion_model || 'plumb_bob';
  const isOther = !isRectified && !ROS_MODELS.includes(model);
  const camera = document.at([], () => {
    const [w, h] = imageSizeOf(width, height, name, reading);
    const lens = isOther ? { distortion_model: '' } : { D };
    return cameraOfInfo({ ...info, K, P, ...lens, width: w, height: h }, reading.image, warn);
  });
  const isWhole =
    camera.viewport[0] === (width ?? camera.viewport[0]) &&
    camera.viewport[1] === (height ?? camera.viewport[1]);
  const hasRectifying = !isRectified && `${[R, P]}` !== `${[IDENTITY, projectionOf(K)]}`;
  if (hasRectifying && !isWhole)
    warn('The rectified calibration, which is of the whole sensor, was left out');
  const others = {
    ...(isOther && { distortion_model: model, distortion_coefficients: matrixOf(1, D) }),
    ...(hasRectifying &&
      isWhole && { rectification_matrix: matrixOf(3, R), projection_matrix: matrixOf(3, P) }),
    ...otherKeys(document.value, [...keys, ...Object.keys(common), 'camera_name']),
  };
  const extras = extrasOf(fileExtras('ros', document.name), others, { isRectified });
  return {
    cameras: [{ name, camera, extras, ...(isOther && { otherLens: `the model ${model.slice(0, 40)}` }) }],
  };
}

/** Whether a camera is as the second of a rectified pair is: not turned, and only beside the origin. */
function isBeside({ camera, calibration }: Calibrated): boolean {
  const { rotation, translation } = extrinsicsOf(camera);
  return !calibration.distortion && isAtOrigin({ rotation, translation: translation.slice(2) });
}

/** For a camera that is rectified already, with its offset from the origin. */
function asItIs({ camera, calibration }: Calibrated, hasOffset: boolean): Rectification {
  const [x, y] = hasOffset ? extrinsicsOf(camera).translation : [0, 0];
  const offset: [number, number] = [x * calibration.fx + 0, y * calibration.fy + 0];
  return { rotation: IDENTITY, projection: projectionOf(toCameraMatrix(calibration), offset) };
}

/** R and P for both cameras of a stereo pair: those of their file, while they hold. Nothing for any other cameras. */
function pairOf(cameras: readonly Calibrated[]): Rectification[] | undefined {
  if (cameras.length !== 2) return undefined;
  const given = cameras.flatMap((named) => {
    const extras = ownExtras<never, Rectification>(named, 'opencv');
    return extras?.part && !extras.resized && !extras.moved && !hasNewLens(named) && !isMoved(named)
      ? extras.part
      : [];
  });
  if (given.length === 2) return given;
  const [first, second] = cameras;
  const isRectified =
    cameras.every(isBeside) &&
    cameras.some(({ camera }) => isAtOrigin(extrinsicsOf(camera))) &&
    isSameLens(first.camera.lens, second.camera.lens);
  return isRectified ? cameras.map((named) => asItIs(named, true)) : rectify(cameras);
}

function linesOf(named: Calibrated, { rotation, projection }: Rectification, warn: Warn): string[] {
  const { name, calibration } = named;
  const extras = ownExtras(named, 'ros');
  const isFisheye = calibration.distortion?.model === 'fisheye';
  const terms = isFisheye ? termsOf(calibration).slice(0, 4) : openCVTerms(termsOf(calibration));
  const isChanged = extras && (extras.resized || hasNewLens(named));
  const stale = [
    ...RECTIFYING,
    ...(extras && hasNewLens(named) ? ['distortion_model', 'distortion_coefficients'] : []),
  ];
  return yamlLines({
    image_width: calibration.width,
    image_height: calibration.height,
    camera_name: quoted(printableName(name, warn)),
    camera_matrix: matrixOf(3, toCameraMatrix(calibration)),
    distortion_model: isFisheye ? 'equidistant' : terms.length > 5 ? 'rational_polynomial' : 'plumb_bob',
    distortion_coefficients: matrixOf(1, terms),
    rectification_matrix: matrixOf(3, rotation),
    projection_matrix: matrixOf(3, projection),
    ...withoutStale(extras?.keys ?? {}, isChanged ? stale : [], warn),
  });
}

export const ros: Format = {
  name: 'ros',
  axes: 'RDF',
  convention: conventions.openCV,
  recognise({ yaml, isCalibrationYaml }) {
    if (!yaml) return false;
    if (
      keysOf(yaml)
        .slice(2)
        .every((key) => yaml.has(key))
    )
      return isCalibrationYaml && yaml.has('camera_matrix') ? 'sure' : 'likely';
    // Only OpenCV's matrices say what type their numbers have.
    const { rows, dt } = Object(Object(yaml.value).camera_matrix);
    return rows !== undefined && !dt && 'sure';
  },
  read: (inputs, reading) => inputs.map(({ document }) => readRos(document, reading)),
};

export const rosWriter: Writer = {
  format: ros,
  holds: ['lenses', 'extras'],
  write(named, warn) {
    const cameras = refit(calibrate(named, 0, warn), { 'radial-tangential': 8, fisheye: 4 }, warn);
    const isOwn = (one: Calibrated) =>
      ownExtras<never, { isRectified: boolean }>(one, 'ros')?.part?.isRectified;
    const pair = cameras.every(isOwn) ? undefined : pairOf(cameras);
    const hasOrigin = cameras.some(({ camera }) => isAtOrigin(extrinsicsOf(camera)));
    if (pair && !hasOrigin) warn("The pair's baseline was kept, and its place in the world left out");
    const files = cameras.map((one, i) => {
      const hasOffset = !!isOwn(one) && isBeside(one);
      if (!pair && !hasOffset && !isAtOrigin(extrinsicsOf(one.camera)))
        warn('The pose was left out', one.name);
      return { name: one.name, lines: linesOf(one, pair?.[i] ?? asItIs(one, hasOffset), warn) };
    });
    return calibrationFiles(files);
  },
};

// OpenCV's FileStorage, as YAML, XML or JSON. It has no fixed keys, so these are the names that its samples and
// common tools use.
import * as z from 'zod';
import type { Camera } from '../../camera/camera.js';
import { conventions } from '../../camera/conventions.js';
import { rotationOf, turnOf } from '../../math/rotations.js';
import type { Format, Reading, Writer } from '../format.js';
import {
  calibrationFiles,
  fromCameraMatrix,
  matrixOf,
  numberList,
  quoted,
  toCameraMatrix,
  yamlLines,
  yamlMatrix,
  yamlNumber,
} from '../parsing/calibration-yaml.js';
import type { Document } from '../parsing/document.js';
import { FormatError, stemOf } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { extrasOf, fileExtras, type Keys, otherKeys, ownExtras, withoutStale } from '../scene/extras.js';
import { extrinsicsOf, isAtOrigin, setExtrinsics } from '../scene/extrinsics.js';
import { printableName } from '../scene/names.js';
import {
  calibrate,
  calibratedCamera,
  distortionFrom,
  imageSizeOf,
  openCVTerms,
  termsOf,
} from '../scene/pinhole.js';
import { inRows, inverseOf, setRows } from '../scene/pose-matrix.js';
import type { Rectification } from '../scene/rectify.js';
import { refit } from '../scene/refit.js';
import type { NamedCamera, Scene } from '../types.js';

/** These are compared without case and underscores. The suffix tells the cameras of a stereo pair apart. */
const MATRIX_KEY = /^(?:cameramatrix|cameramat|intrinsicmatrix|intrinsics|mtx|k|m)([12]|left|right|)$/;
const DISTORTION_KEY =
  /^(?:distortioncoefficients|distortioncoeffs|distcoeffs?|distortion|dist|d)([12]|left|right|)$/;
const POSE_KEY = /^(r|t|rvecs?|tvecs?|\w*(rotation|translation|extrinsic)\w*)$/;
/** Lens terms that stand alone, such as an omnidirectional camera's xi. */
const TERM_KEY = /^(xi|alpha|beta|omega|k[1-6]|p[12]|s[1-4]|tau[xy])$/;
/** What stereoRectify gives. P1 and P2 are no tangential terms then. */
const RECTIFYING = ['R1', 'R2', 'P1', 'P2'];
const MODELS = /^(fisheye|equidistant|plumb_bob|rational_polynomial|radtan)$/;

const plain = (key: string) => key.toLowerCase().replaceAll('_', '');

const isSecond = (key: string) => /(2|right)$/.test(plain(key));

/** A lone number called k1 is no camera matrix. */
const isMatrix = (value: unknown) => typeof value === 'object' || /\d\S*\s+[-\d.]/.test(String(value));

const matricesOf = (document: Document, name: RegExp): string[] =>
  document.keys.filter((key) => name.test(plain(key)) && isMatrix(Object(document.value)[key]));

const isTrue = z.union([z.boolean(), z.stringbool(), yamlNumber]).transform(Boolean);

/** A file's keys, of which it remembers those that were read. */
class Storage {
  readonly taken = new Set<string>();

  constructor(readonly document: Document) {}

  take<T>(key: string, schema: z.ZodType<T>): T {
    this.taken.add(key);
    return this.document.check(schema, key);
  }

  find(...names: string[]): string | undefined {
    return this.document.keys.find((key) => names.includes(plain(key)));
  }

  get<T>(schema: z.ZodType<T>, ...names: string[]): T | undefined {
    const key = this.find(...names);
    return key === undefined ? undefined : this.take(key, schema);
  }

  get others(): Keys {
    return otherKeys(this.document.value, this.taken);
  }
}

function lensOf(
  storage: Storage,
  suffix: string | undefined,
  { fisheye }: Reading,
  warn: (text: string) => void,
) {
  const { document } = storage;
  const key = matricesOf(document, DISTORTION_KEY).find(
    (other) => plain(other).match(DISTORTION_KEY)?.[1] === suffix,
  );
  const modelKey = storage.find('distortionmodel', 'distmodel');
  const model = modelKey && document.check(z.string(), modelKey);
  if (model && !MODELS.test(model))
    return { distortion: undefined, otherLens: `the model ${model.slice(0, 40)}` };
  if (modelKey) storage.taken.add(modelKey);
  if (!key) warn('No distortion coefficients were found');
  const terms = key ? storage.take(key, yamlMatrix()) : [];
  const isFisheye =
    storage.get(isTrue, 'fisheyemodel') ?? (model ? /fisheye|equidistant/.test(model) : fisheye);
  const loose = document.keys.filter(
    (other) =>
      TERM_KEY.test(plain(other)) &&
      !storage.taken.has(other) &&
      !matricesOf(document, /^p[12]$/).includes(other) &&
      !matricesOf(document, MATRIX_KEY).includes(other),
  );
  if (terms.length === 4 && isFisheye === undefined && loose.length === 0)
    warn(
      'Four distortion terms are ambiguous, and were taken as k1, k2, p1, p2; for a fisheye use the fisheye option, or --fisheye',
    );
  const distortion = distortionFrom(
    isFisheye ? 'fisheye' : 'radial-tangential',
    terms.length > 8 ? openCVTerms(terms, 8) : terms,
  );
  return { distortion, ...(loose.length > 0 && { otherLens: `the term ${loose.join(', ')}` }) };
}

/** R and T take the first camera's coordinates to the second's. */
function stereoPoseIn(storage: Storage): number[][] | undefined {
  if (!storage.find('r') || !storage.find('t')) return undefined;
  const [r = [], t = []] = [storage.get(yamlMatrix(3, 3), 'r'), storage.get(yamlMatrix(3, 1), 't')];
  return inverseOf(inRows(r, 3).map((row, i) => [...row, t[i]]));
}

/** The pair's own rectification, if the file has it. */
function rectificationIn({ document }: Storage): Rectification[] | undefined {
  if (!RECTIFYING.every((key) => document.has(key))) return undefined;
  return [1, 2].map((i) => ({
    rotation: document.check(yamlMatrix(3, 3), `R${i}`),
    projection: document.check(yamlMatrix(3, 4), `P${i}`),
  }));
}

/** @param partner A file that has only a stereo pair's R and T. */
function readOpenCV(document: Document, reading: Reading, partner?: Storage): Scene {
  const storage = new Storage(document);
  const keys = matricesOf(document, MATRIX_KEY);
  const base = storage.get(z.string(), 'cameraname')?.replace(/^"(.*)"$/, '$1') ?? stemOf(document.name);
  const [givenWidth, givenHeight] =
    storage.get(numberList(2), 'imagesize', 'cameraresolution') ??
    ['imagewidth', 'imageheight'].map((key) => storage.get(yamlNumber, key));
  const views = inRows(storage.get(yamlMatrix(undefined, 6), 'extrinsicparameters') ?? [], 6);
  const stereoPose = keys.length === 2 ? stereoPoseIn(partner ?? storage) : undefined;

  function camerasAt(key: string, i: number): NamedCamera[] {
    const suffix = plain(key).match(MATRIX_KEY)?.[1];
    const name = keys.length > 1 ? `${base} ${suffix}` : base;
    const warn = (text: string) => reading.warn(text, name);
    const [width, height] = imageSizeOf(givenWidth, givenHeight, name, reading);
    const { distortion, ...fault } = lensOf(storage, suffix, reading, warn);
    const pinhole = fromCameraMatrix(storage.take(key, yamlMatrix(3, 3)), 3, warn);
    const make = (): Camera => calibratedCamera({ ...pinhole, width, height, distortion });
    if (stereoPose && isSecond(key))
      return [{ name, camera: setRows(make(), stereoPose, 'RDF', warn), ...fault }];
    if (views.length === 0 || i > 0) return [{ name, camera: make(), ...fault }];
    return views.map(([x, y, z, ...translation], view) => ({
      name: views.length > 1 ? `${name} ${view + 1}` : name,
      camera: setExtrinsics(make(), rotationOf([x, y, z]), translation),
      ...fault,
    }));
  }

  const cameras = keys.flatMap((key, i) => document.at([key], () => camerasAt(key, i)));
  const others = { ...partner?.others, ...storage.others };
  const unread = Object.keys(others).filter((key) => POSE_KEY.test(plain(key)));
  if (unread.length > 0 && !stereoPose && views.length === 0)
    reading.warn(`${unread.join(' and ')} may be a pose, and was not read as one`);
  const rectified =
    cameras.length === 2 && keys.length === 2 ? rectificationIn(partner ?? storage) : undefined;
  const file = { ...fileExtras('opencv', document.name, others), keptBy: rectified && { ros: RECTIFYING } };
  return {
    cameras: cameras.map((named, i) => ({
      ...named,
      extras: extrasOf(file, {}, rectified?.[Number(isSecond(keys[i]))]),
    })),
  };
}

function readAll(inputs: readonly Input[], reading: Reading): Scene[] {
  const withCount = (has: (count: number) => boolean) =>
    inputs.map(({ document }) => document).filter((document) => has(matricesOf(document, MATRIX_KEY).length));
  const [lenses, poses, pairs] = [
    withCount(Boolean),
    withCount((count) => !count),
    withCount((count) => count === 2),
  ];
  if (lenses.length === 0)
    throw new FormatError(
      inputs[0].name,
      'it has no camera matrix; if it has the R and T of a stereo pair, give its folder',
    );
  const partner =
    poses.length === 1 && pairs.length === 1 && !new Storage(pairs[0]).find('r')
      ? new Storage(poses[0])
      : undefined;
  for (const { name } of partner ? [] : poses)
    reading.warn('Files with a pose and no camera matrix were passed over', name);
  return lenses.map((document) => readOpenCV(document, reading, document === pairs[0] ? partner : undefined));
}

export const opencv: Format = {
  name: 'opencv',
  axes: 'RDF',
  direction: 'world-to-camera',
  convention: conventions.openCV,
  // Its keys are common words, which other formats have too.
  precedence: -1,
  recognise(input) {
    if (!input.syntax || Array.isArray(input.document.value)) return false;
    const hasLens = matricesOf(input.document, MATRIX_KEY).length > 0;
    if (hasLens && input.syntax === 'yaml' && input.isCalibrationYaml) return 'sure';
    return (hasLens || matricesOf(input.document, /^[rt]$/).length === 2) && 'likely';
  },
  read: readAll,
};

export const opencvWriter: Writer = {
  format: opencv,
  holds: ['lenses', 'extras'],
  write: (cameras, warn) =>
    calibrationFiles(
      refit(calibrate(cameras, 0, warn), { 'radial-tangential': 14, fisheye: 4 }, warn).map((named) => {
        const { name, camera, calibration } = named;
        const isFisheye = calibration.distortion?.model === 'fisheye';
        const terms = termsOf(calibration);
        const extrinsics = extrinsicsOf(camera);
        const pose = [...turnOf(extrinsics.rotation), ...extrinsics.translation];
        const extras = ownExtras(named, 'opencv');
        const others = extras?.file.keys ?? {};
        // Rectifications, image points and poses are matrices, and any of them may be in the old pixels or axes.
        const stale =
          extras?.resized || extras?.moved
            ? Object.keys(others).filter(
                (key) => isMatrix(others[key]) && (RECTIFYING.includes(key) || !TERM_KEY.test(plain(key))),
              )
            : [];
        const lines = yamlLines({
          camera_name: quoted(printableName(name, warn)),
          image_width: calibration.width,
          image_height: calibration.height,
          fisheye_model: Number(isFisheye),
          camera_matrix: matrixOf(3, toCameraMatrix(calibration), 'd'),
          distortion_coefficients: matrixOf(1, isFisheye ? terms.slice(0, 4) : openCVTerms(terms), 'd'),
          extrinsic_parameters: isAtOrigin(extrinsics) ? undefined : matrixOf(1, pose, 'd'),
          ...withoutStale(others, stale, warn),
        });
        return { name, lines: ['%YAML:1.0', '---', ...lines] };
      }),
    ),
};

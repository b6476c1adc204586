// OpenCV's FileStorage YAML. It has no fixed keys, so these are the names that its samples and common tools use.
import * as z from 'zod';
import type { Camera } from '../camera/camera.js';
import { conventions } from '../camera/conventions.js';
import { quaternion, quaternionFromTurn, vector } from '../math/arithmetic.js';
import {
  calibrationFiles,
  fromCameraMatrix,
  matrixLines,
  toCameraMatrix,
  yamlMatrix,
  yamlNumber,
} from './calibration-yaml.js';
import type { Document } from './document.js';
import { stemOf } from './files.js';
import {
  type Calibration,
  calibrate,
  calibratedCamera,
  distortionFrom,
  extrinsicsOf,
  hasTerms,
  imageSizeOf,
  isAtOrigin,
  printableName,
  setColumns,
  setExtrinsics,
  termsOf,
} from './pinhole.js';
import type { Reading, Scene, Writer } from './types.js';

/** These are compared without case and underscores. The suffix tells the cameras of a stereo pair apart. */
const MATRIX_KEY = /^(?:cameramatrix|cameramat|intrinsicmatrix|intrinsics|mtx|k|m)([12]|left|right|)$/;
const DISTORTION_KEY =
  /^(?:distortioncoefficients|distortioncoeffs|distcoeffs?|distortion|dist|d)([12]|left|right|)$/;
const POSE_KEY = /^(r|t|rvecs?|tvecs?|\w*(rotation|translation|extrinsic)\w*)$/;

const plain = (key: string) => key.toLowerCase().replaceAll('_', '');
const keysOf = (document: Document) => Object.keys(Object(document.value));
/** A lone number called k1 is no camera matrix. */
const matricesOf = (document: Document) =>
  keysOf(document).filter((key) => typeof Object(document.value)[key] === 'object');

export const matrixKeys = (document: Document): string[] =>
  matricesOf(document).filter((key) => MATRIX_KEY.test(plain(key)));

class Storage {
  constructor(readonly document: Document) {}

  get<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const key = keysOf(this.document).find((key) => plain(key) === name);
    return key === undefined ? undefined : this.document.check(schema, key);
  }
}

function distortionOf(
  terms: number[],
  storage: Storage,
  name: string,
  { fisheye, warn }: Reading,
): Calibration['distortion'] {
  const flag = storage.get('fisheyemodel', yamlNumber);
  const model = storage.get('distortionmodel', z.string()) ?? storage.get('distmodel', z.string());
  if (model !== undefined && !/^(fisheye|equidistant|plumb_bob|rational_polynomial|radtan)$/.test(model)) {
    throw new RangeError(`the distortion model ${model.slice(0, 40)} is not supported`);
  }
  const isFisheye =
    flag !== undefined ? flag !== 0 : model !== undefined ? /fisheye|equidistant/.test(model) : fisheye;
  if (hasTerms(terms.slice(8)))
    throw new RangeError(`the ${hasTerms(terms.slice(12)) ? 'tilted' : 'thin prism'} model is not supported`);
  if (terms.length === 4 && isFisheye === undefined) {
    warn(
      'Four distortion terms are ambiguous, and were taken as k1, k2, p1, p2; for a fisheye use the fisheye option, or --fisheye',
      name,
    );
  }
  return distortionFrom(isFisheye ? 'fisheye' : 'radial-tangential', terms.slice(0, 8));
}

function setRodrigues(camera: Camera, [x, y, z, ...translation]: number[]): Camera {
  const rotation = quaternion();
  quaternionFromTurn(rotation, vector(x, y, z));
  return setExtrinsics(camera, rotation, translation);
}

/** R and T take the first camera's coordinates to the second's. */
function setStereoPose(camera: Camera, r: number[], t: number[], warn: (text: string) => void): Camera {
  const axes = [1, -1, 1].map((sign, row) => r.slice(3 * row, 3 * row + 3).map((x) => sign * x));
  setColumns(camera, [...axes, [0, 0, 0]], warn).slide(-t[0], t[1], -t[2]);
  return camera;
}

export function readOpenCV(document: Document, reading: Reading): Scene {
  const storage = new Storage(document);
  const keys = matrixKeys(document);
  const base = storage.get('cameraname', z.string()) ?? stemOf(document.name);
  const [givenWidth, givenHeight] =
    storage.get('imagesize', z.array(yamlNumber).length(2)) ??
    ['imagewidth', 'imageheight'].map((key) => storage.get(key, yamlNumber));
  const views = storage.get('extrinsicparameters', yamlMatrix(undefined, 6));
  const [r, t] =
    keys.length === 2 ? [storage.get('r', yamlMatrix(3, 3)), storage.get('t', yamlMatrix(3, 1))] : [];
  const unread = r && t ? [] : keysOf(document).filter((key) => POSE_KEY.test(plain(key)));
  if (unread.length > 0 && !views) reading.warn(`${unread.join(' and ')} may be a pose, and was left out`);

  const cameras = keys.flatMap((key, i) =>
    document.at([key], () => {
      const suffix = plain(key).match(MATRIX_KEY)?.[1];
      const name = keys.length > 1 ? `${base} ${suffix}` : base;
      const warn = (text: string) => reading.warn(text, name);
      const termsKey = matricesOf(document).find(
        (other) => plain(other).match(DISTORTION_KEY)?.[1] === suffix,
      );
      if (!termsKey) warn('No distortion coefficients were found');
      const terms = termsKey ? document.check(yamlMatrix(), termsKey) : [];
      const [width, height] = imageSizeOf(givenWidth, givenHeight, reading);
      const distortion = document.at([termsKey ?? key], () => distortionOf(terms, storage, name, reading));
      const calibration = {
        ...fromCameraMatrix(document.check(yamlMatrix(3, 3), key), 3, warn),
        width,
        height,
        distortion,
      };
      const isSecond = /2|right/.test(suffix ?? '');
      if (r && t && isSecond)
        return { name, camera: setStereoPose(calibratedCamera(calibration), r, t, warn) };
      if (!views?.length || i > 0) return { name, camera: calibratedCamera(calibration) };
      return Array.from({ length: views.length / 6 }, (_, view) => ({
        name: views.length > 6 ? `${name} ${view + 1}` : name,
        camera: setRodrigues(calibratedCamera(calibration), views.slice(6 * view, 6 * view + 6)),
      }));
    }),
  );
  return { cameras };
}

export const openCVWriter: Writer = {
  convention: conventions.openCV,
  holdsPoints: false,
  write: (cameras, warn) =>
    calibrationFiles(
      calibrate(cameras, 0, warn).map(({ name, camera, calibration }) => {
        const isFisheye = calibration.distortion?.model === 'fisheye';
        const terms = termsOf(calibration);
        const extrinsics = extrinsicsOf(camera);
        const [x, y, z, w] = extrinsics.rotation;
        const perUnit = (2 * Math.atan2(Math.hypot(x, y, z), w)) / (Math.hypot(x, y, z) || 1);
        const pose = [x * perUnit, y * perUnit, z * perUnit, ...extrinsics.translation];
        const lines = [
          '%YAML:1.0',
          '---',
          `camera_name: ${JSON.stringify(printableName(name, warn))}`,
          `image_width: ${calibration.width}`,
          `image_height: ${calibration.height}`,
          `fisheye_model: ${Number(isFisheye)}`,
          ...matrixLines('camera_matrix', 3, toCameraMatrix(calibration), true),
          ...matrixLines(
            'distortion_coefficients',
            1,
            terms.slice(0, isFisheye ? 4 : hasTerms(terms.slice(5)) ? 8 : 5),
            true,
          ),
          ...(isAtOrigin(extrinsics) ? [] : matrixLines('extrinsic_parameters', 1, pose, true)),
        ];
        return { name, lines };
      }),
    ),
};

import * as z from 'zod';
import type { Camera } from '../camera/camera.js';
import { conventions } from '../camera/conventions.js';
import { fail, object, oneOf, onlyKeys, read } from '../math/checks.js';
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
  termsOf,
} from './pinhole.js';
import type { Reading, ReadOptions, Scene, Writer } from './types.js';

type Numbers = ArrayLike<number>;

/** A `sensor_msgs/CameraInfo` message. ROS 2 spells the matrices in lower case, and ROS 1 in upper. */
export interface CameraInfo extends Partial<Record<'d' | 'k' | 'p' | 'D' | 'K' | 'P', Numbers>> {
  width: number;
  height: number;
  distortion_model?: string;
  binning_x?: number;
  binning_y?: number;
  roi?: { x_offset: number; y_offset: number; width: number; height: number };
}

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

const numbersOf = (name: string, values: unknown, count: number) => [
  ...read(name, values, new Float64Array(count)),
];

function distortionOf({ distortion_model, d, D = d }: CameraInfo): Calibration['distortion'] {
  const model = oneOf('distortion_model', distortion_model || 'plumb_bob', [
    'plumb_bob',
    'rational_polynomial',
    'equidistant',
    'fisheye',
  ]);
  const terms = numbersOf('D', D ?? [], D?.length ?? 0);
  const isFisheye = model === 'equidistant' || model === 'fisheye';
  const most = isFisheye ? 4 : 8;
  if (hasTerms(terms.slice(most))) fail('D', `at most ${most} terms for ${model}`, terms);
  return distortionFrom(isFisheye ? 'fisheye' : 'radial-tangential', terms.slice(0, most));
}

/** The calibration is of the whole sensor; what is published is a region of it, binned. */
function cropped(full: Calibration, { roi, binning_x, binning_y }: CameraInfo): Calibration {
  const [across, down] = [binning_x || 1, binning_y || 1];
  // As ROS's image_geometry does it.
  return {
    ...full,
    fx: full.fx / across,
    fy: full.fy / down,
    cx: (full.cx - (roi?.x_offset ?? 0)) / across,
    cy: (full.cy - (roi?.y_offset ?? 0)) / down,
    width: Math.floor((roi?.width || full.width) / across),
    height: Math.floor((roi?.height || full.height) / down),
  };
}

function cameraOf(info: CameraInfo, image: ReadOptions['image'], warn: (text: string) => void): Camera {
  const { width, height, k, K = k, p, P = p } = info;
  if (image !== 'rectified') {
    return calibratedCamera(
      cropped(
        { ...fromCameraMatrix(numbersOf('K', K, 9), 3, warn), width, height, distortion: distortionOf(info) },
        info,
      ),
    );
  }
  const projection = numbersOf('P', P, 12);
  const camera = calibratedCamera(cropped({ ...fromCameraMatrix(projection, 4, warn), width, height }, info));
  // The last column of a stereo pair's second camera is its offset from the first, times minus the focal length.
  camera.setPosition([-projection[3] / projection[0], -projection[7] / projection[5], 0]);
  return camera;
}

/**
 * The camera that a live ROS message describes, in its optical frame: the OpenCV convention, at the origin.
 *
 * @param options.image `'raw'`, the default, uses K and the distortion. `'rectified'` uses P, with its stereo offset.
 * @throws RangeError or TypeError, naming the field, if the camera is not calibrated, has skew, or its model is not supported.
 */
export function fromCameraInfo(message: CameraInfo, options: Pick<ReadOptions, 'image'> = {}): Camera {
  const { image = 'raw' } = onlyKeys('options', options, ['image']);
  return cameraOf(object('message', message), oneOf('image', image, ['raw', 'rectified'] as const), () => {
    throw new RangeError('a camera matrix with skew is not supported');
  });
}

const schema = z.object({
  image_width: yamlNumber.optional(),
  image_height: yamlNumber.optional(),
  camera_name: z.string().optional(),
  camera_matrix: yamlMatrix(3, 3),
  distortion_model: z.string().optional(),
  distortion_coefficients: yamlMatrix(),
  rectification_matrix: yamlMatrix(3, 3),
  projection_matrix: yamlMatrix(3, 4),
  binning_x: yamlNumber.optional(),
  binning_y: yamlNumber.optional(),
  roi: z
    .object({ x_offset: yamlNumber, y_offset: yamlNumber, width: yamlNumber, height: yamlNumber })
    .optional(),
});

export function readRos(document: Document, reading: Reading): Scene {
  const file = document.check(schema);
  const name = file.camera_name ?? stemOf(document.name);
  const matrices = { K: file.camera_matrix, D: file.distortion_coefficients, P: file.projection_matrix };
  if (reading.image !== 'rectified' && (matrices.P[3] || matrices.P[7])) {
    reading.warn('The stereo offset belongs to the rectified image, and was left out of the raw one', name);
  }
  const camera = document.at([], () => {
    const [width, height] = imageSizeOf(file.image_width, file.image_height, reading);
    return cameraOf({ ...file, ...matrices, width, height }, reading.image, (text) =>
      reading.warn(text, name),
    );
  });
  return { cameras: [{ name, camera }] };
}

export const rosWriter: Writer = {
  convention: conventions.openCV,
  holdsPoints: false,
  write: (cameras, warn) =>
    calibrationFiles(
      calibrate(cameras, 0, warn).map(({ name, camera, calibration }) => {
        if (!isAtOrigin(extrinsicsOf(camera))) warn('The pose was left out', name);
        const terms = termsOf(calibration);
        const radial = hasTerms(terms.slice(5))
          ? (['rational_polynomial', 8] as const)
          : (['plumb_bob', 5] as const);
        const [model, count] =
          calibration.distortion?.model === 'fisheye' ? (['equidistant', 4] as const) : radial;
        const k = toCameraMatrix(calibration);
        const lines = [
          `image_width: ${calibration.width}`,
          `image_height: ${calibration.height}`,
          `camera_name: ${JSON.stringify(printableName(name, warn))}`,
          ...matrixLines('camera_matrix', 3, k),
          `distortion_model: ${model}`,
          ...matrixLines('distortion_coefficients', 1, terms.slice(0, count)),
          ...matrixLines('rectification_matrix', 3, IDENTITY),
          ...matrixLines(
            'projection_matrix',
            3,
            [0, 3, 6].flatMap((i) => [...k.slice(i, i + 3), 0]),
          ),
        ];
        return { name, lines };
      }),
    ),
};

// ROS's description of a camera, whether it came as a message or from a file.
import type { Camera } from '../../camera/camera.js';
import { fail, object, oneOf, onlyKeys, read } from '../../math/checks.js';
import { fromCameraMatrix } from '../parsing/calibration-yaml.js';
import {
  type Calibration,
  calibratedCamera,
  distortionFrom,
  hasTerms,
  openCVTerms,
} from '../scene/pinhole.js';
import type { ReadOptions } from '../types.js';

type Numbers = ArrayLike<number>;

/**
 * A ROS `sensor_msgs/CameraInfo` message. `K` is the 3 x 3 camera matrix and `P` the 3 x 4 projection matrix, both row
 * by row, and `D` is the distortion coefficients. ROS 1 spells them in upper case, and ROS 2 in lower.
 */
export interface CameraInfo extends Partial<Record<'d' | 'k' | 'p' | 'D' | 'K' | 'P', Numbers>> {
  /** The calibrated image's width in pixels, before binning and the region of interest. */
  width: number;
  /** Its height in pixels. */
  height: number;
  /** `'plumb_bob'`, the default, `'rational_polynomial'`, or for a fisheye `'equidistant'` or `'fisheye'`. */
  distortion_model?: string;
  /** How many of the sensor's pixels across make one of the image's. Default 1, which 0 means too. */
  binning_x?: number;
  /** The same, downward. */
  binning_y?: number;
  /** The region of interest, in the sensor's pixels. A width and height of 0 mean the whole image. */
  roi?: { x_offset: number; y_offset: number; width: number; height: number };
}

export const ROS_MODELS = ['plumb_bob', 'rational_polynomial', 'equidistant', 'fisheye'];

const numbersOf = (name: string, values: unknown, count: number) => [
  ...read(name, values, new Float64Array(count)),
];

function distortionOf({ distortion_model, d, D = d }: CameraInfo): Calibration['distortion'] {
  const model = oneOf('distortion_model', distortion_model || 'plumb_bob', ROS_MODELS);
  const terms = numbersOf('D', D ?? [], D?.length ?? 0);
  const isFisheye = model === 'equidistant' || model === 'fisheye';
  const most = isFisheye ? 4 : 14;
  if (hasTerms(terms.slice(most))) fail('D', `at most ${most} terms for ${model}`, terms);
  return distortionFrom(
    isFisheye ? 'fisheye' : 'radial-tangential',
    isFisheye ? terms.slice(0, most) : [...terms.slice(0, 8), ...openCVTerms(terms).slice(8)],
  );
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

export function cameraOfInfo(
  info: CameraInfo,
  image: ReadOptions['image'],
  warn: (text: string) => void,
): Camera {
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
 * Makes a camera from a ROS `CameraInfo` message, with its binning and region of interest applied. The camera is in the
 * optical frame: the OpenCV convention, at the origin.
 *
 * @param options.image `'raw'`, the default, uses K and the distortion. `'rectified'` uses P, with its stereo offset.
 * @throws RangeError or TypeError for a bad field, or if the camera is not calibrated, has skew, or has a distortion
 *   model that is not supported.
 * @example
 * ```ts
 * const k = [500, 0, 320, 0, 500, 240, 0, 0, 1];
 * const sensor = fromCameraInfo({ width: 640, height: 480, k, d: [-0.2, 0.05, 0, 0, 0] });
 * console.log(project(sensor, [0.1, 0, 2]));
 * ```
 */
export function fromCameraInfo(message: CameraInfo, options: Pick<ReadOptions, 'image'> = {}): Camera {
  const { image = 'raw' } = onlyKeys('options', options, ['image']);
  return cameraOfInfo(
    object('message', message),
    oneOf('image', image, ['raw', 'rectified'] as const),
    () => {
      throw new RangeError('a camera matrix with skew is not supported');
    },
  );
}

import type { Camera } from '../camera/camera.js';
import type { Convention } from '../camera/convention.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Vec2 } from '../math/types.js';

export type FormatName =
  'colmap-text' | 'colmap-binary' | 'nerf' | 'splat' | 'gltf' | 'ros' | 'opencv' | 'eyepoint';

export interface CameraFile {
  /** It may have folders in front. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface NamedCamera<T extends ReadonlyCamera = Camera> {
  readonly name: string;
  readonly camera: T;
}

/** Three numbers a point in each array. */
export interface Points {
  readonly positions: ArrayLike<number>;
  /** Red, green and blue, from 0 to 255. Left out, points are written grey. */
  readonly colors?: ArrayLike<number>;
}

export interface Scene {
  cameras: NamedCamera[];
  points?: { positions: Float64Array; colors: Uint8Array };
}

export interface ReadOptions {
  /** Width and height in pixels, for a file that does not say. */
  imageSize?: Vec2 | readonly number[];
  /** Which image a ROS calibration is to describe. Default `'raw'`. */
  image?: 'raw' | 'rectified';
  /** Whether an OpenCV file's four distortion terms are a fisheye's, where it does not say. */
  fisheye?: boolean;
}

export interface WriteOptions {
  points?: Points;
  /** For `'gltf'`: writes a .glb. Default false. */
  binary?: boolean;
}

/** Notes a loss. Those with the same text are reported once, with the cameras that they concern. */
export type Warn = (text: string, cameraName?: string) => void;

export interface Reading extends ReadOptions {
  readonly warn: Warn;
  /** All the files that were given. */
  readonly files: readonly CameraFile[];
}

export interface Writer {
  /** What a left-handed camera is converted to; nothing if the format holds any convention. */
  readonly convention?: Convention;
  readonly holdsPoints: boolean;
  write(cameras: readonly NamedCamera<ReadonlyCamera>[], warn: Warn, options: WriteOptions): CameraFile[];
}

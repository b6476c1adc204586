import type { Camera } from '../camera/camera.js';
import type { Axes } from '../camera/convention.js';
import type { Lens } from '../camera/lens-types.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Vec2 } from '../math/types.js';

/** The last three can only be read. */
// biome-ignore format: by kind
export type FormatName =
  | 'colmap-text' | 'colmap-binary' | 'nerf' | 'splat' | 'gltf' | 'ros' | 'opencv' | 'eyepoint'
  | 'poses' | 'kitti' | 'tum' | 'llff' | 'nerfstudio-path' | 'eyepoint-path'
  | 'metashape' | 'realitycapture' | 'kalibr';

/** What a file's matrices do: the first holds the camera's position, and the second is its inverse. */
export type PoseDirection = 'camera-to-world' | 'world-to-camera';

export interface CameraFile {
  /** It may have folders in front. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface NamedCamera<T extends ReadonlyCamera = Camera> {
  readonly name: string;
  readonly camera: T;
  /** Seconds, for a frame of a trajectory or a path. */
  readonly time?: number;
  /** Present if the file has no lens, so that the camera's is a stand-in. */
  readonly hasNoLens?: true;
  /** Present if the file's lens is one that a camera cannot describe: its name. The camera has only a part of it. */
  readonly otherLens?: string;
  /** What else the file holds. Pass it on as it is: its own format writes it back, and any other names it in a warning. */
  readonly extras?: object;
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
  /** The format, where the content cannot tell. */
  from?: FormatName;
  /** How to read the poses, in place of the format's own way. */
  direction?: PoseDirection;
  /** Where the camera's own x, y and z point in the file, in place of the format's own: `'RDF'` is OpenCV's and `'RUB'` OpenGL's. */
  axes?: Axes;
  /** The lens, for a file that has none: a calibrated one, or `[fx, fy, cx, cy]` with the first pixel's centre at 0.5. */
  intrinsics?: Lens | readonly number[];
  /** Reads a glTF camera's animation as frames. Default false: it is read at rest. */
  animation?: boolean;
  /** Frames a second, for a path or an animation that has to be sampled. Default 30. */
  fps?: number;
}

export interface WriteOptions {
  points?: Points;
  /** For `'gltf'`: writes a .glb, and for `'poses'` a .npy. Default false. */
  binary?: boolean;
  /** For `'nerf'`: puts cameras that were read from several files into one. Default false: splits stay apart. */
  joinSplits?: boolean;
}

export interface ReadResult extends Scene {
  format: FormatName;
  /** How the poses were read. */
  direction: PoseDirection;
  axes: Axes;
  /** What was left out or assumed. */
  warnings: string[];
}

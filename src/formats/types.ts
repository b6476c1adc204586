import type { Camera } from '../camera/camera.js';
import type { Axes } from '../camera/convention.js';
import type { Lens } from '../camera/lens-types.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Vec2 } from '../math/types.js';

/**
 * The name of a camera file format.
 *
 * - `'colmap-text'`, `'colmap-binary'`: a COLMAP sparse model.
 * - `'nerf'`: the transforms.json of nerfstudio and instant-ngp. `'llff'`: poses_bounds.npy.
 * - `'splat'`: the cameras.json of 3D Gaussian splatting. `'gltf'`: a .gltf or .glb.
 * - `'ros'`, `'opencv'`: calibration files, as camera_info YAML and as FileStorage.
 * - `'poses'`: bare 4 x 4 or 3 x 4 matrices. `'kitti'`, `'tum'`, `'euroc'`: trajectories.
 * - `'chan'`: the camera animation of Nuke, Houdini and Blender.
 * - `'nerfstudio-path'`: camera_path.json. `'eyepoint'`, `'eyepoint-path'`: this library's JSON.
 * - `'metashape'` (XML), `'realitycapture'` (CSV), `'meshroom'` (.sfm), `'opensfm'` (with ODM's shots.geojson),
 *   `'polycam'`, `'record3d'` and `'kalibr'` (camchain YAML) can be read, but not written.
 */
// biome-ignore format: by kind
export type FormatName =
  | 'colmap-text' | 'colmap-binary' | 'nerf' | 'splat' | 'gltf' | 'ros' | 'opencv' | 'eyepoint'
  | 'poses' | 'kitti' | 'tum' | 'euroc' | 'chan' | 'llff' | 'nerfstudio-path' | 'eyepoint-path'
  | 'metashape' | 'realitycapture' | 'meshroom' | 'opensfm' | 'polycam' | 'record3d' | 'kalibr';

/** The fixed axes about which a camera is turned, first to last. */
export type RotationOrder = 'XYZ' | 'XZY' | 'YXZ' | 'YZX' | 'ZXY' | 'ZYX';

/**
 * Which way a file's pose matrices map. A `'camera-to-world'` (c2w) matrix has the camera's position as its
 * translation. A `'world-to-camera'` (w2c) matrix is its inverse: the extrinsics, or view matrix.
 */
export type PoseDirection = 'camera-to-world' | 'world-to-camera';

/** A file in memory. You read and save the bytes yourself, so the same code runs in a browser and in Node. */
export interface CameraFile {
  /** The file's name or path, such as `'sparse/0/images.bin'`. COLMAP's files are recognised by it. */
  readonly name: string;
  /** The whole content. Text must be UTF-8. */
  readonly bytes: Uint8Array;
}

/** One camera of a file, or one frame of a trajectory. To write your own, `{ name, camera }` is enough. */
export interface NamedCamera<T extends ReadonlyCamera = Camera> {
  /** Usually the name of its photograph. Where the file has no names, a frame's number or time, or the file's name. */
  readonly name: string;
  /** Its pose and lens. After reading, its viewport is the image's size in pixels. */
  readonly camera: T;
  /** The timestamp in seconds, for a frame of a trajectory or a path. */
  readonly time?: number;
  /**
   * Present if the file has poses but no intrinsics. The camera then has a placeholder lens: 60 degrees high,
   * at 1920 x 1080.
   */
  readonly hasNoLens?: true;
  /**
   * Present if the file's lens model is not supported. It names what was left out, such as `'the model EUCM'`. The pose
   * is right, but projections will be off.
   */
  readonly otherLens?: string;
  /**
   * The file's other data, such as COLMAP's ids and tracks. Pass it on unchanged: writing the same format restores it,
   * and any other format warns that it was left out.
   */
  readonly extras?: object;
}

/** A point cloud, as flat arrays with three numbers for each point. */
export interface Points {
  /** `[x, y, z, x, y, z, ...]`, in the same world as the cameras. */
  readonly positions: ArrayLike<number>;
  /** Red, green and blue, as whole numbers from 0 to 255. Without them, points are written grey. */
  readonly colors?: ArrayLike<number>;
}

export interface Scene {
  /** The cameras, in the file's own world coordinates. */
  cameras: NamedCamera[];
  /** The sparse point cloud, if there is one: x, y, z for each point, and red, green, blue from 0 to 255. */
  points?: { positions: Float64Array; colors: Uint8Array };
}

/** What `readCameras` should assume where a file does not say, or says it wrongly. */
export interface ReadOptions {
  /**
   * `[width, height]` in pixels, for a file that has a lens but no image size. Without it such a file is an error,
   * except that glTF and .chan get a height of 1080 and a warning.
   */
  imageSize?: Vec2 | readonly number[];
  /** In place of `imageSize`, where photographs differ in size: it is asked for each camera that needs one, by name. */
  imageSizeOf?: (name: string) => Vec2 | undefined;
  /**
   * Which image a ROS calibration should describe. `'raw'`, the default, uses K and the distortion. `'rectified'` uses
   * P, with its stereo offset.
   */
  image?: 'raw' | 'rectified';
  /**
   * Whether an OpenCV file's four distortion coefficients are the fisheye model's, if the file does not say. By default
   * they are read as k1, k2, p1, p2, with a warning.
   */
  fisheye?: boolean;
  /** The format to read, for when it cannot be detected. By default it is detected from the content. */
  from?: FormatName;
  /** Whether the file's poses are camera to world or world to camera. Default the format's own. */
  direction?: PoseDirection;
  /**
   * Where the camera's own x, y and z point in the file: `'RDF'` (right, down, forward) as in OpenCV, or `'RUB'`
   * (right, up, back) as in OpenGL. Default the format's own.
   */
  axes?: Axes;
  /**
   * The lens, for a file that has only poses: one from `calibrated`, or `[fx, fy, cx, cy]` in pixels. With numbers,
   * give `imageSize` too, or the principal point is taken to be the image's middle.
   */
  intrinsics?: Lens | readonly number[];
  /**
   * Where the numbers of `intrinsics` have the first pixel's centre: at 0.5, the default, as in COLMAP, or at 0, as in
   * OpenCV, ROS and the TUM and KITTI datasets.
   */
  pixelCenter?: 0 | 0.5;
  /** Reads an animated glTF camera as a list of timed frames. Default false: only its rest pose is read. */
  animation?: boolean;
  /**
   * Frames a second: of a .chan file, or at which to sample an Eyepoint path or a glTF animation. Default 30, except
   * that a glTF animation which runs straight from key to key gives its keys.
   */
  fps?: number;
  /** For a .chan file, which does not say. Default `'XYZ'`, as in Blender and Houdini; Nuke's cameras have `'ZXY'`. */
  rotationOrder?: RotationOrder;
}

/** What `writeCameras` writes beside the cameras, and in which form. */
export interface WriteOptions {
  /** A point cloud to write too. The COLMAP formats, `'nerf'` and `'eyepoint'` can hold one. */
  points?: Points;
  /** Writes `'gltf'` as a .glb, and `'poses'` as a .npy. Other formats ignore it. Default false. */
  binary?: boolean;
  /**
   * For `'nerf'`: writes cameras that were read from several splits, such as transforms_train.json and
   * transforms_test.json, as one transforms.json. Default false: the splits stay apart.
   */
  joinSplits?: boolean;
  /** The name of the second file: `'nerf'`'s points, `'kitti'`'s times or `'euroc'`'s lens. Default the format's own. */
  sideFile?: string;
  /** For `'chan'`. Default `'XYZ'`, as in Blender and Houdini; Nuke's cameras have `'ZXY'`. */
  rotationOrder?: RotationOrder;
}

/** What `readCameras` found. It can be passed whole to `checkCameras` or `adjustCameras`. */
export interface ReadResult extends Scene {
  /** The format that was read. */
  format: FormatName;
  /** The direction in which the poses were read: the option, or else the format's own. */
  direction: PoseDirection;
  /** The camera axes in which the poses were read: the option, or else the format's own. */
  axes: Axes;
  /** A sentence for each thing that was left out or assumed. Show them to the user. */
  warnings: string[];
}

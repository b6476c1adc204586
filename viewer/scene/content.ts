import type { Axes, CameraJSON, Vec3 } from 'eyepoint';
import type { CheckResult, NamedCamera, ReadResult } from 'eyepoint/formats';
import type { Object3D } from 'three';
import type { Trainer } from '../../src/folders/trainers.js';
import type { SplatSet } from './splats.js';

export interface Extent {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A camera file's content, as data that can cross from a worker. */
export interface CameraSet extends Readonly<Omit<ReadResult, 'cameras'>> {
  readonly cameras: readonly (Omit<NamedCamera, 'camera'> & { camera: CameraJSON })[];
  /** The right-handed world in which they are shown: the file's own, if it is one. */
  readonly world: Axes;
  /** Each one's bytes or their address, by its camera's name. */
  readonly photographs: ReadonlyMap<string, Blob | string>;
  /** The names that their photographs have where the format's tools look. */
  readonly namesOnDisk?: ReadonlyMap<string, string>;
  readonly check: CheckResult;
  readonly checkFor: Readonly<Record<Trainer, CheckResult>>;
  /** A sentence on the second set, if one is shown. */
  readonly comparison?: string;
  /** The image size that was taken for a file that has none. */
  readonly assumedSize?: readonly number[];
}

/** What is to be shown. */
export interface Content {
  readonly object: Object3D;
  /** Other names by which links and stored paths may know it. */
  readonly aliases?: readonly string[];
  /** Default +Y. */
  readonly up?: Vec3;
  readonly isInMetres?: boolean;
  readonly cameraSet?: CameraSet;
  /** The object holds only their centres. */
  readonly splats?: readonly SplatSet[];
  /** What to frame, where that is not just the triangles and points. */
  readonly focus?: Extent;
  /** How far along `up` the floor is, where the bounds would put it too low. */
  readonly floorHeight?: number;
}

import type { Axes, CameraJSON, Vec3 } from 'eyepoint';
import type { CheckResult, NamedCamera, ReadResult } from 'eyepoint/formats';
import type { Object3D } from 'three';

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
  readonly check: CheckResult;
  /** A sentence on the second set, if one is shown. */
  readonly comparison?: string;
  /** The image size that was taken for a file that has none. */
  readonly assumedSize?: readonly number[];
}

/** What is to be shown. */
export interface Content {
  readonly object: Object3D;
  /** Default +Y. */
  readonly up?: Vec3;
  readonly isInMetres?: boolean;
  readonly cameraSet?: CameraSet;
  /** What to frame, where that is not just the triangles and points. */
  readonly focus?: Extent;
  /** How far along `up` the floor is, where the bounds would put it too low. */
  readonly floorHeight?: number;
}

// Gaussian splats, as data that can cross from a worker. Nothing here loads Spark.
import type { ExtSplatsOptions } from '@sparkjsdev/spark';
import type { Vec3 } from 'eyepoint';
import type { Splats } from 'eyepoint/splats';
import type { Object3D } from 'three';
import type { Built } from '../../src/splats/tree.js';

/** The name of the points that stand for splats where those are not drawn. */
export const CENTRES = 'eyepoint centres';

export const isCentres = ({ name }: Object3D): boolean => name === CENTRES;

export interface SplatSet {
  /** For picking and walking. */
  readonly arrays: Splats;
  readonly built: Built;
  /** For drawing. */
  readonly packed: Pick<ExtSplatsOptions, 'numSplats' | 'extArrays' | 'extra'>;
  /** For framing: some centres of the subject, without haze, floaters and the far background. */
  readonly core: Vec3[];
}

// Which way is up in a scene, as its cameras suggest.
import { SingularValueDecomposition } from 'ml-matrix';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { arc, rotated } from '../../math/rotations.js';
import { across, dot, lengthOf, minus, times, unitOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { linearRows, type Rows } from '../scene/pose-matrix.js';
import { meanOf, meanOuterProduct } from './statistics.js';

/** The variance that the cameras' rights must have in a second direction to span a plane: about 8 degrees either way. */
const LEAST_SPREAD = 0.02;

/** A first guess at up, of any length: the mean of the cameras' own. Nothing if they suggest none. */
export function roughUpOf(cameras: readonly ReadonlyCamera[]): Vec3 | undefined {
  const meanUp = meanOf(cameras.map(({ up }) => up));
  const meanBack = meanOf(cameras.map(({ forward }) => times(forward, -1)));
  // A survey from the air looks straight down, on headings whose ups cancel.
  const guess = lengthOf(meanUp) < 0.3 * lengthOf(meanBack) ? meanBack : meanUp;
  return lengthOf(guess) > 1e-6 ? guess : undefined;
}

/** People hold a camera level, so up is across all the rights. Where those all agree, the rough guess decides. */
export function estimateUp(cameras: readonly ReadonlyCamera[]): Vec3 {
  const rights = new SingularValueDecomposition(meanOuterProduct(cameras.map(({ right }) => [right, right])));
  const [main, , normal] = rights.rightSingularVectors.transpose().to2DArray() as unknown as Vec3[];
  if (rights.diagonal[1] <= LEAST_SPREAD) return unitOf(across(roughUpOf(cameras) ?? cameras[0].up, main));
  // Of the normal's two ends, the one that the cameras' tops lean to, or else the one that they look away from.
  const lean = meanOf(cameras.map(({ up, forward }) => minus(up, times(forward, 0.1))));
  return times(normal, Math.sign(dot(normal, lengthOf(lean) > 1e-6 ? lean : cameras[0].up)) || 1);
}

/** The least rotation that makes a scene's up the world's. */
export function uprightFor(up: Vec3, worldUp: Vec3): Rows {
  const rotation = arc(up, worldUp, [worldUp[1], worldUp[2], worldUp[0]]);
  return linearRows((axis) => rotated(axis, rotation));
}

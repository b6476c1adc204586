// The rotation, scale and translation that fit one set of cameras to another.

import { determinant, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { distanceBetween, dot, minus } from '../../math/tuples.js';
import type { Named } from '../format.js';
import { baseName, stemOf } from '../parsing/files.js';
import { isNumeral } from '../scene/names.js';
import type { Rows } from '../scene/pose-matrix.js';
import { applied } from '../scene/pose-matrix.js';
import { meanOf, meanOuterProduct } from './statistics.js';

/** Seconds within which two frames count as one moment. It is evo's default. */
const SAME_TIME = 0.01;

type Pair = readonly [Named, Named];

/** One tool keeps a folder or an extension that another drops. A name that two cameras share is of no use. */
function pairsByName(ours: readonly Named[], theirs: readonly Named[]): Pair[] {
  const bare = (name: string) => (/\.[a-z]\w{1,3}$/i.test(name) ? stemOf(name) : baseName(name));
  const attempts = [(name: string) => name, bare].map((keyOf) => {
    const [own, other] = [ours, theirs].map((cameras) => {
      const byKey = new Map<string, Named | undefined>();
      for (const named of cameras)
        byKey.set(keyOf(named.name), byKey.has(keyOf(named.name)) ? undefined : named);
      return byKey;
    });
    return [...own].map(([key, named]) => [named, other.get(key)]).filter((pair) => pair.every(Boolean));
  });
  return attempts.sort((a, b) => b.length - a.length)[0] as unknown as Pair[];
}

/** Each frame of the shorter trajectory, with the nearest of the longer. */
function pairsByTime(ours: readonly Named[], theirs: readonly Named[]): Pair[] {
  const timeOf = (named?: Named) => named?.time ?? Infinity;
  const [own, other] = [ours, theirs].map((cameras) =>
    cameras.filter(({ time }) => time !== undefined).sort((a, b) => timeOf(a) - timeOf(b)),
  );
  const [shorter, longer] = own.length <= other.length ? [own, other] : [other, own];
  let i = 0;
  return shorter.flatMap((named): Pair[] => {
    const gapTo = (k: number) => Math.abs(timeOf(longer[k]) - timeOf(named));
    while (gapTo(i + 1) <= gapTo(i)) i++;
    if (gapTo(i) > SAME_TIME) return [];
    return [shorter === own ? [named, longer[i]] : [longer[i], named]];
  });
}

/** How well the `alignTo` option of `adjustCameras` fitted the cameras to the reference ones. */
export interface Alignment {
  /** How many cameras were paired with a reference camera. */
  readonly matched: number;
  /** Whether they were paired by their names or by their timestamps. */
  readonly by: 'name' | 'time';
  /**
   * The root mean square distance that remains between paired positions, in the reference's units. For a trajectory
   * this is the absolute trajectory error (ATE).
   */
  readonly residual: number;
}

/** Umeyama's least-squares fit of the cameras' centres. */
export function fitTo(ours: readonly Named[], theirs: readonly Named[]): [Rows, Alignment] {
  const [byName, byTime] = [pairsByName(ours, theirs), pairsByTime(ours, theirs)];
  // The names of timed frames are numbers, which may agree by chance.
  const areNumbers = byName.every(([{ name }]) => isNumeral(name));
  const isByName = byName.length >= 3 && !(areNumbers && byTime.length >= 3);
  const pairs = isByName ? byName : byTime;
  if (pairs.length < 3)
    throw new RangeError(
      `aligning needs 3 cameras that match, and ${byName.length} do by name and ${byTime.length} by time`,
    );
  const [from, to] = [0, 1].map((side) => pairs.map((pair) => pair[side].camera.position));
  const [fromMean, toMean] = [meanOf(from), meanOf(to)];
  const offsets = from.map((point, i) => [minus(to[i], toMean), minus(point, fromMean)] as const);
  const {
    leftSingularVectors: u,
    rightSingularVectors: v,
    diagonal,
  } = new SingularValueDecomposition(meanOuterProduct(offsets));
  if (!(diagonal[1] > 1e-12 * diagonal[0]))
    throw new RangeError('the matched cameras lie on one line, which leaves the turn about it open');
  const sign = Math.sign(determinant(u) * determinant(v));
  const variance = offsets.reduce((sum, [, offset]) => sum + dot(offset, offset), 0) / offsets.length;
  const scale = (diagonal[0] + diagonal[1] + sign * diagonal[2]) / variance;
  const linear = u
    .mmul(Matrix.diag([scale, scale, sign * scale]))
    .mmul(v.transpose())
    .to2DArray();
  const matrix = linear.map(([x, y, z], i) => [x, y, z, toMean[i] - dot([x, y, z], fromMean)]);
  const squares = from.reduce(
    (sum, point, i) => sum + distanceBetween(applied(matrix, point), to[i]) ** 2,
    0,
  );
  return [
    matrix,
    { matched: pairs.length, by: isByName ? 'name' : 'time', residual: Math.sqrt(squares / pairs.length) },
  ];
}

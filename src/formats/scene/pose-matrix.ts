// A pose as the rows of a matrix, in any axes and either direction.

import { aimAlong } from '../../camera/aim.js';
import { Camera } from '../../camera/camera.js';
import { type Axes, handednessOf, parseAxes } from '../../camera/convention.js';
import { conventions } from '../../camera/conventions.js';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { vector } from '../../math/arithmetic.js';
import { readUnit, readVec3 } from '../../math/checks.js';
import type { Frame } from '../../math/frame.js';
import { cross, dot, lengthOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import type { PoseDirection } from '../types.js';

/** Three or four rows of four. */
export type Rows = readonly (readonly number[])[];

export interface PoseReading {
  readonly direction: PoseDirection;
  readonly axes: Axes;
}

/** How far axes may be from perpendicular and unit before that is worth a warning. */
const RIGID = 1e-3;
const XYZ = [0, 1, 2];
const frames = /* @__PURE__ */ new Map<Axes, Frame>();

function frameOf(axes: Axes): Frame {
  const frame = frames.get(axes) ?? parseAxes('axes', axes);
  frames.set(axes, frame);
  return frame;
}

export const IDENTITY: Rows = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
];

export const inRows = (numbers: readonly number[], width = 4): number[][] =>
  Array.from({ length: numbers.length / width }, (_, i) => numbers.slice(width * i, width * (i + 1)));

export const withLastRow = (rows: Rows): number[][] => [
  ...rows.slice(0, 3).map((row) => [...row]),
  [0, 0, 0, 1],
];

/** The product of two matrices whose last row is 0, 0, 0, 1. */
export const productOf = (a: Rows, b: Rows): number[][] =>
  XYZ.map((i) =>
    [0, 1, 2, 3].map((j) => XYZ.reduce((sum, k) => sum + a[i][k] * b[k][j], j === 3 ? a[i][3] : 0)),
  );

/** The matrix of a function that is linear, such as a rotation. */
export function linearRows(map: (axis: Vec3) => Vec3): Rows {
  const columns = IDENTITY.map(([x, y, z]) => map([x, y, z]));
  return XYZ.map((i) => [...columns.map((column) => column[i]), 0]);
}

export const applied = (matrix: Rows, point: Vec3): Vec3 =>
  matrix.slice(0, 3).map(([x, y, z, w]) => dot([x, y, z], point) + w) as unknown as Vec3;

/** The factor by which a rotation, scale and translation multiplies lengths; 1 for none. */
export const scaleOf = (similarity?: Rows): number =>
  similarity ? Math.hypot(...similarity[0].slice(0, 3)) : 1;

/** The inverse of a rigid pose. */
export const inverseOf = (rows: Rows): number[][] =>
  XYZ.map((i) => [...XYZ.map((k) => rows[k][i]), -XYZ.reduce((sum, k) => sum + rows[k][i] * rows[k][3], 0)]);

/** Poses a camera from the columns of a camera-to-world matrix. */
function setColumns(
  camera: Camera,
  [right, up, forward, eye]: number[][],
  warn: (text: string) => void,
): Camera {
  const axes = [right, up, forward].map((axis) => readVec3('the rotation', axis));
  const volume =
    (-stateOf(camera).spaces.handedness * dot(cross(axes[1], axes[0]), axes[2])) /
    axes.reduce((product, axis) => product * lengthOf(axis), 1);
  if (!(volume > 0.5))
    throw new RangeError(`the rotation is ${volume < -0.5 ? 'a mirror image' : 'singular'}`);
  if (volume < 1 - RIGID ** 2 || axes.some((axis) => Math.abs(lengthOf(axis) - 1) > RIGID)) {
    warn('Scale or shear in the pose was taken out');
  }
  aimAlong(stateOf(camera), readUnit('forward', forward, vector()), readUnit('up', up, vector()));
  camera.setPosition(eye);
  return camera;
}

/** Poses a camera from a camera-to-world matrix. */
export function setRows(camera: Camera, rows: Rows, axes: Axes, warn: (text: string) => void): Camera {
  const [x, y, z, w] = rows[3] ?? [0, 0, 0, 1];
  if (!(Math.hypot(x, y, z) < 2e-4 * Math.abs(w)))
    throw new RangeError("the matrix's last row should be 0, 0, 0, 1; it may be transposed");
  const scale = Math.abs(w - 1) > 1e-4 ? w : 1;
  if (scale !== 1) warn('A matrix that does not end in 1 was divided by its last number');
  const { right, up, forward } = frameOf(axes);
  const along = (axis: ArrayLike<number>) =>
    XYZ.map((i) => XYZ.reduce((sum, k) => sum + rows[i][k] * axis[k], 0) / scale);
  return setColumns(
    camera,
    [along(right), along(up), along(forward), XYZ.map((i) => rows[i][3] / scale)],
    warn,
  );
}

/** The first three rows of a camera-to-world matrix. */
export function rowsOf(camera: ReadonlyCamera, axes: Axes): number[][] {
  const [own, frame] = [stateOf(camera), frameOf(axes)];
  const entry = (i: number, k: number) =>
    own.right[i] * frame.right[k] + own.up[i] * frame.up[k] + own.forward[i] * frame.forward[k] + 0;
  return XYZ.map((i) => [entry(i, 0), entry(i, 1), entry(i, 2), own.position[i] + 0]);
}

/** The camera that the same stored matrix gives when it is read in another way. */
export function reread(camera: ReadonlyCamera, was: PoseReading, now: PoseReading): Camera {
  const stored = rowsOf(camera, was.axes);
  // Left-handed axes under a true rotation mean a left-handed world.
  const isMirrored = handednessOf(frameOf(was.axes)) !== handednessOf(frameOf(now.axes));
  const mirror = stateOf(camera).spaces.handedness < 0 ? conventions.unity : conventions.openCV;
  const { lens, viewport, convention } = camera;
  const result = new Camera({ convention: isMirrored ? mirror : convention, lens, viewport });
  return setRows(result, was.direction === now.direction ? stored : inverseOf(stored), now.axes, () => {});
}

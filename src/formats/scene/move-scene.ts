// Moves cameras and points together, and tells their extras.

import { type Camera, cloneOf } from '../../camera/camera.js';
import type { Convention } from '../../camera/convention.js';
import { convert, convertPoint } from '../../camera/convert.js';
import { calibrated } from '../../camera/lenses.js';
import { isPerspective, withClipRange } from '../../camera/optics.js';
import { stateOf } from '../../camera/readonly-camera.js';
import type { Vec2 } from '../../math/types.js';
import type { Named } from '../format.js';
import type { NamedCamera, Points } from '../types.js';
import { type Extras, hasNewLens, isMoved, NOT_RESIZED, type PixelMap, unlisted } from './extras.js';
import { calibrationOf, hasOwnClipRange } from './pinhole.js';
import { IDENTITY, linearRows, productOf, type Rows, rowsOf, scaleOf, setRows } from './pose-matrix.js';

/** The same entry with another camera. Extras that the program had already made stale stay so. */
function withCamera(named: Named, camera: Camera, change: (extras: Extras) => Partial<Extras>): NamedCamera {
  const extras = named.extras as Extras | undefined;
  if (!extras?.view) return { ...named, camera };
  const { position, orientation } = isMoved(named) ? extras.view : camera;
  const view = {
    ...extras.view,
    position,
    orientation,
    lens: hasNewLens(named) ? extras.view.lens : camera.lens,
  };
  return { ...named, camera, extras: unlisted({ ...extras, ...change(extras), view }) };
}

const movedBy =
  (matrix: Rows) =>
  ({ moved }: Extras) => ({ moved: productOf(matrix, moved ?? IDENTITY) });

/** The matrix that takes points from one convention's world to another's. */
export const worldChange = (from: Convention, to: Convention): Rows =>
  linearRows((axis) => convertPoint(axis, from, to));

export function movedPoints({ positions: from, colors }: Points, matrix: Rows): Points {
  const positions = new Float64Array(from.length);
  for (let i = 0; i < from.length; i += 3)
    for (const [axis, [x, y, z, w]] of matrix.slice(0, 3).entries())
      positions[i + axis] = x * from[i] + y * from[i + 1] + z * from[i + 2] + w;
  return { positions, colors };
}

export const pointsInWorld = (points: Points, from: Convention, to: Convention): Points =>
  movedPoints(points, worldChange(from, to));

export const inWorld = (named: Named, to: Convention): NamedCamera =>
  withCamera(named, convert(named.camera, to), movedBy(worldChange(named.camera.convention, to)));

/** Applies a rotation, a scale and a translation. Lengths that the file itself gave are scaled too. */
export function moved(named: Named, similarity: Rows): NamedCamera {
  const camera = cloneOf(named.camera);
  const [scale, { lens, distance }] = [scaleOf(similarity), camera];
  const axes = camera.convention.node;
  setRows(camera, productOf(similarity, rowsOf(camera, axes)), axes, () => {});
  if (distance !== 1) camera.setDistance(distance * scale);
  if (!isPerspective(stateOf(camera).optics)) camera.zoom(1 / scale);
  if (hasOwnClipRange(lens)) camera.setLens(withClipRange(camera.lens, lens.near * scale, lens.far * scale));
  return withCamera(named, camera, movedBy(similarity));
}

/** Whether one size is another times some factor, rounded in either way. */
export const isResized = ([width, height]: Vec2, [newWidth, newHeight]: Vec2): boolean =>
  Math.abs(newWidth * height - newHeight * width) <= Math.max(width + height, newWidth + newHeight);

/** The camera of an image that has been cropped or resized. */
export function resized(named: Named, map: PixelMap, [width, height]: readonly number[]): NamedCamera {
  const camera = cloneOf(named.camera);
  const { near, far } = camera.lens;
  const { fx, fy, cx, cy, distortion } = calibrationOf(camera, 0.5);
  const [[sx, dx], [sy, dy]] = map;
  const pinhole = { fx: fx * sx, fy: fy * sy, cx: cx * sx + dx, cy: cy * sy + dy, pixelCenter: 0.5 } as const;
  camera.setLens(calibrated({ ...pinhole, width, height, distortion, near, far }));
  camera.setViewport(width, height);
  return withCamera(named, camera, ({ resized: before = NOT_RESIZED }) => ({
    resized: map.map(([scale, offset], i) => [scale * before[i][0], scale * before[i][1] + offset] as const),
  }));
}

import { type Convention, parseConvention } from '../../camera/convention.js';
import { isPerspective } from '../../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { toVec3 } from '../../math/arithmetic.js';
import { fail, flag, onlyKeys, positive, read } from '../../math/checks.js';
import { cross, distanceBetween, dot, times } from '../../math/tuples.js';
import type { Vec2 } from '../../math/types.js';
import type { Named, Warn } from '../format.js';
import { inWorld, isResized, moved, movedPoints, resized, worldChange } from '../scene/move-scene.js';
import { calibrationOf } from '../scene/pinhole.js';
import { applied, IDENTITY, productOf, type Rows, scaleOf, withLastRow } from '../scene/pose-matrix.js';
import { collectWarnings } from '../scene/warnings.js';
import type { FormatName, NamedCamera, Points } from '../types.js';
import { type Alignment, errorsBetween, fitTo } from './align.js';
import { meanOf } from './statistics.js';
import { upOf, uprightFor } from './upright.js';

export type { Alignment };

/**
 * The changes that `adjustCameras` makes. They are applied in the order crop, downscale, transform, world, upright, center, scale.
 */
export interface AdjustOptions {
  /**
   * Fits the intrinsics to images that you have cropped to `[x, y, width, height]`, in whole pixels from the top left.
   */
  crop?: readonly number[];
  /**
   * Fits the intrinsics to images whose sides you have divided by this, after any crop. Sizes are rounded to whole
   * pixels. Default 1.
   */
  downscale?: number;
  /**
   * In place of `downscale`: fits each lens to its photograph's `[width, height]`, by the camera's name, however that
   * was rounded. Cameras with no entry stay as they are.
   */
  photographs?: ReadonlyMap<string, Vec2 | undefined>;
  /** Applies a rotation, a uniform scale and a translation, given as the three or four rows of their matrix. */
  transform?: readonly (readonly number[])[];
  /** Converts the scene to a convention's world axes, such as `conventions.blender` for Z up. */
  world?: Convention;
  /** Rotates the scene so that up, as estimated from how the cameras were held, is the world's up. Default false. */
  upright?: boolean;
  /** Moves the scene so that the mean of the cameras' positions is at the origin. Default false. */
  center?: boolean;
  /** Multiplies all lengths, about the origin. It must be positive. Default 1. */
  scale?: number;
  /**
   * Aligns the scene to reference cameras, such as ground truth, by the rotation, scale and translation that best fit
   * the positions (Umeyama's method). Cameras are matched by name, or else by time within 0.01 s. It needs three that
   * are not on one line, and cannot be combined with `upright`, `center` or `scale`.
   */
  alignTo?: readonly NamedCamera<ReadonlyCamera>[];
  /** With `alignTo`: fits no scale, as suits a trajectory that is metric already. Default false. */
  rigid?: boolean;
}

/** The scene after `adjustCameras`. */
export interface AdjustResult {
  /** The adjusted cameras, in the same order. */
  cameras: NamedCamera<ReadonlyCamera>[];
  /** The points in the new world, if any were given. */
  points?: Points;
  /**
   * The 4 x 4 matrix, as four rows, that takes a point of the old world to the new one. Absent if no option moved the
   * world.
   */
  transform?: number[][];
  /** How well the cameras fit, if `alignTo` was given. */
  alignment?: Alignment;
  /** A sentence for each thing that was skipped or assumed. */
  warnings: string[];
}

function divided(sides: Vec2, downscale: number, name: string, warn: Warn): Vec2 {
  const [width, height] = sides.map((side) => Math.max(Math.round(side / downscale), 1));
  if (width * downscale !== sides[0] || height * downscale !== sides[1])
    warn(`The images do not divide evenly, and were taken to be ${width} x ${height}`, name);
  return [width, height];
}

function fitted(sides: Vec2, photograph: Vec2 | undefined, name: string, warn: Warn): Vec2 {
  if (!photograph) warn('Cameras with no photograph kept their image size', name);
  if (!photograph || isResized(sides, photograph)) return photograph ?? sides;
  throw new RangeError(
    `the photograph ${JSON.stringify(name)} is ${photograph.join(' x ')}, which is no resizing of ${sides.join(' x ')}; it was cropped or turned`,
  );
}

function resize(named: Named, { crop, downscale = 1, photographs }: AdjustOptions, warn: Warn): Named {
  const { name, camera, hasNoLens } = named;
  if (hasNoLens || !isPerspective(stateOf(camera).optics)) {
    warn('Cameras with no lens, or no perspective, were not cropped or downscaled', name);
    return named;
  }
  const image = calibrationOf(camera, 0.5);
  const [x, y, width, height] = crop ?? [0, 0, image.width, image.height];
  if (x + width > image.width || y + height > image.height)
    fail('crop', `inside the ${image.width} x ${image.height} image of ${JSON.stringify(name)}`, crop);
  const size = photographs
    ? fitted([width, height], photographs.get(name), name, warn)
    : divided([width, height], downscale, name, warn);
  if (!crop && size[0] === width && size[1] === height) return named;
  const [across, down] = [size[0] / width, size[1] / height];
  return resized(
    named,
    [
      [across, -x * across],
      [down, -y * down],
    ],
    size,
  );
}

function placing(
  cameras: readonly Named[],
  { upright, center, scale = 1 }: AdjustOptions,
  format?: FormatName,
): Rows {
  const turn = upright
    ? uprightFor(
        upOf(
          cameras.map(({ camera }) => camera),
          format,
        ),
        toVec3(stateOf(cameras[0].camera).spaces.world.up),
      )
    : IDENTITY;
  const middle = applied(turn, center ? meanOf(cameras.map(({ camera }) => camera.position)) : [0, 0, 0]);
  return turn.map(([x, y, z], i) => [x, y, z, -middle[i]].map((value) => value * scale + 0));
}

function checkSimilarity(rows: Rows): void {
  const numbers = read('transform', rows?.flat?.(), new Float64Array(rows?.length === 3 ? 12 : 16));
  if (`${numbers.slice(12)}` !== `${[0, 0, 0, 1].slice(0, numbers.length - 12)}`)
    fail("transform's last row", '0, 0, 0, 1; it may be transposed', rows[3]);
  const [x, y, z] = rows.map(([a, b, c]) => times([a, b, c], 1 / scaleOf(rows)));
  const misses = [dot(x, y), dot(y, y) - 1, distanceBetween(cross(x, y), z)];
  if (!misses.every((miss) => Math.abs(miss) < 1e-3))
    throw new RangeError(
      'transform should rotate, scale evenly and translate, and it mirrors, shears or stretches',
    );
}

function checkOptions(options: AdjustOptions): void {
  const names = [
    'crop',
    'downscale',
    'photographs',
    'transform',
    'world',
    'upright',
    'center',
    'scale',
    'alignTo',
    'rigid',
  ];
  const {
    crop,
    downscale = 1,
    world,
    upright = false,
    center = false,
    scale,
    alignTo,
    rigid = false,
  } = onlyKeys('options', options, names);
  const isPixels = (value: number, i: number) => Number.isInteger(value) && value >= (i < 2 ? 0 : 1);
  if (crop !== undefined && !read('crop', crop, new Float64Array(4)).every(isPixels))
    fail('crop', 'x, y, width and height in whole pixels', crop);
  positive('downscale', downscale);
  if (options.photographs && downscale !== 1)
    throw new RangeError('the photographs set the image size, so leave downscale out');
  if (options.transform !== undefined) checkSimilarity(options.transform);
  if (flag('rigid', rigid) && !alignTo)
    throw new RangeError('rigid is a way to align, so it needs cameras to align to');
  positive('scale', scale ?? 1);
  if (world !== undefined) parseConvention(world, 'world');
  const isPlaced = [flag('upright', upright), flag('center', center), scale !== undefined].includes(true);
  if (alignTo && isPlaced)
    throw new RangeError('aligning sets the up, the centre and the scale itself, so leave those out');
}

/**
 * Fits a scene's intrinsics to cropped or downscaled images, and rotates, centres, scales or aligns its world. Cameras,
 * points and COLMAP's 2D observations change together. The given scene is not modified, and nor are any photographs.
 *
 * @throws RangeError or TypeError for a bad option, no cameras, a crop that is outside an image, or cameras that cannot
 *   be aligned.
 * @example
 * ```ts
 * const { cameras, points } = adjustCameras(readCameras(files), { downscale: 2, upright: true, center: true });
 * ```
 */
export function adjustCameras(
  scene: {
    readonly cameras: readonly NamedCamera<ReadonlyCamera>[];
    readonly points?: Points;
    readonly format?: FormatName;
  },
  options: AdjustOptions,
): AdjustResult {
  checkOptions(options);
  if (!(scene?.cameras?.length > 0))
    fail('scene.cameras', 'an array of one or more { name, camera }', scene?.cameras);
  const {
    crop,
    downscale = 1,
    photographs,
    transform,
    world,
    upright,
    center,
    scale,
    alignTo,
    rigid = false,
  } = options;
  const { warn, list } = collectWarnings();
  let cameras = scene.cameras.map((named) =>
    crop || downscale !== 1 || photographs ? resize(named, options, warn) : named,
  );
  let matrix: Rows | undefined;
  function apply(change: Rows, move = (named: Named): Named => moved(named, change)): void {
    cameras = cameras.map(move);
    matrix = productOf(change, matrix ?? IDENTITY);
  }
  if (transform) apply(transform);
  if (world) apply(worldChange(cameras[0].camera.convention, world), (named) => inWorld(named, world));

  const handednessOf = ({ camera }: Named) => stateOf(camera).spaces.handedness;
  if (alignTo?.some((other) => handednessOf(other) !== handednessOf(cameras[0])))
    throw new RangeError(
      'one of the two worlds is left-handed, so no rotation can align them; convert it first',
    );
  if (alignTo) apply(fitTo(cameras, alignTo, rigid));
  else if (upright || center || scale !== undefined) apply(placing(cameras, options, scene.format));
  const alignment = alignTo && errorsBetween(cameras, alignTo);
  const points = scene.points && matrix ? movedPoints(scene.points, matrix) : scene.points;
  return { cameras, points, transform: matrix && withLastRow(matrix), alignment, warnings: list() };
}

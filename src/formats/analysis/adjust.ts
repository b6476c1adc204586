import { type Convention, parseConvention } from '../../camera/convention.js';
import { isPerspective } from '../../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { toVec3 } from '../../math/arithmetic.js';
import { fail, flag, onlyKeys, positive, read } from '../../math/checks.js';
import type { Named, Warn } from '../format.js';
import { inWorld, moved, movedPoints, resized, worldChange } from '../scene/move-scene.js';
import { calibrationOf } from '../scene/pinhole.js';
import { applied, IDENTITY, productOf, type Rows, withLastRow } from '../scene/pose-matrix.js';
import { collectWarnings } from '../scene/warnings.js';
import type { NamedCamera, Points } from '../types.js';
import { type Alignment, fitTo } from './align.js';
import { meanOf } from './statistics.js';
import { estimateUp, uprightFor } from './upright.js';

export type { Alignment };

/**
 * The changes that `adjustCameras` makes. They are applied in the order crop, downscale, world, upright, center, scale.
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

function resize(named: Named, crop: readonly number[] | undefined, downscale: number, warn: Warn): Named {
  const { name, camera, hasNoLens } = named;
  if (hasNoLens || !isPerspective(stateOf(camera).optics)) {
    warn('Cameras with no lens, or no perspective, were not cropped or downscaled', name);
    return named;
  }
  const image = calibrationOf(camera, 0.5);
  const [x, y, width, height] = crop ?? [0, 0, image.width, image.height];
  if (x + width > image.width || y + height > image.height)
    fail('crop', `inside the ${image.width} x ${image.height} image of ${JSON.stringify(name)}`, crop);
  const size = [width, height].map((side) => Math.max(Math.round(side / downscale), 1));
  if (size[0] * downscale !== width || size[1] * downscale !== height)
    warn(`The images do not divide evenly, and were taken to be ${size.join(' x ')}`, name);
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

function placing(cameras: readonly Named[], { upright, center, scale = 1 }: AdjustOptions): Rows {
  const turn = upright
    ? uprightFor(
        estimateUp(cameras.map(({ camera }) => camera)),
        toVec3(stateOf(cameras[0].camera).spaces.world.up),
      )
    : IDENTITY;
  const middle = applied(turn, center ? meanOf(cameras.map(({ camera }) => camera.position)) : [0, 0, 0]);
  return turn.map(([x, y, z], i) => [x, y, z, -middle[i]].map((value) => value * scale + 0));
}

function checkOptions(options: AdjustOptions): void {
  const names = ['crop', 'downscale', 'world', 'upright', 'center', 'scale', 'alignTo'];
  const {
    crop,
    downscale = 1,
    world,
    upright = false,
    center = false,
    scale,
    alignTo,
  } = onlyKeys('options', options, names);
  const isPixels = (value: number, i: number) => Number.isInteger(value) && value >= (i < 2 ? 0 : 1);
  if (crop !== undefined && !read('crop', crop, new Float64Array(4)).every(isPixels))
    fail('crop', 'x, y, width and height in whole pixels', crop);
  positive('downscale', downscale);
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
  scene: { readonly cameras: readonly NamedCamera<ReadonlyCamera>[]; readonly points?: Points },
  options: AdjustOptions,
): AdjustResult {
  checkOptions(options);
  if (!(scene?.cameras?.length > 0))
    fail('scene.cameras', 'an array of one or more { name, camera }', scene?.cameras);
  const { crop, downscale = 1, world, upright, center, scale, alignTo } = options;
  const { warn, list } = collectWarnings();
  let cameras = scene.cameras.map((named) =>
    crop || downscale !== 1 ? resize(named, crop, downscale, warn) : named,
  );
  let matrix: Rows | undefined = world && worldChange(cameras[0].camera.convention, world);
  if (world) cameras = cameras.map((named) => inWorld(named, world));

  const handednessOf = ({ camera }: Named) => stateOf(camera).spaces.handedness;
  if (alignTo?.some((other) => handednessOf(other) !== handednessOf(cameras[0])))
    throw new RangeError(
      'one of the two worlds is left-handed, so no rotation can align them; convert it first',
    );
  const isPlaced = upright || center || scale !== undefined;
  const [similarity, alignment] = alignTo ? fitTo(cameras, alignTo) : [isPlaced && placing(cameras, options)];
  if (similarity) {
    cameras = cameras.map((named) => moved(named, similarity));
    matrix = productOf(similarity, matrix ?? IDENTITY);
  }
  const points = scene.points && matrix ? movedPoints(scene.points, matrix) : scene.points;
  return { cameras, points, transform: matrix && withLastRow(matrix), alignment, warnings: list() };
}

// The files that flags name: points, a lens and a transform.
import { existsSync } from 'node:fs';
import * as z from 'zod';
import { calibrated } from '../camera/lenses.js';
import type { Points, ReadOptions } from '../formats/index.js';
import { FormatError } from '../formats/parsing/files.js';
import { Input } from '../formats/parsing/input.js';
import { readMatrixFile } from '../formats/parsing/matrix-file.js';
import { readPlyPoints } from '../formats/parsing/ply-points.js';
import { ownExtras } from '../formats/scene/extras.js';
import { calibrationOf } from '../formats/scene/pinhole.js';
import { inRows, inverseOf, productOf, type Rows, scaleOf } from '../formats/scene/pose-matrix.js';
import { isFile, open } from './disk.js';
import { type Loaded, load, loadGeometry, someCameraPathsOf } from './load.js';

export async function pointsIn(path: string): Promise<Points> {
  const points =
    isFile(path) && /\.ply$/i.test(path)
      ? readPlyPoints(open(path), () => {})
      : (await loadGeometry(path)).points;
  if (!points?.positions.length) throw new Error(`${path}: it holds no points`);
  return points;
}

/** fx, fy, cx and cy, if a file is a bare camera matrix: 3 x 3, or at the top left of 3 x 4 or 4 x 4. */
function cameraMatrixIn(path: string): number[] | undefined {
  try {
    const numbers = isFile(path) ? readMatrixFile(new Input(open(path))) : [];
    const [[fx, skew, cx], [zero, fy, cy], last] = [
      ...inRows(numbers, numbers.length === 9 ? 3 : 4),
      [],
      [],
      [],
    ];
    const isCameraMatrix =
      [9, 12, 16].includes(numbers.length) && `${[skew, zero, last.slice(0, 3)]}` === '0,0,0,0,1';
    return isCameraMatrix && cx > 0 ? [fx, fy, cx, cy] : undefined;
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

/** The lens that `--intrinsics` stands for, and what is to be said of it. */
export async function intrinsicsIn(
  text: string,
  options: ReadOptions,
): Promise<[ReadOptions['intrinsics'], warnings: string[]]> {
  const numbers = /^[-+\d.,e\s]+$/i.test(text)
    ? text.split(',').map((word) => Number(word || 'none'))
    : cameraMatrixIn(text);
  const assumed =
    "The intrinsics were taken to have the first pixel's centre at 0.5, as in COLMAP; for those of OpenCV, ROS, TUM or KITTI give --pixel-center 0.";
  if (numbers) return [numbers, options.pixelCenter === undefined ? [assumed] : []];

  const { imageSize, image, fisheye } = options;
  const { cameras, warnings } = await load(someCameraPathsOf(text), { imageSize, image, fisheye });
  const [{ name, camera, hasNoLens }] = cameras;
  if (hasNoLens) throw new Error(`${text}: it has no lens either`);
  const hasOthers = new Set(cameras.map((other) => JSON.stringify(other.camera.lens))).size > 1;
  const taken = hasOthers
    ? [`${text} has several lenses, and that of ${JSON.stringify(name)} was taken.`]
    : [];
  return [calibrated(calibrationOf(camera, 0.5)), [...warnings, ...taken]];
}

const scaled = (rows: Rows, factor: number) => rows.map((row) => row.map((value) => value * factor));

/** What takes a transforms.json back to the world that it was made from. */
function undoingOf({ cameras }: Loaded): Rows | undefined {
  const schema = z.object({
    applied_transform: z.array(z.array(z.number()).length(4)).min(3),
    applied_scale: z.number().default(1),
  });
  const given = schema.safeParse(ownExtras(cameras[0], 'nerf')?.file.keys).data;
  if (!given) return undefined;
  const applied = scaled(given.applied_transform, given.applied_scale);
  return scaled(inverseOf(applied), scaleOf(applied) ** -2);
}

/** A matrix, or nerfstudio's dataparser_transforms.json, as it applies to a scene. */
export function transformIn(path: string, scene: Loaded): Rows {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file`);
  const input = new Input(open(path));
  const numbers = readMatrixFile(input, 'transform');
  if (![12, 16].includes(numbers.length))
    throw new Error(`${path}: it should have a 4 x 4 or 3 x 4 matrix, and has ${numbers.length} numbers`);
  if (!/"scale"\s*:/.test(input.head)) return inRows(numbers);
  const transform = scaled(
    inRows(numbers.slice(0, 12)),
    input.document.check(z.number().positive(), 'scale'),
  );
  // nerfstudio's starts from before whatever the dataset says was applied to it.
  const undoing = undoingOf(scene);
  return undoing ? productOf(transform, undoing) : transform;
}

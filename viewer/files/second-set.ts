import { type AdjustResult, adjustCameras, type ReadResult } from 'eyepoint/formats';
import type { Object3D } from 'three';
import { errorsBetween } from '../../src/formats/analysis/align.js';
import { scaleOf } from '../../src/formats/scene/pose-matrix.js';
import { asShown } from '../scene/axes.js';
import { drawSet, SECOND_COLOR } from '../scene/frusta.js';
import { unzipped } from './archives.js';
import { readCameraFiles } from './camera-files.js';
import { nameOf, Shelf } from './shelf.js';
import { sortOut } from './sort-out.js';
import type { Request } from './sources.js';

type Cameras = AdjustResult['cameras'];

const brief = (value: number) => Number(value.toPrecision(3));

/** A little smaller than the first set's, so that both can be seen where they agree. */
const SIZE = 0.7;

function aligned({ cameras }: ReadResult, first: ReadResult): { cameras: Cameras; fit: string } {
  try {
    const result = adjustCameras({ cameras }, { alignTo: first.cameras });
    return { cameras: result.cameras, fit: `aligned at a scale of ${brief(scaleOf(result.transform))}` };
  } catch (error) {
    return { cameras, fit: `not aligned: ${(error as Error).message}` };
  }
}

function errorsOf(cameras: Cameras, first: ReadResult): string {
  const shown = (set: Cameras) => set.map((named) => ({ ...named, camera: asShown(named.camera) }));
  try {
    const { matched, by, residual, angleResidual } = errorsBetween(shown(cameras), shown(first.cameras));
    const degrees = Number(((angleResidual * 180) / Math.PI).toFixed(3));
    return `${matched} matched by ${by}. The RMS error is ${brief(Number(residual.toFixed(9)))} in position, and ${degrees}° in angle.`;
  } catch {
    return 'Too few match by name or by time to be compared.';
  }
}

/** A second set of cameras to show beside the first, and a sentence on how the two compare. */
export async function readSecondSet(
  { second = [], aligns }: Request,
  first: ReadResult,
  { progress, notes }: Shelf,
  frustumLength: number,
): Promise<{ object: Object3D; comparison: string }> {
  const shelf = await unzipped(new Shelf(second, progress, notes));
  const { cameraFiles, meshes } = await sortOut(shelf, {});
  const files = cameraFiles.length > 0 ? cameraFiles : meshes;
  const read = await readCameraFiles(files, shelf, { animation: true });
  const { cameras, fit } = aligns ? aligned(read, first) : { ...read, fit: 'in their own coordinates' };
  return {
    object: drawSet(
      { ...read, cameras: cameras.map(({ camera }) => asShown(camera)) },
      SIZE * frustumLength,
      SECOND_COLOR,
    ),
    comparison: `${nameOf(files[0])}, in blue: ${cameras.length} cameras, ${fit}. ${errorsOf(cameras, first)}`,
  };
}

import { type AdjustResult, type Alignment, adjustCameras, type ReadResult } from 'eyepoint/formats';
import type { Object3D } from 'three';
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

function aligned({ cameras }: ReadResult, first: ReadResult): { cameras: Cameras; fit: string } {
  try {
    const result = adjustCameras({ cameras }, { alignTo: first.cameras });
    const { matched, by, residual } = result.alignment as Alignment;
    const scale = brief(scaleOf(result.transform));
    const fit = `${matched} matched by ${by}, at a scale of ${scale}. The RMS residual is ${brief(residual)}`;
    return { cameras: result.cameras, fit };
  } catch (error) {
    return { cameras, fit: `not aligned: ${(error as Error).message}` };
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
      frustumLength,
      SECOND_COLOR,
    ),
    comparison: `${nameOf(files[0])}, in blue: ${cameras.length} cameras, ${fit}.`,
  };
}

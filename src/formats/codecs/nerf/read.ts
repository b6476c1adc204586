import * as z from 'zod';
import { conventions } from '../../../camera/conventions.js';
import type { Reading } from '../../format.js';
import type { Document } from '../../parsing/document.js';
import { baseName } from '../../parsing/files.js';
import { readPlyPointsOrWarn } from '../../parsing/ply-points.js';
import { extrasOf, fileExtras, otherKeys } from '../../scene/extras.js';
import { lensless, withLens } from '../../scene/pinhole.js';
import { setRows } from '../../scene/pose-matrix.js';
import { NOT_A_NUMBER } from '../../scene/warnings.js';
import type { NamedCamera, Scene } from '../../types.js';
import { intrinsics, lensKeysOf, lensOf } from './lens.js';

/** A null stands for a NaN. */
const matrix = z.array(z.array(z.number().nullable()).length(4)).min(3).max(4);
const transforms = intrinsics.extend({
  frames: z.array(
    intrinsics.extend({
      file_path: z.string().optional(),
      transform_matrix: matrix.optional(),
      transform_matrix_start: matrix.optional(),
    }),
  ),
  ply_file_path: z.string().optional(),
});

const isAllNumbers = (rows: (number | null)[][]): rows is number[][] => !rows.flat().includes(null);

function pointsAt(path: string, { files, warn }: Reading): Scene['points'] {
  const file = files.find(({ name }) => baseName(name) === baseName(path));
  if (!file) warn(`The points were left out: ${JSON.stringify(path)} was not among the files`);
  return file && readPlyPointsOrWarn(file, warn);
}

export function readTransforms(document: Document, reading: Reading): Scene {
  const { frames, ...shared } = document.check(transforms);
  const points = shared.ply_file_path === undefined ? undefined : pointsAt(shared.ply_file_path, reading);
  const file = fileExtras(
    'nerf',
    document.name,
    otherKeys(shared, [...lensKeysOf(shared), ...(points ? ['ply_file_path'] : [])]),
  );
  const cameras = frames.flatMap((frame, i) =>
    document.at(['frames', i], (): NamedCamera[] => {
      const name = frame.file_path ?? String(i);
      const warn = (text: string) => reading.warn(text, name);
      const rows = frame.transform_matrix ?? frame.transform_matrix_start;
      if (!rows) throw new RangeError('it has no transform_matrix');
      if (!isAllNumbers(rows)) {
        warn(NOT_A_NUMBER);
        return [];
      }
      const named = withLens(name, lensOf(shared, frame, name, reading), conventions.blender);
      setRows(named.camera, rows, 'RUB', warn);
      const extras = extrasOf(
        file,
        otherKeys(frame, [...lensKeysOf(frame), 'file_path', 'transform_matrix']),
      );
      return [{ ...named, extras }];
    }),
  );
  return { cameras, points };
}

/** What `ns-export cameras` writes: a list of poses, with no lens. */
export function readExport(document: Document, { warn }: Reading): Scene {
  const entry = z.looseObject({
    file_path: z.string(),
    transform: z.array(z.array(z.number()).length(4)).min(3).max(4),
  });
  const file = fileExtras('nerf', document.name);
  const cameras = document.check(z.array(entry)).map(({ file_path: name, transform, ...others }, i) => {
    const named = lensless(name, conventions.blender);
    document.at([i], () => setRows(named.camera, transform, 'RUB', (text) => warn(text, name)));
    return { ...named, extras: extrasOf(file, others) };
  });
  return { cameras };
}

// A model's files have no mark inside, so they are known by their names, as COLMAP itself knows them.
import { baseName } from '../../parsing/files.js';
import type { Model } from './model.js';

const PARTS = ['cameras', 'images', 'points3D', 'rigs', 'frames'] as const satisfies (keyof Model)[];

export type PartName = (typeof PARTS)[number];

/** Gaussian splatting's tools leave the points in this file. */
export const CLOUD_FILE = 'points3D.ply';
/** Either of these gives the poses. */
export const POSE_PARTS: readonly PartName[] = ['images', 'frames'];
/** Only newer models have these. */
export const RIG_PARTS: readonly PartName[] = ['rigs', 'frames'];

/** Which part of a model a path names, in any case of letters. The extension is given in lower case. */
export function colmapFileOf(path: string): { part: PartName; extension: string } | undefined {
  const name = baseName(path).toLowerCase();
  if (name === CLOUD_FILE.toLowerCase()) return { part: 'points3D', extension: 'ply' };
  const [, stem, extension] = name.match(/^(\w+)\.(bin|txt)$/) ?? [];
  const part = PARTS.find((one) => one.toLowerCase() === stem);
  return part && { part, extension };
}

export const isColmapName = (path: string): boolean => colmapFileOf(path) !== undefined;

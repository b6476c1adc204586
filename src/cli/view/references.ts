// The names of the files that a mesh or a camera file needs.

import { readFileSync } from 'node:fs';
import { companionsOf } from '../../folders/companions.js';
import type { CameraFile } from '../../formats/index.js';
import { isGlb, jsonOfGlb } from '../../formats/parsing/glb.js';
import { readPlyHeader } from '../../formats/parsing/ply-header.js';

/** The ways in which one reference may be meant, the likeliest first. */
export type Spellings = string[];

const textOf = ({ bytes }: CameraFile) => new TextDecoder().decode(bytes);

const valuesOf = (file: CameraFile, keyword: string): string[] =>
  [...textOf(file).matchAll(new RegExp(`^[ \\t]*(?:${keyword})[ \\t]+(.*\\S)`, 'gim'))].map(
    ([, rest]) => rest,
  );

function inGltf(file: CameraFile): Spellings[] {
  const { buffers = [], images = [] } = JSON.parse(textOf(isGlb(file) ? jsonOfGlb(file) : file));
  return [...buffers, ...images].filter(({ uri }) => uri && !uri.startsWith('data:')).map(({ uri }) => [uri]);
}

/** One line may name several libraries, and a name may have spaces. */
const inObj = (file: CameraFile): Spellings[] =>
  valuesOf(file, 'mtllib').flatMap((line) => line.split(/(?<=\.mtl)\s+/i).map((name) => [name]));

/** Options come before a map's name, so the name is some tail of the line. */
const inMtl = (file: CameraFile): Spellings[] =>
  valuesOf(file, 'map_\\w+|bump|disp|norm').map((line) =>
    line.startsWith('-') ? [...line.matchAll(/\s+/g)].map((gap) => line.slice(gap.index).trim()) : [line],
  );

const inPly = ({ bytes }: CameraFile): Spellings[] =>
  readPlyHeader(bytes)?.textures.map((name) => [name]) ?? [];

const FINDERS: [RegExp, (file: CameraFile) => Spellings[]][] = [
  [/\.(gltf|glb)$/i, inGltf],
  [/\.obj$/i, inObj],
  [/\.mtl$/i, inMtl],
  [/\.ply$/i, inPly],
  [/\.(txt|kitti|csv|json)$/i, (file) => companionsOf(file).map((name) => [name])],
];

export function referencesIn(path: string): Spellings[] {
  const [, find] = FINDERS.find(([kind]) => kind.test(path)) ?? [];
  try {
    return find?.({ name: path, bytes: readFileSync(path) }) ?? [];
  } catch {
    // The viewer says what is wrong with it.
    return [];
  }
}

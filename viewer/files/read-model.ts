import { Group, Mesh } from 'three';
import { type Content, createModel, type Model } from '../model.js';
import { looksLike3vn, parse3vn } from './3vn.js';
import { parseGltf } from './gltf.js';
import { parseObj } from './obj.js';
import { plainMesh, plainPoints } from './plain-look.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

type Reader = (file: File, companions: File[]) => Promise<Content>;

const readGltf: Reader = async (file, companions) => parseGltf(await file.arrayBuffer(), companions);
const read3vn: Reader = async (file) => ({ object: plainMesh(parse3vn(await file.text())) });

const READERS = new Map<string, Reader>([
  ['glb', readGltf],
  ['gltf', readGltf],
  ['3vn', read3vn],
  ['stl', async (file) => ({ object: plainMesh(parseStl(await file.arrayBuffer())), up: '+Z' })],
  [
    'obj',
    async (file) => {
      const object = new Group();
      for (const part of parseObj(await file.text()))
        object.add((part instanceof Mesh ? plainMesh : plainPoints)(part.geometry));
      return { object };
    },
  ],
  [
    'ply',
    async (file) => {
      const { geometry, isCloud } = parsePly(await file.arrayBuffer());
      return { object: (isCloud ? plainPoints : plainMesh)(geometry) };
    },
  ],
]);

const readerOf = ({ name }: File) => READERS.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase());

/** Of files that came together, the model; the others may be its buffers and textures. */
export const mainFileOf = (files: File[]): File => files.find(readerOf) ?? files[0];

/** @throws Error whose message is the cause, to follow the file's name. */
export async function readModel(file: File, companions: File[]): Promise<Model> {
  if (file.size === 0) throw new Error('it is empty');
  // Hill's meshes are often passed round as .txt.
  const read = readerOf(file) ?? (looksLike3vn(await file.slice(0, 256).text()) ? read3vn : undefined);
  if (!read) throw new Error('it is not an OBJ, STL, PLY, glTF, GLB or 3VN file');
  return createModel(file.name, await read(file, companions));
}

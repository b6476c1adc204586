import { UP_AXES } from '../scene/axes.js';
import type { Content } from '../scene/content.js';
import { plainMesh } from '../scene/plain-look.js';
import { checkVertices } from '../scene/world-primitives.js';
import { looksLike3vn, parse3vn } from './3vn.js';
import { readGltf } from './gltf.js';
import { readObj } from './obj.js';
import { readPly } from './ply.js';
import { headOf, type Shelf, type Source } from './shelf.js';
import { type SplatFile, splatsInSog, splatsInSplat, splatsInSpz } from './splat-files.js';
import { readSplats } from './splats.js';
import { parseStl } from './stl.js';

type Reader = (source: Source, shelf: Shelf) => Promise<Content>;

const read3vn: Reader = async (source, shelf) => ({ object: plainMesh(parse3vn(await shelf.text(source))) });

const readStl: Reader = async (source, shelf) => ({
  object: plainMesh(parseStl(await shelf.bytes(source))),
  up: UP_AXES['+Z'].up,
});

const splatReader =
  (describe: (bytes: Uint8Array) => SplatFile): Reader =>
  async (source, shelf) => {
    const bytes = new Uint8Array(await shelf.bytes(source));
    return readSplats(source, bytes, describe(bytes), shelf);
  };

const READERS = new Map<string, Reader>(
  Object.entries({
    ...{ glb: readGltf, gltf: readGltf, obj: readObj, stl: readStl, ply: readPly, '3vn': read3vn },
    ...{ splat: splatReader(splatsInSplat), spz: splatReader(splatsInSpz), sog: splatReader(splatsInSog) },
  }),
);

const readerOf = ({ path }: Source) => READERS.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());

/** Hill's meshes are often passed round as .txt. */
export const isUnnamed3vn = async (source: Source, shelf: Shelf): Promise<boolean> =>
  looksLike3vn(headOf(await shelf.bytes(source)));

/** @throws Error whose message is the cause, to follow the file's name. */
export async function readMesh(source: Source, shelf: Shelf): Promise<Content> {
  if (source.size === 0) throw new Error('it is empty');
  const content = await (readerOf(source) ?? read3vn)(source, shelf);
  checkVertices(content.object);
  return content;
}

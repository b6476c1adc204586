// What a file of Gaussian splats says of itself, before anything is decoded.
import type { Vec3 } from 'eyepoint';
import { Gunzip, unzipSync } from 'fflate';
import { viewOf } from '../../src/formats/parsing/files.js';
import { plyType, readPlyHeader } from '../../src/formats/parsing/ply-header.js';
import { UP_AXES } from '../scene/axes.js';

export interface SplatFile {
  readonly count: number;
  readonly up: Vec3;
}

/** Trainers keep COLMAP's world, whose Y points roughly down. */
const TRAINED_UP = UP_AXES['−Y'].up;
const SPLAT_BYTES = 32;
/** "NGSP" */
const SPZ_MAGIC = 0x5053474e;

/** Nothing for a mesh or a plain cloud. */
export function splatsInPly(bytes: Uint8Array): SplatFile | undefined {
  const header = readPlyHeader(bytes);
  const vertices = header?.elements.find(({ name }) => name === 'vertex');
  const has = (wanted: string) => vertices?.properties.some(({ name }) => name === wanted);
  if (!header || !vertices || header.isText || !((has('scale_0') && has('rot_0')) || has('packed_position')))
    return undefined;
  const needed = header.elements.reduce(
    (sum, { count, properties }) =>
      sum + count * properties.reduce((size, { type }) => size + (plyType(type)?.size ?? 0), 0),
    header.length,
  );
  if (bytes.length < needed) throw new Error(`it ends before the ${vertices.count} splats that it declares`);
  const isFromNerfstudio = /Vertical Axis: z/i.test(
    new TextDecoder().decode(bytes.subarray(0, header.length)),
  );
  return { count: vertices.count, up: isFromNerfstudio ? UP_AXES['+Z'].up : TRAINED_UP };
}

export function splatsInSplat({ length }: Uint8Array): SplatFile {
  if (length % SPLAT_BYTES !== 0)
    throw new Error(`it is cut short, or is no .splat file: each splat takes ${SPLAT_BYTES} bytes`);
  return { count: length / SPLAT_BYTES, up: TRAINED_UP };
}

export function splatsInSpz(bytes: Uint8Array): SplatFile {
  let start = bytes;
  // Before version 4, the header is compressed too.
  if (bytes[0] === 0x1f)
    new Gunzip((chunk) => {
      if (start === bytes) start = chunk;
    }).push(bytes.subarray(0, 4096));
  if (start.length < 12 || viewOf(start).getUint32(0, true) !== SPZ_MAGIC)
    throw new Error('it does not start as an SPZ file does');
  return { count: viewOf(start).getUint32(8, true), up: UP_AXES['+Y'].up };
}

export function splatsInSog(bytes: Uint8Array): SplatFile {
  try {
    const [meta] = Object.values(unzipSync(bytes, { filter: ({ name }) => name.endsWith('meta.json') }));
    const { count, means } = JSON.parse(new TextDecoder().decode(meta));
    return { count: count ?? means.shape[0], up: TRAINED_UP };
  } catch {
    throw new Error('it is cut short, or is no zip with a meta.json, as a SOG file is');
  }
}

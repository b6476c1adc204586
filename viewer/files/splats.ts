// Decodes Gaussian splats with Spark, and indexes them. Spark's own workers end with the one that this runs in.
import type { ExtSplats } from '@sparkjsdev/spark';
import { BufferAttribute, Color, SRGBColorSpace } from 'three';
import { boundsOf } from '../../src/splats/bounds.js';
import { buildTree, SplatTree } from '../../src/splats/tree.js';
import { coreOf } from '../scene/bulk.js';
import type { Content } from '../scene/content.js';
import { plainPoints } from '../scene/plain-look.js';
import { CENTRES, type SplatSet } from '../scene/splats.js';
import { geometryOf } from '../scene/survey.js';
import { nameOf, type Shelf, type Source } from './shelf.js';
import type { SplatFile } from './splat-files.js';

/** Each takes about 300 bytes of the page's and the GPU's memory. */
const MOST_SPLATS = 8e6;

/** Spark is WebAssembly, which a browser may have switched off. */
export const canDecodeSplats = (): boolean => 'WebAssembly' in globalThis;

async function decoded(source: Source, bytes: Uint8Array): Promise<ExtSplats> {
  const { ExtSplats } = await import('@sparkjsdev/spark');
  // Spark would take a # or a ? in a name for the end of an address.
  const fileName = `splats${source.path.slice(source.path.lastIndexOf('.'))}`;
  return new ExtSplats({ fileBytes: bytes, fileName }).initialized.catch((error) => {
    throw new Error(`it is damaged, or of a kind that Spark does not read (${error?.message ?? error})`);
  });
}

function arraysOf(splats: ExtSplats) {
  const [positions, scales, rotations, opacities] = [3, 3, 4, 1].map(
    (each) => new Float32Array(each * splats.numSplats),
  );
  const [colors, linear] = [new Uint16Array(positions.length), new Color()];
  splats.forEachSplat((i, center, scale, rotation, opacity, { r, g, b }) => {
    center.toArray(positions, 3 * i);
    scale.toArray(scales, 3 * i);
    rotation.toArray(rotations, 4 * i);
    opacities[i] = Math.min(opacity, 1);
    linear.setRGB(r, g, b, SRGBColorSpace);
    colors.set(
      [linear.r, linear.g, linear.b].map((level) => 0xffff * Math.min(Math.max(level, 0), 1)),
      3 * i,
    );
  });
  return { arrays: { positions, scales, rotations, opacities }, colors };
}

/** The centres as points, without those that are not finite. */
function centresOf({ order }: SplatTree, positions: Float32Array, colors: Uint16Array) {
  const kept = order.slice().sort();
  const sourceOf = (i: number) => 3 * kept[Math.floor(i / 3)] + (i % 3);
  const places = new Float32Array(3 * kept.length).map((_, i) => positions[sourceOf(i)]);
  const tints = new Uint16Array(3 * kept.length).map((_, i) => colors[sourceOf(i)]);
  const points = plainPoints(geometryOf(places).setAttribute('color', new BufferAttribute(tints, 3, true)));
  return Object.assign(points, { name: CENTRES });
}

export async function readSplats(
  source: Source,
  bytes: Uint8Array,
  { count, up }: SplatFile,
  shelf: Shelf,
): Promise<Content> {
  if (count > MOST_SPLATS)
    throw new Error(
      `it has ${count.toLocaleString('en-US')} splats, and the viewer's limit is ${MOST_SPLATS / 1e6} million`,
    );
  if (!(count > 0)) throw new Error('it holds no splats');
  if (!canDecodeSplats()) throw new Error('this browser has no WebAssembly, which decoding it needs');
  shelf.progress(`Decoding ${nameOf(source)}`);
  const splats = await decoded(source, bytes);
  shelf.progress('Preparing for picking');
  const { arrays, colors } = arraysOf(splats);
  const built = buildTree(arrays);
  const tree = new SplatTree(arrays, built);
  const { numSplats, extArrays, extra } = splats;
  const set: SplatSet = {
    arrays,
    built,
    packed: { numSplats, extArrays, extra },
    core: coreOf(arrays, boundsOf(tree)),
  };
  return { object: centresOf(tree, arrays.positions, colors), up, splats: [set] };
}

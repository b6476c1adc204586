import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  MeshPhongMaterial,
  SRGBColorSpace,
  Texture,
  Vector3,
} from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { readPlyHeader } from '../../src/formats/parsing/ply-header.js';
import type { Content } from '../scene/content.js';
import { plainMesh, plainPoints } from '../scene/plain-look.js';
import { readImage } from './images.js';
import { polygonsIn } from './ply-polygons.js';
import { triangulate } from './polygons.js';
import { nameOf, type Shelf, type Source } from './shelf.js';
import { splatsInPly } from './splat-files.js';
import { canDecodeSplats, readSplats } from './splats.js';

/** A Gaussian splat keeps its base colour as the constant term of spherical harmonics. */
const SPLAT_COLOR = ['f_dc_0', 'f_dc_1', 'f_dc_2'];
const CONSTANT_HARMONIC = 0.5 / Math.sqrt(Math.PI);

function colorSplats(geometry: BufferGeometry): void {
  const terms = geometry.getAttribute('splat').array;
  const colors = new Float32BufferAttribute(terms.length, 3);
  const color = new Color();
  for (let i = 0; i < terms.length; i += 3) {
    const [r, g, b] = [0, 1, 2].map((k) => Math.max(0.5 + CONSTANT_HARMONIC * terms[i + k], 0));
    color.setRGB(r, g, b, SRGBColorSpace).toArray(colors.array, i);
  }
  geometry.deleteAttribute('splat').setAttribute('color', colors);
}

/** Depth cameras mark the pixels that saw nothing with NaN. */
function dropMissingPoints(geometry: BufferGeometry): BufferGeometry {
  const { array, count } = geometry.getAttribute('position');
  if (array.every(Number.isFinite)) return geometry;
  const all = Array.from({ length: count }, (_, i) => i);
  return geometry
    .setIndex(all.filter((i) => array.subarray(3 * i, 3 * i + 3).every(Number.isFinite)))
    .toNonIndexed();
}

function addPolygons(geometry: BufferGeometry, polygons: number[][]): void {
  const positions = geometry.getAttribute('position');
  const added = polygons.flatMap((polygon) => {
    const corners = polygon.map((index) => new Vector3().fromBufferAttribute(positions, index));
    return triangulate(corners).flatMap((triangle) => triangle.map((i) => polygon[i]));
  });
  geometry.setIndex([...(geometry.index?.array ?? []), ...added]);
}

export function parsePly(bytes: ArrayBuffer): {
  geometry: BufferGeometry;
  isCloud: boolean;
  textures: string[];
} {
  const header = readPlyHeader(new Uint8Array(bytes));
  if (!header) throw new Error('it has no header from "ply" to "end_header"');
  const { elements, textures } = header;
  const declared = (element: string) => elements.find(({ name }) => name === element)?.count ?? 0;
  const [vertices, faces] = [declared('vertex'), declared('face')];
  const cutShort = new Error(`it ends before the ${vertices} vertices and ${faces} faces that it declares`);

  const loader = new PLYLoader();
  const isSplat = elements.some(({ properties }) => properties.some(({ name }) => name === SPLAT_COLOR[0]));
  if (isSplat) loader.setCustomPropertyNameMapping({ splat: SPLAT_COLOR });
  let polygons: number[][];
  let geometry: BufferGeometry;
  try {
    polygons = faces ? polygonsIn(header, new DataView(bytes, header.length)) : [];
    // The loader reads nothing after a byte-order mark, or after a space that ends the header.
    geometry = loader.parse(
      header.isText ? new TextDecoder().decode(bytes).replace('end_header', '$&\n') : bytes,
    );
  } catch (error) {
    if (error instanceof TypeError) throw new Error('its header does not describe its data');
    throw error instanceof RangeError ? cutShort : error;
  }

  const corners = geometry.getAttribute('position')?.count ?? 0;
  if (faces === 0 && corners < vertices) throw cutShort;
  if (polygons.length > 0) {
    // These make the loader give each triangle its own corners.
    if (!geometry.index && polygons.length < faces)
      throw new Error(
        'its faces have colours or texture coordinates and over four corners; triangulate them',
      );
    addPolygons(geometry, polygons);
  }
  if (isSplat) colorSplats(geometry);
  return { geometry: faces ? geometry : dropMissingPoints(geometry), isCloud: faces === 0, textures };
}

export async function readPly(source: Source, shelf: Shelf): Promise<Content> {
  const bytes = await shelf.bytes(source);
  const splats = splatsInPly(new Uint8Array(bytes));
  if (splats && canDecodeSplats()) return readSplats(source, new Uint8Array(bytes), splats, shelf);
  if (splats)
    shelf.notes.push(
      `Only the centres of ${nameOf(source)} are shown, since this browser has no WebAssembly.`,
    );
  const { geometry, isCloud, textures } = parsePly(bytes);
  const object = (isCloud ? plainPoints : plainMesh)(geometry);
  if (textures.length === 0) return { object, up: splats?.up };
  if (textures.length > 1 || isCloud || !geometry.hasAttribute('uv')) {
    const why = 'the viewer lays one texture on a PLY, and only on faces with coordinates for it';
    shelf.notes.push(`${nameOf(source)} is shown without ${textures.join(', ')}; ${why}.`);
    return { object };
  }
  const file = shelf.find(textures[0], source);
  if (!file) shelf.noteMissing(new Set(textures), source);
  const image = file && (await readImage(file, shelf));
  const map = Object.assign(new Texture(image), { colorSpace: SRGBColorSpace });
  if (image) object.material = new MeshPhongMaterial({ map, side: DoubleSide });
  return { object };
}

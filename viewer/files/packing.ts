// Carries a three.js object from a worker. Three's JSON holds its structure, and its bulk is moved, not copied.
import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  type JSONMeta,
  type Object3D,
  ObjectLoader,
  Sphere,
  TextureSource,
} from 'three';
import { deinterleaveGeometry } from 'three/addons/utils/BufferGeometryUtils.js';
import { drawnPartsOf, texturesOf } from '../scene/parts.js';

const mapValues = <A, B>(record: Record<string, A>, change: (value: A) => B) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

const packAttribute = ({ array, itemSize, normalized }: BufferAttribute | InterleavedBufferAttribute) => ({
  array,
  itemSize,
  normalized,
});

const unpackAttribute = ({ array, itemSize, normalized }: ReturnType<typeof packAttribute>) =>
  new BufferAttribute(array, itemSize, normalized);

function packGeometry(geometry: BufferGeometry) {
  deinterleaveGeometry(geometry);
  // Or the first frame would go through every vertex for it.
  geometry.computeBoundingSphere();
  const { index, attributes, morphAttributes, morphTargetsRelative, groups, boundingSphere } = geometry;
  return {
    index: index && packAttribute(index),
    attributes: mapValues(attributes, packAttribute),
    morphAttributes: mapValues(morphAttributes, (targets) => targets.map(packAttribute)),
    morphTargetsRelative,
    groups,
    boundingSphere: boundingSphere as Sphere,
  };
}

const unpackGeometry = (packed: ReturnType<typeof packGeometry>) =>
  Object.assign(new BufferGeometry(), packed, {
    index: packed.index && unpackAttribute(packed.index),
    attributes: mapValues(packed.attributes, unpackAttribute),
    morphAttributes: mapValues(packed.morphAttributes, (targets) => targets.map(unpackAttribute)),
    boundingSphere: new Sphere().copy(packed.boundingSphere),
  });

export function pack(object: Object3D) {
  const geometries: Record<string, ReturnType<typeof packGeometry>> = {};
  const images: Record<string, { uuid: string; bitmap: ImageBitmap | null }> = {};
  for (const { geometry, material } of drawnPartsOf(object)) {
    geometries[geometry.uuid] ??= packGeometry(geometry);
    for (const { source, image } of [material].flat().flatMap(texturesOf))
      images[source.uuid] = { uuid: source.uuid, bitmap: image };
  }
  // What is already in these tables, three does not spell out as JSON.
  const tables = { geometries, images, materials: {}, textures: {}, skeletons: {}, animations: {} };
  object.updateMatrixWorld();
  return { ...tables, root: object.toJSON(tables as unknown as JSONMeta).object };
}

export function unpack(packed: ReturnType<typeof pack>): Object3D {
  const loader = new ObjectLoader();
  const images = mapValues(packed.images, ({ bitmap }) => new TextureSource(bitmap));
  const textures = loader.parseTextures(Object.values(packed.textures), images);
  const materials = loader.parseMaterials(Object.values(packed.materials), textures);
  const geometries = mapValues(packed.geometries, unpackGeometry);
  const object = loader.parseObject(packed.root, geometries, materials, textures, {});
  loader.bindSkeletons(object, loader.parseSkeletons(Object.values(packed.skeletons), object));
  return object;
}

/** Every buffer and image in a message, to be moved with it. */
export function transferablesIn(message: unknown): Set<Transferable> {
  // A set's loop takes in what is added on the way, and each only once.
  const [values, found] = [new Set([message]), new Set<Transferable>()];
  for (const value of values) {
    if (value instanceof ArrayBuffer || value instanceof ImageBitmap) found.add(value);
    else if (ArrayBuffer.isView(value)) found.add(value.buffer);
    else for (const inner of Object.values(Object(value))) if (typeof inner === 'object') values.add(inner);
  }
  return found;
}

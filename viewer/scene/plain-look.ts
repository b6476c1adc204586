// How geometry looks when its file gives it no materials.
import {
  BufferAttribute,
  type BufferGeometry,
  DoubleSide,
  type Material,
  Mesh,
  MeshPhongMaterial,
  MeshStandardMaterial,
  Points,
  PointsMaterial,
} from 'three';

const CLAY = 0xdcb48e;
const PLASTER = 0xbbb5ab;
const DOT = 0x4f7fd0;

/** The GPU works in float32, where a model far from the origin would tremble. Its node carries the offset instead. */
function centred<T extends Mesh | Points>(part: T): T {
  const given = part.geometry.getAttribute('position');
  if (!given?.count) return part;
  part.position.fromBufferAttribute(given, 0);
  const origin = part.position.toArray();
  const offsets = new Float32Array(given.array.length).map((_, i) => given.array[i] - origin[i % 3]);
  part.geometry.setAttribute('position', new BufferAttribute(offsets, 3)).boundingSphere = null;
  for (const attribute of Object.values(part.geometry.attributes))
    if (attribute.array instanceof Float64Array)
      Object.assign(attribute, { array: Float32Array.from(attribute.array) });
  return part;
}

export function plainMesh(given: BufferGeometry): Mesh {
  const hasNormals = given.getAttribute('normal')?.array.some(Boolean);
  const geometry = hasNormals || !given.index ? given : given.toNonIndexed();
  if (!hasNormals) geometry.computeVertexNormals();
  const vertexColors = geometry.hasAttribute('color');
  const color = vertexColors ? 0xffffff : CLAY;
  return centred(new Mesh(geometry, new MeshPhongMaterial({ color, vertexColors, side: DoubleSide })));
}

export function plainPoints(geometry: BufferGeometry): Points {
  const vertexColors = geometry.hasAttribute('color');
  const size = (geometry.getAttribute('position')?.count ?? 0) > 50_000 ? 2 : 4;
  const color = vertexColors ? 0xffffff : DOT;
  return centred(
    new Points(geometry, new PointsMaterial({ color, vertexColors, size, sizeAttenuation: false })),
  );
}

/** Keeps a file's own material from vanishing into a pale background. */
export function suitToStage(material: Material): void {
  if (!(material instanceof MeshStandardMaterial)) return;
  if (material.color.getHex() === 0xffffff && !material.map && !material.vertexColors)
    material.color.setHex(PLASTER);
}

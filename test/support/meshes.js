// Small mesh files for the viewer's tests.

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]);
const QUADS = ['0231', '4576', '0154', '2673', '0462', '1375'].map((quad) => [...quad].map(Number));
const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

const file = (name, ...parts) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.concat(parts.map((part) => Buffer.from(part.buffer ?? part))),
});
export const textFile = (name, ...lines) => file(name, `${lines.flat().join('\n')}\n`);

const corners = (size = [1, 1, 1], offset = 0) =>
  CORNERS.map((corner) => corner.map((x, i) => x * size[i] + offset));

/** A pure red box, so that its pixels can be told from everything else. */
export const redBoxObj = (size, offset) =>
  textFile(
    'box.obj',
    corners(size, offset).map((corner) => `v ${corner.join(' ')} 1 0 0`),
    QUADS.map((quad) => `f ${quad.map((i) => i - 8).join(' ')}`),
  );

export function cubeStl() {
  const records = Array.from({ length: 12 }, (_, t) => [
    Float32Array.from([0, 0, 0, ...TRIANGLES.slice(3 * t, 3 * t + 3).flatMap((i) => CORNERS[i])]),
    new Uint16Array(1),
  ]);
  return file('cube.STL', 'solid, although it is binary'.padEnd(80), Uint32Array.of(12), ...records.flat());
}

export function cubePly(faces = QUADS) {
  const header = [
    'ply',
    'format ascii 1.0',
    'element vertex 8',
    ...[...'xyz'].map((axis) => `property float ${axis}`),
  ];
  const faceHeader = [`element face ${faces.length}`, 'property list uchar int vertex_indices', 'end_header'];
  const rows = [...CORNERS, ...faces.map((face) => [face.length, ...face])].map((row) => row.join(' '));
  return textFile('cube.ply', header, faceHeader, rows);
}

/** Every face names the one normal, which is wrong for five of them. */
export const cube3vn = (name = 'cube.3vn') =>
  textFile(
    name,
    '8 1 6',
    CORNERS.map((corner) => corner.join(' ')),
    '0 1 0',
    QUADS.map((quad) => `4 ${quad.join(' ')} 0 0 0 0`),
  );

const cubeBytes = () => Float32Array.from(TRIANGLES.flatMap((i) => CORNERS[i]));

const gltfJson = (uri) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { mesh: 0, translation: [1.5, 0, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 36, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 432 }],
    buffers: [{ byteLength: 432, uri }],
  });

export const twoCubesGltf = (uri = 'two%20cubes.bin') => [
  file('cubes.gltf', gltfJson(uri)),
  file('two cubes.bin', cubeBytes()),
];

export function twoCubesGlb() {
  const json = gltfJson().padEnd(1024);
  const lengths = [Uint32Array.of(2, 28 + 1024 + 432, 1024), Uint32Array.of(432)];
  return file('cubes.glb', 'glTF', lengths[0], 'JSON', json, lengths[1], 'BIN\0', cubeBytes());
}

export const cutShort = ({ buffer, ...rest }, bytes) => ({ ...rest, buffer: buffer.subarray(0, -bytes) });

// Small mesh files for the viewer's tests.
import { PNG } from 'pngjs';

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

/** Red above and green below. */
function twoTonePng() {
  const image = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < 256; i++) image.data.set(i < 128 ? [255, 0, 0, 255] : [0, 255, 0, 255], 4 * i);
  return { ...file('two tone.png'), buffer: PNG.sync.write(image) };
}

/** An upright square. An OBJ's images start at the bottom. */
export const texturedObj = () => [
  textFile(
    'wall.obj',
    'mtllib wall.mtl',
    ['0 0', '1 0', '1 1', '0 1'].flatMap((corner) => [`v ${corner} 0`, `vt ${corner}`]),
    'usemtl paint',
    'f 1/1 2/2 3/3 4/4',
  ),
  textFile('wall.mtl', 'newmtl paint', 'Kd 1 1 1', 'map_Kd -clamp on C:\\maps\\two tone.png'),
  twoTonePng(),
];

/** The same square. A glTF's images start at the top. */
export function texturedGltf() {
  const vertices = ['00', '10', '11', '00', '11', '01'].flatMap(([x, y]) => [x, y, 0, x, 1 - y]);
  const accessor = { bufferView: 0, componentType: 5126, count: 6 };
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'maps/two%20tone.png' }],
    accessors: [
      { ...accessor, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
      { ...accessor, type: 'VEC2', byteOffset: 12 },
    ],
    bufferViews: [{ buffer: 0, byteLength: 120, byteStride: 20 }],
    buffers: [{ byteLength: 120, uri: 'wall.bin' }],
  };
  return [
    file('wall.gltf', JSON.stringify(gltf)),
    file('wall.bin', Float32Array.from(vertices)),
    twoTonePng(),
  ];
}

/** Binary, with two triangles to each of `cells` by `cells` squares. */
export function hillsPly(cells) {
  const side = cells + 1;
  const vertices = new Float32Array(3 * side ** 2);
  const faces = new Uint32Array(8 * cells ** 2);
  for (let x = 0; x < side; x++) {
    for (let z = 0; z < side; z++) {
      const at = x * side + z;
      vertices.set([x, 40 * Math.sin(x / 70) * Math.cos(z / 90), z], 3 * at);
      if (x < cells && z < cells)
        faces.set([3, at, at + 1, at + side, 3, at + 1, at + side + 1, at + side], 8 * (x * cells + z));
    }
  }
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${side ** 2}`,
    ...[...'xyz'].map((axis) => `property float ${axis}`),
    `element face ${2 * cells ** 2}`,
    'property list uint uint vertex_indices',
    'end_header\n',
  ];
  return file('', header.join('\n'), vertices, faces).buffer;
}

export const cutShort = ({ buffer, ...rest }, bytes) => ({ ...rest, buffer: buffer.subarray(0, -bytes) });

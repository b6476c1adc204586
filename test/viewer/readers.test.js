import { describe, expect, test } from 'vitest';
import { parse3vn } from '../../viewer/files/3vn.ts';
import { parseObj } from '../../viewer/files/obj.ts';
import { parsePly } from '../../viewer/files/ply.ts';
import { cube3vn, textFile } from '../support/meshes.js';

const CUBE = cube3vn().buffer.toString();
const valuesOf = (geometry, name) => [...geometry.getAttribute(name).array];

/** The signed areas of triangles in the XY plane. */
function areasOf(geometry) {
  const p = valuesOf(geometry, 'position');
  const area = (i) =>
    ((p[i + 3] - p[i]) * (p[i + 7] - p[i + 1]) - (p[i + 6] - p[i]) * (p[i + 4] - p[i + 1])) / 2;
  return Array.from({ length: p.length / 9 }, (_, t) => area(9 * t));
}

describe('a .3vn file', () => {
  test('gets outward normals although its own are wrong', () => {
    const cube = parse3vn(CUBE);
    const [positions, normals] = ['position', 'normal'].map((name) => valuesOf(cube, name));
    expect(positions).toHaveLength(12 * 9);
    expect(positions.reduce((sum, x, i) => sum + (x - 0.5) * normals[i], 0)).toBeNear(36 * 0.5);
  });

  test('keeps smooth normals that agree with their face', () => {
    const leaning = parse3vn('3 1 1  0 0 0  1 0 0  0 1 0  0 3 4  3 0 1 2 0 0 0');
    expect(valuesOf(leaning, 'normal').slice(0, 3)).toBeNear([0, 0.6, 0.8], 1e-6);
  });

  test.each([
    ['CRLF', CUBE.replaceAll('\n', '\r\n')],
    ['one line of tabs', CUBE.replace(/\s+/g, '\t').trim()],
    ['a byte-order mark', `\ufeff${CUBE}`],
    ['other spellings of numbers', CUBE.replace('\n1 0 0', '\n+1.e0 .0 0E5')],
  ])('reads the same with %s', (_, text) => {
    expect(valuesOf(parse3vn(text), 'position')).toEqual(valuesOf(parse3vn(CUBE), 'position'));
  });

  test.each([
    [CUBE.replace('8 1 6', '8 1 7'), 'it declares 7 faces but holds 6'],
    [CUBE.replace('8 1 6', '8 1 5'), 'line 16 has "4" after the 5 faces that it declares'],
    ['4000000000 1 1 0 0 0', 'it declares 4000000000 vertices but holds 1'],
    [CUBE.replace('\n1 0 0', '\n1,5 0 0'), 'line 3 has "1,5" where a coordinate should be'],
    [CUBE.replace('4 0 2 3 1', '4 0 2 3 8'), 'line 11 has "8" where a vertex index from 0 to 7 should be'],
    [CUBE.replace('4 0 2 3 1', '2 0 2 3 1'), "where a face's number of corners"],
  ])('is refused with the cause: %#', (text, cause) => expect(() => parse3vn(text)).toThrow(cause));
});

test('a concave polygon is filled, and its notch is not', () => {
  const outline = ['3 3 0', '2 3 0', '2 1 0', '1 1 0', '1 3 0', '0 3 0', '0 0 0', '3 0 0'];
  const { parts } = parseObj(
    `${outline.map((corner) => `v ${corner}`).join('\n')}\nf 1 2 3 4 5 6 7 8\nl 1 2`,
  );
  const hill = parse3vn(`8 1 1 ${outline.join(' ')} 0 0 1 8 0 1 2 3 4 5 6 7 ${'0 '.repeat(8)}`);
  for (const areas of [parts[0].geometry, hill].map(areasOf)) {
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(areas.reduce((sum, area) => sum + area)).toBeNear(7);
  }
});

test('a PLY cloud loses its unseen points, and a splat has its colour', () => {
  const properties = ['x', 'y', 'z', 'f_dc_0', 'f_dc_1', 'f_dc_2'].map((name) => `property float ${name}`);
  const rows = ['end_header', 'nan nan nan 0 0 0', '1 2 3 1.7724539 -1.7724539 -9'];
  const { buffer } = textFile('', 'ply', 'format ascii 1.0', 'element vertex 2', properties, rows);
  const { geometry, isCloud } = parsePly(Uint8Array.from(buffer).buffer);
  expect(isCloud).toBe(true);
  expect([valuesOf(geometry, 'position'), valuesOf(geometry, 'color')]).toBeNear([1, 2, 3, 1, 0, 0], 1e-6);
});

test("a PLY's texture is named in UTF-8, as files on disk are", () => {
  const properties = [...'xyz'].map((name) => `property float ${name}`);
  const start = ['ply', 'format ascii 1.0', 'comment TextureFile Größe 1.png', 'element vertex 1'];
  const { buffer } = textFile('', start, properties, 'end_header', '1 2 3');
  expect(parsePly(Uint8Array.from(buffer).buffer).textures).toEqual(['Größe 1.png']);
});

describe('a PLY face of more than four corners', () => {
  const vertices = [3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3, 0, 0, 3, 0, 4, 0, 4, 3];
  // A U of area 7 between two quads, of 3 and 2.
  const faces = ['7890', '01234567', '4321'].map((face) => [face.length, ...[...face].map(Number)]);
  const header = (format, lineEnd, extra = []) =>
    [
      ['ply', `format ${format} 1.0`, 'comment Größe', 'element vertex 10'],
      ['property float x', 'property int16 y', 'property uchar z'],
      ['element face 3', 'property list uint8 int vertex_indices', ...extra, 'end_header', ''],
    ]
      .flat()
      .join(lineEnd);
  const corners = Array.from({ length: 10 }, (_, i) => [vertices[2 * i], vertices[2 * i + 1], 0]);
  const asText = (lineEnd) => header('ascii', lineEnd) + [...corners, ...faces].flat().join(lineEnd);

  function asBinary(order, lineEnd) {
    const number = (write, size, value) => {
      const bytes = Buffer.alloc(size);
      bytes[write + order](value);
      return [...bytes];
    };
    return [
      ...Buffer.from(header(`binary_${order === 'LE' ? 'little' : 'big'}_endian`, lineEnd)),
      ...corners.flatMap(([x, y, z]) => [...number('writeFloat', 4, x), ...number('writeInt16', 2, y), z]),
      ...faces.flatMap(([count, ...face]) => [count, ...face.flatMap((i) => number('writeInt32', 4, i))]),
    ];
  }
  const parse = (content) => parsePly(Uint8Array.from(Buffer.from(content)).buffer).geometry;

  test.each([
    ['text', asText('\n')],
    ['text with CRLF', asText('\r\n')],
    ['text with a byte-order mark', `\ufeff${asText('\n')}`],
    ['text with trailing spaces', asText(' \n')],
    ['little-endian', asBinary('LE', '\n')],
    ['big-endian with CRLF', asBinary('BE', '\r\n')],
  ])('is filled in %s', (_, content) => {
    const areas = areasOf(parse(content).toNonIndexed());
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(areas.reduce((sum, area) => sum + area)).toBeNear(12);
    expect(() => parse(content.slice(0, -3))).toThrow('it ends before the 10 vertices and 3 faces');
  });

  test('is refused by name if it has a colour of its own', () => {
    const colours = ['red', 'green', 'blue'].map((name) => `property uchar ${name}`);
    const rows = [...corners, ...faces.map((face) => [...face, 9, 9, 9])];
    expect(() => parse(header('ascii', '\n', colours) + rows.flat().join(' '))).toThrow('over four corners');
  });
});

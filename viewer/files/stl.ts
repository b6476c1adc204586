import type { BufferGeometry } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

export function parseStl(bytes: ArrayBuffer): BufferGeometry {
  if (bytes.byteLength < HEADER_BYTES)
    throw new Error(`it is ${bytes.byteLength} bytes long, too short for an STL file`);
  const declared = new DataView(bytes).getUint32(HEADER_BYTES - 4, true);
  const held = Math.floor((bytes.byteLength - HEADER_BYTES) / TRIANGLE_BYTES);
  // Binary files may begin with "solid" too, so their size decides. The loader would allocate for a false count.
  if (declared > held) {
    const text = new TextDecoder().decode(bytes).trim();
    if (!/^solid[\s\S]*facet/.test(text))
      throw new Error(`it declares ${declared} triangles but has room for ${held}`);
    if (!/endsolid.*$/.test(text)) throw new Error('it ends before its "endsolid"');
  }
  // The loader would take a binary file with anything after its last triangle for text.
  const end = declared > held ? undefined : HEADER_BYTES + declared * TRIANGLE_BYTES;
  const geometry = new STLLoader().parse(bytes.slice(0, end));
  // Many writers leave the normals zero.
  geometry.computeVertexNormals();
  return geometry;
}

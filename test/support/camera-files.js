import { readdirSync, readFileSync } from 'node:fs';

export const textFile = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
export const textOf = ({ bytes }) => new TextDecoder().decode(bytes);
export const referenceFile = (path) => ({
  name: path,
  bytes: new Uint8Array(readFileSync(`test/reference/${path}`)),
});
export const referenceFolder = (path) =>
  readdirSync(`test/reference/${path}`).map((name) => referenceFile(`${path}/${name}`));
export const referenceCases = (name) => JSON.parse(textOf(referenceFile(`${name}.json`))).cases;

export const FORMATS = ['colmap-text', 'colmap-binary', 'nerf', 'splat', 'gltf', 'ros', 'opencv', 'eyepoint'];

export const yamlMatrix = (key, rows, data, isOpenCV) =>
  `${key}:${isOpenCV ? ' !!opencv-matrix\n  dt: d' : ''}\n  rows: ${rows}\n  cols: ${data.length / rows}\n  data: [${data.join(',\n    ')}]\n`;

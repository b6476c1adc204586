import { conventions } from '../../../camera/conventions.js';
import type { Format } from '../../format.js';
import { readGltf } from './read.js';

export { gltfWriter } from './write.js';

export const gltf: Format = {
  name: 'gltf',
  axes: 'RUB',
  convention: conventions.openGL,
  recognise: ({ json }) => json?.has('asset') && 'sure',
  read: (inputs, reading) => inputs.map((input) => readGltf(input, reading)),
};

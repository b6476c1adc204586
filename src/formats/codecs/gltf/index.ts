import { conventions } from '../../../camera/conventions.js';
import type { Format } from '../../format.js';
import { percentDecoded } from '../../parsing/files.js';
import { readGltf } from './read.js';

export const gltf: Format = {
  name: 'gltf',
  axes: 'RUB',
  convention: conventions.openGL,
  companionsOf({ name, bytes }) {
    if (!/\.gltf$/i.test(name)) return [];
    const uris = new TextDecoder().decode(bytes).matchAll(/"uri"\s*:\s*"([^":]+\.bin)"/g);
    return [...uris].map(([, uri]) => percentDecoded(uri));
  },
  recognise: ({ json }) => json?.has('asset') && 'sure',
  read: (inputs, reading) => inputs.map((input) => readGltf(input, reading)),
};

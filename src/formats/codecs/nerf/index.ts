// transforms.json of nerfstudio, instant-ngp and the synthetic set: camera to world, with axes right, up and back.
import { conventions } from '../../../camera/conventions.js';
import type { Format } from '../../format.js';
import { baseName } from '../../parsing/files.js';
import { listed } from '../../scene/warnings.js';
import { readExport, readTransforms } from './read.js';

export const nerf: Format = {
  name: 'nerf',
  axes: 'RUB',
  convention: conventions.blender,
  imageDir: 'images',
  photographFolders: ['.'],
  companionsOf({ name, bytes }) {
    if (!/\.json$/i.test(name)) return [];
    // A name of any other kind of file is not followed.
    return (
      new TextDecoder()
        .decode(bytes)
        .match(/"ply_file_path"\s*:\s*"([^"]+\.ply)"/i)
        ?.slice(1) ?? []
    );
  },
  recognise({ json }) {
    if (!Array.isArray(json?.value)) return json?.has('frames') && !json.has('asset') && 'sure';
    return ['file_path', 'transform'].every((key) => key in Object(Object(json.value)[0])) && 'likely';
  },
  read(inputs, reading) {
    if (inputs.length > 1)
      reading.warn(
        `${listed(inputs.map(({ name }) => baseName(name)))} were read as one set, and only the nerf format keeps them apart`,
      );
    return inputs.map(({ document }) =>
      (Array.isArray(document.value) ? readExport : readTransforms)(document, reading),
    );
  },
};

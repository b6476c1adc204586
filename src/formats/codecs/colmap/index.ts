import { conventions } from '../../../camera/conventions.js';
import type { Format, Reading, Writer } from '../../format.js';
import { baseName, FormatError, folderOf } from '../../parsing/files.js';
import type { Input } from '../../parsing/input.js';
import { readPlyPointsOrWarn } from '../../parsing/ply-points.js';
import type { Scene } from '../../types.js';
import { BinaryFields, binaryFileOf } from './binary.js';
import { CLOUD_FILE, colmapFileOf, type PartName, POSE_PARTS } from './file-names.js';
import { type Fields, RECORDS } from './records.js';
import { sceneOf } from './scene.js';
import { TextFields, textFileOf } from './text.js';
import { writeModel } from './write.js';

function readColmap(inputs: readonly Input[], { files, warn }: Reading, extension: 'bin' | 'txt'): Scene {
  function find(part: PartName): Input | undefined {
    const [file, other] = inputs.filter(
      ({ name }) => baseName(name).toLowerCase() === `${part}.${extension}`.toLowerCase(),
    );
    if (other)
      throw new FormatError(other.name, `${file.name} is there too; give one COLMAP model at a time`);
    return file;
  }
  const name = find('cameras')?.name;
  if (!name)
    throw new FormatError(
      inputs[0].name,
      `a COLMAP model also needs cameras.${extension}; give its whole folder`,
    );

  const read = <T>(part: PartName, readRecords: (fields: Fields) => T): T | undefined => {
    const file = find(part);
    if (file?.bytes.length === 0 && (extension === 'bin' || part === 'cameras' || part === 'images'))
      throw new FormatError(file.name, 'it is empty');
    if (file?.bytes.length === 0) warn(`${file.name} is empty`);
    return file && readRecords(extension === 'bin' ? new BinaryFields(file) : new TextFields(file, warn));
  };
  const model = {
    cameras: read('cameras', RECORDS.cameras) ?? [],
    images: read('images', RECORDS.images),
    points3D: read('points3D', RECORDS.points3D),
    rigs: read('rigs', RECORDS.rigs),
    frames: read('frames', RECORDS.frames),
  };
  const scene = sceneOf(model, name, warn);
  const cloud = files.find((file) => file.name.toLowerCase() === (folderOf(name) + CLOUD_FILE).toLowerCase());
  return { ...scene, points: scene.points ?? (cloud && readPlyPointsOrWarn(cloud, warn)) };
}

const formatFor = (extension: 'bin' | 'txt'): Format => ({
  name: extension === 'bin' ? 'colmap-binary' : 'colmap-text',
  family: 'colmap',
  axes: 'RDF',
  direction: 'world-to-camera',
  convention: conventions.openCV,
  imageDir: '',
  // A model lies some way under its project. Gaussian splatting keeps the photographs of its distorted one as input.
  photographFolders: (folder) =>
    /distorted\/sparse\/\d+$/.test(folder)
      ? ['../../../input']
      : ['images', '../images', '../../images', '../../../images', '.'],
  // Its names tell more than any content does. As in COLMAP, a binary model wins over text.
  precedence: extension === 'bin' ? 2 : 1,
  recognise({ name, syntax }) {
    const file = colmapFileOf(name);
    if (file?.extension !== extension || (extension === 'txt' && syntax === 'json')) return false;
    // Only the poses make a model, and so decide between a binary and a text one.
    return POSE_PARTS.includes(file.part) ? 'sure' : 'likely';
  },
  read: (inputs, reading) => [readColmap(inputs, reading, extension)],
});

const writerFor = (format: Format, extension: 'bin' | 'txt'): Writer => ({
  format,
  holds: ['lenses', 'panoramas', 'points', 'extras'],
  write(cameras, warn, { points }) {
    const cut = cameras.filter(({ name }) => extension === 'txt' && /\s/.test(name));
    const files = writeModel(cameras, points, warn, extension === 'bin' ? binaryFileOf : textFileOf);
    for (const { name } of cut) warn('COLMAP itself cuts names at their first space in text files', name);
    return files;
  },
});

export const colmapText = /* @__PURE__ */ formatFor('txt');
export const colmapBinary = /* @__PURE__ */ formatFor('bin');
export const colmapTextWriter = /* @__PURE__ */ writerFor(colmapText, 'txt');
export const colmapBinaryWriter = /* @__PURE__ */ writerFor(colmapBinary, 'bin');

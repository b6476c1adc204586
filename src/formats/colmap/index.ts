import { conventions } from '../../camera/conventions.js';
import { baseName, FormatError, folderOf } from '../files.js';
import type { Format, Reading, Writer } from '../format.js';
import type { Input } from '../input.js';
import { readPlyPointsOrWarn } from '../ply-points.js';
import type { Scene } from '../types.js';
import { BinaryFields, binaryFileOf } from './binary.js';
import { type Fields, RECORDS } from './records.js';
import { sceneOf } from './scene.js';
import { TextFields, textFileOf } from './text.js';
import { writeModel } from './write.js';

/** These files have no mark inside; COLMAP too knows them by name. */
export const isColmapName = (name: string): boolean =>
  /^((cameras|images|points3D|rigs|frames)\.(bin|txt)|points3D\.ply)$/i.test(baseName(name));

function readColmap(inputs: readonly Input[], { files, warn }: Reading, extension: 'bin' | 'txt'): Scene {
  function find(part: string): Input | undefined {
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

  const read = <T>(part: string, readRecords: (fields: Fields) => T): T | undefined => {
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
  // Gaussian splatting's tools leave the points so.
  const cloud = files.find(
    (file) => file.name.toLowerCase() === `${folderOf(name)}points3D.ply`.toLowerCase(),
  );
  return { ...scene, points: scene.points ?? (cloud && readPlyPointsOrWarn(cloud, warn)) };
}

const formatFor = (extension: 'bin' | 'txt'): Format => ({
  name: extension === 'bin' ? 'colmap-binary' : 'colmap-text',
  family: 'colmap',
  axes: 'RDF',
  direction: 'world-to-camera',
  convention: conventions.openCV,
  imageDir: '',
  recognise({ name, syntax }) {
    const isOwn =
      isColmapName(name) &&
      name.toLowerCase().endsWith(extension) &&
      (extension === 'bin' || syntax !== 'json');
    // Only the poses make a model, and so decide between a binary and a text one.
    return isOwn && (/(images|frames)\.\w+$/i.test(name) ? 'sure' : 'likely');
  },
  read: (inputs, reading) => [readColmap(inputs, reading, extension)],
});

const writerFor = (extension: 'bin' | 'txt'): Writer => ({
  holds: ['lenses', 'points', 'extras'],
  write(cameras, warn, { points }) {
    const cut = cameras.filter(({ name }) => extension === 'txt' && /\s/.test(name));
    const files = writeModel(cameras, points, warn, extension === 'bin' ? binaryFileOf : textFileOf);
    for (const { name } of cut) warn('COLMAP itself cuts names at their first space in text files', name);
    return files;
  },
});

export const colmapText = /* @__PURE__ */ formatFor('txt');
export const colmapBinary = /* @__PURE__ */ formatFor('bin');
export const colmapTextWriter = /* @__PURE__ */ writerFor('txt');
export const colmapBinaryWriter = /* @__PURE__ */ writerFor('bin');

import { fail, flag, oneOf, onlyKeys, positive, read } from '../math/checks.js';
import { isColmapName, readColmap } from './colmap/read.js';
import { type Document, readJson, readYaml } from './document.js';
import { readEyepoint } from './eyepoint.js';
import { FormatError } from './files.js';
import { isGlb, jsonOfGlb } from './glb.js';
import { readGltf } from './gltf.js';
import { readNerf } from './nerf.js';
import { matrixKeys, readOpenCV } from './opencv.js';
import { readRos } from './ros.js';
import { readSplat } from './splat.js';
import type { CameraFile, FormatName, Reading, ReadOptions, Scene } from './types.js';
import { collectWarnings } from './warnings.js';

export interface ReadResult extends Scene {
  format: FormatName;
  /** What was left out or assumed. */
  warnings: string[];
}

const READERS = {
  eyepoint: readEyepoint,
  gltf: readGltf,
  nerf: readNerf,
  splat: readSplat,
  ros: readRos,
  opencv: readOpenCV,
};

interface Found {
  readonly name: string;
  readonly read: (reading: Reading) => Scene & { format: FormatName };
}

const headOf = ({ bytes }: CameraFile) => new TextDecoder().decode(bytes.slice(0, 4096));
const looksLikeJson = (file: CameraFile) => /^(\s|\/\/.*\n|\/\*[^*]*\*\/)*[[{]/.test(headOf(file));

function formatOf(document: Document, isYaml: boolean): keyof typeof READERS | undefined {
  const { value } = document;
  if (isYaml) {
    // Only OpenCV's matrices say what type their numbers have.
    const isRos = document.has('camera_matrix') && !Object(Object(value).camera_matrix).dt;
    return isRos || (document.has('rectification_matrix') && document.has('projection_matrix'))
      ? 'ros'
      : matrixKeys(document).length > 0
        ? 'opencv'
        : undefined;
  }
  if (Array.isArray(value))
    return ['img_name', 'fx', 'rotation'].some((key) => key in Object(value[0])) ? 'splat' : undefined;
  if (/^eyepoint-camera/.test(String(Object(value).format))) return 'eyepoint';
  return document.has('asset') ? 'gltf' : document.has('frames') ? 'nerf' : undefined;
}

function recognise(file: CameraFile): Found | undefined {
  const isJson = isGlb(file) || looksLikeJson(file);
  const isYaml = !isJson && /^%YAML|^\s*(rows|image_width|camera_name)\s*:/m.test(headOf(file));
  if (!isJson && !isYaml) return undefined;
  const document = isYaml ? readYaml(file) : readJson(isGlb(file) ? jsonOfGlb(file) : file);
  const format = formatOf(document, isYaml);
  return (
    format && { name: file.name, read: (reading) => ({ format, ...READERS[format](document, reading) }) }
  );
}

function refuse(files: readonly CameraFile[]): never {
  const names =
    files
      .slice(0, 3)
      .map(({ name }) => name)
      .join(', ') + (files.length > 3 ? ', ...' : '');
  if (files.every(({ bytes }) => bytes.length === 0)) throw new FormatError(names, 'it is empty');
  if (files.length === 1 && headOf(files[0]).includes('\0'))
    throw new FormatError(names, 'it is neither UTF-8 text nor a binary camera file');
  throw new FormatError(
    names,
    'no cameras were recognised; the formats are COLMAP, NeRF, Gaussian splatting, glTF, ROS, OpenCV and Eyepoint',
  );
}

function checkArguments(files: readonly CameraFile[], options: ReadOptions): void {
  const {
    imageSize,
    image = 'raw',
    fisheye = false,
  } = onlyKeys('options', options, ['imageSize', 'image', 'fisheye']);
  if (imageSize !== undefined)
    for (const side of read('imageSize', imageSize, new Float64Array(2))) positive('imageSize', side);
  oneOf('image', image, ['raw', 'rectified']);
  flag('fisheye', fisheye);
  const isFile = (file: CameraFile) =>
    typeof file?.name === 'string' && ArrayBuffer.isView(file.bytes) && file.bytes.BYTES_PER_ELEMENT === 1;
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) {
    fail('files', 'an array of one or more { name, bytes }, with bytes a Uint8Array', files, TypeError);
  }
}

/**
 * Reads the cameras in a file, or in files that belong together. The format is told from the content, and
 * files of no known format are passed over. Cameras stay in the file's world, with the image's size as viewport.
 *
 * @throws FormatError, with the file, the line or offset and the cause, for what cannot be read.
 */
export function readCameras(files: readonly CameraFile[], options: ReadOptions = {}): ReadResult {
  checkArguments(files, options);
  const { warn, list } = collectWarnings();
  const colmap = files.filter(
    (file) => isColmapName(file.name) && (/bin$/i.test(file.name) || !looksLikeJson(file)),
  );
  const found = files.flatMap((file) => {
    const one = colmap.includes(file) ? [] : recognise(file);
    // It may be one of the set that has been cut short, or hold poses that belong to the others.
    if (!one && /\.(json|ya?ml)$/i.test(file.name))
      warn('Files with no cameras that could be recognised were passed over', file.name);
    return one ?? [];
  });
  if (colmap.length > 0)
    found.unshift({ name: colmap[0].name, read: (reading) => readColmap(colmap, reading) });
  if (found.length === 0) refuse(files);

  const scenes = found.map(({ read }) => read({ ...options, warn, files }));
  const [{ format }] = scenes;
  const other = scenes.findIndex((scene) => scene.format !== format);
  if (other > 0)
    throw new FormatError(
      found[other].name,
      `it is ${scenes[other].format} and ${found[0].name} is ${format}; give one at a time`,
    );
  const cameras = scenes.flatMap((scene) => scene.cameras);
  if (cameras.length === 0) throw new FormatError(found[0].name, 'it holds no cameras');
  const [points, ...more] = scenes.flatMap((scene) => scene.points ?? []);
  if (more.length > 0) warn('Several files have points, and only the first of them were kept');
  return { format, cameras, ...(points && { points }), warnings: list() };
}

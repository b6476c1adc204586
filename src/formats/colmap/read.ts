import { baseName, FormatError } from '../files.js';
import type { CameraFile, Reading, Scene } from '../types.js';
import { BinaryFields } from './binary.js';
import { sceneOf } from './model.js';
import { type Fields, RECORDS } from './records.js';
import { TextFields } from './text.js';

/** These files have no mark inside; COLMAP too knows them by name. */
export const isColmapName = (name: string): boolean =>
  /^(cameras|images|points3D|rigs|frames)\.(bin|txt)$/i.test(baseName(name));

export function readColmap(
  files: CameraFile[],
  { warn }: Reading,
): Scene & { format: 'colmap-text' | 'colmap-binary' } {
  function find(part: string, extension: string): CameraFile | undefined {
    const [file, other] = files.filter(
      ({ name }) => baseName(name).toLowerCase() === `${part}.${extension}`.toLowerCase(),
    );
    if (other)
      throw new FormatError(other.name, `${file.name} is there too; give one COLMAP model at a time`);
    return file;
  }

  // As in COLMAP, binary wins.
  const isWhole = (extension: string) =>
    find('cameras', extension) && (find('images', extension) ?? find('frames', extension));
  const extension = ['bin', 'txt'].find(isWhole);
  if (!extension) {
    const kind = files[0].name.slice(-3).toLowerCase();
    throw new FormatError(
      files[0].name,
      `a COLMAP model also needs ${find('cameras', kind) ? 'images' : 'cameras'}.${kind}; give its whole folder`,
    );
  }

  const read = <T>(part: string, readRecords: (fields: Fields) => T): T | undefined => {
    const file = find(part, extension);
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
  return { format: extension === 'bin' ? 'colmap-binary' : 'colmap-text', ...sceneOf(model, warn) };
}

import { oneOf } from '../math/checks.js';
import { colmapBinary, colmapBinaryWriter, colmapText, colmapTextWriter } from './codecs/colmap/index.js';
import { eyepoint, eyepointWriter } from './codecs/eyepoint.js';
import { eyepointPath, eyepointPathWriter } from './codecs/eyepoint-path.js';
import { gltf, gltfWriter } from './codecs/gltf/index.js';
import { kalibr } from './codecs/kalibr.js';
import { kitti, kittiWriter } from './codecs/kitti.js';
import { llff, llffWriter } from './codecs/llff.js';
import { metashape } from './codecs/metashape.js';
import { nerf, nerfWriter } from './codecs/nerf/index.js';
import { nerfstudioPath, nerfstudioPathWriter } from './codecs/nerfstudio-path.js';
import { opencv, opencvWriter } from './codecs/opencv.js';
import { poses, posesWriter } from './codecs/poses.js';
import { realityCapture } from './codecs/reality-capture.js';
import { ros, rosWriter } from './codecs/ros.js';
import { splat, splatWriter } from './codecs/splat.js';
import { tum, tumWriter } from './codecs/tum.js';
import type { Format, Writer } from './format.js';
import type { FormatName } from './types.js';

/** A file belongs to the first that recognises it. */
// biome-ignore format: by kind
export const FORMATS: readonly Format[] = [
  colmapText, colmapBinary, nerf, splat, gltf, ros, opencv, eyepoint,
  eyepointPath, nerfstudioPath, llff, kitti, tum, poses,
  metashape, realityCapture, kalibr,
];

/** Apart from the formats, so that a program that only reads is bundled without them. */
export const WRITERS: Partial<Record<FormatName, Writer>> = {
  'colmap-text': colmapTextWriter,
  'colmap-binary': colmapBinaryWriter,
  nerf: nerfWriter,
  splat: splatWriter,
  gltf: gltfWriter,
  ros: rosWriter,
  opencv: opencvWriter,
  eyepoint: eyepointWriter,
  'eyepoint-path': eyepointPathWriter,
  'nerfstudio-path': nerfstudioPathWriter,
  llff: llffWriter,
  kitti: kittiWriter,
  tum: tumWriter,
  poses: posesWriter,
};

export const namesOf = (formats: readonly Format[]): FormatName[] => formats.map(({ name }) => name);

/** @throws RangeError, with the names that there are. */
export function formatNamed(name: FormatName, argument = 'format', among = FORMATS): Format {
  const names = namesOf(among);
  return among[names.indexOf(oneOf(argument, name, names))];
}

export const familyOf = ({ name, family = name }: Format): string => family;

import { oneOf } from '../math/checks.js';
import { colmapBinary, colmapText } from './colmap/index.js';
import { eyepoint } from './eyepoint.js';
import { eyepointPath } from './eyepoint-path.js';
import type { Format } from './format.js';
import { gltf } from './gltf/index.js';
import { kalibr } from './kalibr.js';
import { kitti } from './kitti.js';
import { llff } from './llff.js';
import { metashape } from './metashape.js';
import { nerf } from './nerf/index.js';
import { nerfstudioPath } from './nerfstudio-path.js';
import { opencv } from './opencv.js';
import { poses } from './poses.js';
import { realityCapture } from './reality-capture.js';
import { ros } from './ros.js';
import { splat } from './splat.js';
import { tum } from './tum.js';
import type { FormatName } from './types.js';

/** A file belongs to the first that recognises it. */
// biome-ignore format: by kind
export const FORMATS: readonly Format[] = [
  colmapText, colmapBinary, nerf, splat, gltf, ros, opencv, eyepoint,
  eyepointPath, nerfstudioPath, llff, kitti, tum, poses,
  metashape, realityCapture, kalibr,
];

export const namesOf = (formats: readonly Format[]): FormatName[] => formats.map(({ name }) => name);

/** @throws RangeError, with the names that there are. */
export function formatNamed(name: FormatName, argument = 'format', among = FORMATS): Format {
  const names = namesOf(among);
  return among[names.indexOf(oneOf(argument, name, names))];
}

export const familyOf = ({ name, family = name }: Format): string => family;

// Polycam's raw export: a JSON file for each keyframe, with ARKit's pose. That is camera to world, RUB, with Y up.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Warn } from '../format.js';
import type { Document } from '../parsing/document.js';
import { stemOf } from '../parsing/files.js';
import { extrasOf, fileExtras, otherKeys } from '../scene/extras.js';
import { naturalOrder } from '../scene/names.js';
import { calibratedCamera } from '../scene/pinhole.js';
import { inRows, setRows } from '../scene/pose-matrix.js';
import { ASSUMED_CORNER } from '../scene/warnings.js';
import type { NamedCamera } from '../types.js';

const LENS = ['fx', 'fy', 'cx', 'cy', 'width', 'height'];
// biome-ignore format: as the matrix
const POSE = [
  't_00', 't_01', 't_02', 't_03',
  't_10', 't_11', 't_12', 't_13',
  't_20', 't_21', 't_22', 't_23',
];
const schema = z.object(Object.fromEntries([...LENS, ...POSE].map((key) => [key, z.number()])));

function readKeyframe(document: Document, warn: Warn): NamedCamera {
  const given = document.check(schema);
  const { fx, fy, cx, cy, width, height } = given;
  const name = `${stemOf(document.name)}.jpg`;
  const camera = document.at([], () =>
    setRows(
      calibratedCamera({ fx, fy, cx, cy, width, height, pixelCenter: 0.5 }, conventions.openGL),
      inRows(POSE.map((key) => given[key])),
      'RUB',
      (text) => warn(text, name),
    ),
  );
  const others = otherKeys(document.value, Object.keys(given));
  return { name, camera, extras: extrasOf(fileExtras('polycam', document.name), others) };
}

export const polycam: Format = {
  name: 'polycam',
  axes: 'RUB',
  convention: conventions.openGL,
  imageDir: '',
  // The corrected cameras have been optimised together, and have undistorted images of their own.
  places: ['keyframes/corrected_cameras/*.json', 'keyframes/cameras/*.json', 'corrected_cameras/*.json'],
  photographFolders: (folder) => [/corrected_cameras\/?$/.test(folder) ? '../corrected_images' : '../images'],
  recognise: ({ json }) => json?.has('t_00') && 'likely',
  read(inputs, { warn }) {
    warn(ASSUMED_CORNER);
    const inOrder = [...inputs].sort((a, b) => naturalOrder(a.name, b.name));
    return [{ cameras: inOrder.map(({ document }) => readKeyframe(document, warn)) }];
  },
};

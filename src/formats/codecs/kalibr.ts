// Kalibr's camchain YAML. The world is the IMU's, or else the first camera's.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading } from '../format.js';
import { numberList, yamlMatrix } from '../parsing/calibration-yaml.js';
import type { Document } from '../parsing/document.js';
import { otherKeys } from '../scene/extras.js';
import { calibratedCamera, distortionFrom, imageSizeOf } from '../scene/pinhole.js';
import { IDENTITY, inRows, inverseOf, productOf, type Rows, setRows } from '../scene/pose-matrix.js';
import { warnOfLoss } from '../scene/warnings.js';
import type { Scene } from '../types.js';

const MODELS = new Map([
  ['radtan', 'radial-tangential'],
  ['equidistant', 'fisheye'],
  ['equi', 'fisheye'],
  ['fov', 'fov'],
] as const);

const pose = yamlMatrix(4, 4)
  .transform((numbers) => inRows(numbers))
  .optional();
const schema = z.object({
  camera_model: z.string().default('pinhole'),
  intrinsics: numberList().refine(({ length }) => length >= 4, 'it should end with fu, fv, pu and pv'),
  distortion_model: z.string().default('none'),
  distortion_coeffs: numberList().default([]),
  resolution: numberList(2).optional(),
  T_cam_imu: pose,
  T_imu_cam: pose,
  T_cn_cnm1: pose,
});

const namesIn = (document: Document) =>
  document.keys
    .filter((key) => /^cam\d+$/.test(key))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

function readKalibr(document: Document, reading: Reading): Scene {
  const names = namesIn(document);
  const understood = [...names];
  let last: Rows | undefined;

  function poseOf(given: z.infer<typeof schema>, i: number): Rows {
    const link = `T_${names[i]}_${names[i - 1]}`;
    understood.push(link);
    const fromLast = given.T_cn_cnm1 ?? document.check(pose, link);
    const inImu = given.T_cam_imu ? inverseOf(given.T_cam_imu) : given.T_imu_cam;
    if (last && !inImu && !fromLast) reading.warn('Cameras with no pose were put at the origin', names[i]);
    return inImu ?? (last && fromLast ? productOf(last, inverseOf(fromLast)) : IDENTITY);
  }

  const cameras = names.map((name, i) => {
    const given = document.check(schema.loose(), name);
    warnOfLoss(reading.warn, Object.keys(otherKeys(given, Object.keys(schema.shape))), name);
    return document.at([name], () => {
      const [fx, fy, cx, cy] = given.intrinsics.slice(-4);
      const [width, height] = imageSizeOf(given.resolution?.[0], given.resolution?.[1], name, reading);
      const model = MODELS.get(given.distortion_model as 'fov');
      const distortion = model && distortionFrom(model, given.distortion_coeffs);
      const other =
        given.camera_model !== 'pinhole'
          ? given.camera_model
          : !model && given.distortion_model !== 'none' && given.distortion_model;
      last = poseOf(given, i);
      const camera = calibratedCamera({ fx, fy, cx, cy, width, height, pixelCenter: 0, distortion });
      setRows(camera, last, 'RDF', (text) => reading.warn(text, name));
      return { name, camera, ...(other && { otherLens: `the model ${other.slice(0, 40)}` }) };
    });
  });
  warnOfLoss(reading.warn, Object.keys(otherKeys(document.value, understood)));
  return { cameras };
}

export const kalibr: Format = {
  name: 'kalibr',
  axes: 'RDF',
  direction: 'world-to-camera',
  convention: conventions.openCV,
  recognise: ({ yaml }) => yaml && 'intrinsics' in Object(Object(yaml.value)[namesIn(yaml)[0]]) && 'likely',
  read: (inputs, reading) => inputs.map(({ document }) => readKalibr(document, reading)),
};

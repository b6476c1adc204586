// The EuRoC datasets: a CSV of a body's poses, in nanoseconds and with w first, and a sensor.yaml for each sensor on it.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import { isSameLens } from '../../camera/lenses.js';
import type { Format, Named, Reading, Warn, Writer } from '../format.js';
import { matrixOf, numberList, yamlLines, yamlMatrix } from '../parsing/calibration-yaml.js';
import { firstBeside, linesFile, sideFilesOf, stemOf } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { withNodeOf } from '../scene/extrinsics.js';
import { calibrate, distortionFrom, type FileLens, lensless, termsOf, withLens } from '../scene/pinhole.js';
import {
  IDENTITY,
  inRows,
  inverseOf,
  productOf,
  type Rows,
  rowsOf,
  setRows,
  withLastRow,
} from '../scene/pose-matrix.js';
import { refit } from '../scene/refit.js';
import type { NamedCamera, Scene } from '../types.js';
import { columnsNamedIn, readTimedPoses, stampsOf } from './timed-poses.js';

const SENSOR_FILE = 'sensor.yaml';
const COLUMNS = [0, 1, 2, 3, 5, 6, 7, 4];
const HEADER =
  '#timestamp [ns],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []';
const MODELS: Partial<Record<string, 'radial-tangential' | 'fisheye'>> = {
  'radial-tangential': 'radial-tangential',
  radtan: 'radial-tangential',
  equidistant: 'fisheye',
};

const lensSchema = z.object({
  resolution: numberList(2),
  camera_model: z.string().default('pinhole'),
  intrinsics: numberList().refine(({ length }) => length >= 4, 'it should end with fu, fv, cu and cv'),
  distortion_model: z.string().default('radial-tangential'),
  distortion_coefficients: numberList().default([]),
});

const isSensor = ({ yaml }: Input) => !!yaml?.has('T_BS');
const isCamera = ({ document }: Input) => document.has('intrinsics');
/** From the sensor's coordinates to the body's. */
const mountOf = ({ document }: Input): Rows => inRows(document.check(yamlMatrix(4, 4), 'T_BS'));

const isPoses = (input: Input) =>
  (/\.csv$/i.test(input.name) || input.head.includes(',')) && `${columnsNamedIn(input)}` === `${COLUMNS}`;
/** A dataset keeps each sensor in a folder of its own. */
const sensorPathsOf = ({ name }: Input) => [...sideFilesOf(name, SENSOR_FILE), `../cam0/${SENSOR_FILE}`];

function lensOf({ document }: Input): FileLens {
  const given = document.check(lensSchema);
  const [[fx, fy, cx, cy], [width, height]] = [given.intrinsics.slice(-4), given.resolution];
  const model = MODELS[given.distortion_model];
  const distortion = model && distortionFrom(model, given.distortion_coefficients);
  const other = given.camera_model !== 'pinhole' ? given.camera_model : !model && given.distortion_model;
  return {
    calibration: { fx, fy, cx, cy, width, height, pixelCenter: 0, distortion },
    otherLens: other ? `the model ${other.slice(0, 40)}` : undefined,
  };
}

/** The camera of a sensor.yaml, on bodies at some poses. */
function mounted(sensor: Input, bodies: readonly NamedCamera[], toBody: Rows, warn: Warn): NamedCamera[] {
  const [lens, mount] = [lensOf(sensor), productOf(toBody, mountOf(sensor))];
  return sensor.document.at([], () =>
    bodies.map(({ name, camera: body, time }) => {
      const named = withLens(name, lens);
      setRows(named.camera, productOf(rowsOf(body, 'RDF'), mount), 'RDF', warn);
      return time === undefined ? named : { ...named, time };
    }),
  );
}

function readTrajectory(input: Input, sensors: readonly Input[], { warn }: Reading): Scene {
  const tracked = readTimedPoses(input, COLUMNS, warn);
  const cameras = sensors.filter(isCamera);
  const camera = firstBeside(input, sensorPathsOf(input), cameras) ?? cameras[0];
  if (!camera) {
    warn(
      `There is no camera's ${SENSOR_FILE}, so the body's poses were taken for the camera's, with axes RDF`,
    );
    return { cameras: tracked };
  }
  if (/cam0.sensor\.yaml$/.test(camera.name))
    warn(
      `The camera is cam0; for another, copy its ${SENSOR_FILE} beside the poses as ${sensorPathsOf(input)[0]}`,
    );
  // The poses are those of the sensor that was tracked, such as a motion-capture marker, which has a mount of its own.
  const marker = firstBeside(
    input,
    [SENSOR_FILE],
    sensors.filter((sensor) => !isCamera(sensor)),
  );
  return { cameras: mounted(camera, tracked, marker ? inverseOf(mountOf(marker)) : IDENTITY, warn) };
}

export const euroc: Format = {
  name: 'euroc',
  axes: 'RDF',
  convention: conventions.openCV,
  isTrajectory: true,
  photographFolders: ['images', '../cam0/data', '.'],
  places: ['mav0/state_groundtruth_estimate0/data.csv', 'state_groundtruth_estimate0/data.csv'],
  companionsOf: (input) => (isPoses(input) ? sensorPathsOf(input) : []),
  recognise: (input) => (isPoses(input) || isSensor(input)) && 'likely',
  read(inputs, reading) {
    const sensors = inputs.filter(isSensor);
    const tables = inputs.filter((input) => !sensors.includes(input));
    if (tables.length > 0) return tables.map((input) => readTrajectory(input, sensors, reading));
    return sensors.filter(isCamera).map((sensor) => ({
      cameras: mounted(sensor, [lensless(stemOf(sensor.name))], IDENTITY, reading.warn),
    }));
  },
};

/** A date in seconds is exact only to the microsecond. */
function nanosecondsOf(seconds: number): bigint {
  const digits = Math.abs(seconds) < 1e6 ? 9 : 6;
  return BigInt(seconds.toFixed(digits).replace('.', '')) * 10n ** BigInt(9 - digits);
}

/** The camera is the body, so its mount is the identity. */
function sensorLines(cameras: readonly Named[], warn: Warn): string[] {
  if (cameras.some(({ camera }) => !isSameLens(camera.lens, cameras[0].camera.lens)))
    warn("The format has one lens, so the first frame's was kept");
  const [{ calibration }] = refit(
    calibrate(cameras.slice(0, 1), 0, warn),
    { 'radial-tangential': 4, fisheye: 4 },
    warn,
  );
  const { fx, fy, cx, cy, width, height, distortion } = calibration;
  return yamlLines({
    sensor_type: 'camera',
    T_BS: matrixOf(4, withLastRow(IDENTITY).flat()),
    resolution: [width, height],
    camera_model: 'pinhole',
    intrinsics: matrixOf(1, [fx, fy, cx, cy]).data,
    distortion_model: distortion?.model === 'fisheye' ? 'equidistant' : 'radial-tangential',
    distortion_coefficients: matrixOf(1, termsOf(calibration).slice(0, 4)).data,
  });
}

export const eurocWriter: Writer = {
  format: euroc,
  fileName: /\.csv$/i,
  sideFile: SENSOR_FILE,
  holds: ['lenses', 'times'],
  isNameless: true,
  takesAnyLens: true,
  write(cameras, warn, { sideFile = SENSOR_FILE }) {
    const stamps = stampsOf(cameras, warn);
    const rows = cameras.map(({ camera }, i) => {
      const [x, y, z, w] = withNodeOf(conventions.openCV, camera).orientation;
      return [nanosecondsOf(stamps[i]), ...camera.position, w, x, y, z].join(',');
    });
    const poses = linesFile('data.csv', [HEADER, ...rows]);
    return cameras[0].hasNoLens ? [poses] : [poses, linesFile(sideFile, sensorLines(cameras, warn))];
  },
};

// transforms.json of nerfstudio, instant-ngp and the synthetic set: camera to world, with axes right, up and back.
import * as z from 'zod';
import { conventions } from '../camera/conventions.js';
import type { Document } from './document.js';
import { baseName, jsonFile } from './files.js';
import {
  type Calibration,
  calibrate,
  calibratedCamera,
  distortionFrom,
  hasTerms,
  imageSizeOf,
  setColumns,
  termsOf,
} from './pinhole.js';
import { readPlyPoints, writePlyPoints } from './ply-points.js';
import type { Reading, Scene, Writer } from './types.js';

const NUMBERS = [
  'w',
  'h',
  'fl_x',
  'fl_y',
  'cx',
  'cy',
  'camera_angle_x',
  'camera_angle_y',
  'x_fov',
  'y_fov',
  'k1',
  'k2',
  'k3',
  'k4',
  'p1',
  'p2',
] as const;
const MODELS = ['SIMPLE_PINHOLE', 'PINHOLE', 'SIMPLE_RADIAL', 'RADIAL', 'OPENCV', 'OPENCV_FISHEYE'];
/** Instant-ngp's switches and terms for lenses that a calibration cannot describe. */
const OTHER_LENSES = ['latlong', 'equirectangular', 'orthographic', 'ftheta_p0'];
/** What a frame may say besides its camera. */
const FRAME_EXTRAS = ['mask_path', 'depth_file_path', 'depth_path', 'time', 'transform_matrix_end'];
const POINTS_FILE = 'sparse_pc.ply';

const optionalNumbers = Object.fromEntries(NUMBERS.map((key) => [key, z.number().optional()]));
const intrinsics = z.looseObject({
  ...(optionalNumbers as Record<(typeof NUMBERS)[number], z.ZodOptional<z.ZodNumber>>),
  camera_model: z.string().optional(),
  is_fisheye: z.boolean().optional(),
  distortion_params: z.array(z.number()).length(6).optional(),
});
const matrix = z.array(z.array(z.number()).length(4)).min(3).max(4).optional();
const transforms = intrinsics.extend({
  frames: z.array(
    intrinsics.extend({
      file_path: z.string().optional(),
      transform_matrix: matrix,
      transform_matrix_start: matrix,
    }),
  ),
  ply_file_path: z.string().optional(),
});

function distortionOf(given: z.infer<typeof intrinsics>): Calibration['distortion'] {
  const model = OTHER_LENSES.find((key) => given[key]) ?? given.camera_model ?? 'OPENCV';
  if (!MODELS.includes(model)) throw new RangeError(`the camera model ${model} is not supported`);
  // Not OpenCV's order.
  const [k1 = 0, k2 = 0, k3 = 0, k4 = 0, p1 = 0, p2 = 0] = given.distortion_params ?? [
    given.k1,
    given.k2,
    given.k3,
    given.k4,
    given.p1,
    given.p2,
  ];
  if (model === 'OPENCV_FISHEYE' || given.is_fisheye) {
    if (p1 || p2) throw new RangeError('a fisheye with the tangential terms p1 and p2 is not supported');
    return distortionFrom('fisheye', [k1, k2, k3, k4]);
  }
  if (k4) throw new RangeError('a fourth radial term, k4, is supported only for a fisheye');
  return distortionFrom('radial-tangential', [k1, k2, p1, p2, ...(k3 ? [k3] : [])]);
}

type Intrinsics = z.infer<typeof intrinsics>;

/** Both from one level of the file; a missing axis copies the other. */
function focalLengthsOf(given: Intrinsics, width: number, height: number): number[] {
  const fromAngle = (size: number, angle?: number) =>
    angle === undefined ? angle : size / 2 / Math.tan(angle / 2);
  const focal = (size: number, degrees?: number, length?: number, radians?: number) =>
    fromAngle(size, degrees && (degrees * Math.PI) / 180) ?? length ?? fromAngle(size, radians);
  const across = focal(width, given.x_fov, given.fl_x, given.camera_angle_x);
  const down = focal(height, given.y_fov, given.fl_y, given.camera_angle_y);
  const either = across ?? down;
  return either === undefined ? [] : [either, down ?? either];
}

function calibrationOf(winner: Intrinsics, other: Intrinsics, reading: Reading): Calibration {
  const given = { ...other, ...winner };
  const [width, height] = imageSizeOf(given.w, given.h, reading);
  const [fx, fy] = [winner, other].flatMap((level) => focalLengthsOf(level, width, height));
  if (fx === undefined) throw new RangeError('there is no focal length: neither fl_x nor camera_angle_x');
  const { cx = width / 2, cy = height / 2 } = given;
  return { fx, fy, cx, cy, width, height, pixelCenter: 0.5, distortion: distortionOf(given) };
}

export function readNerf(document: Document, reading: Reading): Scene {
  const { frames, ply_file_path: pointsPath, ...shared } = document.check(transforms);
  const isNerfstudio = shared.camera_model !== undefined;
  const cameras = frames.map((frame, i) =>
    document.at(['frames', i], () => {
      const name = frame.file_path ?? String(i);
      const rows = frame.transform_matrix ?? frame.transform_matrix_start;
      if (!rows) throw new RangeError('it has no transform_matrix');
      if (rows[3]?.some((value, k) => Math.abs(value - Number(k === 3)) > 1e-4)) {
        throw new RangeError("the transform_matrix's last row should be 0, 0, 0, 1; it may be transposed");
      }
      if (NUMBERS.some((key) => key in frame && key in shared && frame[key] !== shared[key])) {
        reading.warn(
          `A frame and the top level disagree; ${isNerfstudio ? 'the top level won, as in nerfstudio' : 'the frame won'}`,
          name,
        );
      }
      for (const key of FRAME_EXTRAS) if (key in frame) reading.warn(`${key} was left out`, name);
      const [winner, other] = isNerfstudio ? [shared, frame] : [frame, shared];
      const camera = calibratedCamera(calibrationOf(winner, other, reading), conventions.blender);
      const columns = [1, 1, -1, 1].map((sign, column) => rows.slice(0, 3).map((row) => sign * row[column]));
      return { name, camera: setColumns(camera, columns, (text) => reading.warn(text, name)) };
    }),
  );
  if (pointsPath === undefined) return { cameras };
  const pointsFile = reading.files.find(({ name }) => baseName(name) === baseName(pointsPath));
  if (!pointsFile)
    reading.warn(`The points were left out: ${JSON.stringify(pointsPath)} was not among the files`);
  return { cameras, ...(pointsFile && { points: readPlyPoints(pointsFile) }) };
}

export const nerfWriter: Writer = {
  convention: conventions.blender,
  holdsPoints: true,
  write(cameras, warn, { points }) {
    const described = calibrate(cameras, 0.5, warn).map(({ name, camera, calibration }) => {
      const { fx, fy, cx, cy, width, height, distortion } = calibration;
      const [k1, k2, third, fourth, fifth, ...rational] = termsOf(calibration);
      if (hasTerms(rational)) warn('The rational distortion terms k4 to k6 were left out', name);
      const terms =
        distortion?.model === 'fisheye'
          ? { camera_model: 'OPENCV_FISHEYE', is_fisheye: true, k1, k2, k3: third, k4: fourth }
          : { camera_model: 'OPENCV', k1, k2, k3: fifth, p1: third, p2: fourth };
      const { right, up, forward, position } = camera;
      const rows = [0, 1, 2].map((i) => [right[i], up[i], -forward[i], position[i]]);
      return {
        lens: { w: width, h: height, fl_x: fx, fl_y: fy, cx, cy, ...terms },
        frame: { file_path: name, transform_matrix: [...rows, [0, 0, 0, 1]] },
      };
    });
    const lenses = described.map(({ lens }) => lens);
    const isShared = new Set(lenses.map((lens) => JSON.stringify(lens))).size === 1;
    // Nerfstudio reads the model at the top level only.
    const models = new Set(lenses.map((lens) => lens.camera_model));
    if (models.size > 1)
      warn('Fisheye and other cameras are mixed, and nerfstudio will take them all for one kind');
    const file = {
      ...(isShared ? lenses[0] : models.size === 1 && { camera_model: lenses[0].camera_model }),
      ...(points && { ply_file_path: POINTS_FILE }),
      frames: described.map(({ lens, frame }) => (isShared ? frame : { ...frame, ...lens })),
    };
    return [jsonFile('transforms.json', file), ...(points ? [writePlyPoints(POINTS_FILE, points)] : [])];
  },
};

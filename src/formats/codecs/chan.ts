// The .chan of Nuke, Houdini and Blender: a frame's number, a position, three angles, and maybe the vertical field of
// view. Angles are in degrees, Y is up, and the camera looks down -Z.
import { conventions } from '../../camera/conventions.js';
import { oneOf } from '../../math/checks.js';
import { after, rotationOf } from '../../math/rotations.js';
import type { Quat, Vec2, Vec3 } from '../../math/types.js';
import type { Format, Named, Reading, Warn, Writer } from '../format.js';
import { linesFile } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { checkWidth, eachRow } from '../parsing/table.js';
import { FPS } from '../scene/frames.js';
import { frameName } from '../scene/names.js';
import {
  ASSUMED_HEIGHT,
  calibrate,
  centred,
  lensless,
  warnOfAllButFocalLength,
  withLens,
} from '../scene/pinhole.js';
import { type Rows, rowsOf } from '../scene/pose-matrix.js';
import type { NamedCamera, RotationOrder, Scene } from '../types.js';

const DEGREE = Math.PI / 180;
const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'] as const;
const ASSUMED_SIZE: Vec2 = [1920, ASSUMED_HEIGHT];

/** The indices of the axes, in the order in which they are turned about. */
function axesIn(order: RotationOrder | undefined, warn: Warn): number[] {
  if (!order)
    warn(
      "A .chan file does not say its rotation order, so Blender's and Houdini's XYZ was assumed; Nuke's ZXY needs the rotationOrder option, or --rotation-order",
    );
  return [...oneOf('rotationOrder', order ?? 'XYZ', ORDERS)].map((letter) => 'XYZ'.indexOf(letter));
}

function rotationAt(degrees: readonly number[], axes: readonly number[]): Quat {
  const turnAbout = (axis: number) =>
    degrees.map((angle, i) => (i === axis ? angle * DEGREE : 0)) as unknown as Vec3;
  return axes.map((axis) => rotationOf(turnAbout(axis))).reduceRight(after);
}

/** Of all the angles that give a rotation, those nearest to the last frame's, so that nothing spins between frames. */
function degreesOf(m: Rows, [i, j, k]: readonly number[], last: readonly number[]): number[] {
  const sign = (i + 1) % 3 === j ? 1 : -1;
  const cosine = Math.hypot(m[i][i], m[j][i]);
  const middle = Math.atan2(-sign * m[k][i], cosine);
  // Where the first and last axes line up, the first angle is free, and stays as it was.
  const first = cosine < 1e-9 ? last[i] * DEGREE : Math.atan2(sign * m[k][j], m[k][k]);
  const [sin, cos] = [sign * Math.sin(first), Math.cos(first)];
  const third = Math.atan2(sign * (sin * m[i][k] - cos * m[i][j]), cos * m[j][j] - sin * m[j][k]);
  const ways = [
    [first, middle, third],
    [first + Math.PI, Math.PI - middle, third + Math.PI],
  ].map((angles) =>
    last.map((before, axis) => {
      const angle = angles[[i, j, k].indexOf(axis)] / DEGREE;
      return angle + 360 * Math.round((before - angle) / 360);
    }),
  );
  const [near, far] = ways.map((angles) => Math.hypot(...angles.map((angle, axis) => angle - last[axis])));
  return ways[Number(far < near)];
}

function cameraWith(degrees: number, name: string, { givenSize, warn }: Reading): NamedCamera {
  if (!(degrees > 0 && degrees < 180))
    throw new RangeError(`the field of view should be between 0 and 180 degrees, and is ${degrees}`);
  const given = givenSize(name);
  if (!given)
    warn(
      `A .chan file has no image size, so ${ASSUMED_SIZE.join(' x ')} was assumed; give one with the imageSize option, or --image-size`,
    );
  const size = given ?? ASSUMED_SIZE;
  return withLens(
    name,
    { calibration: centred(size[1] / 2 / Math.tan((degrees * DEGREE) / 2), size) },
    conventions.openGL,
  );
}

function readChan(input: Input, reading: Reading): Scene {
  const { fps, rotationOrder, warn } = reading;
  const axes = axesIn(rotationOrder, warn);
  if (!fps) warn(`The frames were timed at ${FPS} a second; the fps option, or --fps, chooses`);
  const cameras: NamedCamera[] = [];
  let widths = [7, 8];
  eachRow(input, (row) => {
    checkWidth(row, ...widths);
    widths = [row.length];
    const [frame, fov] = [row[0], row[7]];
    const name = frame >= 0 ? frameName(frame) : String(frame);
    const named = fov === undefined ? lensless(name, conventions.openGL) : cameraWith(fov, name, reading);
    named.camera.setPose(row.slice(1, 4), rotationAt(row.slice(4, 7), axes));
    cameras.push({ ...named, time: (frame - 1) / (fps ?? FPS) });
  });
  return { cameras };
}

export const chan: Format = {
  name: 'chan',
  axes: 'RUB',
  convention: conventions.openGL,
  isTrajectory: true,
  photographFolders: ['images', '.'],
  // Its rows may look like TUM's.
  recognise: ({ name }) => /\.chan$/i.test(name) && 'likely',
  read: (inputs, reading) => inputs.map((input) => readChan(input, reading)),
};

/** Frames that were read from a .chan file keep their numbers. Others count from 1. */
function frameNumbers(cameras: readonly Named[], warn: Warn): number[] {
  const own = cameras.map(({ name }) => Number(name));
  const [start, end] = [cameras[0].time, cameras[cameras.length - 1].time].map(Number);
  const step = (end - start) / (cameras.length - 1);
  const rate = (own[own.length - 1] - own[0]) / (end - start);
  const isOwn = cameras.every(
    ({ time }, i) => Number.isInteger(own[i]) && Math.abs(Number(time) * rate + 1 - own[i]) < 1e-6,
  );
  if (!isOwn && cameras.some(({ time }, i) => Math.abs(Number(time) - start - i * step) > step / 10))
    warn('The frames are not evenly timed, and will play as if they were');
  if (step > 0)
    warn(
      `The format has no times, so play it at ${Number((isOwn ? rate : 1 / step).toPrecision(5))} frames a second`,
    );
  return isOwn ? own : own.map((_, i) => i + 1);
}

export const chanWriter: Writer = {
  format: chan,
  fileName: /\.chan$/i,
  holds: ['lenses', 'times'],
  isNameless: true,
  takesAnyLens: true,
  write(named, warn, { rotationOrder }) {
    const axes = axesIn(rotationOrder, warn);
    const cameras = calibrate(named, 0.5, warn);
    const hasLenses = cameras.some(({ hasNoLens }) => !hasNoLens);
    if (hasLenses) warn('The image size was left out');
    const frames = frameNumbers(cameras, warn);
    let degrees = [0, 0, 0];
    const lines = cameras.map((one, i) => {
      const { camera, calibration } = one;
      warnOfAllButFocalLength(one, warn);
      degrees = degreesOf(rowsOf(camera, 'RUB'), axes, degrees);
      const fov = (2 * Math.atan(calibration.height / 2 / calibration.fy)) / DEGREE;
      return [frames[i], ...camera.position, ...degrees, ...(hasLenses ? [fov] : [])].join('\t');
    });
    return [linesFile('camera.chan', lines)];
  },
};

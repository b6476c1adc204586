// TUM's trajectories: time tx ty tz qx qy qz qw, camera to world.
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Writer } from '../format.js';
import { linesFile } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { checkWidth, eachRow, firstRows } from '../parsing/table.js';
import { withNodeOf } from '../scene/extrinsics.js';
import { lensless } from '../scene/pinhole.js';
import { NOT_A_NUMBER } from '../scene/warnings.js';
import type { NamedCamera, Scene } from '../types.js';

/** Four decimals leave a quaternion's length within a thousandth of 1. */
const isUnit = (quaternion: readonly number[]) => Math.abs(Math.hypot(...quaternion) - 1) < 0.02;

function readTum(input: Input, { warn }: Reading): Scene {
  const cameras: NamedCamera[] = [];
  eachRow(input, (numbers) => {
    checkWidth(numbers, 8);
    const [time] = numbers;
    const named = { ...lensless(time.toFixed(6)), time };
    if (numbers.some(Number.isNaN)) return warn(NOT_A_NUMBER, named.name);
    named.camera.setPose(numbers.slice(1, 4), numbers.slice(4));
    if (!isUnit(numbers.slice(4)))
      warn('Quaternions that were not of length 1 were scaled to it', named.name);
    cameras.push(named);
  });
  // EuRoC's ground truth has the same width, with nanoseconds and w first.
  if (/q\w*_?w\b.*q\w*_?x\b/i.test(input.head.split('\n', 4).join(' ')))
    warn("The header names the quaternion's w first, and it was read as TUM's, with w last");
  return { cameras };
}

export const tum: Format = {
  name: 'tum',
  axes: 'RDF',
  convention: conventions.openCV,
  isTrajectory: true,
  recognise(input) {
    const rows = firstRows(input);
    return rows[0]?.length === 8 && rows.some((row) => isUnit(row.slice(4))) && 'likely';
  },
  read: (inputs, reading) => inputs.map((input) => readTum(input, reading)),
};

export const tumWriter: Writer = {
  fileName: /\.tum(\.txt)?$/i,
  holds: ['times'],
  isNameless: true,
  write(cameras, warn) {
    const isTimed = cameras.every(({ time }) => time !== undefined);
    if (!isTimed) warn('The cameras have no times, so they were numbered from 0');
    const lines = cameras.map(({ camera, time }, i) =>
      [isTimed ? time : i, ...camera.position, ...withNodeOf(conventions.openCV, camera).orientation].join(
        ' ',
      ),
    );
    return [linesFile('trajectory.txt', ['# timestamp tx ty tz qx qy qz qw', ...lines])];
  },
};

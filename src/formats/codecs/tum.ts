// TUM's trajectories: time tx ty tz qx qy qz qw, camera to world.
import { conventions } from '../../camera/conventions.js';
import type { Format, Writer } from '../format.js';
import { linesFile } from '../parsing/files.js';
import { firstRows } from '../parsing/table.js';
import { withNodeOf } from '../scene/extrinsics.js';
import { columnsNamedIn, isUnit, readTimedPoses, stampsOf } from './timed-poses.js';

const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7];

export const tum: Format = {
  name: 'tum',
  axes: 'RDF',
  convention: conventions.openCV,
  isTrajectory: true,
  photographFolders: ['images', 'rgb', '.'],
  // Other formats of eight columns are known by their names or headers.
  precedence: -1,
  recognise(input) {
    const rows = firstRows(input);
    const isUsual = rows[0]?.length === COLUMNS.length && rows.some((row) => isUnit(row.slice(4)));
    return (isUsual || (rows.length > 0 && columnsNamedIn(input))) && 'likely';
  },
  read: (inputs, { warn }) => inputs.map((input) => ({ cameras: readTimedPoses(input, COLUMNS, warn) })),
};

export const tumWriter: Writer = {
  format: tum,
  fileName: /\.tum(\.txt)?$/i,
  holds: ['times'],
  isNameless: true,
  write(cameras, warn) {
    const stamps = stampsOf(cameras, warn);
    const lines = cameras.map(({ camera }, i) =>
      [stamps[i], ...camera.position, ...withNodeOf(conventions.openCV, camera).orientation].join(' '),
    );
    return [linesFile('trajectory.txt', ['# timestamp tx ty tz qx qy qz qw', ...lines])];
  },
};

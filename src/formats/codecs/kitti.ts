// KITTI's odometry: a 3 x 4 matrix a line, with the seconds in times.txt.
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Writer } from '../format.js';
import { firstBeside, linesFile, mayBeCutShort, sideFilesOf } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { checkWidth, eachRow, firstRows, looksLikePose } from '../parsing/table.js';
import { frameName, frameNumbersOf } from '../scene/names.js';
import { inRows, rowsOf } from '../scene/pose-matrix.js';
import { CUT_SHORT } from '../scene/warnings.js';
import type { NamedCamera, Scene } from '../types.js';
import { posed } from './poses.js';

const TIMES_FILE = 'times.txt';

function timesBeside(input: Input, { files, warn }: Reading): number[] | undefined {
  const file = firstBeside(input, sideFilesOf(input.name, TIMES_FILE), files);
  if (file && mayBeCutShort(file)) warn(CUT_SHORT, file.name);
  const times: number[] = [];
  if (file) eachRow(file, (numbers) => times.push(numbers[numbers.length - 1]));
  return file && times;
}

function readKitti(input: Input, reading: Reading): Scene {
  const frames: [index: number, named: NamedCamera][] = [];
  let [count, width] = [0, 0];
  eachRow(input, (numbers) => {
    // Some tools put the frame's number first.
    checkWidth(numbers, ...(width ? [width] : [12, 13]));
    width = numbers.length;
    const index = width === 13 ? numbers[0] : count;
    for (const named of posed(frameName(index), inRows(numbers.slice(-12)), reading.warn))
      frames.push([index, named]);
    count++;
  });
  const times = timesBeside(input, reading);
  const fits =
    times &&
    (width === 13 || times.length === count) &&
    frames.every(([index]) => Number.isFinite(times[index]));
  if (times && !fits)
    reading.warn(`${TIMES_FILE} was passed over, since it has ${times.length} times for ${count} poses`);
  return { cameras: frames.map(([index, named]) => (fits ? { ...named, time: times[index] } : named)) };
}

export const kitti: Format = {
  name: 'kitti',
  axes: 'RDF',
  convention: conventions.openCV,
  isTrajectory: true,
  photographFolders: ['images', 'image_2', 'image_0', '.'],
  companionsOf: (input) => (kitti.recognise(input) ? sideFilesOf(input.name, TIMES_FILE) : []),
  recognise(input) {
    const [row = []] = firstRows(input);
    return [12, 13].includes(row.length) && looksLikePose(inRows(row.slice(-12))) && 'likely';
  },
  read: (inputs, reading) => inputs.map((input) => readKitti(input, reading)),
};

export const kittiWriter: Writer = {
  format: kitti,
  fileName: /\.kitti(\.txt)?$/i,
  sideFile: TIMES_FILE,
  holds: ['times'],
  isNameless: true,
  write(cameras, warn, { sideFile = TIMES_FILE }) {
    const times = cameras.flatMap(({ time }) => time ?? []).map(String);
    const isTimed = times.length === cameras.length;
    if (!isTimed && times.length > 0) warn('The times were left out, since not all cameras have one');
    // Its tools take 12 columns and no more, so a frame's number is its line.
    if (frameNumbersOf(cameras).some((number, i) => number !== i))
      warn('The frames were numbered anew, from 0');
    const rows = cameras.map(({ camera }) => rowsOf(camera, 'RDF').flat().join(' '));
    return [linesFile('poses.txt', rows), ...(isTimed ? [linesFile(sideFile, times)] : [])];
  },
};

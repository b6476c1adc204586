// Rows of a time, a position and a quaternion, as TUM and EuRoC have them. What a header says of them wins.
import type { Named, Warn } from '../format.js';
import type { Input } from '../parsing/input.js';
import { checkWidth, eachRow, headerLinesOf } from '../parsing/table.js';
import { frameNumbersOf } from '../scene/names.js';
import { lensless } from '../scene/pinhole.js';
import { NOT_A_NUMBER } from '../scene/warnings.js';
import type { NamedCamera } from '../types.js';

/** Where the time, the position's x, y and z, and the quaternion's x, y, z and w are in a row. */
export type Columns = readonly number[];

/** Each unit's symbol, its name, and how many of it make a second. */
const UNITS = [
  ['ns', 'nanoseconds', 1e9],
  ['[uµ]s', 'microseconds', 1e6],
  ['ms', 'milliseconds', 1e3],
  ['s', 'seconds', 1],
] as const;
/** Seconds from 1970 to 1973. Today's date is past this in its own unit, and short of it in any finer one. */
const EARLIEST_DATE = 1e8;

/** Four decimals leave a quaternion's length within a thousandth of 1. */
export const isUnit = (quaternion: readonly number[]): boolean =>
  Math.abs(Math.hypot(...quaternion) - 1) < 0.02;

function columnsIn(titles: readonly string[]): Columns | undefined {
  const find = (pattern: string) =>
    titles.findIndex((title) => new RegExp(pattern, 'i').test(title.replace(/[[(].*/, '')));
  const columns = [
    find('^(time|stamp|t$|ts$)'),
    ...[...'xyz'].map((axis) => find(`^([pt]\\w*\\.?)?${axis}$`)),
    ...[...'xyzw'].map((axis) => find(`^(q|orient|rot)[\\w.]*${axis}$`)),
  ];
  return columns.includes(-1) ? undefined : columns;
}

/** The line that names all the columns, if there is one. */
const titlesOf = (input: Input): string[] => headerLinesOf(input).find(columnsIn) ?? [];

export const columnsNamedIn = (input: Input): Columns | undefined => columnsIn(titlesOf(input));

/** How many of a file's stamps make a second: as its header says, or else as suits a date. */
function stampsPerSecond(input: Input, column: number, stamp: number, warn: Warn): number {
  const title = titlesOf(input)[column] ?? '';
  const said = UNITS.find(([symbol]) => new RegExp(`[[(_]${symbol}\\b`, 'i').test(title));
  const [, unit, count] = said ?? UNITS.find(([, , count]) => stamp / count > EARLIEST_DATE) ?? UNITS[3];
  if (!said && count > 1) warn(`The times are too large for seconds, and were read as ${unit}`);
  return count;
}

/** Cameras with no lens, in OpenCV's axes. Every row must be as wide as the first. */
export function readTimedPoses(input: Input, usual: Columns, warn: Warn): NamedCamera[] {
  const columns = columnsNamedIn(input) ?? usual;
  const cameras: NamedCamera[] = [];
  let [width, perSecond] = [0, 0];
  eachRow(input, (row) => {
    width ||= Math.max(row.length, ...columns.map((column) => column + 1));
    checkWidth(row, width);
    const [stamp, ...pose] = columns.map((column) => row[column]);
    perSecond ||= stampsPerSecond(input, columns[0], stamp, warn);
    const time = stamp / perSecond;
    const named = { ...lensless(time.toFixed(6)), time };
    if ([time, ...pose].some(Number.isNaN)) return warn(NOT_A_NUMBER, named.name);
    named.camera.setPose(pose.slice(0, 3), pose.slice(3));
    if (!isUnit(pose.slice(3))) warn('Quaternions that were not of length 1 were scaled to it', named.name);
    cameras.push(named);
  });
  if (width > columns.length) warn('Columns other than the time and the pose were left out');
  return cameras;
}

/** Each frame's time. Frames with none are stamped with their numbers. */
export function stampsOf(cameras: readonly Named[], warn: Warn): number[] {
  const times = cameras.flatMap(({ time }) => time ?? []);
  if (times.length === cameras.length) return times;
  warn('The cameras have no times, so they were stamped with their numbers');
  return frameNumbersOf(cameras);
}

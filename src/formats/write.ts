import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { stateOf } from '../camera/readonly-camera.js';
import { equal } from '../math/arithmetic.js';
import { fail, finite, flag, object, onlyKeys } from '../math/checks.js';
import * as writers from './codecs/writers.js';
import type { Named, Warn, Writer } from './format.js';
import { GREY } from './parsing/ply-points.js';
import { familyOf, formatNamed } from './registry.js';
import { hasNewLens, ownExtras, warnOfExtras } from './scene/extras.js';
import { inWorld, pointsInWorld } from './scene/move-scene.js';
import { frameOrder, warnOfLostName } from './scene/names.js';
import { isPanorama } from './scene/pinhole.js';
import { collectWarnings } from './scene/warnings.js';
import type { CameraFile, FormatName, NamedCamera, Points, WriteOptions } from './types.js';

export const allWriters = (): Writer[] => Object.values(writers);

/** @throws RangeError for an unknown or read-only format. */
export function writerOf(name: FormatName): Writer {
  const formats = allWriters().map(({ format }) => format);
  return allWriters()[formats.indexOf(formatNamed(name, 'format', formats))];
}

/** With colours, or nothing if there are no points. */
function checkPoints(points: Points): Points | undefined {
  const { length } = object('points.positions', object('points', points).positions);
  const { positions, colors = new Uint8Array(length).fill(GREY) } = points;
  if (length % 3 !== 0) fail('points.positions.length', 'a multiple of 3', length);
  if (colors?.length !== length)
    fail('points.colors.length', `${length}, as for the positions`, colors?.length);
  for (let i = 0; i < length; i++) {
    finite('each of points.positions', positions[i]);
    if (colors[i] !== (colors[i] & 255))
      fail(`points.colors[${i}]`, 'a whole number from 0 to 255', colors[i]);
  }
  return length > 0 ? { positions, colors } : undefined;
}

function warnOfSettings({ name, camera }: Named, first: ReadonlyCamera, warn: Warn): void {
  const { spaces, level, distance, movement } = stateOf(camera);
  if (camera.convention.world !== first.convention.world)
    warn('The cameras have different world axes, which the file cannot say');
  if (distance !== 1) warn('The distance to the target was left out', name);
  if (movement === 'land' || !equal(level.up, spaces.world.up))
    warn("The camera's own world up or land movement was left out", name);
}

function warnOfLens(named: Named, writer: Writer, warn: Warn): void {
  const { format, holds } = writer;
  const { name, hasNoLens, otherLens } = named;
  const isKept = holds.includes('extras') && ownExtras(named, familyOf(format)) && !hasNewLens(named);
  if (!holds.includes('lenses')) {
    if (!hasNoLens) warn('The lenses were left out');
  } else if (hasNoLens && !writer.takesAnyLens) {
    throw new RangeError(
      `${format.name} needs a lens, and the cameras have none; give one with the intrinsics option, or --intrinsics`,
    );
  } else if (otherLens && !isKept && !(isPanorama(named) && holds.includes('panoramas')))
    warn(`The lens was written without ${otherLens}, and so is not the true one`, name);
}

/**
 * Writes cameras in a file format, with their points if it can hold them. Names are written as they are: see
 * `withImagePaths`. So are world coordinates (see `adjustCameras`), except that a left-handed world is converted for
 * every format but Eyepoint's own. A format with no names gets the cameras in the order of their times, or else of their
 * names, with 2 before 10.
 *
 * @returns The files, for you to save, and a warning for each thing that the format cannot hold.
 * @throws RangeError or TypeError for an unknown or read-only format, no cameras, none that the format can hold,
 *   cameras with no lens where it needs one, or bad points.
 * @example
 * ```ts
 * const written = writeCameras([{ name: 'photo.jpg', camera }], 'colmap-text');
 * for (const { name, bytes } of written.files) save(name, bytes);
 * ```
 */
export function writeCameras(
  cameras: readonly NamedCamera<ReadonlyCamera>[],
  format: FormatName,
  options: WriteOptions = {},
): { files: CameraFile[]; warnings: string[] } {
  const writer = writerOf(format);
  const { convention } = writer.format;
  const known = ['points', 'binary', 'joinSplits', 'sideFile', 'rotationOrder'];
  const {
    binary = false,
    joinSplits = false,
    sideFile = writer.sideFile,
    rotationOrder,
  } = onlyKeys('options', options, known);
  if (sideFile !== undefined && typeof sideFile !== 'string')
    fail('sideFile', 'a string', sideFile, TypeError);
  if (!Array.isArray(cameras) || cameras.length === 0)
    fail('cameras', 'an array of one or more { name, camera }', cameras);
  let points = options.points === undefined ? undefined : checkPoints(options.points);
  const { warn, list } = collectWarnings();

  const fitting = cameras.map((named: Named, i) => {
    const { name, camera, time } = named;
    if (typeof name !== 'string') fail(`cameras[${i}].name`, 'a string', name, TypeError);
    if (time !== undefined) finite(`cameras[${i}].time`, time);
    const { handedness } = stateOf(camera).spaces;
    if (writer.holds.includes('anyCamera')) return named;
    warnOfSettings(named, cameras[0].camera, warn);
    warnOfLens(named, writer, warn);
    if (time !== undefined && !writer.holds.includes('times')) warn('The times were left out');
    if (writer.isNameless) warnOfLostName(name, warn);
    if (handedness < 0) return named;
    warn(`This format is right-handed, so a left-handed world was converted to ${convention.world}`);
    if (points && i === 0) points = pointsInWorld(points, camera.convention, convention);
    return inWorld(named, convention);
  });
  if (points && !writer.holds.includes('points')) warn('The points were left out');
  warnOfExtras(cameras, writer.holds.includes('extras') ? familyOf(writer.format) : undefined, warn);
  const settings = {
    points,
    binary: flag('binary', binary),
    joinSplits: flag('joinSplits', joinSplits),
    sideFile,
    rotationOrder,
  };
  const ordered = writer.isNameless ? frameOrder(fitting, writer.format.nameOrder) : fitting;
  return { files: writer.write(ordered, warn, settings), warnings: list() };
}

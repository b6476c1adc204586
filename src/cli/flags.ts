// The flags that say how to read a file, which all the commands have.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { calibrated } from '../camera/lenses.js';
import type { ReadOptions } from '../formats/index.js';
import { FORMATS, namesOf } from '../formats/registry.js';
import { calibrationOf } from '../formats/scene/pinhole.js';
import { load } from './load.js';

export interface ReadFlags extends Omit<ReadOptions, 'intrinsics'> {
  intrinsics?: string;
  json?: boolean;
}

function parseSize(text: string): number[] {
  const size = text.match(/^([1-9]\d*)[x,]([1-9]\d*)$/i);
  if (!size) throw new InvalidArgumentError('It should be like 800x600.');
  return size.slice(1).map(Number);
}

export function parsePositive(text: string): number {
  if (!(Number(text) > 0 && Number(text) < Infinity))
    throw new InvalidArgumentError('It should be a positive number.');
  return Number(text);
}

export const withReadFlags = (command: Command): Command =>
  command
    .option('--image-size <WxH>', 'the size in pixels, for a file that does not say', parseSize)
    .addOption(
      new Option('--image <kind>', 'which image a ROS calibration describes').choices(['raw', 'rectified']),
    )
    .option('--fisheye', "take an OpenCV file's four distortion terms as a fisheye's")
    .addOption(
      new Option('--from <format>', 'the format, where the content cannot tell').choices(namesOf(FORMATS)),
    )
    .addOption(
      new Option('--direction <way>', 'how to read the poses').choices([
        'camera-to-world',
        'world-to-camera',
      ]),
    )
    .option(
      '--axes <letters>',
      "where the camera's x, y and z point, such as RDF (OpenCV) or RUB (OpenGL)",
      (text) => text.toUpperCase(),
    )
    .option('--intrinsics <fx,fy,cx,cy|file>', 'the lens, for a file that has none')
    .option('--animation', "read a glTF camera's animation as frames")
    .option('--fps <number>', 'frames a second, where a path has to be sampled (default: 30)', parsePositive);

/** The options that the flags stand for, and the warnings of reading a lens from a file. */
export function readOptionsOf(flags: ReadFlags): [ReadOptions, warnings: string[]] {
  const { imageSize, image, fisheye, from, direction, axes, animation, fps, intrinsics: text } = flags;
  const options = { imageSize, image, fisheye, from, direction, axes, animation, fps };
  if (text === undefined) return [options, []];
  if (/^[-+\d.,e\s]+$/i.test(text))
    return [{ ...options, intrinsics: text.split(',').map((word) => Number(word || 'none')) }, []];
  const { cameras, warnings } = load(text, { imageSize, image, fisheye });
  const [{ name, camera, hasNoLens }] = cameras;
  if (hasNoLens) throw new Error(`${text}: it has no lens either`);
  const hasOthers = new Set(cameras.map((other) => JSON.stringify(other.camera.lens))).size > 1;
  const taken = hasOthers
    ? [`${text} has several lenses, and that of ${JSON.stringify(name)} was taken.`]
    : [];
  return [{ ...options, intrinsics: calibrated(calibrationOf(camera, 0.5)) }, [...warnings, ...taken]];
}

export function loadWithFlags(path: string, flags: ReadFlags): ReturnType<typeof load> {
  const [options, warnings] = readOptionsOf(flags);
  const scene = load(path, options);
  return { ...scene, warnings: [...warnings, ...scene.warnings] };
}

/** What a command prints: as text, or as JSON. */
export interface Result {
  text: string;
  data: { warnings: string[] };
  hasFailed?: boolean;
}

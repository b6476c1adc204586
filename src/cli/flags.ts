// The flags that say how to read a file, which all the commands have.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ReadOptions } from '../formats/index.js';
import { FORMATS, namesOf } from '../formats/registry.js';
import { intrinsicsIn } from './given-files.js';
import { type Found, type Loaded, load } from './load.js';

export interface ReadFlags extends Omit<ReadOptions, 'intrinsics' | 'imageSize' | 'pixelCenter'> {
  imageSize?: number[] | 'auto';
  intrinsics?: string;
  pixelCenter?: '0' | '0.5';
  json?: boolean;
}

function parseSize(text: string): number[] | 'auto' {
  if (text === 'auto') return text;
  const size = text.match(/^([1-9]\d*)[x,]([1-9]\d*)$/i);
  if (!size) throw new InvalidArgumentError('It should be like 800x600, or auto.');
  return size.slice(1).map(Number);
}

export function parsePositive(text: string): number {
  if (!(Number(text) > 0 && Number(text) < Infinity))
    throw new InvalidArgumentError('It should be a positive number.');
  return Number(text);
}

export const withReadFlags = (command: Command): Command =>
  command
    .option(
      '--image-size <WxH|auto>',
      "the size in pixels, for a file that does not say (default: the photographs'); on convert, auto fits every lens to its photograph",
      parseSize,
    )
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
    .option(
      '--intrinsics <fx,fy,cx,cy|file>',
      'the lens, for a file that has none: numbers, a 3 x 3 matrix, or a camera file',
    )
    .addOption(
      new Option(
        '--pixel-center <number>',
        "where those numbers have the first pixel's centre: 0.5 as in COLMAP (default), or 0 as in OpenCV, ROS, TUM and KITTI",
      ).choices(['0', '0.5']),
    )
    .option('--rotation-order <axes>', "that of a .chan file (default: XYZ; Nuke's is ZXY)", (text) =>
      text.toUpperCase(),
    )
    .option('--animation', "read a glTF camera's animation as frames")
    .option('--fps <number>', 'frames a second, where a path has to be sampled (default: 30)', parsePositive);

/** The options that the flags stand for, and the warnings of reading a lens from a file. */
export async function readOptionsOf(flags: ReadFlags): Promise<[ReadOptions, warnings: string[]]> {
  const { image, fisheye, from, direction, axes, animation, fps, rotationOrder } = flags;
  const imageSize = flags.imageSize === 'auto' ? undefined : flags.imageSize;
  const pixelCenter = flags.pixelCenter && (Number(flags.pixelCenter) as 0 | 0.5);
  const options = {
    imageSize,
    image,
    fisheye,
    from,
    direction,
    axes,
    animation,
    fps,
    rotationOrder,
    pixelCenter,
  };
  if (flags.intrinsics === undefined) return [options, []];
  const [intrinsics, warnings] = await intrinsicsIn(flags.intrinsics, options);
  return [{ ...options, intrinsics }, warnings];
}

export async function loadWithFlags(
  { paths, warnings }: Found,
  flags: ReadFlags,
  imageDirs?: readonly string[],
): Promise<Loaded> {
  const [options, ofLens] = await readOptionsOf(flags);
  return load({ paths, warnings: [...ofLens, ...warnings] }, options, imageDirs);
}

/** What a command prints: as text, or as JSON. */
export interface Result {
  text: string;
  data: { warnings: string[] };
  hasFailed?: boolean;
}

#!/usr/bin/env node
/// <reference types="node" />
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError, Option, program } from 'commander';
import { conventions } from '../camera/conventions.js';
import { convert } from '../camera/convert.js';
import { type FormatName, type ReadOptions, writeCameras } from '../formats/index.js';
import { convertPoints, WRITERS } from '../formats/write.js';
import { counted, describeScene, printable } from './describe.js';
import { load } from './load.js';
import { save } from './save.js';
import { gather } from './view/gather.js';
import { serve } from './view/serve.js';

interface Flags extends ReadOptions {
  json?: boolean;
}

interface ConvertFlags extends Flags {
  to: FormatName;
  world?: keyof typeof conventions;
  force?: boolean;
}

function parseSize(text: string): number[] {
  const size = text.match(/^([1-9]\d*)[x,]([1-9]\d*)$/i);
  if (!size) throw new InvalidArgumentError('It should be like 800x600.');
  return size.slice(1).map(Number);
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('It should be from 0 to 65535.');
  return Number(text);
}

const withReadFlags = (command: Command) =>
  command
    .option('--image-size <WxH>', 'the size in pixels, for a file that does not say', parseSize)
    .addOption(
      new Option('--image <kind>', 'which image a ROS calibration describes').choices(['raw', 'rectified']),
    )
    .option('--fisheye', "take an OpenCV file's four distortion terms as a fisheye's");

const onCameraFile = (name: string, description: string) =>
  withReadFlags(program.command(name).description(description))
    .argument('<path>', 'a camera file, or a folder such as a COLMAP model')
    .option('--json', 'print the result, or the error, as JSON');

const read = (path: string, { imageSize, image, fisheye }: Flags) =>
  load(path, { imageSize, image, fisheye });

interface Result {
  text: string;
  data: { warnings: string[] };
}

/** Prints what a command gives, or why it failed. */
async function run({ json }: Flags, command: () => Result | Promise<Result>): Promise<void> {
  try {
    const { text, data } = await command();
    console.log(json ? JSON.stringify(data, null, 2) : text);
    if (!json) for (const warning of data.warnings) console.error(`warning: ${printable(warning)}`);
  } catch (error) {
    const { message } = error as Error;
    console.error(`error: ${printable(message)}`);
    if (json) console.log(JSON.stringify({ error: message }));
    process.exitCode = 1;
  }
}

program
  .name('eyepoint')
  .description('Shows meshes and camera files, and converts camera files.')
  .showHelpAfterError('Add --help for the options.');

withReadFlags(program.command('view').description('serve the viewer, with the given files open'))
  .argument('[path...]', 'meshes, camera files or folders')
  .option('--port <number>', 'the port on 127.0.0.1 (default: 5180, or any that is free)', parsePort)
  .action((paths: string[], { port, ...options }: ReadOptions & { port?: number }) =>
    run({}, async () => {
      const { files, warnings } = gather(paths);
      const address = await serve(fileURLToPath(new URL('../viewer', import.meta.url)), files, options, port);
      return { text: `Viewer: ${address}\nCtrl+C stops it.`, data: { warnings } };
    }),
  );

onCameraFile('info', 'describe the cameras in a file or folder').action((path: string, flags: Flags) =>
  run(flags, () => {
    const scene = read(path, flags);
    const { format, cameras, points, warnings } = scene;
    return {
      text: describeScene(scene),
      data: { format, cameras, pointCount: (points?.positions.length ?? 0) / 3, warnings },
    };
  }),
);

onCameraFile('convert', 'write them in another format')
  .argument('<out>', 'a folder, or a file name with its extension')
  .addOption(
    new Option('--to <format>', 'the format to write').choices(Object.keys(WRITERS)).makeOptionMandatory(),
  )
  .addOption(
    new Option('--world <convention>', "turn the world to a convention's axes").choices(
      Object.keys(conventions),
    ),
  )
  .option('--force', 'replace files that exist')
  .action((path: string, out: string, flags: ConvertFlags) =>
    run(flags, () => {
      const scene = read(path, flags);
      const world = flags.world && conventions[flags.world];
      const cameras = scene.cameras.map(({ name, camera }) => ({
        name,
        camera: world ? convert(camera, world) : camera,
      }));
      const points =
        scene.points && world
          ? convertPoints(scene.points, scene.cameras[0].camera.convention, world)
          : scene.points;
      const written = writeCameras(cameras, flags.to, { points, binary: /\.glb$/i.test(out) });
      const saved = save(written.files, out, flags.to, flags.force === true);
      const warnings = [...scene.warnings, ...written.warnings, ...saved.warnings];
      if (scene.format === 'ros')
        warnings.push(`Only the ${flags.image ?? 'raw'} image's calibration was converted; --image chooses.`);
      return {
        text: `Wrote ${counted(saved.paths.length, 'file')} as ${flags.to}: ${printable(saved.paths.slice(0, 3).join(', '))}${saved.paths.length > 3 ? ', ...' : ''}`,
        data: { from: scene.format, to: flags.to, files: saved.paths, warnings },
      };
    }),
  );

// As when the output is piped into `head`.
process.stdout.on('error', () => process.exit());
await program.parseAsync();

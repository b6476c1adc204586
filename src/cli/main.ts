#!/usr/bin/env node
/// <reference types="node" />
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option, program } from 'commander';
import { conventions } from '../camera/conventions.js';
import { TRAINERS } from '../folders/trainers.js';
import { namesOf } from '../formats/registry.js';
import { allWriters } from '../formats/write.js';
import { type CheckFlags, check } from './check.js';
import { type ConvertFlags, convert } from './convert/index.js';
import { describeScene, printable } from './describe.js';
import {
  loadWithFlags,
  parsePositive,
  type ReadFlags,
  type Result,
  readOptionsOf,
  withReadFlags,
} from './flags.js';
import { someCameraPathsOf } from './load.js';
import { gather } from './view/gather.js';
import { serve } from './view/serve.js';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('It should be from 0 to 65535.');
  return Number(text);
}

function parseCrop(text: string): number[] {
  if (!/^\d+(,\d+){3}$/.test(text)) throw new InvalidArgumentError('It should be like 100,50,800,600.');
  return text.split(',').map(Number);
}

const onCameraFile = (name: string, description: string) =>
  withReadFlags(program.command(name).description(description))
    .argument('<path>', 'a camera file, or a folder such as a COLMAP model')
    .option('--json', 'print the result, or the error, as JSON');

/** Prints what a command gives, or why it failed. */
async function run({ json }: ReadFlags, command: () => Result | Promise<Result>): Promise<void> {
  try {
    const { text, data, hasFailed } = await command();
    if (hasFailed) process.exitCode = 1;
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
  .description('Shows meshes and camera files, and checks and converts camera files.')
  .showHelpAfterError('Add --help for the options.');

withReadFlags(program.command('view').description('serve the viewer, with the given files open'))
  .argument('[path...]', 'meshes, camera files or folders')
  .option('--port <number>', 'the port on 127.0.0.1 (default: 5180, or any that is free)', parsePort)
  .action((paths: string[], flags: ReadFlags & { port?: number }) =>
    run({}, async () => {
      const [options, lensWarnings] = await readOptionsOf(flags);
      const { files, notes } = await gather(paths, options);
      const warnings = [...lensWarnings, ...notes];
      const address = await serve(
        fileURLToPath(new URL('../viewer', import.meta.url)),
        { files, options, notes: warnings },
        flags.port,
      );
      return {
        text: `Viewer: ${address}\nCtrl+C stops it.`,
        data: { warnings },
      };
    }),
  );

onCameraFile('info', 'describe the cameras in a file or folder').action((path: string, flags: ReadFlags) =>
  run(flags, async () => {
    const scene = await loadWithFlags(someCameraPathsOf(path), flags);
    const { format, cameras, points, warnings } = scene;
    return {
      text: describeScene(scene),
      data: { format, cameras, pointCount: (points?.positions.length ?? 0) / 3, warnings },
    };
  }),
);

onCameraFile('check', 'say what is wrong with them, and exit with 1 if that is an error')
  .addOption(
    new Option('--for <tool>', 'also ask whether this tool will load the folder and train').choices(TRAINERS),
  )
  .option('--against <points>', 'a PLY or a model with points of the scene, by which to judge the poses')
  .option('--image-dir <folder>', "where the photographs are, if not where the format's tools look")
  .action((path: string, flags: CheckFlags) => run(flags, () => check(path, flags)));

onCameraFile('convert', 'write them in another format')
  .argument('<out>', 'a folder, or a file name with its extension')
  .addOption(
    new Option('--to <format>', "the format to write, unless the output's name tells it").choices(
      namesOf(allWriters().map(({ format }) => format)),
    ),
  )
  .option(
    '--image-dir <folder>',
    "what stands before an image's name (default: what the target's tools expect)",
  )
  .option('--photographs <folder>', "where the photographs are, if not where the format's tools look")
  .option('--points <path>', "take the points from a PLY or another model, in the input's world")
  .option('--crop <x,y,w,h>', 'the pixels to which the images were cropped', parseCrop)
  .option('--downscale <number>', "what the images' sides were then divided by", parsePositive)
  .option('--transform <file>', "apply a 4 x 4 similarity, or nerfstudio's dataparser_transforms.json")
  .addOption(
    new Option('--world <convention>', "turn the world to a convention's axes").choices(
      Object.keys(conventions),
    ),
  )
  .option('--upright', "turn the scene so that its up is the target format's, or that of --world")
  .option('--center', "put the mean of the cameras' centres at the origin")
  .option('--scale <number>', 'multiply all lengths', parsePositive)
  .option('--align-to <path>', "fit the cameras' centres to those of another file, by name or else by time")
  .option('--rigid', 'with --align-to, fit no scale')
  .option('--force', 'replace files that exist')
  .action((path: string, out: string, flags: ConvertFlags) => run(flags, () => convert(path, out, flags)));

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A closed pipe, as into `head`, is no failure.
  if (code !== 'EPIPE') console.error(`error: the output could not be written (${message})`);
  process.exit(code === 'EPIPE' ? undefined : 1);
});
await program.parseAsync();

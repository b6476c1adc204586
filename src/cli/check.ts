import { checkCameras, type Finding, type Points } from '../formats/index.js';
import { readPlyPoints } from '../formats/parsing/ply-points.js';
import { formatNamed } from '../formats/registry.js';
import { describeFindings } from './describe.js';
import { loadWithFlags, type ReadFlags, type Result } from './flags.js';
import { isFile, load, open } from './load.js';
import { findPhotographs, sizesOf } from './photographs.js';

export interface CheckFlags extends ReadFlags {
  against?: string;
  imageDir?: string;
}

function pointsIn(path: string): Points {
  const points =
    isFile(path) && /\.ply$/i.test(path)
      ? readPlyPoints(open(path), () => {})
      : load(path, { imageSize: [1, 1] }).points;
  if (!points?.positions.length) throw new Error(`${path}: it holds no points`);
  return points;
}

export async function check(path: string, flags: CheckFlags): Promise<Result> {
  const scene = loadWithFlags(path, flags);
  const found = findPhotographs(scene, scene.folder, flags.imageDir);
  const photographs = found && (await sizesOf(found));
  const result = checkCameras(scene, {
    against: flags.against === undefined ? undefined : pointsIn(flags.against),
    photographs,
  });
  const note = (code: string, message: string, cameras: string[]): Finding => ({
    level: 'note',
    code,
    message,
    cameras,
  });
  const unread = [...(photographs ?? [])].filter(([, size]) => !size).map(([name]) => name);
  if (unread.length > 0)
    result.findings.push(
      note('unread-photographs', 'The size of some photographs could not be read.', unread),
    );
  if (!found && formatNamed(scene.format).imageDir !== undefined)
    result.findings.push(
      note(
        'no-photographs',
        'No photographs were found, so none were checked. --image-dir says where they are.',
        [],
      ),
    );
  const data = { format: scene.format, ...result, warnings: scene.warnings };
  return {
    text: describeFindings(result),
    data,
    hasFailed: result.findings.some(({ level }) => level === 'error'),
  };
}

import type { Lens } from '../camera/lens-types.js';
import type { AdjustResult, CheckResult, NamedCamera, ReadResult } from '../formats/index.js';
import { scaleOf } from '../formats/scene/pose-matrix.js';

const MOST_LISTED = 10;

/** A file's text must not be able to give orders to the terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

const brief = (values: readonly number[]) => values.map((value) => Number(value.toFixed(4)) + 0).join(', ');

function describeLens(lens: Lens): string {
  if (lens.kind !== 'calibrated')
    return lens.kind === 'perspective' && lens.fovY
      ? `perspective, fovY ${brief([lens.fovY])} rad`
      : lens.kind;
  return `f ${brief([lens.fx, lens.fy])}, centre ${brief([lens.cx, lens.cy])}, ${lens.distortion?.model ?? 'pinhole'}`;
}

const describeCamera = ({ name, camera }: NamedCamera) => [
  printable(name),
  `  ${camera.viewport.join(' x ')}, ${describeLens(camera.lens)}`,
  `  at (${brief(camera.position)}), looking along (${brief(camera.forward)})`,
];

export function describeScene({ format, cameras, points }: ReadResult): string {
  const counts = [
    counted(cameras.length, 'camera'),
    ...(points ? [counted(points.positions.length / 3, 'point')] : []),
  ];
  const unlisted = cameras.length - MOST_LISTED;
  return [
    `${format}: ${counts.join(', ')}; world axes ${cameras[0].camera.convention.world}`,
    ...cameras.slice(0, MOST_LISTED).flatMap(describeCamera),
    ...(unlisted > 0 ? [`and ${unlisted} more; --json lists them all`] : []),
  ].join('\n');
}

export function describeAdjustment({ transform, alignment }: AdjustResult): string[] {
  const precise = (value: number) => Number(value.toPrecision(9)) + 0;
  const rows = transform?.slice(0, 3).map((row) => `  ${row.map(precise).join(' ')}`) ?? [];
  const scale = precise(scaleOf(transform));
  return [
    ...(transform ? [`The world was transformed, at a scale of ${scale}, by`, ...rows] : []),
    ...(alignment
      ? [
          `${counted(alignment.matched, 'camera')} matched by ${alignment.by}; the RMS residual is ${precise(alignment.residual)} in position, and ${precise((alignment.angleResidual * 180) / Math.PI)} degrees in angle`,
        ]
      : []),
  ];
}

export function describeFindings({ findings, reprojectionError }: CheckResult): string {
  const lines = findings.map(({ level, code, message, cameras }) => {
    const names =
      cameras.slice(0, 3).join(', ') + (cameras.length > 3 ? ` and ${cameras.length - 3} more` : '');
    return printable(`${level}: ${message} [${code}${names && `: ${names}`}]`);
  });
  if (reprojectionError !== undefined)
    lines.push(`The mean reprojection error is ${reprojectionError.toFixed(4)} px.`);
  if (findings.every(({ level }) => level === 'note'))
    lines.push(`Nothing wrong was found${findings.length > 0 ? ' in what could be checked' : ''}.`);
  return lines.join('\n');
}

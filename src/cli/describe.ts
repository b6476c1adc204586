import type { Lens } from '../camera/lens-types.js';
import type { NamedCamera, ReadResult } from '../formats/index.js';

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

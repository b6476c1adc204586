// Which photograph a frame with no name has: that of its time, or else of its number, or else of its place in the order.
import { pairsByTime } from '../formats/analysis/pairs.js';
import type { Format, Named } from '../formats/format.js';
import { stemOf } from '../formats/parsing/files.js';
import { frameOrder, naturalOrder } from '../formats/scene/names.js';

type Frame = Pick<Named, 'name' | 'time'>;

/** Seconds, if a photograph is named after its time: with a point as in TUM, or in nanoseconds as in EuRoC. */
function timeOf(name: string): number | undefined {
  const stem = stemOf(name);
  if (/^\d{18,19}$/.test(stem)) return Number(stem) / 1e9;
  return /^\d+\.\d+$/.test(stem) ? Number(stem) : undefined;
}

/** Of several frames near one photograph, the nearest takes it. */
function byTime(frames: readonly Frame[], images: readonly string[]): Map<string, string> {
  const pairs = pairsByTime<Frame>(
    frames,
    images.map((name) => ({ name, time: timeOf(name) })),
  );
  const gapOf = ([frame, image]: readonly Frame[]) => Math.abs(Number(frame.time) - Number(image.time));
  const nearest = new Map(
    pairs.sort((a, b) => gapOf(b) - gapOf(a)).map(([frame, image]) => [image.name, frame.name]),
  );
  return new Map([...nearest].map(([image, frame]) => [frame, image]));
}

const numberOf = (name: string) => Number(name.match(/^\D*(\d+)(\.[a-z]\w*)*$/i)?.[1]);
const hasGaps = (numbers: number[]) =>
  numbers.slice(2).some((number, i) => Math.abs(number - numbers[i + 1] - (numbers[1] - numbers[0])) > 0);
const isWithin = (inner: number[], outer: number[]) =>
  inner[0] >= outer[0] && inner[inner.length - 1] <= outer[outer.length - 1];

/** Each frame's photograph, by the frame's name. Those that have none are left out. */
export function pairFrames(
  cameras: readonly Frame[],
  names: readonly string[],
  { nameOrder }: Format,
): { paths: Map<string, string>; isByOrder?: true } {
  const images = [...names].sort(nameOrder ?? naturalOrder);
  const timed = byTime(cameras, images);
  if (timed.size > 0) return { paths: timed };

  const frames = frameOrder(cameras).map(({ name }) => name);
  const [own, theirs] = [frames, images].map((list) => list.map(numberOf));
  const byNumber = new Map(images.map((name, i) => [theirs[i], name]));
  const countAlike =
    !nameOrder &&
    byNumber.size === images.length &&
    (own[0] === theirs[0] || isWithin(own, theirs) || isWithin(theirs, own));
  // Equal counts are chance where the two are numbered alike and either has a gap.
  const isInStep = images.length === frames.length && !(countAlike && (hasGaps(own) || hasGaps(theirs)));
  if (isInStep) {
    const paths = new Map(frames.map((name, i) => [name, images[i]]));
    return own.every((number, i) => number === theirs[i]) ? { paths } : { paths, isByOrder: true };
  }
  const paired = countAlike ? frames.filter((name) => byNumber.has(numberOf(name))) : [];
  return { paths: new Map(paired.map((name) => [name, byNumber.get(numberOf(name)) as string])) };
}

// Which cameras of two sets are the same ones.
import type { Named } from '../format.js';
import { baseName, stemOf } from '../parsing/files.js';
import { isNumeral } from '../scene/names.js';

/** Seconds within which two frames count as one moment. It is evo's default. */
const SAME_TIME = 0.01;

export type Pair<T = Named> = readonly [T, T];

/** One tool keeps a folder or an extension that another drops. A name that two cameras share is of no use. */
function pairsByName(ours: readonly Named[], theirs: readonly Named[]): Pair[] {
  const bare = (name: string) => (/\.[a-z]\w{1,3}$/i.test(name) ? stemOf(name) : baseName(name));
  const attempts = [(name: string) => name, bare].map((keyOf) => {
    const [own, other] = [ours, theirs].map((cameras) => {
      const byKey = new Map<string, Named | undefined>();
      for (const named of cameras)
        byKey.set(keyOf(named.name), byKey.has(keyOf(named.name)) ? undefined : named);
      return byKey;
    });
    return [...own].map(([key, named]) => [named, other.get(key)]).filter((pair) => pair.every(Boolean));
  });
  return attempts.sort((a, b) => b.length - a.length)[0] as unknown as Pair[];
}

/** Each frame of the shorter trajectory, with the nearest of the longer. */
export function pairsByTime<T extends Pick<Named, 'time'>>(
  ours: readonly T[],
  theirs: readonly T[],
): Pair<T>[] {
  const timeOf = (named?: T) => named?.time ?? Infinity;
  const [own, other] = [ours, theirs].map((cameras) =>
    cameras.filter(({ time }) => time !== undefined).sort((a, b) => timeOf(a) - timeOf(b)),
  );
  const [shorter, longer] = own.length <= other.length ? [own, other] : [other, own];
  let i = 0;
  return shorter.flatMap((named): Pair<T>[] => {
    const gapTo = (k: number) => Math.abs(timeOf(longer[k]) - timeOf(named));
    while (gapTo(i + 1) <= gapTo(i)) i++;
    if (gapTo(i) > SAME_TIME) return [];
    return [shorter === own ? [named, longer[i]] : [longer[i], named]];
  });
}

/** @throws RangeError if fewer than three match. */
export function pairsOf(
  ours: readonly Named[],
  theirs: readonly Named[],
): { pairs: Pair[]; by: 'name' | 'time' } {
  const [byName, byTime] = [pairsByName(ours, theirs), pairsByTime(ours, theirs)];
  // The names of timed frames are numbers, which may agree by chance.
  const areNumbers = byName.every(([{ name }]) => isNumeral(name));
  if (byName.length >= 3 && !(areNumbers && byTime.length >= 3)) return { pairs: byName, by: 'name' };
  if (byTime.length >= 3) return { pairs: byTime, by: 'time' };
  throw new RangeError(
    `aligning needs 3 cameras that match, and ${byName.length} do by name and ${byTime.length} by time`,
  );
}

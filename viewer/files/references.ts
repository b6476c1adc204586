// Which of some paths a file means by a reference, which may be stale, absolute, or from another system.
import { folderOf, normalised } from '../../src/formats/parsing/files.js';

const stepsBack = (path: string) => normalised(path).toLowerCase().split('/').reverse();

/** How many of their last steps two paths share. */
function likeness(a: string, b: string): number {
  const [ours, theirs] = [stepsBack(a), stepsBack(b)];
  const first = ours.findIndex((step, i) => step !== theirs[i]);
  return first < 0 ? ours.length : first;
}

/** It is doubtful if it has only its name to recommend it, and lies outside the referring file's folder. */
export function placeOf(
  reference: string,
  from: string,
  paths: readonly string[],
  others: readonly string[],
): { path: string; isDoubtful: boolean } | undefined {
  const home = folderOf(from);
  const wanted = normalised(home + reference);
  if (paths.includes(wanted)) return { path: wanted, isDoubtful: false };
  const rivals = others.filter((other) => normalised(home + other).toLowerCase() !== wanted.toLowerCase());
  const [best] = paths
    .map((path) => ({ path, score: likeness(path, wanted), isAtHome: path.startsWith(home) }))
    .filter(({ path, score }) => score > 0 && rivals.every((rival) => likeness(path, home + rival) < score))
    .sort((a, b) => b.score - a.score || Number(b.isAtHome) - Number(a.isAtHome));
  return best && { path: best.path, isDoubtful: best.score === 1 && !best.isAtHome };
}

// What a file holds beside its cameras. A reader takes the keys that it understands, and all the others
// come here. So nothing is dropped without a word: it is written back, or named in a warning.
import { isSameLens } from '../../camera/lenses.js';
import type { View } from '../../camera/readonly-camera.js';
import { distanceBetween, lengthOf } from '../../math/tuples.js';
import type { Named, Warn } from '../format.js';
import { warnOfLoss } from './warnings.js';

export type Keys = Readonly<Record<string, unknown>>;

/** What the cameras of one file share. */
export interface FileExtras<Whole = unknown> {
  readonly family: string;
  readonly name: string;
  readonly keys: Keys;
  /** What is not keys, in the format's own terms, and the warnings that say it is lost. */
  readonly whole?: Whole;
  readonly losses?: readonly string[];
  /** Those of its keys that another family has a place for. */
  readonly keptBy?: Readonly<Record<string, readonly string[]>>;
}

/** `x' = scale * x + offset` on each axis of an image, with the first pixel's centre at 0.5. */
export type PixelMap = readonly (readonly [scale: number, offset: number])[];

export const NOT_RESIZED: PixelMap = [
  [1, 0],
  [1, 0],
];

/** It is plain data, so that it can cross to a worker. */
export interface Extras<Whole = unknown, Part = unknown> {
  readonly file: FileExtras<Whole>;
  readonly keys: Keys;
  readonly part?: Part;
  /** The name and the view for which all this holds. */
  readonly name?: string;
  readonly view?: View;
  /** What `adjustCameras` has done since reading: to the world, as the rows of a 4 x 4 matrix, and to the image. */
  readonly moved?: number[][];
  readonly resized?: PixelMap;
}

/** Keeps extras out of a camera list's JSON, where a file's would be repeated for each camera. */
class Unlisted {
  toJSON(): undefined {
    return undefined;
  }
}

export const unlisted = (extras: Extras): Extras => Object.assign(new Unlisted(), extras);

export const fileExtras = (family: string, name: string, keys: Keys = {}): FileExtras => ({
  family,
  name,
  keys,
});

export const extrasOf = (file: FileExtras, keys: Keys = {}, part?: unknown): Extras => ({ file, keys, part });

export function otherKeys(given: unknown, understood: Iterable<string>): Keys {
  const known = new Set(understood);
  return Object.fromEntries(Object.entries(Object(given)).filter(([key]) => !known.has(key)));
}

/** A camera's extras, if it came from a file of that family. */
export function ownExtras<Whole, Part>({ extras }: Named, family: string): Extras<Whole, Part> | undefined {
  return (extras as Extras | undefined)?.file?.family === family
    ? (extras as Extras<Whole, Part>)
    : undefined;
}

/** Whether the program has moved a camera in a way that its extras know nothing of. */
export function isMoved({ camera, extras }: Named): boolean {
  const { position, orientation } = (extras as Extras).view ?? camera;
  const turn = Math.hypot(...camera.orientation.map((part, i) => part - orientation[i]));
  return turn > 1e-12 || distanceBetween(camera.position, position) > 1e-12 * lengthOf(position);
}

/** The same for its lens. */
export const hasNewLens = ({ camera, extras }: Named): boolean =>
  !isSameLens(camera.lens, ((extras as Extras).view ?? camera).lens);

/** Leaves out, with a warning, those keys that a change has made untrue. */
export function withoutStale(keys: Keys, stale: readonly string[], warn: Warn): Keys {
  warnOfLoss(
    warn,
    stale.filter((key) => key in keys),
    undefined,
    ', since the cameras have changed',
  );
  return otherKeys(keys, stale);
}

/** Names all the extras that a family of formats cannot take. */
export function warnOfExtras(cameras: readonly Named[], family: string | undefined, warn: Warn): void {
  const files = new Set<FileExtras>();
  for (const { name, extras } of cameras) {
    const { file, keys } = Object(extras) as Partial<Extras>;
    if (!file || file.family === family) continue;
    warnOfLoss(warn, Object.keys(keys ?? {}), name);
    files.add(file);
  }
  for (const { keys, losses = [], keptBy } of files) {
    warnOfLoss(warn, Object.keys(otherKeys(keys, keptBy?.[family ?? ''] ?? [])));
    for (const loss of losses) warn(loss);
  }
}

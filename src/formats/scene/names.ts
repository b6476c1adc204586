// The names of cameras.
import type { Format, Named, Warn } from '../format.js';

/** With zeros in front, so that names sort as frames do. */
export const frameName = (index: number): string => String(index).padStart(6, '0');

/** Whether a name is no more than a frame's number or time, and so is no loss. */
export const isNumeral = (name: string): boolean => /^[\d.]*$/.test(name);

/** For formats in which a control character would end a name, or its line. */
export function printableName(name: string, warn: Warn): string {
  const printable = name.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, '_');
  if (printable !== name) warn('Control characters in names were replaced by _', name);
  return printable;
}

/** For a writer that keeps no names. A frame's number is no loss. */
export function warnOfLostName(name: string, warn: Warn): void {
  if (!isNumeral(name)) warn('The names were left out');
}

const COLLATOR = /* @__PURE__ */ new Intl.Collator('en', { numeric: true });

/** As people count: 2 comes before 10. */
export const naturalOrder = (a: string, b: string): number => COLLATOR.compare(a, b);

/** Cameras in the order in which a format with no names keeps them: its tools' own, or that of time, or of their names. */
export function frameOrder<T extends Pick<Named, 'name' | 'time'>>(
  cameras: readonly T[],
  nameOrder?: Format['nameOrder'],
): T[] {
  if (!nameOrder && cameras.every(({ time }) => time !== undefined))
    return [...cameras].sort((a, b) => Number(a.time) - Number(b.time));
  return [...cameras].sort((a, b) => (nameOrder ?? naturalOrder)(a.name, b.name));
}

/** The frames' own numbers, if their names are nothing else and they rise. Otherwise their places in the list. */
export function frameNumbersOf(cameras: readonly Named[]): number[] {
  const numbers = cameras.map(({ name }) => Number(name.match(/^\D*(\d+)$/)?.[1]));
  return numbers.every((number, i) => number > (numbers[i - 1] ?? -1)) ? numbers : [...numbers.keys()];
}

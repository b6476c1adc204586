// The names of cameras.
import type { Warn } from '../format.js';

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

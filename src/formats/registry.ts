import { oneOf } from '../math/checks.js';
import * as readers from './codecs/readers.js';
import type { Format } from './format.js';
import type { FormatName } from './types.js';

/** A file belongs to the first that recognises it. */
export const FORMATS: readonly Format[] = Object.values(readers).sort(
  (a, b) => (b.precedence ?? 0) - (a.precedence ?? 0) || a.name.localeCompare(b.name, 'en'),
);

export const namesOf = (formats: readonly Format[]): FormatName[] => formats.map(({ name }) => name).sort();

/** @throws RangeError, with the names that there are. */
export function formatNamed(name: FormatName, argument = 'format', among = FORMATS): Format {
  oneOf(argument, name, namesOf(among));
  return among.find((format) => format.name === name) as Format;
}

export const familyOf = ({ name, family = name }: Format): string => family;

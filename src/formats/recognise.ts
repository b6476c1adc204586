// Tells which format some files are in.

import { foreignFormatOf } from './codecs/foreign.js';
import type { Format, Warn } from './format.js';
import { FormatError } from './parsing/files.js';
import { Input } from './parsing/input.js';
import { FORMATS, familyOf, formatNamed, namesOf } from './registry.js';
import type { CameraFile, FormatName } from './types.js';

interface Verdict {
  readonly input: Input;
  readonly format?: Format;
  readonly isSure?: boolean;
  /** Why it could not be parsed. */
  readonly error?: FormatError;
  readonly isForeign?: boolean;
}

function verdictOn(input: Input, formats: readonly Format[]): Verdict {
  const foreign = foreignFormatOf(input);
  if (foreign) return { input, error: new FormatError(input.name, `it is ${foreign}`), isForeign: true };
  try {
    for (const format of formats) {
      const certainty = format.recognise(input);
      if (certainty) return { input, format, isSure: certainty === 'sure' };
    }
    return { input };
  } catch (error) {
    // It may be one of the set that has been cut short.
    if (!(error instanceof FormatError) || input.syntax === 'json' || input.isCalibrationYaml) throw error;
    return { input, error };
  }
}

function refuse(verdicts: readonly Verdict[], from?: FormatName): never {
  const inputs = verdicts.map(({ input }) => input);
  const names = [...inputs.slice(0, 3).map(({ name }) => name), ...(inputs.length > 3 ? ['...'] : [])].join(
    ', ',
  );
  if (inputs.every(({ bytes }) => bytes.length === 0)) throw new FormatError(names, 'it is empty');
  const foreign = verdicts.find(({ isForeign }) => isForeign)?.error;
  if (foreign) throw foreign;
  if (inputs.length === 1 && inputs[0].head.includes('\0'))
    throw new FormatError(names, 'it is neither UTF-8 text nor a binary camera file');
  const formats = from ? ` as ${from}` : `; the formats are ${namesOf(FORMATS).join(', ')}`;
  throw (
    verdicts.find(({ error }) => error)?.error ??
    new FormatError(names, `no cameras were recognised${formats}`)
  );
}

/** The format of the files, and those that are in it. The others are passed over. */
export function recognise(
  files: readonly CameraFile[],
  from: FormatName | undefined,
  warn: Warn,
): [Format, Input[]] {
  const named = from && formatNamed(from, 'from');
  const inputs = files.map((file) => new Input(file));
  if (named && inputs.length === 1) return [named, inputs];
  const verdicts = inputs.map((input) => verdictOn(input, named ? [named] : FORMATS));
  const found = verdicts.filter(({ format }) => format);
  const first = found.find(({ isSure }) => isSure) ?? found[0];
  if (!first?.format) refuse(verdicts, from);

  const family = familyOf(first.format);
  const isOwn = ({ format }: Verdict) => format && familyOf(format) === family;
  const rival = found.find((other) => !isOwn(other) && other.isSure === first.isSure);
  if (rival?.format) {
    const cause = `it is ${rival.format.name} and ${first.input.name} is ${first.format.name}; give one at a time`;
    throw new FormatError(rival.input.name, cause);
  }
  for (const { input, format } of verdicts.filter((verdict) => !isOwn(verdict))) {
    if (format) warn(`Files in the ${format.name} format were passed over`, input.name);
    else if (/\.(json|ya?ml)$/i.test(input.name))
      warn('Files with no cameras that could be recognised were passed over', input.name);
  }
  const own = verdicts.filter(isOwn);
  const winner = FORMATS.find((format) =>
    own.some((other) => other.format === format && other.isSure === first.isSure),
  );
  const format = winner ?? first.format;
  return [format, own.filter((other) => other.format === format).map(({ input }) => input)];
}

import type { Warn } from '../format.js';

/** Gathers warnings, so that what befalls 5,000 cameras is said once. */
export function collectWarnings(): { warn: Warn; list: () => string[] } {
  const namesByText = new Map<string, string[]>();
  return {
    warn(text, name) {
      const names = namesByText.get(text) ?? [];
      if (name !== undefined) names.push(name);
      namesByText.set(text, names);
    },
    list: () =>
      [...namesByText].map(([text, [first, ...others]]) =>
        first === undefined
          ? `${text}.`
          : `${text} (${JSON.stringify(first)}${others.length ? ` and ${others.length} more` : ''}).`,
      ),
  };
}

export const FOCAL_LENGTHS_DISAGREE =
  'fl_x and camera_angle_x give different focal lengths, and fl_x was read';
export const ASSUMED_CORNER =
  "The principal point was taken to be measured from the image's corner, which is unconfirmed to half a pixel";
export const CUT_SHORT = 'The last line has no ending, so its last value may be cut short';
export const NOT_A_NUMBER = 'Frames whose pose is not a number were left out';

const MOST_NAMED = 40;

/** As in "a, b and c". */
export function listed(words: readonly string[]): string {
  const shown =
    words.length > MOST_NAMED ? [...words.slice(0, MOST_NAMED), `${words.length - MOST_NAMED} more`] : words;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(' and ');
}

export function warnOfLoss(warn: Warn, keys: readonly string[], cameraName?: string, why = ''): void {
  if (keys.length > 0) warn(`${listed(keys)} ${keys.length > 1 ? 'were' : 'was'} left out${why}`, cameraName);
}

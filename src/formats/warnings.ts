import type { Warn } from './types.js';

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

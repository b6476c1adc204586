import fc from 'fast-check';
import { expect } from 'vitest';

// Seeded, so that a failure repeats. Set SEED or RUNS to explore further.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 20261225),
  numRuns: Number(process.env.RUNS ?? 150),
  includeErrorInReport: true,
});

const flatten = (value) => (typeof value === 'object' ? Object.values(value).flatMap(flatten) : [value]);

function compare(received, expected, allowed) {
  const [got, want] = [flatten(received), flatten(expected)];
  const matches = (value, i) => got[i] === value || Math.abs(got[i] - value) <= allowed(value);
  return {
    pass: want.length > 0 && got.length === want.length && want.every(matches),
    message: () => `got  ${got.join(', ')}\nwant ${want.join(', ')}`,
  };
}

expect.extend({
  /** Numbers, or any nesting of them, each within `tolerance * max(1, |expected|)`. */
  toBeNear: (received, expected, tolerance = 1e-12) =>
    compare(received, expected, (value) => tolerance * Math.max(1, Math.abs(value))),
  /** The same with an absolute tolerance, for pixels. */
  toBeWithin: (received, expected, tolerance) => compare(received, expected, () => tolerance),
  toBeAllFinite: (received) => ({
    pass: flatten(received).length > 0 && flatten(received).every(Number.isFinite),
    message: () => `not all finite: ${flatten(received).join(', ')}`,
  }),
});

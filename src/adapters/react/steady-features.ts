import type { Feature } from '../../controls/feature.js';

type Options = Record<string, unknown>;

/** A value as text, for telling whether a prop has changed. Functions all count as the same. */
export const textOf = (value: unknown): string | undefined =>
  JSON.stringify(value, (_, part) =>
    typeof part === 'function' || part === Infinity || part === -Infinity
      ? `${typeof part} ${Number(part)}`
      : part,
  );

interface Steady {
  readonly feature: Feature;
  readonly text?: string;
  /** The options of the latest render. */
  options: Options;
}

/**
 * A built-in feature that is written inline is a new object on each render. While its options are equal, the one
 * that is running stands for it, and calls the latest of the functions among them.
 */
export class SteadyFeatures {
  #running: Steady[] = [];
  #features: readonly Feature[] = [];

  /** Gives the same array as before if nothing has changed. */
  match(features: readonly Feature[]): readonly Feature[] {
    if (!Array.isArray(features)) return features;
    const spare = [...this.#running];
    this.#running = [];
    const next = [...new Set<Feature>(features)].map((feature) => {
      if (!feature?.recipe) return feature;
      const options = feature.recipe.options as Options;
      const text = textOf([feature.feature, options]);
      const index = spare.findIndex((steady) => steady.text === text);
      const steady = index < 0 ? steadyOf(feature.recipe.make, options, text) : spare.splice(index, 1)[0];
      steady.options = options;
      this.#running.push(steady);
      return steady.feature;
    });
    const isSame =
      next.length === this.#features.length && next.every((feature, i) => feature === this.#features[i]);
    if (!isSame) this.#features = next;
    return this.#features;
  }
}

function steadyOf(make: (options: never) => Feature, options: Options, text?: string): Steady {
  const relayed = Object.entries(options).map(([name, value]) => [
    name,
    typeof value === 'function'
      ? (...args: unknown[]) => Reflect.apply(steady.options[name] as typeof value, undefined, args)
      : value,
  ]);
  const steady: Steady = { feature: make(Object.fromEntries(relayed) as never), text, options };
  return steady;
}

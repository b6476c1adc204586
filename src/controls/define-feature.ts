import { callback, fail } from '../math/checks.js';
import type { Controls } from './controls.js';
import type { Feature, FeatureContext, FeatureHooks } from './feature.js';
import { featureListOf } from './feature-list.js';

/**
 * Makes a feature of your own, on the same interface as the built-in ones.
 *
 * @param name Names the feature in errors.
 * @param setUp Called once for each `Controls` that is given the feature. Keep its state in here.
 * @throws TypeError unless `name` is a string and `setUp` a function.
 * @example
 * ```ts
 * const aboveWater = defineFeature('aboveWater', () => ({
 *   adjust(camera) {
 *     const [x, y, z] = camera.position;
 *     if (y < 1) camera.setPosition([x, 1, z]);
 *   },
 * }));
 * controls.addFeature(aboveWater);
 * ```
 */
export function defineFeature(
  name: string,
  setUp: (controls: Controls, context: FeatureContext) => FeatureHooks,
): Feature {
  if (typeof name !== 'string') fail('name', 'a string', name, TypeError);
  return { feature: name, setUp: callback('setUp', setUp), listOf: featureListOf };
}

/** @internal Notes on a built-in feature how it was made. */
export const withRecipe = <Options extends object>(
  make: (options: Options) => Feature,
  options: Options,
  feature: Feature,
): Feature => ({ ...feature, recipe: { make, options } });

import { callback, fail } from '../math/checks.js';
import type { Controls } from './controls.js';
import { EngineWrites } from './engine-writes.js';
import type { Feature, FeatureContext, FeatureHooks } from './feature.js';
import { contextOf } from './feature-context.js';
import { featureListOf } from './feature-list.js';

/**
 * Makes a feature of your own: a plug-in for `Controls`, with the same hooks that the built-in features use.
 *
 * @param name The feature's name in error messages.
 * @param setUp Returns the hooks. It is called once for each `Controls` that gets the feature, so keep any
 * state inside it.
 * @throws TypeError unless `name` is a string and `setUp` a function.
 * @example
 * ```ts
 * const dutchAngle = defineFeature('dutchAngle', () => ({
 *   adjust: (camera) => camera.setAngles({ roll: 0.2 }),
 * }));
 * controls.addFeature(dutchAngle);
 * ```
 */
export function defineFeature(
  name: string,
  setUp: (controls: Controls, context: FeatureContext) => FeatureHooks,
): Feature {
  if (typeof name !== 'string') fail('name', 'a string', name, TypeError);
  callback('setUp', setUp);
  return bareFeature(name, (controls) => {
    featureListOf(controls).engineWrites ??= new EngineWrites(controls.camera);
    return setUp(controls, contextOf(controls.pipeline));
  });
}

/** @internal A feature that needs no context and corrects nothing, and so brings in the code for neither. */
export const bareFeature = (name: string, setUp: (controls: Controls) => FeatureHooks): Feature => ({
  feature: name,
  setUp,
  listOf: featureListOf,
});

/** @internal Notes on a built-in feature how it was made. */
export const withRecipe = <Options extends object>(
  make: (options: Options) => Feature,
  options: Options,
  feature: Feature,
): Feature => ({ ...feature, recipe: { make, options } });

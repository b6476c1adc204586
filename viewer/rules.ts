// Each mode and its features, made to suit a model's scale.
import {
  collisions,
  type Feature,
  flightMode,
  inertia,
  limits,
  type Mode,
  mapMode,
  orbitMode,
  type Picker,
  trackballMode,
  walkMode,
} from 'eyepoint';
import { Vector3 } from 'three';
import type { Floor } from './scene/floor.js';
import type { Model } from './scene/model.js';

export const MODES = ['orbit', 'trackball', 'map', 'walk', 'fly'] as const;
export type ModeName = (typeof MODES)[number];

export interface Site {
  readonly model: Model;
  readonly floor: Floor;
}

/** In metres. */
export const EYE_HEIGHT = 1.7;

export const isFirstPerson = (name: ModeName): boolean => name === 'walk' || name === 'fly';

export function modeFor(name: ModeName, { model: { metre, size, cast }, floor }: Site): Mode {
  const modes: Record<ModeName, () => Mode> = {
    orbit: orbitMode,
    trackball: trackballMode,
    map: mapMode,
    walk: () =>
      walkMode({
        speed: 2.5 * metre,
        eyeHeight: EYE_HEIGHT * metre,
        // Through a hole in a scan's floor there may be floaters far below.
        ground: (ray) => cast(ray, Math.max(floor.dropFrom(ray), 0) + metre)?.distance ?? floor.dropFrom(ray),
      }),
    fly: () => flightMode({ speed: Math.max(5 * metre, size / 6) }),
  };
  return modes[name]();
}

export function featuresFor(name: ModeName, { metre, size, cast }: Model, collides: boolean): Feature[] {
  return [
    limits({ distance: [size * 1e-4, size * 1e3] }),
    ...(name === 'map' ? [inertia()] : []),
    ...(collides ? [collisions({ cast, radius: 0.3 * metre, stepHeight: 0.4 * metre })] : []),
  ];
}

/** A walker may head for the bare floor too. */
export function pickFor(name: ModeName, { model: { pick, size }, floor }: Site): Picker {
  if (name !== 'walk') return pick;
  return (ray) => {
    const height = floor.dropFrom(ray);
    const descent =
      height -
      floor.dropFrom({ origin: new Vector3(...ray.origin).add(new Vector3(...ray.direction)).toArray() });
    return pick(ray) ?? (height > 0 && height < 3 * size * descent ? height / descent : undefined);
  };
}

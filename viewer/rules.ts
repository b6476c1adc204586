// Each mode and its features, made to suit a model's scale.
import {
  type Camera,
  collisions,
  type Feature,
  flightMode,
  inertia,
  limits,
  type Mode,
  mapMode,
  orbitMode,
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
const EYE_HEIGHT = 1.7;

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
        ground: (ray) => cast(ray, Infinity)?.distance ?? floor.dropFrom(ray),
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

/** Makes a camera look ahead. Unless it is in the model already, stands it on the floor in front of that. */
export function standNear(camera: Camera, { model: { bounds, size, metre }, floor }: Site): void {
  const eye = new Vector3(...camera.position);
  const isInside = bounds.distanceToPoint(eye) < 0.1 * size && floor.dropFrom({ origin: eye.toArray() }) > 0;
  camera.setAngles({ pitch: 0, roll: 0 });
  if (!isInside) {
    const forward = new Vector3(...camera.forward);
    const halfDepth = bounds.getSize(new Vector3()).dot(new Vector3(...camera.forward.map(Math.abs))) / 2;
    bounds.getCenter(eye).addScaledVector(forward, -halfDepth - 0.6 * size);
    const rise = EYE_HEIGHT * metre - floor.dropFrom({ origin: eye.toArray() });
    eye.addScaledVector(new Vector3(...camera.worldUp), rise);
  }
  camera.setPose(eye, camera.orientation);
}

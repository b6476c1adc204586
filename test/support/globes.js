import { Camera, Controls, conventions, mapMode, project } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { distance } from './geometry.js';

export const EARTH = createGlobe();
export const RADIUS = 6378137;

/** Each with its radius and a convention of its handedness. */
export const WORLDS = {
  earth: { globe: EARTH, radius: RADIUS, convention: conventions.openGL },
  mars: {
    globe: createGlobe({
      radii: [3396190, 3376200],
      center: [4e6, -9e6, 2e6],
      north: [1, 2, 2],
      meridian: [0, 1, -1],
      handedness: 'left',
    }),
    radius: 3396190,
    convention: conventions.unity,
  },
  ball: {
    globe: createGlobe({ radii: [1, 1], north: [0, 1, 0], meridian: [0, 0, 1] }),
    radius: 1,
    convention: conventions.blender,
  },
};

export const PARIS = { latitude: 48.86, longitude: 2.29 };
export const SYDNEY = { latitude: -33.86, longitude: 151.21 };

/** Controls, by default a map of the Earth, with their target at a place. */
export function controlsOver(target, { world = 'earth', lens, ...options } = {}) {
  const { globe, convention } = WORLDS[world];
  const camera = new Camera({ convention, viewport: [800, 600], lens });
  camera.setView(globe.viewWithTarget(camera, target));
  return new Controls(camera, { globe, mode: mapMode(), ...options });
}

/** How many pixels a world point is from where it should be. */
export const slipOf = (camera, point, pixel) => distance(project(camera, point).slice(0, 2), pixel);

/** A `pick` for terrain whose height is a function of the place. It steps along the ray, and then bisects. */
export const terrainPick =
  (globe, heightAt) =>
  ({ origin, direction }) => {
    const clearanceAt = (t) => {
      const place = globe.placeOf(origin.map((x, i) => x + t * direction[i]));
      return place.height - heightAt(place);
    };
    const start = clearanceAt(0);
    let [near, far, clearance] = [0, 0, start];
    for (let step = 0; clearance > 0; step++) {
      if (step > 500 || clearance > 100 * start + 1e7) return undefined;
      [near, far] = [far, far + 0.7 * clearance + start / 1000];
      clearance = clearanceAt(far);
    }
    for (let i = 0; i < 45; i++) {
      const middle = (near + far) / 2;
      if (clearanceAt(middle) > 0) near = middle;
      else far = middle;
    }
    return start > 0 ? near : undefined;
  };

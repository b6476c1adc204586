import type { ShotPivot } from '../camera/ground.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { Globe, Place } from '../controls/globe.js';
import { toVec3, vector } from '../math/arithmetic.js';
import { fail, oneOf, onlyKeys, positive, read, readUnit, readVec3 } from '../math/checks.js';
import { across, cross, lengthOf, times, unitOf } from '../math/tuples.js';
import type { Vec2, Vec3Like } from '../math/types.js';
import { warn } from '../math/warnings.js';
import { planesOver } from './clip-planes.js';
import { Ellipsoid } from './ellipsoid.js';
import { aboveGround, farEnough, upright } from './features.js';
import { GlobeGround, surfaceBefore } from './ground.js';
import { GLOBE_MAP } from './map-moves.js';
import { GlobePending } from './pending.js';
import { eyeOf, locate, placeOf, viewWithEye, viewWithTarget } from './places.js';
import { terrainOf } from './terrain.js';

export type { Globe, Place };

/** The planet's shape and place. The defaults are the Earth: WGS84, in Earth-centred (ECEF) metres. */
export interface GlobeOptions {
  /** `[equatorial, polar]`, in world units. */
  radii?: Vec2 | readonly number[];
  /** The planet's centre in the world. Default the origin. */
  center?: Vec3Like;
  /** The direction from the centre to the north pole. Default +Z. */
  north?: Vec3Like;
  /** The direction from the centre to longitude 0. Default +X. */
  meridian?: Vec3Like;
  /** The handedness of the camera's world, which decides on which side east is. Default `'right'`. */
  handedness?: 'right' | 'left';
}

const WGS84: Vec2 = [6378137, 6356752.314245179];

function shapeOf(options: GlobeOptions, handedness: number): Ellipsoid {
  const { radii = WGS84, center = [0, 0, 0], north = [0, 0, 1], meridian = [1, 0, 0] } = options;
  const [radius, polarRadius] = read('radii', radii, new Float64Array(2));
  const axis = toVec3(readUnit('north', north, vector()));
  const outward = across(toVec3(readUnit('meridian', meridian, vector())), axis);
  if (lengthOf(outward) < 1e-6) fail('meridian', 'a direction that is not along north', meridian);
  return new Ellipsoid(
    positive('radii[0]', radius),
    positive('radii[1]', polarRadius),
    readVec3('center', center),
    axis,
    unitOf(outward),
    times(cross(unitOf(outward), axis), handedness),
  );
}

/**
 * Makes a planet for the `globe` option of `Controls`, for navigation as in Google Earth. It is the WGS84
 * Earth by default, and can be any ellipsoid or sphere, anywhere in the camera's world.
 *
 * @throws RangeError or TypeError, naming the option, for a radius that is not positive or a bad centre or
 * axis.
 * @example
 * ```ts
 * const earth = createGlobe();
 * camera.setView(earth.viewWithEye(camera, { latitude: 48.86, longitude: 2.29, height: 20_000_000 }));
 * const controls = new Controls(camera, { globe: earth, mode: mapMode() });
 * ```
 */
export function createGlobe(options: GlobeOptions = {}): Globe {
  onlyKeys('options', options, ['radii', 'center', 'north', 'meridian', 'handedness']);
  const handedness =
    oneOf('handedness', options.handedness ?? 'right', ['right', 'left']) === 'left' ? 1 : -1;
  const shape = shapeOf(options, handedness);
  const groundFor = (held: ShotPivot) => (held === 'eye' ? atEye : atTarget);

  const globe: Globe = {
    pointAt: (place) => locate(shape, place).point,
    placeOf: (point) => placeOf(shape, readVec3('point', point)),
    viewWithEye: (camera, eye) => viewWithEye(shape, camera, eye),
    viewWithTarget: (camera, target) => viewWithTarget(shape, camera, target),
    eyeOf: (camera) => eyeOf(shape, camera),
    pick(ray) {
      const distance = shape.descent(ray);
      return distance !== undefined && distance >= 0 ? distance : undefined;
    },
    rules: {
      mount(camera, held) {
        const state = stateOf(camera);
        if (state.spaces.handedness !== handedness)
          warn("the globe's 'handedness' is not that of the camera's world, so east and west are swapped.");
        state.ground = groundFor(held);
        camera.setDistance(surfaceBefore(shape, state) ?? state.distance);
      },
      createPending: (lasting) => new GlobePending(lasting),
      features: [upright(shape, groundFor), aboveGround(shape), farEnough(shape)],
      planesFor: (controls, camera, maxRatio) => planesOver(terrainOf(controls, shape), camera, maxRatio),
      map: GLOBE_MAP,
    },
  };
  const [atEye, atTarget] = (['eye', 'target'] as const).map((pivot) => new GlobeGround(globe, shape, pivot));
  return globe;
}

import type { Camera } from '../../camera/camera.js';
import { hasPerspective } from '../../camera/lenses.js';
import { withClipRange } from '../../camera/optics.js';
import { clamp, NOISE, vector } from '../../math/arithmetic.js';
import { fail, onlyKeys, TINY, within } from '../../math/checks.js';
import type { Bounds, Vec2 } from '../../math/types.js';
import { depthRange, gapTo, outerRadius, readBounds, type Solid, solid } from '../../queries/bounds.js';
import { NOTCH, roundedOut, spacedOut } from '../../queries/clip-notches.js';
import { longestRay } from '../../queries/measures.js';
import type { Controls } from '../controls.js';
import { defineFeature, withRecipe } from '../define-feature.js';
import type { Feature } from '../feature.js';

export interface ClipPlanesOptions {
  /**
   * The scene's bounding box or sphere, or a function that returns it on each update. Empty bounds leave the
   * planes alone. On a globe, leave it out to see as far as the horizon.
   */
  bounds?: Bounds | (() => Bounds);
  /**
   * The ratio of far to near while the eye is inside the bounds. It is exceeded if the near plane would
   * otherwise cut off the target. Default 10,000.
   */
  maxRatio?: number;
}

/** @internal */
export const DEFAULT_RATIO = 10_000;
/** The most that near may be of the distance to the target, when the eye is inside the bounds. */
const TARGET_SHARE = 0.1;

const eye = vector();
const gaze = vector();

/** A parallel view may start behind the eye, so nothing is ever cut. */
function parallelPlanes(shape: Solid, [nearest, farthest]: Vec2): Vec2 {
  return spacedOut(
    [nearest, farthest],
    Math.max(outerRadius(shape) * NOTCH, Math.abs(farthest) * 1e-6, TINY * 10),
  );
}

/** Nothing if the bounds are behind the eye. */
function planesFor(camera: Camera, shape: Solid, maxRatio: number): Vec2 | undefined {
  eye.set(camera.position);
  gaze.set(camera.forward);
  const [nearest, farthest] = depthRange(shape, eye, gaze);
  if (camera.lens.kind === 'orthographic') return parallelPlanes(shape, [nearest, farthest]);
  if (farthest < TINY * maxRatio * 10) return undefined;
  const far = roundedOut(farthest, 1);
  // Ground may pass under and behind the eye, and still be far from it.
  const clear = hasPerspective(camera.lens) ? gapTo(shape, eye) / longestRay(camera) : 0;
  // Bounds beside the eye may be farther off than they are deep.
  const free = clamp(clear, nearest, farthest);
  if (free > NOISE * far) return [roundedOut(free, -1), far];
  // Inside the bounds, the ratio gives way to what is looked at.
  return [Math.min(far / maxRatio, Math.max(roundedOut(camera.distance * TARGET_SHARE, -1), TINY)), far];
}

/**
 * A feature that sets the near and far planes automatically, just outside the scene's bounds. That gives the
 * best depth precision, and so the least z-fighting, at any scale.
 *
 * @throws RangeError or TypeError if the bounds are not a finite box or sphere, or `maxRatio` is under 2. If
 * `bounds` is left out, adding the feature to controls that are not on a globe throws a TypeError.
 * @example
 * ```ts
 * controls.addFeature(clipPlanes({ bounds }));
 * ```
 */
export function clipPlanes(options: ClipPlanesOptions = {}): Feature {
  const { bounds, maxRatio = DEFAULT_RATIO } = onlyKeys('options', options, ['bounds', 'maxRatio']);
  within('maxRatio', maxRatio, 2, 1e20);
  const shape = solid();
  const isFixed = bounds !== undefined && typeof bounds !== 'function' && readBounds(shape, 'bounds', bounds);

  function planesOf(controls: Controls, camera: Camera): Vec2 | undefined {
    if (bounds === undefined) return controls.globe?.rules.planesFor(controls, camera, maxRatio);
    const hasBounds = typeof bounds === 'function' ? readBounds(shape, 'bounds', bounds()) : isFixed;
    return hasBounds ? planesFor(camera, shape, maxRatio) : undefined;
  }

  const feature = defineFeature('clipPlanes', (controls) => {
    if (bounds === undefined && !controls.globe)
      fail('bounds', 'given, unless the controls are on a globe', bounds, TypeError);
    function fit(camera: Camera): void {
      const planes = planesOf(controls, camera);
      if (planes) camera.setLens(withClipRange(camera.lens, ...planes));
    }
    return {
      stage: 'clipPlanes',
      // The lasting lens has them too, so that most frames find the planes in place and make no lens.
      track: fit,
      adjust: fit,
    };
  });
  return withRecipe(clipPlanes, options, feature);
}

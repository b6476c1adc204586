import { type Optics, withClipRange } from '../../camera/optics.js';
import { onlyKeys, TINY, within } from '../../math/checks.js';
import type { Bounds } from '../../math/types.js';
import { depthRange, gapTo, outerRadius, readBounds, solid } from '../../queries/bounds.js';
import type { Feature } from '../feature.js';
import { Stage } from '../hooks.js';

export interface ClipPlanesOptions {
  /** The scene's box or sphere, or a function that gives it on each update. Empty bounds leave the planes alone. */
  bounds: Bounds | (() => Bounds);
  /** The most that far may be over near in perspective, which sets near when the eye is inside. Default 10,000. */
  maxRatio?: number;
}

/** Planes move in steps of this many doublings, so that most frames keep their lens. */
const NOTCH = 0.25;

const roundedOut = (depth: number, side: 1 | -1) =>
  2 ** (NOTCH * (Math.round(Math.log2(depth) / NOTCH) + side));

/** The length of the ray to the window's farthest corner, at a depth of 1. */
const longestRay = ({ centerX, centerY, halfWidth, halfHeight }: Optics) =>
  Math.sqrt(1 + (Math.abs(centerX) + halfWidth) ** 2 + (Math.abs(centerY) + halfHeight) ** 2);

/**
 * Keeps the near and far planes just outside the scene's bounds, for the best depth precision at any scale.
 *
 * @throws RangeError or TypeError if the bounds are not a finite box or sphere, or `maxRatio` is under 2.
 */
export function clipPlanes(options: ClipPlanesOptions): Feature {
  const { bounds, maxRatio = 10_000 } = onlyKeys('options', options, ['bounds', 'maxRatio']);
  within('maxRatio', maxRatio, 2, 1e20);
  const shape = solid();
  const isFixed = typeof bounds !== 'function' && readBounds(shape, 'bounds', bounds);
  return {
    feature: 'clipPlanes',
    install: ({ current, shown }) => ({
      stage: Stage.clipPlanes,
      displace() {
        if (!(typeof bounds === 'function' ? readBounds(shape, 'bounds', bounds()) : isFixed)) return;
        const [nearest, farthest] = depthRange(shape, shown.position, shown.forward);
        let near: number;
        let far: number;
        if (shown.optics.b === 0) {
          // A parallel view may start behind the eye, so nothing is ever cut.
          const notch = Math.max(outerRadius(shape) * NOTCH, Math.abs(farthest) * 1e-6, TINY * 10);
          near = notch * (Math.round(nearest / notch) - 1);
          far = notch * (Math.round(farthest / notch) + 1);
        } else {
          if (farthest < TINY * maxRatio * 10) return;
          far = roundedOut(farthest, 1);
          // Ground may pass under and behind the eye, and still be far from it.
          const clear = shown.optics.a === 0 ? gapTo(shape, shown.position) / longestRay(shown.optics) : 0;
          // Bounds beside the eye may be farther off than they are deep.
          const free = Math.min(Math.max(nearest, clear), farthest);
          near = Math.max(free > 0 ? roundedOut(free, -1) : 0, far / maxRatio);
        }
        const lens = withClipRange(shown.lens, near, far);
        if (lens === shown.lens) return;
        if (current.lens === shown.lens) current.setLens(lens);
        shown.setLens(lens);
      },
    }),
  };
}

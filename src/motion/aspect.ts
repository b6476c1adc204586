// A view that was made for a picture of another shape.
import type { Camera } from '../camera/camera.js';
import type { Insets } from '../camera/insets.js';
import type { Lens } from '../camera/lens-types.js';
import { hasPerspective } from '../camera/lenses.js';
import { opticsOf } from '../camera/optics.js';
import { stateOf } from '../camera/readonly-camera.js';

/** What each widened lens was before, so that going to the same view again does not widen it further. */
const originals = /* @__PURE__ */ new WeakMap<Lens, Lens>();

/** By how much the view must grow for all of such a picture to show in what the insets leave. */
function growthFor(camera: Camera, aspect: number, { left, right, top, bottom }: Insets): number {
  const { lens, optics, size } = stateOf(camera);
  const [width, height] = size;
  const picture = opticsOf(lens, aspect * height, height);
  // Insets that leave nothing do not count.
  const [across, down] = [1 - (left + right) / width, 1 - (top + bottom) / height].map((share) =>
    share > 0 ? share : 1,
  );
  return Math.max(
    picture.halfWidth / optics.halfWidth / across,
    picture.halfHeight / optics.halfHeight / down,
  );
}

/**
 * Backs the eye, or widens a parallel view, until all of a picture shows.
 *
 * @param hasDistance Whether the view says how far off its target is. If not, a perspective picture has no size.
 */
export function showWholePicture(camera: Camera, aspect: number, insets: Insets, hasDistance: boolean): void {
  const isParallel = !hasPerspective(camera.lens);
  const lens = originals.get(camera.lens) ?? camera.lens;
  camera.setLens(lens);
  const growth = growthFor(camera, aspect, insets);
  if (growth <= 1 + 1e-9 || !(isParallel || hasDistance)) return;
  camera.dolly(growth);
  if (isParallel) originals.set(camera.lens, lens);
}

// Between the coordinates of the viewport, the device, the depth buffer and a calibrated image.
import { clipUp, lowestDepth } from '../camera/clip-space.js';
import { shiftOf } from '../camera/insets.js';
import { imageScale } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { fail, finite, within } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';

/**
 * Converts a pixel to normalised device coordinates (NDC): -1 to 1, with y up unless the convention has
 * `clipYDown`.
 *
 * @param x CSS pixels from the viewport's left edge.
 * @param y CSS pixels from its top edge.
 * @throws RangeError if `x` or `y` is not finite.
 * @example
 * ```ts
 * const [x, y] = pixelToNdc(camera, 400, 300);
 * ```
 */
export function pixelToNdc(camera: ReadonlyCamera, x: number, y: number): Vec2 {
  const { size, spaces } = stateOf(camera);
  const up = 1 - (2 * finite('y', y)) / size[1];
  return [(2 * finite('x', x)) / size[0] - 1, up * clipUp(spaces.convention) + 0];
}

/**
 * Converts normalised device coordinates to CSS pixels from the viewport's top left: the inverse of
 * {@link pixelToNdc}.
 *
 * @throws RangeError if `x` or `y` is not finite.
 * @example
 * ```ts
 * const [x, y] = ndcToPixel(camera, 0, 0); // the centre of the viewport
 * ```
 */
export function ndcToPixel(camera: ReadonlyCamera, x: number, y: number): Vec2 {
  const { size, spaces } = stateOf(camera);
  const up = finite('y', y) * clipUp(spaces.convention);
  return [((1 + finite('x', x)) * size[0]) / 2, ((1 - up) * size[1]) / 2];
}

/**
 * Converts a depth-buffer value to linear depth: the distance in front of the eye, along the view direction.
 *
 * @param value From 0 to 1, as the depth buffer stores it in every convention.
 * @returns World units; `Infinity` at an infinite far plane.
 * @throws RangeError if `value` is outside 0 to 1.
 * @example
 * ```ts
 * const point = unproject(camera, [400, 300, depthFromBuffer(camera, 0.98)]);
 * ```
 */
export function depthFromBuffer(camera: ReadonlyCamera, value: number): number {
  const { eyeToClip, optics, spaces } = stateOf(camera);
  within('value', value, 0, 1);
  if (value === (spaces.convention.reversedDepth ? 0 : 1)) return optics.far;
  const lowest = lowestDepth(spaces.convention);
  const z = lowest + value * (1 - lowest);
  return (eyeToClip[14] - z * optics.a) / (z * optics.b - eyeToClip[10]);
}

/** How a calibrated image lies in the viewport: pixel = image * scale + offset. */
function placeImage(camera: ReadonlyCamera): [scale: number, offsetX: number, offsetY: number] {
  const { lens, size, insets } = stateOf(camera);
  if (lens.kind !== 'calibrated') fail("the camera's lens", "'calibrated'", lens.kind, TypeError);
  const scale = imageScale(lens, size[0], size[1]);
  const toCorner = 0.5 - lens.pixelCenter;
  const [dx, dy] = shiftOf(insets);
  return [
    scale,
    size[0] / 2 + dx + (toCorner - lens.width / 2) * scale,
    size[1] / 2 + dy + (toCorner - lens.height / 2) * scale,
  ];
}

/**
 * Converts a point in a calibrated camera's image to CSS pixels in the viewport.
 *
 * @param x Image pixels from the left, counted like the lens's `cx`.
 * @param y Image pixels from the top, counted like its `cy`.
 * @throws TypeError if the lens is not `calibrated`; RangeError if `x` or `y` is not finite.
 * @example
 * ```ts
 * const [x, y] = imageToPixel(camera, 1024.5, 768.5); // with a lens from `calibrated`
 * ```
 */
export function imageToPixel(camera: ReadonlyCamera, x: number, y: number): Vec2 {
  const [scale, offsetX, offsetY] = placeImage(camera);
  return [finite('x', x) * scale + offsetX, finite('y', y) * scale + offsetY];
}

/**
 * Converts CSS pixels in the viewport to a point in a calibrated camera's image: the inverse of
 * {@link imageToPixel}, with the same errors.
 *
 * @example
 * ```ts
 * canvas.onclick = (event) => console.log(pixelToImage(camera, event.offsetX, event.offsetY));
 * ```
 */
export function pixelToImage(camera: ReadonlyCamera, x: number, y: number): Vec2 {
  const [scale, offsetX, offsetY] = placeImage(camera);
  return [(finite('x', x) - offsetX) / scale, (finite('y', y) - offsetY) / scale];
}

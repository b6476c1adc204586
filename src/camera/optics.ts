import { clampFrom } from '../math/arithmetic.js';
import type { CalibratedLens, Edges, Lens } from './lens-types.js';
import { checkLens, morph, offAxis, orthographic, perspective } from './lenses.js';

/**
 * The one form that every lens reduces to. A point at (x, y, depth) from the eye is divided by
 * `w = a + b * depth`, and is in view if (x / w, y / w) lies in the window.
 * Perspective is a = 0, b = 1; orthographic is a = 1, b = 0; a morph between them has some of each.
 */
export interface Optics {
  readonly a: number;
  readonly b: number;
  readonly centerX: number;
  readonly centerY: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly near: number;
  readonly far: number;
}

/** Whether the rays meet at the eye. A morph is neither this nor orthographic. */
export const isPerspective = (optics: Optics): boolean => optics.a === 0;
export const isOrthographic = (optics: Optics): boolean => optics.b === 0;

type LensWindow = [centerX: number, centerY: number, halfWidth: number, halfHeight: number];

/** Viewport pixels to an image pixel, when the whole image is just in view. */
export const imageScale = (lens: CalibratedLens, width: number, height: number): number =>
  Math.min(width / lens.width, height / lens.height);

function windowOfEdges({ left, right, bottom, top }: Edges, depth: number): LensWindow {
  const half = 0.5 / depth;
  return [(right + left) * half, (top + bottom) * half, (right - left) * half, (top - bottom) * half];
}

function windowOf(lens: Lens, width: number, height: number): LensWindow {
  const spanning = (size: number, pixels: number, shiftX = 0, shiftY = 0): LensWindow => [
    shiftX * size,
    shiftY * size,
    (size / 2) * (width / pixels),
    (size / 2) * (height / pixels),
  ];
  switch (lens.kind) {
    case 'perspective':
      return spanning(2 * Math.tan((lens.fovY ?? lens.fovX ?? 0) / 2), lens.fovY ? height : width);
    case 'orthographic':
    case 'morph':
      return lens.height ? spanning(lens.height, height) : windowOfEdges(lens as Edges, 1);
    case 'offAxis':
      return windowOfEdges(lens, lens.near);
    case 'physical': {
      const film = lens.sensor[lens.fit === 'vertical' ? 1 : 0];
      const pixels = { auto: Math.max(width, height), horizontal: width, vertical: height }[lens.fit];
      return spanning(film / lens.focalLength, pixels, ...lens.shift);
    }
    case 'calibrated': {
      const toCorner = 0.5 - lens.pixelCenter;
      const half = 0.5 / imageScale(lens, width, height);
      return [
        (lens.width / 2 - lens.cx - toCorner) / lens.fx,
        (lens.cy + toCorner - lens.height / 2) / lens.fy,
        (width * half) / lens.fx,
        (height * half) / lens.fy,
      ];
    }
  }
}

export function opticsOf(lens: Lens, width: number, height: number): Optics {
  const b = lens.kind === 'morph' ? lens.perspective : lens.kind === 'orthographic' ? 0 : 1;
  const [centerX, centerY, halfWidth, halfHeight] = windowOf(lens, width, height);
  return { a: 1 - b, b, centerX, centerY, halfWidth, halfHeight, near: lens.near, far: lens.far };
}

/** The divisor at a depth: how many world units one unit of the window covers there. */
export const spreadAt = (optics: Optics, depth: number): number => optics.a + optics.b * depth;

export const edgesOf = ({ centerX, centerY, halfWidth, halfHeight }: Optics, scale: number): Edges => ({
  left: (centerX - halfWidth) * scale,
  right: (centerX + halfWidth) * scale,
  bottom: (centerY - halfHeight) * scale,
  top: (centerY + halfHeight) * scale,
});

/** Whether a height alone describes the window: it is centred, and its pixels are square. */
export const isPlain = (optics: Optics, size: ArrayLike<number>): boolean =>
  optics.centerX === 0 &&
  optics.centerY === 0 &&
  Math.abs(optics.halfWidth / optics.halfHeight / (size[0] / size[1]) - 1) < 1e-12;

/** The simplest lens that has the given optics in a viewport. */
export function lensOf(optics: Optics, size: ArrayLike<number>): Lens {
  const { b, halfHeight, near, far } = optics;
  const plain = isPlain(optics, size);
  if (b === 1) {
    return plain
      ? perspective({ fovY: 2 * Math.atan(halfHeight), near, far })
      : offAxis({ ...edgesOf(optics, near), near, far });
  }
  const parallel = { ...(plain ? { height: 2 * halfHeight } : edgesOf(optics, 1)), near, far };
  return b === 0 ? orthographic(parallel) : morph({ ...parallel, perspective: b });
}

/** As much of `factor` as the window can widen by before the lens stops being representable. */
export function limitWidening({ halfWidth, halfHeight, a }: Optics, factor: number): number {
  // A tangent of 1e6 is 179.9999 degrees; much past it the angle rounds to π.
  const widest = a ? 1e30 : 1e6;
  return clampFrom(1, factor, 1e-30 / halfHeight, widest / Math.max(halfWidth, halfHeight));
}

const widenAngle = (angle: number, factor: number) => 2 * Math.atan(Math.tan(angle / 2) * factor);

const widenEdges = ({ left, right, bottom, top }: Edges, factor: number): Edges => ({
  left: left * factor,
  right: right * factor,
  bottom: bottom * factor,
  top: top * factor,
});

function widenedFields(lens: Lens, factor: number): object {
  switch (lens.kind) {
    case 'perspective':
      return {
        fovX: lens.fovX && widenAngle(lens.fovX, factor),
        fovY: lens.fovY && widenAngle(lens.fovY, factor),
      };
    case 'orthographic':
    case 'morph':
      return lens.height ? { height: lens.height * factor } : widenEdges(lens as Edges, factor);
    case 'offAxis':
      return widenEdges(lens, factor);
    case 'physical':
      return { focalLength: lens.focalLength / factor };
    case 'calibrated':
      return { fx: lens.fx / factor, fy: lens.fy / factor };
  }
}

/** The same kind of lens, seeing `factor` times as much. The camera's axis keeps its pixel. */
export function widenLens(lens: Lens, factor: number): Lens {
  return factor === 1 ? lens : checkLens({ ...lens, ...widenedFields(lens, factor) });
}

/** The same picture between other clip planes. */
export function withClipRange(lens: Lens, near: number, far: number): Lens {
  if (near === lens.near && far === lens.far) return lens;
  // This one lens measures its window on the near plane.
  const edges = lens.kind === 'offAxis' ? widenEdges(lens, near / lens.near) : {};
  return checkLens({ ...lens, ...edges, near, far });
}

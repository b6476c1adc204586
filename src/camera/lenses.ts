import { fail, finite, object, oneOf, onlyKeys, positive, read, TINY } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';
import type {
  CalibratedLens,
  ClipRange,
  Distortion,
  Edges,
  Lens,
  MorphLens,
  OffAxisLens,
  OrthographicLens,
  PerspectiveLens,
  PhysicalLens,
} from './lens-types.js';

type Options<T extends Lens> = Partial<Omit<T, 'kind'>>;

export const DEFAULT_FOV = Math.PI / 3;
export const DEFAULT_NEAR = 0.1;
export const DEFAULT_FAR = 1000;

const TERM_COUNTS: Record<Distortion['model'], number[]> = {
  'radial-tangential': [4, 5, 8, 12, 14],
  brown: [6],
  fisheye: [4],
  'thin-prism-fisheye': [8],
  fov: [1],
};

const OWN_KEYS: Record<Lens['kind'], string[]> = {
  perspective: ['fovY', 'fovX'],
  orthographic: ['height', 'left', 'right', 'bottom', 'top'],
  offAxis: ['left', 'right', 'bottom', 'top'],
  physical: ['focalLength', 'sensor', 'fit', 'shift'],
  calibrated: ['fx', 'fy', 'cx', 'cy', 'width', 'height', 'pixelCenter', 'distortion'],
  morph: ['perspective', 'height', 'left', 'right', 'bottom', 'top'],
};

/** `kind` is among them, so that a lens can be spread into its own factory. */
const keysOf = (kind: Lens['kind']) => [...OWN_KEYS[kind], 'near', 'far', 'kind'];

/** Lenses that came from a factory, and so need no second check or copy. */
const checked = /* @__PURE__ */ new WeakSet<Lens>();

function requireAbove(name: string, value: number, lowerName: string, lower: number): void {
  if (!(value - lower >= TINY)) fail(name, `greater than ${lowerName} (${lower})`, value);
}

function finish<T extends Lens>(shape: Omit<T, keyof ClipRange>, range: Partial<ClipRange>): T {
  const { near = DEFAULT_NEAR, far = DEFAULT_FAR } = range;
  const isParallel = shape.kind === 'orthographic' || shape.kind === 'morph';
  (isParallel ? finite : positive)('near', near);
  if (isParallel || typeof far !== 'number') finite('far', far);
  requireAbove('far', far, 'near', near);
  const lens = Object.freeze({ ...shape, near, far }) as T;
  checked.add(lens);
  return lens;
}

function checkAngle(name: string, angle: number): number {
  return positive(name, angle) < Math.PI ? angle : fail(name, 'in radians and less than π', angle);
}

function checkEdges(options: Partial<Edges>): Edges {
  const left = finite('left', options.left);
  const right = finite('right', options.right);
  const bottom = finite('bottom', options.bottom);
  const top = finite('top', options.top);
  requireAbove('right', right, 'left', left);
  requireAbove('top', top, 'bottom', bottom);
  return { left, right, bottom, top };
}

function checkPair(name: string, pair: Vec2, check = finite): Vec2 {
  const [x, y] = read(name, pair, new Float64Array(2));
  return Object.freeze([check(`${name}[0]`, x), check(`${name}[1]`, y)] as const);
}

/**
 * Makes a perspective lens from a field of view, like `gluPerspective`. The aspect ratio follows the
 * viewport.
 *
 * @throws RangeError if an angle is not between 0 and π, both are given, or `far` is not beyond `near`.
 * @example
 * ```ts
 * camera.setLens(perspective({ fovY: Math.PI / 4, near: 0.1, far: 500 }));
 * ```
 */
export function perspective(options: Options<PerspectiveLens> = {}): PerspectiveLens {
  if ('fov' in object('options', options))
    fail('fov', 'given as fovY or fovX, in radians', Object(options).fov);
  const { fovX, fovY } = onlyKeys('options', options, keysOf('perspective'));
  if (fovX !== undefined && fovY !== undefined) fail('fovX', 'left out when fovY is given', fovX);
  const angle =
    fovX === undefined
      ? { fovY: fovY === undefined ? DEFAULT_FOV : checkAngle('fovY', fovY) }
      : { fovX: checkAngle('fovX', fovX) };
  return finish({ kind: 'perspective', ...angle }, options);
}

/**
 * Makes an orthographic lens. Give either the visible `height` in world units, and the width follows the
 * viewport; or four edges, like `glOrtho`.
 *
 * @throws RangeError if the size is not positive, both forms are given, or `far` is infinite or not beyond
 * `near`.
 * @example
 * ```ts
 * camera.setLens(orthographic({ height: 10 }));
 * ```
 */
export function orthographic(options: Partial<ClipRange> & ({ height: number } | Edges)): OrthographicLens {
  const given: Options<OrthographicLens> = onlyKeys('options', options, keysOf('orthographic'));
  const hasEdges = (given.left ?? given.right ?? given.bottom ?? given.top) !== undefined;
  if (hasEdges && given.height !== undefined) fail('height', 'left out when edges are given', given.height);
  const size = hasEdges ? checkEdges(given) : { height: positive('height', given.height) };
  return finish({ kind: 'orthographic', ...size }, options);
}

/**
 * Makes an off-axis (asymmetric) perspective lens from the edges of its near plane, like `glFrustum`.
 *
 * @throws RangeError if the edges enclose no area, or `far` is not beyond `near`.
 * @example
 * ```ts
 * camera.setLens(offAxis({ left: -0.02, right: 0.1, bottom: -0.04, top: 0.04, near: 0.1 }));
 * ```
 */
export function offAxis(options: Edges & Partial<ClipRange>): OffAxisLens {
  return finish({ kind: 'offAxis', ...checkEdges(onlyKeys('options', options, keysOf('offAxis'))) }, options);
}

/**
 * Makes a perspective lens from a focal length and a sensor size in millimetres. `fit` and `shift` mean what
 * they do in Blender.
 *
 * @throws RangeError if a size is not positive, `fit` is unknown, or `far` is not beyond `near`.
 * @example
 * ```ts
 * camera.setLens(physical({ focalLength: 35, sensor: [36, 24] }));
 * ```
 */
export function physical(options: Options<PhysicalLens> = {}): PhysicalLens {
  onlyKeys('options', options, keysOf('physical'));
  const { focalLength = 50, sensor = [36, 24], fit = 'auto', shift = [0, 0] } = options;
  return finish<PhysicalLens>(
    {
      kind: 'physical',
      focalLength: positive('focalLength', focalLength),
      sensor: checkPair('sensor', sensor, positive),
      fit: oneOf('fit', fit, ['auto', 'horizontal', 'vertical']),
      shift: checkPair('shift', shift),
    },
    options,
  );
}

function checkDistortion(distortion: Distortion): Distortion {
  const models = Object.keys(TERM_COUNTS) as Distortion['model'][];
  const model = oneOf('distortion.model', object('distortion', distortion).model, models);
  const count = oneOf('distortion.coefficients.length', distortion.coefficients?.length, TERM_COUNTS[model]);
  const coefficients = Object.freeze([
    ...read('distortion.coefficients', distortion.coefficients, new Float64Array(count)),
  ]);
  return Object.freeze({ model, coefficients });
}

/**
 * Makes a lens from camera intrinsics, as OpenCV or COLMAP give them. If the viewport has another shape than
 * the image, the whole image is shown, centred and unstretched.
 *
 * @throws RangeError if a size is not positive, `pixelCenter` is not 0 or 0.5, or `far` is not beyond `near`.
 * @example
 * ```ts
 * const intrinsics = { fx: 1400, fy: 1400, cx: 960, cy: 540, width: 1920, height: 1080 };
 * camera.setLens(calibrated({ ...intrinsics, pixelCenter: 0.5 }));
 * ```
 */
export function calibrated(
  options: Omit<CalibratedLens, 'kind' | keyof ClipRange> & Partial<ClipRange>,
): CalibratedLens {
  const { distortion } = onlyKeys('options', options, keysOf('calibrated'));
  return finish<CalibratedLens>(
    {
      kind: 'calibrated',
      fx: positive('fx', options.fx),
      fy: positive('fy', options.fy),
      cx: finite('cx', options.cx),
      cy: finite('cy', options.cy),
      width: positive('width', options.width),
      height: positive('height', options.height),
      pixelCenter: oneOf('pixelCenter', options.pixelCenter, [0, 0.5]),
      ...(distortion !== undefined && { distortion: checkDistortion(distortion) }),
    },
    options,
  );
}

export function morph(options: Omit<MorphLens, 'kind'>): MorphLens {
  const { perspective: share, ...window } = options;
  if (!(positive('perspective', share) < 1)) fail('perspective', 'less than 1', share);
  if (!(1 - share + share * window.near > 0)) fail('near', 'in front of where the rays meet', window.near);
  return finish<MorphLens>({ ...orthographic(window as Edges), kind: 'morph', perspective: share }, options);
}

const factories = { perspective, orthographic, offAxis, physical, calibrated, morph };

/** Takes a lens as data: with other keys beside its own, or from JSON, where an infinite `far` is `null`. */
export function checkLens(lens: Lens): Lens {
  if (checked.has(lens)) return lens;
  oneOf('lens.kind', object('lens', lens).kind as string, Object.keys(factories));
  const make = factories[lens.kind] as (options: object) => Lens;
  const own = Object.entries(lens).filter(([key]) => keysOf(lens.kind).includes(key));
  return make({ ...Object.fromEntries(own), far: lens.far === null ? Infinity : lens.far });
}

export const isSameLens = (a: Lens, b: Lens): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Whether a lens's rays meet at the eye, so that a dolly moves the eye and not the lens. */
export const hasPerspective = ({ kind }: Lens): boolean => kind !== 'orthographic' && kind !== 'morph';

import type { Distortion } from '../../../camera/lens-types.js';
import { calibrated } from '../../../camera/lenses.js';
import {
  type Calibration,
  centred,
  distortionFrom,
  type FileLens,
  hasTerms,
  isPanorama,
  panoramaLens,
  termsOf,
} from '../../scene/pinhole.js';
import type { Models } from '../../scene/refit.js';

/** In the order of their ids, with their parameters, and their model of distortion if a lens has it. */
const MODELS: [name: string, parameters: string, distortion?: Distortion['model']][] = [
  ['SIMPLE_PINHOLE', 'f cx cy', 'radial-tangential'],
  ['PINHOLE', 'fx fy cx cy', 'radial-tangential'],
  ['SIMPLE_RADIAL', 'f cx cy k1', 'radial-tangential'],
  ['RADIAL', 'f cx cy k1 k2', 'radial-tangential'],
  ['OPENCV', 'fx fy cx cy k1 k2 p1 p2', 'radial-tangential'],
  ['OPENCV_FISHEYE', 'fx fy cx cy k1 k2 k3 k4', 'fisheye'],
  ['FULL_OPENCV', 'fx fy cx cy k1 k2 p1 p2 k3 k4 k5 k6', 'radial-tangential'],
  ['FOV', 'fx fy cx cy omega', 'fov'],
  ['SIMPLE_RADIAL_FISHEYE', 'f cx cy k1', 'fisheye'],
  ['RADIAL_FISHEYE', 'f cx cy k1 k2', 'fisheye'],
  ['THIN_PRISM_FISHEYE', 'fx fy cx cy k1 k2 p1 p2 k3 k4 sx1 sy1', 'thin-prism-fisheye'],
  ['RAD_TAN_THIN_PRISM_FISHEYE', 'fx fy cx cy k0 k1 k2 k3 k4 k5 p0 p1 s0 s1 s2 s3'],
  ['SIMPLE_DIVISION', 'f cx cy k'],
  ['DIVISION', 'fx fy cx cy k'],
  ['SIMPLE_FISHEYE', 'f cx cy', 'fisheye'],
  ['FISHEYE', 'fx fy cx cy', 'fisheye'],
  ['EUCM', 'fx fy cx cy alpha beta'],
  ['EQUIRECTANGULAR', 'w h'],
];

const PANORAMA = 'EQUIRECTANGULAR';

export const HELD_MODELS: Models = { 'radial-tangential': 8, fisheye: 4, 'thin-prism-fisheye': 8, fov: 1 };

export interface ColmapCamera {
  readonly model: string;
  readonly width: number;
  readonly height: number;
  readonly parameters: number[];
}

export const modelName = (id: number): string => MODELS[id]?.[0] ?? `number ${id}`;
export const modelId = (model: string): number => MODELS.findIndex(([name]) => name === model);

export function parameterNames(model: string): string[] {
  const names = MODELS[modelId(model)]?.[1];
  if (names) return names.split(' ');
  throw new RangeError(`the camera model ${model.slice(0, 40)} is unknown`);
}

/** A model that is not known is taken to begin as most do. */
export function fromColmapCamera({ model, width, height, parameters }: ColmapCamera): FileLens {
  const [known, , kind] = MODELS[modelId(model)] ?? [];
  const isGuessed = !known && parameters.length >= 4 && /^[A-Z_]{1,40}$/.test(model);
  const names = isGuessed
    ? (model.startsWith('SIMPLE') ? 'f cx cy' : 'fx fy cx cy').split(' ')
    : parameterNames(model);
  if (!isGuessed && parameters.length !== names.length)
    throw new RangeError(`${model} takes ${names.length} parameters, and there are ${parameters.length}`);
  const given = Object.fromEntries(names.map((name, i) => [name, parameters[i]]));
  if (model === PANORAMA) return panoramaLens([width, height]);
  const { f, fx = f, fy = f, cx, cy } = given;
  const terms = parameters.slice(names.indexOf('cy') + 1);
  const padded = kind === 'fov' ? terms : [...terms, 0, 0, 0, 0].slice(0, Math.max(terms.length, 4));
  const calibration = calibrated({
    ...centred(fx, [width, height]),
    fy,
    cx,
    cy,
    distortion: kind && distortionFrom(kind, padded),
  });
  return { calibration, ...(!kind && { otherLens: `the model ${model}` }) };
}

/** The simplest of the usual models that holds a calibration, which must be one of `HELD_MODELS`. */
export function toColmapCamera(lens: FileLens): ColmapCamera {
  const { fx, fy, cx, cy, width, height, distortion } = lens.calibration;
  if (isPanorama(lens)) return { model: PANORAMA, width, height, parameters: [width, height] };
  const terms = termsOf(lens.calibration);
  const radial = hasTerms(terms.slice(4)) ? 'FULL_OPENCV' : hasTerms(terms) ? 'OPENCV' : 'PINHOLE';
  const isRadial = !distortion || distortion.model === 'radial-tangential';
  const model = (!isRadial && MODELS.find(([, , kind]) => kind === distortion.model)?.[0]) || radial;
  return {
    model,
    width,
    height,
    parameters: [fx, fy, cx, cy, ...terms].slice(0, parameterNames(model).length),
  };
}

/** A camera as it was read, for an image that may have been resized. Nothing if its model cannot hold that. */
export function inOwnModel(
  { model, parameters }: ColmapCamera,
  calibration: Calibration,
): ColmapCamera | undefined {
  const { fx, fy, cx, cy, width, height } = calibration;
  const names = MODELS[modelId(model)]?.[1].split(' ');
  if (!names || (names[0] === 'f' && fx !== fy)) return undefined;
  const now: Record<string, number> = { f: fx, fx, fy, cx, cy, w: width, h: height };
  return { model, width, height, parameters: names.map((name, i) => now[name] ?? parameters[i]) };
}

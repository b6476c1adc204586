import { calibrated } from '../../camera/lenses.js';
import { type Calibration, distortionFrom, hasTerms, termsOf } from '../pinhole.js';

/** In the order of their ids, with the parameters of those that a calibrated lens can hold. */
const MODELS: [name: string, parameters?: string][] = [
  ['SIMPLE_PINHOLE', 'f cx cy'],
  ['PINHOLE', 'fx fy cx cy'],
  ['SIMPLE_RADIAL', 'f cx cy k1'],
  ['RADIAL', 'f cx cy k1 k2'],
  ['OPENCV', 'fx fy cx cy k1 k2 p1 p2'],
  ['OPENCV_FISHEYE', 'fx fy cx cy k1 k2 k3 k4'],
  ['FULL_OPENCV', 'fx fy cx cy k1 k2 p1 p2 k3 k4 k5 k6'],
  ['FOV'],
  ['SIMPLE_RADIAL_FISHEYE', 'f cx cy k1'],
  ['RADIAL_FISHEYE', 'f cx cy k1 k2'],
  ['THIN_PRISM_FISHEYE'],
  ['RAD_TAN_THIN_PRISM_FISHEYE'],
  ['SIMPLE_DIVISION'],
  ['DIVISION'],
  ['SIMPLE_FISHEYE', 'f cx cy'],
  ['FISHEYE', 'fx fy cx cy'],
  ['EUCM'],
  ['EQUIRECTANGULAR'],
];

export interface ColmapCamera {
  readonly model: string;
  readonly width: number;
  readonly height: number;
  readonly parameters: number[];
}

export const modelName = (id: number): string => MODELS[id]?.[0] ?? `number ${id}`;
export const modelId = (model: string): number => MODELS.findIndex(([name]) => name === model);

export function parameterNames(model: string): string[] {
  const [known, names] = MODELS[modelId(model)] ?? [];
  if (names) return names.split(' ');
  throw new RangeError(`the camera model ${model.slice(0, 40)} is ${known ? 'not supported' : 'unknown'}`);
}

export function fromColmapCamera({ model, width, height, parameters }: ColmapCamera): Calibration {
  const names = parameterNames(model);
  if (parameters.length !== names.length)
    throw new RangeError(`${model} takes ${names.length} parameters, and there are ${parameters.length}`);
  const given = Object.fromEntries(names.map((name, i) => [name, parameters[i]]));
  const { f, fx = f, fy = f, cx, cy } = given;
  const isFisheye = model.endsWith('FISHEYE');
  const terms = isFisheye ? ['k1', 'k2', 'k3', 'k4'] : ['k1', 'k2', 'p1', 'p2', ...names.slice(8)];
  const distortion = distortionFrom(
    isFisheye ? 'fisheye' : 'radial-tangential',
    terms.map((term) => given[term] ?? 0),
  );
  return calibrated({ fx, fy, cx, cy, width, height, pixelCenter: 0.5, distortion });
}

export function toColmapCamera(calibration: Calibration): ColmapCamera {
  const { fx, fy, cx, cy, width, height, distortion } = calibration;
  const terms = termsOf(calibration);
  const radial = hasTerms(terms.slice(4)) ? 'FULL_OPENCV' : hasTerms(terms) ? 'OPENCV' : 'PINHOLE';
  const model = distortion?.model === 'fisheye' ? 'OPENCV_FISHEYE' : radial;
  return {
    model,
    width,
    height,
    parameters: [fx, fy, cx, cy, ...terms].slice(0, parameterNames(model).length),
  };
}

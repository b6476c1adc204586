// Puts a lens into the distortion model that a format has, by least squares where it does not fit as it is.
import { Matrix, solve } from 'ml-matrix';
import type { Distortion } from '../../camera/lens-types.js';
import { distorted, type Point, undistorted } from '../../queries/distortion.js';
import type { Warn } from '../format.js';
import { brownFrom, type Calibrated, type Calibration, hasTerms, termsOf } from './pinhole.js';

/** For each model that a format has, how many of its terms. All have four of OpenCV's, and the fisheye's four. */
export type Models = Partial<Record<Distortion['model'], number>>;

const FITTED = [
  ['radial-tangential', 5],
  ['fisheye', 4],
] as const;
/** Pixels. */
const UNSEEN = 0.1;
/** Samples across each side of the image. */
const GRID = 21;

/** A direction, and where the lens shows it. */
type Sample = readonly [ideal: Point, seen: Point];

function samplesOf(
  { fx, fy, cx, cy, width, height, pixelCenter }: Calibration,
  distortion: Distortion,
): Sample[] {
  const samples = Array.from({ length: GRID * GRID }, (_, i): Sample => {
    const [u, v] = [width * (i % GRID), height * Math.floor(i / GRID)].map(
      (x) => x / (GRID - 1) + pixelCenter - 0.5,
    );
    const seen: Point = [(u - cx) / fx, (v - cy) / fy];
    return [undistorted(distortion, seen), seen];
  });
  // A corner that no direction reaches says nothing of the lens.
  return samples.filter((sample) => missOf(distortion, sample, fx, fy) < 0.01);
}

function missOf(distortion: Distortion, [ideal, seen]: Sample, fx: number, fy: number, gain = 1): number {
  const [x, y] = distorted(distortion, ideal);
  return Math.hypot(fx * (gain * x - seen[0]), fy * (gain * y - seen[1]));
}

/** Both models are linear in their terms, and a gain on the focal length keeps them so. */
function fit(calibration: Calibration, samples: Sample[], model: Distortion['model'], count: number) {
  const only = (term: number) => ({
    model,
    coefficients: Array.from({ length: count }, (_, i) => Number(i === term)),
  });
  const rows = samples.flatMap(([ideal]) => {
    const [plain, ...withTerm] = Array.from({ length: count + 1 }, (_, i) => distorted(only(i - 1), ideal));
    return [0, 1].map((axis) => [plain[axis], ...withTerm.map((point) => point[axis] - plain[axis])]);
  });
  const seen = Matrix.columnVector(samples.flatMap((sample) => sample[1]));
  const [gain, ...terms] = solve(new Matrix(rows), seen, true).to1DArray();
  const distortion = { model, coefficients: terms.map((term) => term / gain) };
  const { fx, fy } = calibration;
  const error = Math.max(...samples.map((sample) => missOf(distortion, sample, fx, fy, gain)));
  return {
    calibration: { ...calibration, fx: fx * gain, fy: fy * gain, distortion },
    error: gain > 0 ? error : Infinity,
  };
}

/** The same lens in a commoner model, if its further terms are 0. */
function simplest(distortion: Distortion): Distortion | undefined {
  const [k1, k2, p1, p2, k3, k4, ...prism] = termsOf({ distortion });
  const isFisheye = distortion.model === 'thin-prism-fisheye';
  const isBrown = distortion.model === 'brown' || (isFisheye && !hasTerms(prism));
  return isBrown ? brownFrom({ k1, k2, k3, k4, p1, p2 }, isFisheye) : distortion;
}

function refitted(calibration: Calibration, models: Models): { calibration: Calibration; error?: number } {
  const distortion = calibration.distortion && simplest(calibration.distortion);
  if (!distortion || !hasTerms(distortion.coefficients.slice(models[distortion.model] ?? 0)))
    return {
      calibration: {
        ...calibration,
        distortion: distortion && models[distortion.model] ? distortion : undefined,
      },
    };
  const samples = samplesOf(calibration, distortion);
  if (samples.length < GRID)
    throw new RangeError("the lens's distortion cannot be refitted to a model of this format");
  const fits = FITTED.map(([model, count]) =>
    fit(calibration, samples, model, Math.min(count, models[model] ?? count)),
  );
  // Tools treat a fisheye quite differently, so a lens changes its kind only for a gain that can be seen.
  const [own, other] = distortion.model.endsWith('fisheye') ? fits.reverse() : fits;
  return own.error < other.error + UNSEEN ? own : other;
}

function describe({ model, coefficients }: Distortion): string {
  if (model !== 'radial-tangential') return `The terms of the ${model} model`;
  if (!hasTerms(coefficients.slice(5))) return 'Radial terms past k2';
  return `The ${hasTerms(coefficients.slice(8)) ? 'thin prism or tilt' : 'rational distortion'} terms`;
}

/** The cameras, each with a calibration that the models can hold. */
export function refit<T extends Calibrated>(cameras: readonly T[], models: Models, warn: Warn): T[] {
  const known = new Map<string, ReturnType<typeof refitted>>();
  const fits = cameras.map(({ calibration }) => {
    const key = JSON.stringify(calibration);
    const result = known.get(key) ?? refitted(calibration, models);
    known.set(key, result);
    return result;
  });
  const worst = Number(fits.reduce((most, { error = 0 }) => Math.max(most, error), 0).toPrecision(3));
  return cameras.map((named, i) => {
    const { distortion } = named.calibration;
    if (distortion && fits[i].error !== undefined)
      warn(
        `${describe(distortion)} are not in this format, so the lens was refitted, and is off by up to ${worst} px`,
        named.name,
      );
    return { ...named, calibration: fits[i].calibration };
  });
}

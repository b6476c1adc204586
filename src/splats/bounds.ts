import type { Vec3 } from '../math/types.js';
import type { SplatTree } from './tree.js';

const SAMPLES = 4000;
/** The share of the splats, at each end of each axis, that may be outliers. */
const OUTER = 0.02;
/** How far beyond the rest a splat may lie and still count, as a share of their span. */
const FENCE = 0.1;
/** Fainter splats are haze. */
const FAINTEST = 0.1;

/** The corners of the box round the centres, without haze and far outliers. With no splats, it is empty. */
export function boundsOf({ splats: { positions, opacities }, order }: SplatTree): [min: Vec3, max: Vec3] {
  const length = Math.min(order.length, SAMPLES);
  const sample = Array.from({ length }, (_, i) => order[Math.floor((i * order.length) / length)]);
  const solid = sample.filter((i) => !opacities || opacities[i] >= FAINTEST);
  const faintest = solid.length > 0 ? FAINTEST : 0;
  const ranges = [0, 1, 2].map((k) => {
    const values = Float64Array.from(faintest ? solid : sample, (i) => positions[3 * i + k]).sort();
    const outer = Math.floor(OUTER * values.length);
    return [values[outer], values[values.length - 1 - outer]];
  });
  const margin = FENCE * Math.max(...ranges.map(([low, high]) => high - low));
  const [lows, highs] = [ranges.map(([low]) => low - margin), ranges.map(([, high]) => high + margin)];
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  // In the arrays' own order, which is quicker to read. A NaN is within no range.
  for (let i = 0; 3 * i < positions.length; i++) {
    let counts = !opacities || opacities[i] >= faintest;
    for (let k = 0; k < 3; k++)
      counts &&= positions[3 * i + k] >= lows[k] && positions[3 * i + k] <= highs[k];
    for (let k = 0; counts && k < 3; k++) {
      min[k] = Math.min(min[k], positions[3 * i + k]);
      max[k] = Math.max(max[k], positions[3 * i + k]);
    }
  }
  return [min, max];
}

// Builds the tree. It parts splats by size as well as by place, so that large ones do not swell the boxes of small ones.
import { fail } from '../math/checks.js';
import type { Vec3 } from '../math/types.js';
import { readAxes, type Splats, sizeOf } from './arrays.js';
import { sizesOfPoints } from './points.js';

/** Standard deviations beyond which a splat counts as clear. It has 2% of its opacity left there. */
export const CUTOFF = 2.8;
/** The most and the fewest splats in a leaf. The fewest bounds the tree's memory. */
const [MOST, FEWEST] = [16, 6];
/** How many splats a split is chosen from. */
const SAMPLES = 12;
/** Of the distance between two of a leaf's splats. */
const SMALL = 1;
/** That of float32. */
const ROUNDING = 2e-7;

/** A node is a box and two links. Its first child comes straight after it. */
export const NODE = 8;
/** Where in `order` the second child's splats begin. In a leaf, the same slot has its largest standard deviation. */
export const MIDDLE = 6;
/** The second child; 0 in a leaf. */
export const SECOND = 7;

const axes = new Float64Array(9);

export class Builder {
  readonly order: Uint32Array;
  readonly origin: Vec3;
  /** For each entry of `order`: its centre, and its reach. They are moved along with it, so that each pass reads in a row. */
  readonly #keys: Float32Array;
  /** The same bits, so that one `swap` serves both arrays. */
  readonly #words: Uint32Array;
  readonly #boxes: Float32Array;
  readonly #links: Uint32Array;
  readonly #leavesOfPoints: [node: number, points: Float32Array][] = [];
  #used = 0;

  constructor(
    readonly splats: Splats,
    count: number,
  ) {
    const { positions } = splats;
    const [order, keys] = [new Uint32Array(count), new Float32Array(4 * count)];
    const origin = middleOf(positions, count);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const size = sizeOf(splats, i);
      if (Number.isNaN(size)) continue;
      for (let k = 0; k < 3; k++) keys[4 * kept + k] = positions[3 * i + k] - origin[k];
      keys[4 * kept + 3] = CUTOFF * size;
      order[kept++] = i;
    }
    if (2 * kept < count)
      fail('the splats', 'finite, all but a few', `${count - kept} of ${count} that are not`);
    [this.order, this.origin, this.#keys] = [order.subarray(0, kept), origin, keys];
    this.#words = new Uint32Array(keys.buffer);
    this.#boxes = new Float32Array(NODE * Math.ceil((2 * kept) / FEWEST + 1));
    this.#links = new Uint32Array(this.#boxes.buffer);
  }

  build(): Float32Array {
    this.#split(0, this.order.length);
    if (!this.splats.scales) this.#widenPoints();
    // A node's children come after it, so going backward finds their boxes ready.
    const [boxes, links] = [this.#boxes, this.#links];
    for (let node = this.#used - NODE; node >= 0; node -= NODE) {
      const [first, second] = [node + NODE, links[node + SECOND]];
      for (let k = 0; second && k < 3; k++) {
        boxes[node + k] = Math.min(boxes[first + k], boxes[second + k]);
        boxes[node + 3 + k] = Math.max(boxes[first + 3 + k], boxes[second + 3 + k]);
      }
    }
    return boxes.slice(0, this.#used);
  }

  #split(start: number, end: number): void {
    const node = this.#used;
    this.#used += NODE;
    if (end - start <= MOST) {
      this.#boxLeaf(node, start, end);
      return;
    }
    const middle = Math.min(Math.max(this.#partition(start, end), start + FEWEST), end - FEWEST);
    this.#links[node + MIDDLE] = middle;
    this.#split(start, middle);
    this.#links[node + SECOND] = this.#used;
    this.#split(middle, end);
  }

  /** Parts a run at a sample's mean, along the key in which that sample spreads most. Returns where. */
  #partition(start: number, end: number): number {
    const keys = this.#keys;
    const words = this.#words;
    const { order } = this;
    const step = (end - start) / SAMPLES;
    let key = 0;
    let pivot = 0;
    let widest = 0;
    for (let k = 0; k < 4; k++) {
      let sum = 0;
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < SAMPLES; i++) {
        const value = keys[4 * Math.floor(start + (i + 0.5) * step) + k];
        sum += value;
        if (value < low) low = value;
        if (value > high) high = value;
      }
      // A reach swells a box on both sides.
      const spread = (high - low) * (k === 3 ? 2 : 1);
      if (spread <= widest) continue;
      key = k;
      pivot = sum / SAMPLES;
      widest = spread;
    }
    if (widest === 0) return (start + end) >>> 1;
    let low = start;
    let high = end - 1;
    for (;;) {
      while (low <= high && keys[4 * low + key] < pivot) low++;
      while (low <= high && keys[4 * high + key] >= pivot) high--;
      if (low > high) return low;
      swap(order, low, high);
      for (let k = 0; k < 4; k++) swap(words, 4 * low + k, 4 * high + k);
      low++;
      high--;
    }
  }

  #boxLeaf(node: number, start: number, end: number): void {
    const { scales, rotations } = this.splats;
    const [keys, boxes] = [this.#keys, this.#boxes];
    boxes.fill(Infinity, node, node + 3).fill(-Infinity, node + 3, node + 6);
    // Reading a splat's shape misses the cache, and a ball will do for one that is small beside its leaf.
    const small =
      SMALL *
      Math.hypot(
        keys[4 * start] - keys[4 * end - 4],
        keys[4 * start + 1] - keys[4 * end - 3],
        keys[4 * start + 2] - keys[4 * end - 2],
      );
    let largest = 0;
    for (let i = start; i < end; i++) {
      const splat = this.order[i];
      const radius = keys[4 * i + 3];
      const hasShape = scales && radius > small;
      if (hasShape) readAxes(axes, rotations, splat);
      if (radius > largest) largest = radius;
      for (let k = 0; k < 3; k++) {
        let variance = 0;
        for (let j = 0; hasShape && j < 3; j++) variance += (axes[3 * j + k] * scales[3 * splat + j]) ** 2;
        const center = keys[4 * i + k];
        const reach =
          (hasShape ? CUTOFF * Math.sqrt(variance) : radius) * (1 + ROUNDING) + ROUNDING * Math.abs(center);
        if (center - reach < boxes[node + k]) boxes[node + k] = center - reach;
        if (center + reach > boxes[node + 3 + k]) boxes[node + 3 + k] = center + reach;
      }
    }
    boxes[node + MIDDLE] = (largest / CUTOFF) * (1 + ROUNDING);
    if (!scales) this.#leavesOfPoints.push([node, keys.subarray(4 * start, 4 * end)]);
  }

  #widenPoints(): void {
    const boxes = this.#boxes;
    const sizes = sizesOfPoints(this.#leavesOfPoints.map(([, points]) => points));
    for (const [i, [node]] of this.#leavesOfPoints.entries()) {
      boxes[node + MIDDLE] = sizes[i];
      for (let k = 0; k < 6; k++) boxes[node + k] += (k < 3 ? -CUTOFF : CUTOFF) * sizes[i];
    }
  }
}

function swap(array: Uint32Array, a: number, b: number): void {
  const held = array[a];
  array[a] = array[b];
  array[b] = held;
}

/** The median of a few of the centres. */
function middleOf(positions: ArrayLike<number>, count: number): Vec3 {
  const [x, y, z] = [0, 1, 2].map((k) => {
    const sample = Array.from(
      { length: SAMPLES },
      (_, i) => positions[3 * Math.floor((i * count) / SAMPLES) + k],
    );
    return (
      sample
        .filter(Number.isFinite)
        .sort((a, b) => a - b)
        .at(SAMPLES / 3) ?? 0
    );
  });
  return [x, y, z];
}

// A tree of boxes over splats.
import type { Vec3 } from '../math/types.js';
import { checkSplats, type Splats } from './arrays.js';
import { Builder, MIDDLE, NODE, SECOND } from './build.js';

/** All that is slow to work out. It is plain data, so that it can come from a worker. */
export interface Built {
  /** The splats that count, so sorted that each node has one run of them. */
  readonly order: Uint32Array;
  /** The nodes. Boxes are measured from `origin`, so that float32 serves far from the world's. */
  readonly boxes: Float32Array;
  readonly origin: Vec3;
}

export function buildTree(splats: Splats): Built {
  const builder = new Builder(splats, checkSplats(splats));
  return { order: builder.order, origin: builder.origin, boxes: builder.build() };
}

export class SplatTree implements Built {
  readonly order: Uint32Array;
  readonly boxes: Float32Array;
  /** The same nodes, as whole numbers. */
  readonly links: Uint32Array;
  readonly origin: Vec3;

  constructor(
    readonly splats: Splats,
    { order, boxes, origin }: Built,
  ) {
    [this.order, this.boxes, this.origin] = [order, boxes, origin];
    this.links = new Uint32Array(boxes.buffer);
  }

  /**
   * Visits the leaves whose boxes are wanted, the nearer child first.
   *
   * @param gapOf How far off the box at an index is; infinite to pass it by.
   */
  search(gapOf: (node: number) => number, visit: (start: number, end: number, node: number) => void): void {
    const { links } = this;
    function descend(node: number, start: number, end: number): void {
      const second = links[node + SECOND];
      if (!second) {
        visit(start, end, node);
        return;
      }
      const [first, middle] = [node + NODE, links[node + MIDDLE]];
      const [a, b] = [gapOf(first), gapOf(second)];
      // The nearer one may find what makes the other needless.
      if (a <= b && a < Infinity) descend(first, start, middle);
      if (b < Infinity && (b < a || gapOf(second) < Infinity)) descend(second, middle, end);
      if (b < a && gapOf(first) < Infinity) descend(first, start, middle);
    }
    if (this.order.length > 0 && gapOf(0) < Infinity) descend(0, 0, this.order.length);
  }
}

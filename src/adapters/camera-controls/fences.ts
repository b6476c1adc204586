// What camera-controls itself keeps the camera within: a boundary box, and collider meshes.
import { type Box3, type Object3D, Raycaster } from 'three';
import type { CameraState } from '../../camera/state.js';
import { clamp } from '../../math/arithmetic.js';
import { between, distanceBetween, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';

const ENDLESS: readonly Vec3[] = [
  [-Infinity, -Infinity, -Infinity],
  [Infinity, Infinity, Infinity],
];

export class Boundary {
  enclosesCamera = false;
  #min = ENDLESS[0];
  #max = ENDLESS[1];

  get isEndless(): boolean {
    return this.#min === ENDLESS[0];
  }

  set(box?: Box3 | null): void {
    [this.#min, this.#max] = box ? [box.min.toArray(), box.max.toArray()] : ENDLESS;
  }

  nearest([x, y, z]: Vec3): Vec3 {
    const [min, max] = [this.#min, this.#max];
    return [clamp(x, min[0], max[0]), clamp(y, min[1], max[1]), clamp(z, min[2], max[2])];
  }

  /** The share of a way that is covered before it leaves the box. */
  readonly shareWithin = (from: Vec3, to: Vec3): number => {
    const shares = this.nearest(to).map((stop, i) =>
      stop === to[i] ? 1 : (stop - from[i]) / (to[i] - from[i]),
    );
    return clamp(Math.min(...shares), 0, 1);
  };

  /** Where a move ends: between sliding along the box, and stopping at it. */
  endOf(from: Vec3, to: Vec3, friction: number): Vec3 {
    if (distanceBetween(from, to) === 0) return to;
    const slid = this.nearest(to);
    return friction
      ? between(slid, this.nearest(between(from, to, this.shareWithin(from, to))), friction)
      : slid;
  }
}

const raycaster = /* @__PURE__ */ new Raycaster();

/** How far back from the target the corners of a camera's near plane can go, if they meet a mesh within `reach`. */
export function freeDistance(meshes: Object3D[], state: CameraState, target: Vec3, reach: number): number {
  const { halfWidth, halfHeight, near } = state.optics;
  raycaster.far = reach;
  raycaster.ray.direction.fromArray(state.forward).negate();
  let free = Infinity;
  for (const x of [-halfWidth, halfWidth])
    for (const y of [-halfHeight, halfHeight]) {
      raycaster.ray.origin.fromArray(
        plus(target, plus(times(state.right, x * near), times(state.up, y * near))),
      );
      free = Math.min(free, raycaster.intersectObjects(meshes)[0]?.distance ?? Infinity);
    }
  return free;
}

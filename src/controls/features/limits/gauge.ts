import type { Camera } from '../../../camera/camera.js';
import { hasPerspective } from '../../../camera/lenses.js';
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { clamp, NOISE, vector, wrapAngle } from '../../../math/arithmetic.js';
import { dot, lengthOf, ORIGIN, plus } from '../../../math/tuples.js';
import type { Vec2, Vec3 } from '../../../math/types.js';
import { viewHeight } from '../../../queries/measures.js';
import { pointOf } from '../../camera-moves.js';
import type { Controls } from '../../controls.js';
import type { FeatureContext } from '../../feature.js';
import type { Globe } from '../../globe.js';
import type { Goal } from '../../goal.js';
import { measure } from '../../goal-camera.js';
import { ANY, type Ranges } from './ranges.js';

/** Of a class of its own: V8 boxes the numbers of a literal if any other of its shape has held something else. */
const angles = new (class {
  yaw = 0;
  pitch = 0;
  roll = 0;
})();

const measures = vector();

const widen = ([min, max]: Vec2, value: number): Vec2 => [Math.min(min, value), Math.max(max, value)];

function hasAnglesWithin(camera: ReadonlyCamera, { pitch, yaw, middleYaw }: Ranges): boolean {
  camera.getAngles(angles);
  const turn = wrapAngle(angles.yaw - middleYaw);
  const hasPitch = angles.pitch >= pitch[0] - NOISE && angles.pitch <= pitch[1] + NOISE;
  return hasPitch && turn >= yaw[0] - NOISE && turn <= yaw[1] + NOISE;
}

/** Measures on a camera what the limits bound. */
export class Gauge {
  readonly goal: Goal;
  /** A camera with the lens that counts as a zoom of 1, at the present viewport. */
  readonly #unzoomed: Camera;
  readonly #globe?: Globe;

  constructor({ camera, globe }: Controls, { goal, initialView }: FeatureContext) {
    this.#globe = globe;
    this.goal = goal;
    this.#unzoomed = camera.clone();
    this.#unzoomed.setView(initialView);
  }

  zoomOf(camera: ReadonlyCamera): number {
    // A change of projection keeps the target's size, and so must keep the zoom.
    const { distance } = hasPerspective(this.#unzoomed.lens) ? camera : this.#unzoomed;
    return viewHeight(this.#unzoomed, distance) / viewHeight(camera, distance);
  }

  yawOf(camera: ReadonlyCamera, { middleYaw }: Ranges): number {
    return wrapAngle(camera.getAngles(angles).yaw - middleYaw);
  }

  /** The height of the eye, or of where it would be after an offset. */
  heightOf({ position, worldUp }: ReadonlyCamera, offset = ORIGIN): number {
    const eye = plus(position, offset);
    return this.#globe?.placeOf(eye).height ?? dot(eye, worldUp);
  }

  /** How far the eye is below its range; negative if it is above. */
  lackOf(camera: ReadonlyCamera, { height: range }: Ranges): number {
    if (range === ANY) return 0;
    const height = this.heightOf(camera);
    const lack = clamp(height, ...range) - height;
    return Math.abs(lack) > NOISE * (camera.distance + lengthOf(camera.position)) ? lack : 0;
  }

  /** What the box bounds. For a body it is the eye, so that looking around never moves it. */
  pointOf(camera: ReadonlyCamera): Vec3 {
    return pointOf(camera, this.goal.held);
  }

  /** Whether a camera is within the ranges, but for rounding. This is all that most frames ask. */
  isWithin(camera: ReadonlyCamera, ranges: Ranges): boolean {
    const { distance, zoom, rise, yaw, box } = ranges;
    measure(measures, camera);
    if (measures[0] < distance[0] * (1 - NOISE) || measures[0] > distance[1] * (1 + NOISE)) return false;
    const sine = measures[1];
    if ((sine < rise[0] || sine > rise[1] || yaw !== ANY) && !hasAnglesWithin(camera, ranges)) return false;
    if (zoom !== ANY) {
      const magnification = this.zoomOf(camera);
      if (magnification < zoom[0] * (1 - NOISE) || magnification > zoom[1] * (1 + NOISE)) return false;
    }
    if (ranges.height !== ANY && this.lackOf(camera, ranges)) return false;
    if (!box) return true;
    const point = this.pointOf(camera);
    const margin = NOISE * camera.distance;
    return box.every(([min, max], i) => point[i] >= min - margin && point[i] <= max + margin);
  }

  /** The least ranges that hold both `ranges` and a camera. */
  widenTo(camera: ReadonlyCamera, ranges: Ranges): Ranges {
    const point = this.pointOf(camera);
    return {
      ...ranges,
      distance: widen(ranges.distance, camera.distance),
      zoom: widen(ranges.zoom, this.zoomOf(camera)),
      height: ranges.height === ANY ? ANY : widen(ranges.height, this.heightOf(camera)),
      pitch: widen(ranges.pitch, camera.getAngles(angles).pitch),
      yaw: widen(ranges.yaw, this.yawOf(camera, ranges)),
      box: ranges.box?.map((range, i) => widen(range, point[i])),
    };
  }
}

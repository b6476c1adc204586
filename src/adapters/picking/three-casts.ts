// Ray casts over three.js objects.
import {
  type Camera,
  type Intersection,
  Layers,
  type Line,
  type Material,
  Matrix3,
  Matrix4,
  type Mesh,
  type Object3D,
  type Points,
  Raycaster,
  Vector3,
} from 'three';
import type { Cast } from '../../controls/features/collisions/probe.js';
import { type ImmediatePicker, viewers } from '../../controls/picking.js';
import { callback, onlyKeys } from '../../math/checks.js';
import type { Ray } from '../../math/types.js';
import { viewHeight } from '../../queries/measures.js';
import { project } from '../../queries/project.js';
import { NEAR_PIXELS, nativeCameraOf } from './depth.js';
import { findHits, hitsOnThin, isPlacedByShader, isThin } from './three-hits.js';
import { isClipped, leavesMark, materialsOf, type SceneOptions, visitParts } from './three-parts.js';

/** How near a ray that comes from no viewport a point or a line must be, in radians. */
const NEAR_ANGLE = 0.01;

type Test = (hit: Intersection) => boolean;

function checkOptions(options: SceneOptions): SceneOptions {
  const { filter } = onlyKeys('options', options, ['renderer', 'filter']);
  if (filter !== undefined) callback('filter', filter);
  return options;
}

const raycasterOf = ({ origin, direction }: Ray, reach = Infinity) =>
  new Raycaster(new Vector3(...origin), new Vector3(...direction), 0, reach);

function materialOf({ object, face }: Intersection): Material | undefined {
  const { material } = object as Mesh;
  return Array.isArray(material) ? material[face?.materialIndex ?? 0] : material;
}

/** Finds the nearest hit that counts, among objects that are offered one by one. */
class Search {
  nearest?: Intersection;

  constructor(
    readonly raycaster: Raycaster,
    readonly counts: Test,
  ) {}

  /** @returns False if the object has answered for its descendants too. */
  offer(part: Object3D): unknown {
    // A tree stops at the nearest hit, unless that has turned out not to count.
    const hits: Intersection[] = [];
    const result = findHits(part, Object.assign(this.raycaster, { firstHitOnly: true }), hits);
    const hasTree = 'boundsTree' in Object((part as Mesh).geometry);
    if (hasTree && !hits.every(this.counts))
      findHits(part, Object.assign(this.raycaster, { firstHitOnly: false }), hits);
    this.take(hits);
    return result;
  }

  take(hits: readonly Intersection[]): void {
    for (const hit of hits) {
      if (hit.distance > this.raycaster.far || !this.counts(hit)) continue;
      this.nearest = hit;
      this.raycaster.far = hit.distance;
    }
  }
}

/** A mesh that writes no depth is glass, unless it encloses the eye. */
function isSky(part: Object3D, eye: Vector3): boolean {
  const { geometry } = part as Mesh;
  if (!geometry || materialsOf(part).some(({ depthWrite }) => depthWrite)) return false;
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const isInstanced = 'isInstancedMesh' in part || 'isBatchedMesh' in part;
  return !isInstanced && !!geometry.boundingBox?.containsPoint(part.worldToLocal(eye.clone()));
}

function toleranceAt(ray: Ray, distance: number): number {
  const camera = viewers.get(ray);
  const height = camera?.viewport[1] ?? 0;
  return camera && height > 1 ? (NEAR_PIXELS * viewHeight(camera, distance)) / height : NEAR_ANGLE * distance;
}

/** A fitted far plane may be about to move out, so only the near plane counts. */
function isBeforeNear(ray: Ray, { point }: Intersection): boolean {
  const camera = viewers.get(ray);
  return !!camera && project(camera, point)[2] < camera.lens.near;
}

/**
 * Makes the ray cast for the `pick` option, so that the camera orbits and zooms about what is under the
 * cursor. It hits what the camera draws of the objects and their descendants: meshes, instances, objects with
 * a `raycast` of their own, and points and lines within 5 pixels. It passes gizmos, helpers, a sky, and what is
 * hidden or clipped away. It uses a geometry's `boundsTree` from three-mesh-bvh if there is one.
 *
 * @throws RangeError or TypeError for a bad option.
 * @example
 * ```ts
 * controls.pick = createPick(scene, { renderer });
 * ```
 */
export function createPick(objects: Object3D | Object3D[], options: SceneOptions = {}): ImmediatePicker {
  const { renderer, filter } = checkOptions(options);
  return (ray) => {
    const camera = nativeCameraOf<Camera>(ray);
    const layers = camera?.layers ?? new Layers();
    const raycaster = Object.assign(raycasterOf(ray), { camera, layers });
    const search = new Search(raycaster, (hit) => {
      const material = materialOf(hit);
      if (material && !leavesMark(material)) return false;
      return !isBeforeNear(ray, hit) && !isClipped(hit.point, hit.object, material, renderer);
    });
    const thin: (Points | Line)[] = [];
    visitParts(objects, filter, (part) => {
      if (!part.layers.test(layers) || isPlacedByShader(part)) return true;
      if (isThin(part)) return thin.push(part);
      return isSky(part, raycaster.ray.origin) || search.offer(part);
    });
    // They come last, since a near surface makes their search short.
    for (const part of thin)
      search.take(hitsOnThin(part, raycaster, (distance) => toleranceAt(ray, distance)));
    return search.nearest?.distance;
  };
}

/**
 * Makes the ray cast for `collisions`. It hits the visible meshes among the objects and their descendants, on
 * any layer, but not gizmos or what is clipped away. Glass counts, and so does a collider whose material is
 * invisible. As in rendering, a face counts only from its material's `side`.
 *
 * @throws RangeError or TypeError for a bad option.
 * @example
 * ```ts
 * controls.addFeature(collisions({ cast: createCast(scene, { renderer }) }));
 * ```
 */
export function createCast(objects: Object3D | Object3D[], options: SceneOptions = {}): Cast {
  const { renderer, filter } = checkOptions(options);
  const counts: Test = (hit) => !!hit.face && !isClipped(hit.point, hit.object, materialOf(hit), renderer);
  return (ray, reach) => {
    const search = new Search(raycasterOf(ray, reach), counts);
    visitParts(
      objects,
      filter,
      (part) => !('isMesh' in part) || isPlacedByShader(part) || search.offer(part),
    );
    const hit = search.nearest;
    if (!hit?.face) return undefined;
    const { object, distance, face } = hit;
    const [instance, placement] = [hit.instanceId ?? hit.batchId, new Matrix4()];
    if (instance !== undefined) Object(object).getMatrixAt?.(instance, placement);
    const turn = new Matrix3().getNormalMatrix(placement.premultiply(object.matrixWorld));
    return { distance, normal: face.normal.clone().applyNormalMatrix(turn) };
  };
}

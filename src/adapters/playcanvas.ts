import {
  type CameraComponent,
  type Entity,
  Ray as PlayCanvasRay,
  type RigidBodyComponentSystem,
  Vec3,
} from 'playcanvas';
import type { Controls } from '../controls/controls.js';
import type { Cast } from '../controls/features/collisions/probe.js';
import { type ImmediatePicker, pointAlong } from '../controls/picking.js';
import { type AdapterOptions, controlsFor } from './create-controls.js';
import { drawnBy } from './picking/playcanvas-bounds.js';
import { componentOf, engineOf } from './playcanvas-camera.js';

export type { DepthPick } from './picking/depth.js';
export { boundsOf } from './picking/playcanvas-bounds.js';
export { createDepthPick } from './picking/playcanvas-depth.js';
export type { AdapterOptions };

/** World units. The physics engine casts between two points, so a pick needs an end. */
const PICK_REACH = 1e5;

/**
 * Makes `Controls` for a PlayCanvas camera, starting from its pose and projection. Each `update` writes to
 * the camera. If your program moves the camera itself, the controls carry on from there.
 *
 * @param camera An entity with a camera component, or the component.
 * @throws TypeError for anything else.
 * @example
 * ```ts
 * const controls = createControls(camera, { element: canvas, target: [0, 0, 0] });
 * app.on('update', (seconds: number) => controls.update(seconds));
 * ```
 */
export function createControls(camera: Entity | CameraComponent, options?: AdapterOptions): Controls {
  return controlsFor(engineOf(componentOf(camera)), options);
}

/**
 * Makes the ray cast for `collisions`, from the physics system `app.systems.rigidbody`.
 *
 * @example
 * ```ts
 * const physics = app.systems.rigidbody;
 * if (physics) controls.addFeature(collisions({ cast: createCast(physics) }));
 * ```
 */
export const createCast =
  (physics: RigidBodyComponentSystem): Cast =>
  (ray, reach) => {
    const start = new Vec3(...ray.origin);
    const hit = physics.raycastFirst(start, new Vec3(...pointAlong(ray, reach)));
    return hit ? { distance: hit.point.distance(start), normal: hit.normal } : undefined;
  };

/**
 * Makes the ray cast for the `pick` option, so that the camera orbits and zooms about what is under the
 * cursor.
 *
 * @param source The physics system, which hits colliders exactly. Or an entity, which needs no physics: the
 * ray then hits the bounding boxes of what the entity and its descendants render.
 * @example
 * ```ts
 * controls.pick = createPick(app.root);
 * ```
 */
export function createPick(source: RigidBodyComponentSystem | Entity): ImmediatePicker {
  if ('raycastFirst' in source) return (ray) => createCast(source)(ray, PICK_REACH)?.distance;
  return ({ origin, direction }) => {
    const ray = new PlayCanvasRay(new Vec3(...origin), new Vec3(...direction));
    const point = new Vec3();
    const nearest = drawnBy(source)
      .filter(({ aabb }) => !aabb.containsPoint(ray.origin))
      .reduce(
        (least, { aabb }) =>
          aabb.intersectsRay(ray, point) ? Math.min(least, point.distance(ray.origin)) : least,
        Infinity,
      );
    return nearest < Infinity ? nearest : undefined;
  };
}

import {
  ASPECT_MANUAL,
  type CameraComponent,
  type Entity,
  type Mat4,
  Ray as PlayCanvasRay,
  PROJECTION_ORTHOGRAPHIC,
  PROJECTION_PERSPECTIVE,
  Quat,
  type RigidBodyComponentSystem,
  Vec2,
  Vec3,
} from 'playcanvas';
import { OPEN_GL } from '../camera/convention.js';
import type { Controls } from '../controls/controls.js';
import type { Cast } from '../controls/features/collisions/probe.js';
import { type ImmediatePicker, pointAlong } from '../controls/picking.js';
import { type AdapterOptions, controlsFor } from './create-controls.js';
import { DEGREES, type EngineCamera, hasAspect, opticsFrom, setMatrix } from './engine-camera.js';
import { drawnBy } from './picking/playcanvas-bounds.js';
import { componentOf } from './playcanvas-camera.js';
import { projectionOf } from './projection.js';

export type { DepthPick } from './picking/depth.js';
export { boundsOf } from './picking/playcanvas-bounds.js';
export { createDepthPick } from './picking/playcanvas-depth.js';
export type { AdapterOptions };

/** World units. The physics engine casts between two points, so a pick needs an end. */
const PICK_REACH = 1e5;

function engineOf(camera: CameraComponent): EngineCamera {
  const { entity, calculateProjection } = camera;
  const [localPosition, localRotation] = [new Vec3(), new Quat()];

  function setCalculation(calculate = calculateProjection): void {
    camera.calculateProjection = calculate;
    // A calculation writes over the engine's cached matrix, which only a setter makes it build again.
    camera.projectionOffset = camera.projectionOffset.clone();
    calculate?.(camera.projectionMatrix, 0);
  }

  return {
    native: camera,
    convention: OPEN_GL,
    readPoseFields(out) {
      entity.getLocalPosition().toArray(out.position);
      entity.getLocalRotation().toArray(out.rotation);
    },
    readOtherFields(out) {
      const { lens, clipRange, viewport } = out;
      lens[0] = camera.projection;
      lens[1] = camera.fov;
      lens[2] = Number(camera.horizontalFov);
      lens[3] = camera.orthoHeight;
      camera.projectionOffset.toArray(lens, 4);
      clipRange[0] = camera.nearClip;
      clipRange[1] = camera.farClip;
      viewport[0] = camera.aspectRatio;
      viewport[1] = 1;
      camera.rect.toArray(out.rect);
      setMatrix(out.parent, entity.parent?.getWorldTransform().data);
    },
    readPose: () => ({ position: entity.getPosition(), forward: entity.forward, up: entity.up }),
    isInXr: () => camera.system.app.xr?.active === true && camera.system.app.xr.camera === entity,
    readOptics() {
      const { aspectRatio, projectionOffset } = camera;
      const isPerspective = camera.projection === PROJECTION_PERSPECTIVE;
      const tangent = Math.tan(camera.fov / DEGREES / 2) / (camera.horizontalFov ? aspectRatio : 1);
      const halfHeight = isPerspective ? tangent : camera.orthoHeight;
      const halfWidth = halfHeight * aspectRatio;
      const window = [halfWidth, halfHeight, projectionOffset.x * halfWidth, projectionOffset.y * halfHeight];
      return opticsFrom(isPerspective, window, camera.nearClip, camera.farClip);
    },
    writePose({ position, orientation }) {
      entity.setLocalPosition(localPosition.fromArray(position));
      entity.setLocalRotation(localRotation.fromArray(orientation));
    },
    writeOptics(optics) {
      const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = optics;
      camera.projection = b ? PROJECTION_PERSPECTIVE : PROJECTION_ORTHOGRAPHIC;
      // The engine's sorting and shadows cannot take an infinite plane.
      Object.assign(camera, {
        nearClip: near,
        farClip: far < Infinity ? far : Math.max(camera.farClip, 2 * near),
      });
      if (a === 0) camera.fov = 2 * Math.atan(camera.horizontalFov ? halfWidth : halfHeight) * DEGREES;
      if (b === 0) camera.orthoHeight = halfHeight;
      if (camera.aspectRatioMode === ASPECT_MANUAL) camera.aspectRatio = halfWidth / halfHeight;
      camera.projectionOffset = new Vec2(centerX / halfWidth, centerY / halfHeight);
      const isExpressed = a * b === 0 && far < Infinity && hasAspect(optics, camera.aspectRatio);
      setCalculation(isExpressed ? undefined : (matrix: Mat4) => matrix.set(projectionOf(optics, OPEN_GL)));
    },
    release: setCalculation,
  };
}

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

import { type AppBase, type CameraComponent, type Entity, Mat4, Picker, Vec3, Vec4 } from 'playcanvas';
import { pointAlong } from '../../controls/picking.js';
import { dot, minus } from '../../math/tuples.js';
import type { Ray } from '../../math/types.js';
import { componentOf } from '../playcanvas-camera.js';
import { type DepthPick, pixelOfRay } from './depth.js';

/**
 * Makes a `pick` that finds what is drawn under the cursor by PlayCanvas's own picker, with each material's
 * own shader, splats included. It answers a frame or two later. It passes mesh instances whose `pick` is false.
 *
 * @throws TypeError if `camera` is not a camera component, or an entity with one.
 * @example
 * ```ts
 * controls.pick = createDepthPick(app, camera);
 * ```
 */
export function createDepthPick(app: AppBase, camera: Entity | CameraComponent): DepthPick {
  const component = componentOf(camera);
  let picker: Picker | undefined = new Picker(app, 1, 1, true);

  const pick = async (ray: Ray): Promise<number | undefined> => {
    const { width, height } = app.graphicsDevice.clientRect;
    const { rect, nearClip } = component;
    const view = new Mat4()
      .setTRS(component.entity.getPosition(), component.entity.getRotation(), Vec3.ONE)
      .invert();
    const projection = component.projectionMatrix.clone();
    component.calculateProjection?.(projection, 0);
    const toClip = projection.mul(view);
    const toNdc = (distance: number) => {
      const { x, y, w } = toClip.transformVec4(new Vec4(...pointAlong(ray, distance), 1));
      return [x / w, y / w];
    };
    const pixel = pixelOfRay(toNdc, nearClip, [rect.z * width, rect.w * height]);
    if (!picker || !pixel) return undefined;
    const forward = component.entity.forward.toArray() as [number, number, number];
    picker.resize(width, height);
    picker.prepare(component, app.scene);
    const point = await picker.getWorldPointAsync(
      pixel[0] + rect.x * width,
      pixel[1] + (1 - rect.y - rect.w) * height,
    );
    if (!point || !picker) return undefined;
    // Only its depth is right in a split screen, or for a lens that is off centre.
    return dot(minus([point.x, point.y, point.z], ray.origin), forward) / dot(ray.direction, forward);
  };

  function dispose(): void {
    picker?.destroy();
    picker = undefined;
  }

  return Object.assign(pick, { dispose });
}

import type { CameraComponent, Entity } from 'playcanvas';
import { fail } from '../math/checks.js';

/** The camera component that was given, or that of the entity that was. */
export function componentOf(camera: Entity | CameraComponent): CameraComponent {
  const component = 'nearClip' in Object(camera) ? (camera as CameraComponent) : (camera as Entity)?.camera;
  if (!component?.entity)
    fail('camera', 'an entity with a camera component', Object(camera).name ?? camera, TypeError);
  return component;
}

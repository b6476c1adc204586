import { type Entity, type MeshInstance, type RenderComponent, Vec3 } from 'playcanvas';

const isOn = ({ enabled, entity }: RenderComponent) => enabled && entity.enabled;

/** What an entity and its descendants draw. */
export const drawnBy = (entity: Entity): MeshInstance[] =>
  (entity.findComponents('render') as RenderComponent[])
    .filter(isOn)
    .flatMap(({ meshInstances }) => meshInstances)
    .filter(({ visible }) => visible);

/**
 * The world box of what an entity and its descendants render, with skinning, and without what is disabled or
 * hidden. Hardware instances count by their component's `customAabb`. If nothing is drawn, the box is empty.
 *
 * @example
 * ```ts
 * await moveTo(controls, viewToFit(controls.camera, boundsOf(app.root)));
 * ```
 */
export function boundsOf(entity: Entity): { min: Vec3; max: Vec3 } {
  const [min, max] = [Infinity, -Infinity].map((end) => new Vec3(end, end, end));
  for (const { aabb } of drawnBy(entity)) {
    min.min(aabb.getMin());
    max.max(aabb.getMax());
  }
  return { min, max };
}

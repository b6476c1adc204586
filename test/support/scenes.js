// Ray casts for the tests, done by three.js so that they are independent of the library.
import { BoxGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster } from 'three';
import { dot, subtract } from './geometry.js';

export const planePick =
  (point, normal) =>
  ({ origin, direction }) => {
    const distance = dot(subtract(point, origin), normal) / dot(direction, normal);
    return distance >= 0 ? distance : undefined;
  };

/** Boxes as `[min, max]`. */
export function sceneOf(...boxes) {
  const material = new MeshBasicMaterial({ side: DoubleSide });
  const meshes = boxes.map(([min, max]) => {
    const geometry = new BoxGeometry(...subtract(max, min));
    return new Mesh(geometry.translate(...min.map((low, i) => (low + max[i]) / 2)), material);
  });
  const raycaster = new Raycaster();
  const cast = ({ origin, direction }) => {
    raycaster.ray.origin.fromArray(origin);
    raycaster.ray.direction.fromArray(direction);
    return raycaster.intersectObjects(meshes)[0];
  };
  return { cast, pick: (ray) => cast(ray)?.distance };
}

export const FLOOR = [
  [-500, -1, -500],
  [500, 0, 500],
];

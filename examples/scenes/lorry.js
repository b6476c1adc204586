import * as THREE from 'three';
import { addBox, paint } from './shapes.js';

/** A toy lorry, 3.4 long, that faces +X. */
export function createLorry() {
  const model = new THREE.Group();
  addBox(model, '#39404e', [3.4, 0.2, 1.1], [0, 0.3, 0]);
  addBox(model, '#f08a24', [2.2, 1.2, 1.4], [-0.6, 0.5, 0]);
  addBox(model, '#d8342c', [1, 0.95, 1.3], [1.15, 0.5, 0]);
  addBox(model, '#bfe6ff', [0.5, 0.35, 1.32], [1.41, 1, 0]);
  for (const z of [-0.45, 0.45]) addBox(model, '#fff3b0', [0.06, 0.14, 0.22], [1.66, 0.6, z]);
  for (const x of [-1.2, -0.4, 1.1]) {
    for (const z of [-0.65, 0.65]) {
      const wheel = new THREE.Mesh(
        new THREE.CylinderGeometry(0.32, 0.32, 0.24).rotateX(Math.PI / 2),
        paint('#22252c'),
      );
      wheel.position.set(x, 0.32, z);
      model.add(wheel);
    }
  }
  return model;
}

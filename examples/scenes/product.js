// A toy lorry on a plinth.
import * as THREE from 'three';
import { addBox, paint, scene } from './stage.js';

export const model = new THREE.Group();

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

export const plinth = new THREE.Mesh(new THREE.CylinderGeometry(2.4, 2.4, 0.1, 64), paint('#fff'));
plinth.position.y = -0.05;
scene.background = new THREE.Color('#e9ecf1');
scene.add(model, plinth);

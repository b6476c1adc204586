// A building of three storeys, with a crate on the middle one.
import * as THREE from 'three';
import { addBox, createGround } from './shapes.js';
import { scene } from './stage.js';

export const building = new THREE.Group();
for (const storey of [0, 1, 2]) {
  const y = 3 * storey;
  addBox(building, '#d8d2c4', [12, 0.2, 8], [0, y, 0]);
  for (const side of [-1, 1]) {
    addBox(building, '#c9794f', [0.2, 3, 8.2], [6 * side, y, 0]);
    addBox(building, '#d9a066', [12, 1, 0.2], [0, y, 4 * side]);
    for (const x of [-5, -1.7, 1.7, 5]) addBox(building, '#d9a066', [1.8, 2, 0.2], [x, y + 1, 4 * side]);
  }
  addBox(building, '#f1ede4', [0.15, 3, 5], [2 - 2 * storey, y, -1.5]);
  addBox(building, '#7f93b2', [2.4, 0.9, 1.2], [-3.5, y, -1]);
}
addBox(building, '#596070', [12.6, 0.3, 8.6], [0, 9, 0]);
export const crate = addBox(building, '#2f6df6', [1, 1, 1], [3, 3.2, 1]);
// A cut shows the inside of a wall.
for (const { material } of building.children) material.side = THREE.DoubleSide;

scene.add(building, createGround(60, 2, [0x8fbf6a, 0x82b25e]));

// A board of fields, woods and two camps, with nothing beyond its edge.
import * as THREE from 'three';
import { addBox, createGround, paint } from './shapes.js';
import { scene } from './stage.js';

export const area = { min: [-100, 0, -100], max: [100, 0, 100] };

scene.background = new THREE.Color('black');
scene.add(createGround(200, 5, [0x8fbf6a, 0x82b25e]));
const random = () => THREE.MathUtils.seededRandom();
const trees = new THREE.InstancedMesh(new THREE.ConeGeometry(1.5, 5, 6), paint('#2f6b3c'), 300);
for (let i = 0; i < trees.count; i++)
  trees.setMatrixAt(i, new THREE.Matrix4().setPosition(190 * random() - 95, 2.5, 190 * random() - 95));
scene.add(trees);
for (const [color, x, z] of [
  ['#2f6df6', -12, 8],
  ['#d8342c', 60, -55],
]) {
  addBox(scene, color, [7, 4, 7], [x, 0, z]);
  for (let i = 0; i < 12; i++)
    addBox(scene, color, [1, 1.8, 1], [x + 7 + 2 * (i % 4), 0, z - 2 * Math.floor(i / 4)]);
}

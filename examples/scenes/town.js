// Blocks of houses on a grid of streets.
import * as THREE from 'three';
import { addBox, createGround } from './shapes.js';
import { scene } from './stage.js';

const COLORS = ['#d9a066', '#c9794f', '#7f93b2', '#e8dcc4'];

const town = new THREE.Group().add(createGround(2000, 20, [0x8fbf6a, 0x82b25e]));

for (let x = -190; x < 200; x += 20) {
  for (let z = -190; z < 200; z += 20) {
    const chance = THREE.MathUtils.seededRandom();
    if (chance > 0.5)
      addBox(town, COLORS[Math.floor(chance * 100) % 4], [12, 60 * chance - 24, 12], [x, 0, z]);
  }
}
scene.add(town);

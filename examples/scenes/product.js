// A toy lorry on a plinth.
import * as THREE from 'three';
import { createLorry } from './lorry.js';
import { paint } from './shapes.js';
import { scene } from './stage.js';

export const model = createLorry();
export const plinth = new THREE.Mesh(new THREE.CylinderGeometry(2.4, 2.4, 0.1, 64), paint('#fff'));
plinth.position.y = -0.05;
scene.background = new THREE.Color('#e9ecf1');
scene.add(model, plinth);

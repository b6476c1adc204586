// A living room, a kitchen beyond a doorway, and a study two steps up from that.
import * as THREE from 'three';
import { addBox, createGround } from './shapes.js';
import { scene } from './stage.js';

export const house = new THREE.Group().add(createGround(20, 0.5, [0xc9a274, 0xbf9868]));
const add = (color, size, place) => addBox(house, color, size, place);
const [PLASTER, SAGE] = ['#f1ebe0', '#a9bba4'];

add('#fff', [20, 0.1, 20], [0, 3, 0]).material.emissive.set('#777');
add(PLASTER, [0.2, 3, 12], [-4, 0, -1]);
add(PLASTER, [0.2, 3, 8.7], [4, 0, 0.65]);
add(PLASTER, [0.2, 3, 1.7], [4, 0, -6.15]);
add(PLASTER, [0.2, 0.5, 1.6], [4, 2.5, -4.5]);
add(PLASTER, [8, 3, 0.2], [0, 0, 5]);
add('#d8e2ea', [12, 3, 0.2], [2, 0, -7]);
add(SAGE, [3.3, 3, 0.2], [-2.35, 0, -2]);
add(SAGE, [7.3, 3, 0.2], [4.35, 0, -2]);
add(SAGE, [1.4, 0.8, 0.2], [0, 2.2, -2]);
add('#e3c9a8', [0.2, 3, 5], [8, 0, -4.5]);

// The living room.
add('#a5543c', [1.6, 1.2, 0.4], [-2.4, 0, -1.7]);
add('#2a211e', [0.9, 0.7, 0.05], [-2.4, 0, -1.49]);
add('#4a6a94', [0.9, 0.5, 2.2], [2.6, 0, 0.4]);
add('#3f5c83', [0.25, 1, 2.2], [3.1, 0, 0.4]);
add('#b8483e', [2.4, 0.01, 1.8], [0.2, 0, 0.6]);
add('#e0b040', [1.3, 0.8, 0.05], [2.3, 1.3, -1.88]);
// The kitchen.
add('#5d7f78', [5, 0.85, 0.7], [-0.5, 0, -6.55]);
add('#eee', [5, 0.05, 0.75], [-0.5, 0.85, -6.55]);
add('#5d7f78', [5, 0.7, 0.35], [-0.5, 1.6, -6.72]);
add('#c3c8cc', [0.8, 1.9, 0.7], [-3.45, 0, -6.55]);
// The study.
add('#a57d52', [0.4, 0.2, 1.6], [3.8, 0, -4.5]);
add('#a57d52', [4, 0.4, 5], [6, 0, -4.5]);
add('#6b4a32', [0.8, 0.8, 1.8], [7.5, 0.4, -4.5]);
add('#222', [0.05, 0.4, 0.6], [7.6, 1.25, -4.5]);

scene.add(house);

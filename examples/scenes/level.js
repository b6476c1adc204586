// A yard, a low doorway, a hall with a crystal, and a character who runs through them.
import * as THREE from 'three';
import { steering } from './keys.js';
import { addBox, createGround, paint } from './shapes.js';
import { scene } from './stage.js';

const SPEED = 4.5;
const RADIUS = 0.35;
const UP = new THREE.Vector3(0, 1, 0);

/** Everything that the camera must keep out of. */
export const level = new THREE.Group().add(createGround(80, 1, [0x8fbf6a, 0x82b25e]));

const walls = [
  addBox(level, '#d9a066', [0.5, 4, 32], [-8, 0, -6]),
  addBox(level, '#d9a066', [0.5, 4, 32], [8, 0, -6]),
  addBox(level, '#d9a066', [16, 4, 0.5], [0, 0, 10]),
  addBox(level, '#d9a066', [16, 4, 0.5], [0, 0, -22]),
  addBox(level, '#c9794f', [7, 4, 3], [-4.5, 0, -7]),
  addBox(level, '#c9794f', [7, 4, 3], [4.5, 0, -7]),
  addBox(level, '#7f93b2', [1, 4, 1], [-3.5, 0, 1]),
  addBox(level, '#7f93b2', [1, 4, 1], [3.5, 0, -1]),
  addBox(level, '#7f93b2', [1.4, 1, 1.4], [0, 0, -17]),
].map((wall) => new THREE.Box3().setFromObject(wall).expandByScalar(RADIUS));
// The lintel.
addBox(level, '#b5653f', [2, 1.9, 3], [0, 2.1, -7]);

export const crystal = new THREE.Mesh(new THREE.OctahedronGeometry(0.5), paint('#ff3fa4'));
crystal.position.set(0, 1.8, -17);

export const hero = new THREE.Group();
hero.add(new THREE.Mesh(new THREE.CapsuleGeometry(0.28, 1.15).translate(0, 0.86, 0), paint('#2f6df6')));
addBox(hero, '#20263a', [0.4, 0.12, 0.2], [0, 1.42, 0.2]);
addBox(hero, '#20263a', [0.1, 0.12, 0.6], [-0.3, 1.15, 0.3]);
hero.position.set(0, 0, 3);
hero.rotation.y = Math.PI;
scene.add(level, crystal, hero);

/** A drone that circles the yard. Only the game adds it to the scene. */
export const enemy = new THREE.Mesh(new THREE.IcosahedronGeometry(0.4), paint('#e02020'));
let patrolTime = 0;

export function patrol(seconds) {
  patrolTime += seconds;
  enemy.position.set(5.5 * Math.sin(0.6 * patrolTime + 2.6), 1.8, 2 + 5.5 * Math.cos(0.6 * patrolTime + 2.6));
}

/** The way that the hero runs. It is zero at a stand, and on the way toward the camera. */
export const onward = new THREE.Vector3();

export const isInHall = () => hero.position.z < -11;

/** Runs by the keys or the stick, taken from the camera's right. */
export function run(seconds, cameraRight, facesAhead) {
  const right = new THREE.Vector3(...cameraRight);
  const ahead = new THREE.Vector3().crossVectors(UP, right);
  const { right: across, forward: along } = steering();
  const way = right.multiplyScalar(across).addScaledVector(ahead, along).clampLength(0, 1);
  onward.copy(way).multiplyScalar(along < 0 ? 0 : 1);
  for (const part of ['x', 'z']) {
    const next = hero.position.clone();
    next[part] += way[part] * SPEED * seconds;
    if (!walls.some((wall) => wall.containsPoint(next))) hero.position.copy(next);
  }
  const { x, z } = facesAhead ? ahead : way;
  const facing = new THREE.Quaternion().setFromAxisAngle(UP, Math.atan2(x, z));
  if (x || z) hero.quaternion.rotateTowards(facing, 12 * seconds);
}

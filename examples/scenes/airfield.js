// Fields, hills, a control tower, and an aircraft that loops and rolls.
import * as THREE from 'three';
import { steering } from './keys.js';
import { addBox, createGround, paint } from './shapes.js';
import { scene } from './stage.js';

const SPEED = 50;
const RANGE = 3000;
const LOWEST = 3;

scene.fog = new THREE.Fog(scene.background, 600, RANGE);

/** What the aircraft cannot fly through, and so neither may the camera. */
export const land = new THREE.Group().add(createGround(4 * RANGE, 60, [0x8fbf6a, 0x74a655]));
scene.add(land);
addBox(land, '#596070', [30, 0.5, 700], [0, 0, -300]);
addBox(scene, '#e8e2d4', [6, 30, 6], [60, 0, -300]);
addBox(scene, '#d8503c', [10, 4, 10], [60, 30, -300]);
for (let i = 0; i < 40; i++) {
  const height = 60 + 160 * THREE.MathUtils.seededRandom();
  const hill = new THREE.Mesh(new THREE.ConeGeometry(1.3 * height, height, 6), paint('#7d9470'));
  hill.position.setFromCylindricalCoords(900 + 40 * i, 2.4 * i, height / 2);
  scene.add(hill);
}

/** Where one stands on the tower. */
export const balcony = [54, 36, -294];

export const aircraft = new THREE.Group();
addBox(aircraft, '#f2c230', [1, 1, 7], [0, -0.5, 0]);
addBox(aircraft, '#d8503c', [10, 0.15, 1.6], [0, -0.3, -0.6]);
addBox(aircraft, '#d8503c', [3.4, 0.1, 0.9], [0, 0.2, 3]);
addBox(aircraft, '#d8503c', [0.1, 1.3, 0.9], [0, 0.5, 3]);
// From the tower it must show through the haze.
for (const { material } of aircraft.children) material.fog = false;
aircraft.position.set(0, 50, 100);
scene.add(aircraft);

export const heading = () => new THREE.Vector3(0, 0, -1).applyQuaternion(aircraft.quaternion);
export const up = () => new THREE.Vector3(0, 1, 0).applyQuaternion(aircraft.quaternion);
export const seat = () => aircraft.localToWorld(new THREE.Vector3(0, 1.1, 0));

const stick = { pitch: 0, roll: 0 };

/** Back pulls up and forward dives; left and right roll. */
export function fly(seconds) {
  stick.pitch = THREE.MathUtils.damp(stick.pitch, -steering().forward, 6, seconds);
  stick.roll = THREE.MathUtils.damp(stick.roll, -steering().right, 6, seconds);
  aircraft.rotateX(0.9 * stick.pitch * seconds).rotateZ(1.8 * stick.roll * seconds);
  const { position } = aircraft;
  position.addScaledVector(heading(), SPEED * seconds);
  position.y = Math.max(position.y, LOWEST);
  if (position.length() > RANGE) position.set(0, 50, 100);
}

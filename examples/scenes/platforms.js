// A side-scrolling level, and a hero who runs and jumps in it. There is no camera code here.
import * as THREE from 'three';
import { isHeld, steering } from './keys.js';
import { addBox } from './shapes.js';
import { scene } from './stage.js';

const [SPEED, JUMP, GRAVITY] = [8, 15, 36];

export const area = { min: [0, -3, 0], max: [64, 24, 0] };

// Whatever showed beyond the level would be black.
scene.background = new THREE.Color('black');
addBox(scene, '#d6efff', [64, 24, 1], [32, 0, -3]);
for (let x = 3; x < 64; x += 6) addBox(scene, '#8fc4e8', [4, 6 + ((x * 7) % 9), 1], [x, 0, -2]);
// biome-ignore format: left, bottom and width
const floors = [[0, -3, 64, 5], [9, 3.6, 5], [16, 6, 4], [22, 8.4, 6], [31, 10.6, 4], [37, 13, 7], [47, 9, 4], [54, 5, 6]].map(
  ([left, bottom, width, height = 0.6]) => {
    addBox(scene, '#7a9a4a', [width, height, 1], [left + width / 2, bottom, 0]);
    return { left, right: left + width, top: bottom + height };
  },
);

export const hero = new THREE.Group();
addBox(hero, '#2f6df6', [0.8, 1.4, 1], [0, 0, 0.5]);
hero.position.set(3, 2, 0);
scene.add(hero);

let rise = 0;

export function run(seconds) {
  const { position } = hero;
  const { right, forward } = steering();
  position.x = THREE.MathUtils.clamp(position.x + right * SPEED * seconds, 0.4, 63.6);
  const below = floors.filter(
    ({ left, right, top }) => position.x > left - 0.4 && position.x < right + 0.4 && top <= position.y,
  );
  const ground = Math.max(...below.map(({ top }) => top));
  if (position.y === ground) rise = isHeld('Space') || forward > 0.6 ? JUMP : 0;
  position.y = Math.max(position.y + (rise - (GRAVITY * seconds) / 2) * seconds, ground);
  rise -= GRAVITY * seconds;
}

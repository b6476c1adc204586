// What a globe costs a drag, and how many rays a third-person camera casts.

import { Camera, Controls, collisions, follow, mapMode } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { createCast } from 'eyepoint/three';
import * as THREE from 'three';
import { HEIGHT, WIDTH } from './cases/scene.js';
import { median } from './median.js';

const FRAME = 1 / 60;
const [ROUNDS, FRAMES] = [31, 200];

/** Microseconds a frame. */
function timeDrag(controls) {
  controls.grab(WIDTH / 2, HEIGHT / 2);
  const start = performance.now();
  for (let i = 0; i < FRAMES; i++) {
    controls.pan(3 * Math.cos((2 * Math.PI * i) / FRAMES), 2 * Math.sin((2 * Math.PI * i) / FRAMES));
    controls.update(FRAME);
  }
  const time = performance.now() - start;
  controls.release();
  return (1000 * time) / FRAMES;
}

export function measureGlobe() {
  const globe = createGlobe();
  const [round, flat] = [0, 1].map(
    () => new Camera({ viewport: [WIDTH, HEIGHT], position: [0, 8, 6], target: [0, 0, 0] }),
  );
  round.setView(globe.viewWithTarget(round, { latitude: 48, longitude: 2, distance: 1e5, pitch: -0.9 }));
  const maps = [new Controls(round, { globe, mode: mapMode() }), new Controls(flat, { mode: mapMode() })];
  const samples = Array.from({ length: ROUNDS }, () => maps.map(timeDrag));
  const [time, ratio] = [median(samples.map(([a]) => a)), median(samples.map(([a, b]) => a / b))];
  console.log(`\nA globe drag: ${time.toFixed(0)} µs a frame, ${ratio.toFixed(1)} times a flat map's`);
}

export function countThirdPersonCasts() {
  const level = new THREE.Group();
  // A floor, the two sides of a doorway, its lintel, and a wall beside the way.
  // biome-ignore format: a box a line
  const boxes = [
    [[80, 1, 80], [0, -0.5, 0]],
    [[8, 4, 3], [-5, 2, -7]],
    [[8, 4, 3], [5, 2, -7]],
    [[2, 2, 3], [0, 3.1, -7]],
    [[1, 4, 9], [1.2, 2, -18]],
  ];
  for (const [size, place] of boxes)
    level.add(new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...place)));
  const castAtLevel = createCast(level);
  const counts = [];
  function cast(ray, reach) {
    counts[counts.length - 1]++;
    return castAtLevel(ray, reach);
  }
  const hero = new THREE.Vector3(0, 1.5, 3);
  const camera = new Camera({ viewport: [WIDTH, HEIGHT], position: [0.6, 2.7, 7], target: [0.6, 1.6, 3] });
  const controls = new Controls(camera, { features: [collisions({ cast, radius: 0.2 })] });
  follow(controls, hero, { shoulder: [0.6, 0.1] });
  for (; hero.z > -30; hero.z -= 4.5 * FRAME) {
    counts.push(0);
    controls.update(FRAME);
  }
  console.log(
    `\nThird person through a doorway: ${median(counts)} casts a frame, and at most ${Math.max(...counts)}`,
  );
}

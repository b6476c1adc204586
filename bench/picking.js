// What `createPick` costs a frame on a million triangles, while the wheel turns and between short drags.
import { createControls, createPick } from 'eyepoint/three';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { HEIGHT, threeCamera, WIDTH } from './cases/scene.js';

const FRAMES = 120;
const CURSOR = [WIDTH / 2 + 40, HEIGHT / 2 - 30];

const GESTURES = {
  'Wheel, four events a frame'(controls) {
    for (let event = 0; event < 4; event++) controls.dolly(0.999, CURSOR);
  },
  'Orbit, two drags a second'(controls, frame) {
    if (frame % 30 === 0) controls.grab(...CURSOR);
    controls.orbit(0.01, 0);
    if (frame % 30 === 29) controls.release();
  },
};

async function measure(mesh, gesture) {
  const pick = createPick(mesh);
  const times = new Array(FRAMES).fill(0);
  let [frame, casts] = [0, 0];
  function timedPick(ray) {
    const start = performance.now();
    const distance = pick(ray);
    times[frame] += performance.now() - start;
    casts++;
    if (distance === undefined) throw new Error('The ray missed the mesh');
    return distance;
  }
  const controls = createControls((await threeCamera()).camera, { pick: timedPick });
  controls.camera.setViewport(WIDTH, HEIGHT);
  for (; frame < FRAMES; frame++) {
    gesture(controls, frame);
    controls.update(1 / 60);
  }
  const mean = times.reduce((sum, time) => sum + time) / FRAMES;
  const worst = Math.max(...times);
  return `${(casts * 60) / FRAMES} casts a second, ${mean.toFixed(3)} ms a frame, ${worst.toFixed(2)} ms in the worst`;
}

export async function measurePicking() {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(4, 1000, 501));
  console.log(`\nPick on ${mesh.geometry.index.count / 3} triangles`);
  for (const way of ['Raycaster alone', 'three-mesh-bvh']) {
    if (way === 'three-mesh-bvh') mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
    for (const [name, gesture] of Object.entries(GESTURES))
      console.log(`  ${way.padEnd(17)}${name.padEnd(28)}${await measure(mesh, gesture)}`);
  }
}

// What the examples share: a renderer, daylight and a frame loop. There is no camera code here.
import * as THREE from 'three';

export const canvas = document.querySelector('canvas');
export const scene = new THREE.Scene();
export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

scene.background = new THREE.Color('#9fd0ff');
const sun = new THREE.DirectionalLight('white', 1.8);
sun.position.set(2, 3, 1);
scene.add(sun, new THREE.HemisphereLight('white', '#8a8470', 1.7));

/** Makes a renderer's picture as large as its canvas is on the page. */
export function fitToCanvas(renderer) {
  const { clientWidth, clientHeight } = renderer.domElement;
  const size = renderer.getSize(new THREE.Vector2());
  if (size.x !== clientWidth || size.y !== clientHeight)
    renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
}

export function draw(camera, by = renderer) {
  fitToCanvas(by);
  by.render(scene, camera);
}

/** Calls `step` with each frame's seconds, and then draws. */
export function play(camera, step) {
  const timer = new THREE.Timer();
  renderer.setAnimationLoop(() => {
    step(Math.min(timer.update().getDelta(), 0.1));
    draw(camera);
  });
}

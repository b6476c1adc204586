// What the examples share: a renderer, daylight, held keys and a frame loop. There is no camera code here.
import * as THREE from 'three';

export const canvas = document.querySelector('canvas');
export const scene = new THREE.Scene();
export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

scene.background = new THREE.Color('#9fd0ff');
const sun = new THREE.DirectionalLight('white', 1.8);
sun.position.set(2, 3, 1);
scene.add(sun, new THREE.HemisphereLight('white', '#8a8470', 1.7));

export const paint = (color) => new THREE.MeshLambertMaterial({ color });

/** Adds a box, by its size and the middle of its underside. */
export function addBox(parent, color, [width, height, depth], [x, y, z]) {
  const box = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), paint(color));
  box.position.set(x, y + height / 2, z);
  parent.add(box);
  return box;
}

/** A chequered square of ground, so that motion shows. */
export function createGround(size, tile, colors) {
  const [light, dark] = colors.map((color) => [color >> 16, (color >> 8) & 255, color & 255, 255]);
  const map = new THREE.DataTexture(Uint8Array.from([light, dark, dark, light].flat()), 2, 2);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true, generateMipmaps: true });
  map.minFilter = THREE.NearestMipmapLinearFilter;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(size / tile / 2);
  const square = new THREE.PlaneGeometry(size, size, 16, 16).rotateX(-Math.PI / 2);
  return new THREE.Mesh(square, new THREE.MeshLambertMaterial({ map }));
}

const held = new Set();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

/** From -1 to 1, by which of two keys is held. */
export const axis = (minus, plus) => held.has(plus) - held.has(minus);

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

import { createControls } from 'eyepoint/three';
import * as THREE from 'three';

export function start(canvas, reversedDepthBuffer) {
  const renderer = new THREE.WebGLRenderer({ canvas, reversedDepthBuffer });
  const camera = new THREE.PerspectiveCamera();
  const controls = createControls(camera);

  function draw(balls) {
    const scene = new THREE.Scene();
    for (const [renderOrder, { center, radius, color }] of balls.entries()) {
      const material = new THREE.MeshBasicMaterial({ color: new THREE.Color(...color) });
      scene.add(Object.assign(new THREE.Mesh(new THREE.SphereGeometry(radius), material), { renderOrder }));
      scene.children.at(-1).position.set(...center);
    }
    controls.update(0);
    renderer.render(scene, camera);
  }
  return { camera: controls.camera, draw };
}

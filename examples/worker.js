import { animate, receiveInput } from 'eyepoint/dom';
import { createControls, createPick } from 'eyepoint/three';
import * as THREE from 'three';

const scene = new THREE.Scene();
scene.add(new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3, 128, 16), new THREE.MeshNormalMaterial()));
const camera = new THREE.PerspectiveCamera(50);
camera.position.set(2, 2, 5);

const controls = createControls(camera, { target: [0, 0, 0], pick: createPick(scene) });
receiveInput(controls, self);

addEventListener('message', ({ data: { offscreen, pixelRatio } }) => {
  if (!offscreen) return;
  const renderer = new THREE.WebGLRenderer({ canvas: offscreen, antialias: true, alpha: true });
  animate(controls, () => {
    renderer.setDrawingBufferSize(...controls.camera.viewport, pixelRatio);
    renderer.render(scene, camera);
  });
});

import { moveTo } from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import { OrbitControls } from 'eyepoint/orbit-controls';
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { SSAARenderPass } from 'three/addons/postprocessing/SSAARenderPass.js';
import { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { ViewportGizmo } from 'three-viewport-gizmo';
import * as cameraControls from '../../support/camera-controls-pair.js';
import { makePair } from '../../support/orbit-pair.js';

const [stage, canvas] = ['#stage', '#view'].map((id) => document.querySelector(id));

/** A red box at the origin, seen from (0, 0, 10). */
function setUp(element = canvas) {
  const renderer = new THREE.WebGLRenderer({ canvas });
  renderer.setSize(800, 600, false);
  const camera = new THREE.PerspectiveCamera(50, 4 / 3);
  camera.position.z = 10;
  const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 'red' }));
  const scene = new THREE.Scene().add(box);
  Object.assign(window, { renderer, camera, box, scene, controls: new OrbitControls(camera, element) });
}

const addons = {
  TransformControls,
  EffectComposer,
  SSAARenderPass,
  CSS2DObject,
  CSS2DRenderer,
  ViewportGizmo,
};
Object.assign(window, addons, {
  THREE,
  OrbitControls,
  CameraControls,
  cameraControls,
  moveTo,
  makePair,
  stage,
  canvas,
  setUp,
});

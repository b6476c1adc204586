// Each engine behind one small interface, built from its own classes and read through its own matrices.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as babylonAdapter from 'eyepoint/babylon';
import * as playCanvasAdapter from 'eyepoint/playcanvas';
import * as threeAdapter from 'eyepoint/three';
import * as pc from 'playcanvas';
import * as THREE from 'three';
import { multiply } from './geometry.js';

/** Every camera starts here, 800 x 600, looking at the origin with a vertical angle of 1 radian. */
export const EYE = [3, 4, 12];
const DEGREES = 180 / Math.PI;

function three(camera = new THREE.PerspectiveCamera(DEGREES, 4 / 3, 0.5, 500)) {
  const parent = new THREE.Group();
  camera.position.set(...EYE);
  camera.lookAt(0, 0, 0);
  return {
    adapter: threeAdapter,
    camera,
    viewProjection() {
      // As renderers do.
      camera.updateProjectionMatrix();
      parent.updateMatrixWorld();
      camera.updateMatrixWorld();
      return multiply(camera.projectionMatrix.elements, camera.matrixWorldInverse.elements);
    },
    setPosition: (position) => camera.position.set(...position),
    lookAt: (target) => camera.lookAt(...target),
    setFov: (fov) => Object.assign(camera, { fov: fov * DEGREES }),
    setFar: (far) => Object.assign(camera, { far }),
    placeParent(position, angle, scale) {
      parent.add(camera).position.set(...position);
      parent.rotation.set(angle, angle, 0);
      parent.scale.setScalar(scale);
    },
    boxAtOrigin() {
      const box = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2)).rotateY(Math.PI / 2);
      const scene = new THREE.Scene().add(box, new THREE.Sprite(), new THREE.GridHelper(50).translateZ(3));
      scene.updateMatrixWorld();
      return scene;
    },
  };
}

function babylon(isRightHanded, hasQuaternion) {
  const scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 }));
  scene.useRightHandedSystem = isRightHanded;
  const camera = Object.assign(new FreeCamera('', new Vector3(...EYE), scene), {
    fov: 1,
    minZ: 0.5,
    maxZ: 500,
  });
  if (hasQuaternion) camera.rotationQuaternion = Quaternion.Identity();
  camera.setTarget(Vector3.Zero());
  const parent = new TransformNode('', scene);
  return {
    adapter: babylonAdapter,
    camera,
    viewProjection() {
      parent.computeWorldMatrix(true);
      return [...camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), new Matrix()).m];
    },
    setPosition: (position) => camera.position.set(...position),
    lookAt: (target) => camera.setTarget(new Vector3(...target)),
    setFov: (fov) => Object.assign(camera, { fov }),
    setFar: (maxZ) => Object.assign(camera, { maxZ }),
    placeParent(position, angle, scale) {
      camera.parent = parent;
      parent.position.set(...position);
      parent.rotation.set(angle, angle, 0);
      parent.scaling.setAll(scale);
    },
    boxAtOrigin() {
      CreateBox('', { size: 2 }, scene)
        .addRotation(0, Math.PI / 2, 0)
        .computeWorldMatrix(true);
      return scene;
    },
  };
}

function playCanvas() {
  const canvas = { id: 'canvas', width: 800, height: 600, getBoundingClientRect: () => canvas };
  const app = new pc.Application(canvas, { graphicsDevice: new pc.NullGraphicsDevice(canvas) });
  const [camera, parent] = [new pc.Entity(), new pc.Entity()];
  app.root.addChild(parent);
  parent.addChild(camera);
  camera.addComponent('camera', { fov: DEGREES, nearClip: 0.5, farClip: 500 });
  camera.setPosition(...EYE);
  camera.lookAt(0, 0, 0);
  return {
    adapter: playCanvasAdapter,
    camera,
    viewProjection() {
      // As its renderer does.
      const projection = camera.camera.projectionMatrix;
      camera.camera.calculateProjection?.(projection);
      const view = new pc.Mat4().setTRS(camera.getPosition(), camera.getRotation(), pc.Vec3.ONE).invert();
      return multiply([...projection.data], [...view.data]);
    },
    setPosition: (position) => camera.setLocalPosition(...position),
    lookAt: (target) => camera.lookAt(...target),
    setFov: (fov) => Object.assign(camera.camera, { fov: fov * DEGREES }),
    setFar: (farClip) => Object.assign(camera.camera, { farClip }),
    placeParent(position, angle, scale) {
      parent.setLocalPosition(...position);
      parent.setLocalEulerAngles(angle * DEGREES, angle * DEGREES, 0);
      parent.setLocalScale(scale, scale, scale);
    },
    boxAtOrigin() {
      const box = new pc.Entity();
      box.addComponent('render', { type: 'box' });
      box.setLocalScale(2, 2, 2);
      app.root.addChild(box);
      return app.root;
    },
  };
}

export const ENGINES = {
  'three.js': () => three(),
  'three.js, orthographic': () => three(new THREE.OrthographicCamera(-8, 8, 6, -6, 0.5, 500)),
  'Babylon.js': () => babylon(false),
  'Babylon.js, right-handed': () => babylon(true),
  'Babylon.js, with a quaternion': () => babylon(false, true),
  'Babylon.js, right-handed with a quaternion': () => babylon(true, true),
  PlayCanvas: playCanvas,
};

import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { viewToFit } from 'eyepoint';
import { boundsOf } from 'eyepoint/three';
import * as pc from 'playcanvas';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { ENGINES } from '../support/engines.js';
import { standardCamera } from '../support/geometry.js';

const cornersOf = ({ min, max }) => [min, max].map(({ x, y, z }) => [x, y, z]);
const cube = (material) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material);

test('in three.js it has instances and bones, and no helpers or hidden parts', () => {
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial(), 2);
  row.setMatrixAt(1, new THREE.Matrix4().setPosition(7, 0, 0));
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Array(96).fill(0), 4));
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      Array.from({ length: 96 }, (_, i) => Number(i % 4 === 0)),
      4,
    ),
  );
  const [figure, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
  figure.add(bone).bind(new THREE.Skeleton([bone]));
  bone.position.y = 4;
  const hidden = Object.assign(cube().translateZ(50), { visible: false });
  const collider = cube(new THREE.MeshBasicMaterial({ visible: false })).translateZ(-50);
  const model = new THREE.Group().add(row, figure, hidden, collider, new THREE.GridHelper(99));
  new THREE.Group().add(model).translateZ(10);
  expect(cornersOf(boundsOf(model))).toBeNear([-1, -1, 9, 8, 5, 11]);
});

test('in Babylon.js it has instances, and no skybox or hidden meshes', () => {
  const { adapter, camera } = ENGINES['Babylon.js']();
  const scene = camera.getScene();
  const boxNamed = (name) => CreateBox(name, { size: 2 }, scene);
  boxNamed('row').thinInstanceSetBuffer(
    'matrix',
    Float32Array.of(...Matrix.Identity().m, ...Matrix.Translation(7, 0, 0).m),
  );
  boxNamed('original').createInstance('copy').position.y = 4;
  Object.assign(boxNamed('hidden'), { isVisible: false }).position.z = 50;
  Object.assign(boxNamed('sky'), { infiniteDistance: true }).scaling.setAll(99);
  expect(cornersOf(adapter.boundsOf(scene))).toBeNear([-1, -1, -1, 8, 5, 1]);
  expect(cornersOf(adapter.boundsOf(scene.getMeshByName('copy')))).toBeNear([-1, 3, -1, 1, 5, 1]);
});

test('in PlayCanvas it has no entity that is disabled', () => {
  const { adapter, boxAtOrigin } = ENGINES.PlayCanvas();
  const root = boxAtOrigin();
  const hidden = Object.assign(new pc.Entity(), { enabled: false });
  hidden.addComponent('render', { type: 'box' });
  hidden.setPosition(50, 0, 0);
  root.addChild(hidden);
  expect(cornersOf(adapter.boundsOf(root))).toBeNear([-1, -1, -1, 1, 1, 1]);
});

test('with nothing drawn it is empty, and a fit leaves the view alone', () => {
  const camera = standardCamera();
  expect(viewToFit(camera, boundsOf(new THREE.Group()))).toEqual(camera.getView());
});

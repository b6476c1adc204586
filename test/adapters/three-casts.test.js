import { createCast, createControls, createPick } from 'eyepoint/three';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { expect, test, vi } from 'vitest';

const down = (x, y) => ({ origin: [x, y, 10], direction: [0, 0, -1] });
const geometryOf = (...points) =>
  new THREE.BufferGeometry().setFromPoints(points.map((p) => new THREE.Vector3(...p)));

function placed(object) {
  object.updateMatrixWorld();
  return object;
}

/** The point that a press grabs, in an 800 x 600 view in which a unit at the origin is 30 pixels. */
function grabbed(object, x, y) {
  const camera = new THREE.PerspectiveCamera(90, 4 / 3);
  camera.position.z = 10;
  const controls = createControls(camera, { pick: createPick(placed(object)), target: [0, 0, -5] });
  controls.camera.setViewport(800, 600);
  controls.grab(x, y);
  return controls.pivot;
}

test.each([
  ['point', () => new THREE.Points(geometryOf([1, 0, 0], [50, 50, -90]))],
  ['line', () => new THREE.Line(geometryOf([1, -3, 0], [1, 3, 0]))],
  [
    'point under a small parent',
    () => {
      const parent = new THREE.Group().add(new THREE.Points(geometryOf([100, 0, 0])));
      parent.scale.setScalar(0.01);
      return parent;
    },
  ],
])('a %s is picked within 5 pixels, and no further', (_, make) => {
  expect(grabbed(make(), 434, 300)[2]).toBeWithin(0, 0.05);
  expect(grabbed(make(), 437, 300)).toBeNear([0, 0, -5]);
});

test('a point behind a surface is hidden by it', () => {
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(4, 4)).translateZ(2);
  const scene = placed(new THREE.Group().add(wall, new THREE.Points(geometryOf([0, 0, 0]))));
  expect(createPick(scene)(down(0, 0))).toBeNear(8);
  wall.visible = false;
  expect(createPick(scene)(down(0, 0))).toBeNear(10);
});

test.each([false, true])('instances are hit where they stand; with a tree: %s', (hasTree) => {
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 4), new THREE.MeshBasicMaterial(), 2);
  boxes.setMatrixAt(1, new THREE.Matrix4().makeRotationY(Math.PI / 2).setPosition(7, 0, 0));
  if (hasTree) boxes.geometry.boundsTree = new MeshBVH(boxes.geometry);
  placed(boxes.translateZ(1));
  expect([0.1, 7.1].map((x) => createPick(boxes)(down(x, 0.2)))).toBeWithin([7, 8], 1e-6);
  expect(createCast(boxes)(down(7.1, 0.2), 20).normal).toBeWithin([0, 0, 1], 1e-6);
  expect(createPick(boxes)(down(3, 0))).toBeUndefined();
});

test("a tree gives three's own answers, without three's loop over the triangles", () => {
  const mesh = placed(new THREE.Mesh(new THREE.TorusKnotGeometry()).rotateX(0.4).translateY(0.3));
  const rays = Array.from({ length: 40 }, (_, i) => down(Math.sin(i), Math.cos(2.3 * i)));
  const answers = () => rays.map((ray) => createPick(mesh)(ray) ?? -1);
  const expected = answers();
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  const raycast = vi.spyOn(THREE.Mesh.prototype, 'raycast');
  expect(answers()).toBeWithin(expected, 1e-9);
  expect(raycast).not.toHaveBeenCalled();
  raycast.mockRestore();
  mesh.raycast = () => {};
  expect(new Set(answers())).toEqual(new Set([-1]));
});

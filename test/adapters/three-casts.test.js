import { createCast, createControls, createPick } from 'eyepoint/three';
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { ClippingGroup } from 'three/webgpu';
import { MeshBVH } from 'three-mesh-bvh';
import { TransformControls as DreiTransformControls } from 'three-stdlib';
import { describe, expect, test, vi } from 'vitest';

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

const slab = (z, material = {}) =>
  new THREE.Mesh(new THREE.PlaneGeometry(40, 40), new THREE.MeshBasicMaterial(material)).translateZ(z);

/** How far ahead of the origin a press in the middle grabs, with a floor there and some objects before it. */
function grabbedHeight(objects, options, camera = new THREE.PerspectiveCamera(90, 4 / 3)) {
  const scene = placed(new THREE.Scene().add(slab(0), ...objects));
  camera.position.z = 10;
  const controls = createControls(camera, { pick: createPick(scene, options), target: [0, 0, -5] });
  controls.camera.setViewport(800, 600);
  controls.grab(401, 299);
  return controls.pivot[2];
}

const castHeight = (objects, options) =>
  10 - createCast(placed(new THREE.Scene().add(slab(0), ...objects)), options)(down(0.01, 0.02), 99).distance;

describe('a roof that is clipped away', () => {
  const below = (z) => new THREE.Plane(new THREE.Vector3(0, 0, -1), z);
  const WEBGL = { isWebGLRenderer: true, localClippingEnabled: true };
  const inGroup = (settings) => Object.assign(new ClippingGroup(), settings).add(slab(6));

  // biome-ignore format: a case a line
  test.each([
    ["by its material's plane", () => slab(6, { clippingPlanes: [below(5)] }), WEBGL, 0],
    ['by that, with no renderer given', () => slab(6, { clippingPlanes: [below(5)] }), undefined, 0],
    ['unless local clipping is off', () => slab(6, { clippingPlanes: [below(5)] }), { ...WEBGL, localClippingEnabled: false }, 6],
    ["by the renderer's plane", () => slab(6), { ...WEBGL, clippingPlanes: [below(5)] }, 0],
    ['by one plane of two', () => slab(6, { clippingPlanes: [below(5), below(7)] }), WEBGL, 0],
    ['unless it takes both', () => slab(6, { clippingPlanes: [below(5), below(7)], clipIntersection: true }), WEBGL, 6],
    ['by both', () => slab(6, { clippingPlanes: [below(5), below(4)], clipIntersection: true }), WEBGL, 0],
    ['by a ClippingGroup', () => inGroup({ clippingPlanes: [below(5)] }), { isWebGPURenderer: true }, 0],
    ['unless that takes both', () => inGroup({ clippingPlanes: [below(5), below(7)], clipIntersection: true }), undefined, 6],
    ['or is disabled', () => inGroup({ clippingPlanes: [below(5)], enabled: false }), undefined, 6],
  ])('is passed by picks and casts: %s', (_, make, renderer, height) => {
    expect([grabbedHeight([make()], { renderer }), castHeight([make()], { renderer })]).toBeNear([height, height], 1e-9);
  });

  test('shows the next storey of the same mesh, although a tree stops at the first hit', () => {
    const storeys = mergeGeometries([6, 3].map((z) => new THREE.PlaneGeometry(9, 9).translate(0, 0, z)));
    storeys.boundsTree = new MeshBVH(storeys);
    const house = () => new THREE.Mesh(storeys, new THREE.MeshBasicMaterial({ clippingPlanes: [below(5)] }));
    expect([grabbedHeight([house()]), castHeight([house()])]).toBeNear([3, 3], 1e-9);
  });
});

function gizmoBy(Kind) {
  const gizmo = new Kind(new THREE.PerspectiveCamera().translateZ(10));
  const handle = new THREE.Object3D().translateZ(4);
  gizmo.attach(handle);
  return new THREE.Group().add(handle, gizmo.getHelper?.() ?? gizmo);
}

// biome-ignore format: a case a line
test.each([
  ["three's TransformControls", () => gizmoBy(TransformControls), 0, 0],
  ["drei's", () => gizmoBy(DreiTransformControls), 0, 0],
  ['the cone of a helper', () => new THREE.ArrowHelper(new THREE.Vector3(0, 0, 1), undefined, 5), 0, 0],
  ['an invisible material', () => slab(6, { visible: false }), 0, 6],
  ['a clear material', () => slab(6, { transparent: true, opacity: 0 }), 0, 6],
  ['glass', () => slab(6, { transparent: true, opacity: 0.3, depthWrite: false }), 6, 6],
  ['a mesh before the near plane', () => slab(9.95), 0, 9.95],
  ['a layer that the camera does not draw', () => onLayer(1), 0, 6],
])('past %s, a pick and a cast reach as far as they should', (_, make, picked, cast) => {
  expect([grabbedHeight([make()]), castHeight([make()])]).toBeNear([picked, cast], 1e-9);
});

function onLayer(layer) {
  const wall = slab(6);
  wall.layers.set(layer);
  return wall;
}

test('a wall on a layer that the camera draws is picked', () => {
  const camera = new THREE.PerspectiveCamera(90, 4 / 3);
  camera.layers.enable(1);
  expect(grabbedHeight([onLayer(1)], {}, camera)).toBeNear(6);
});

test("an object's own `raycast` is asked, and may answer for its descendants", () => {
  const own = new THREE.Object3D();
  own.raycast = ({ ray }, hits) => {
    hits.push({ distance: 7, point: ray.at(7, new THREE.Vector3()), object: own });
  };
  const quad = new THREE.Mesh(
    new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry(9, 9)),
  ).translateZ(8);
  expect(grabbedHeight([own, quad])).toBeWithin(3, 1e-3);
  expect(grabbedHeight([Object.assign(new THREE.Group().add(slab(6)), { raycast: () => false })])).toBeNear(
    0,
  );
});

test('a filter leaves out an object and its descendants', () => {
  const group = new THREE.Group().add(slab(6));
  const filter = (object) => object !== group;
  expect([grabbedHeight([group], { filter }), castHeight([group], { filter })]).toBeNear([0, 0]);
  expect(() => createPick(group, { filtre: filter })).toThrow(/filtre/);
});

test('a sky that writes no depth is a miss', () => {
  const material = new THREE.MeshBasicMaterial({ side: THREE.BackSide, depthWrite: false });
  expect(
    createPick(placed(new THREE.Mesh(new THREE.SphereGeometry(5e4), material)))(down(0, 0)),
  ).toBeUndefined();
});

test("a batched box's normal is turned with it", () => {
  const batch = new THREE.BatchedMesh(1, 24, 36, new THREE.MeshBasicMaterial());
  const box = batch.addInstance(batch.addGeometry(new THREE.BoxGeometry(2, 2, 4)));
  batch.setMatrixAt(box, new THREE.Matrix4().makeRotationY(Math.PI / 2));
  const { distance, normal } = createCast(placed(batch))(down(0.1, 0.2), 20);
  expect([distance, normal]).toBeWithin([9, 0, 0, 1], 1e-6);
});

// Projections that a program has set up in its engine, and what that engine's helpers read after ours change.
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { moveTo, ndcToPixel, orthographic, perspective, unproject, viewWithProjection } from 'eyepoint';
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { describe, expect, test } from 'vitest';
import { ENGINES } from '../support/engines.js';
import { settle } from '../support/frames.js';
import { toNdc } from '../support/geometry.js';

function start(name, prepare) {
  const engine = ENGINES[name]();
  prepare?.(engine.camera, engine);
  const controls = engine.adapter.createControls(engine.camera);
  return { ...engine, controls };
}

const threeMatrix = (edges) => (camera) => {
  camera.projectionMatrix.makePerspective(...edges, 1, 80);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
};
const OFF_CENTRE = new THREE.Matrix4().makePerspective(-0.2, 0.6, 0.4, -0.3, 1, 80).elements;
const projectionIn = {
  three: ({ projectionMatrix }) => [...projectionMatrix.elements],
  Babylon: (camera) => [...camera.getProjectionMatrix().m],
  PlayCanvas({ camera }) {
    const matrix = camera.projectionMatrix.clone();
    camera.calculateProjection?.(matrix, 0);
    return [...matrix.data];
  },
};

const KEPT = [
  ['three.js', 'an off-centre matrix', threeMatrix([-0.2, 0.6, 0.4, -0.3])],
  [
    'three.js',
    'a centred one',
    (camera) => camera.projectionMatrix.makePerspective(-0.2, 0.2, 0.15, -0.15, 1, 80),
  ],
  ['three.js', 'a parallel one', (camera) => camera.projectionMatrix.makeOrthographic(-4, 4, 3, -3, 1, 80)],
  ['three.js, orthographic', 'a perspective one', threeMatrix([-0.4, 0.4, 0.3, -0.3])],
  [
    'Babylon.js',
    'a frozen matrix',
    (camera) =>
      camera.freezeProjectionMatrix(Matrix.FromArray(OFF_CENTRE.map((x, i) => (i >> 2 === 2 ? -x : x)))),
  ],
  [
    'Babylon.js, right-handed',
    'a frozen matrix',
    (camera) => camera.freezeProjectionMatrix(Matrix.FromArray(OFF_CENTRE)),
  ],
  [
    'Babylon.js',
    'ignoreCameraMaxZ',
    (camera) => Object.assign(camera, { ignoreCameraMaxZ: true }).getProjectionMatrix(true),
  ],
  [
    'Babylon.js',
    'default edges in half a viewport',
    (camera) => Object.assign(Object.assign(camera, { mode: 1 }).viewport, { width: 0.5 }),
  ],
  [
    'PlayCanvas',
    'calculateProjection',
    ({ camera }) => Object.assign(camera, { calculateProjection: (out) => out.set(OFF_CENTRE) }),
  ],
  [
    'PlayCanvas',
    'one that adds a shift',
    ({ camera }) => Object.assign(camera, { calculateProjection: (out) => out.data.set([0.3], 8) }),
  ],
];

describe.each(['before', 'after'])('set %s the controls are made,', (when) => {
  test.each(KEPT)('%s keeps %s, and `project` agrees', (name, _, set) => {
    const read = projectionIn[name.match(/\w+/)[0]];
    let own;
    function prepare(camera) {
      set(camera);
      own = read(camera);
    }
    const { camera, controls } = start(name, when === 'before' ? prepare : undefined);
    if (when === 'after') prepare(camera);
    controls.orbit(0.5, 0.2);
    settle(controls);
    expect(read(camera)).toBeNear(own, 1e-6);
    // In WebGL, Babylon's depth runs from -1.
    const { depth } = controls.camera.convention;
    const inWebGl = (entry, i, m) => (depth === 'zero-to-one' && i % 4 === 2 ? 2 * entry - m[i + 1] : entry);
    expect(controls.camera.projectionMatrix().map(inWebGl)).toBeNear(own, 1e-6);
  });

  test.each([
    [
      'three.js',
      /projection matrix must be .*obliquely clipped/,
      (camera) => camera.projectionMatrix.elements.splice(2, 1, 0.3),
    ],
    [
      'PlayCanvas',
      /projection matrix must be .*sheared/,
      ({ camera }) => Object.assign(camera, { calculateProjection: (out) => out.data.set([0.3], 4) }),
    ],
    [
      'Babylon.js',
      /oblique must be null/,
      (camera) => Object.assign(camera, { mode: 1, oblique: { angle: 1, length: 0.5, offset: 0 } }),
    ],
    [
      'Babylon.js',
      /projectionPlaneTilt must be 0/,
      (camera) => Object.assign(camera, { projectionPlaneTilt: 0.2 }),
    ],
    ['Babylon.js', /parent must be unmirrored/, (_, { placeParent }) => placeParent([0, 0, 0], 0, -1)],
  ])('%s refuses what no lens describes: %s', (name, message, set) => {
    if (when === 'before') expect(() => start(name, set)).toThrow(message);
    else {
      const view = start(name);
      set(view.camera, view);
      expect(() => view.controls.update(0)).toThrow(message);
    }
  });
});

test("a matrix that changes on every frame, as an AR library's does, is followed", () => {
  const { camera, controls, viewProjection } = start('three.js');
  for (const right of [0.4, 0.5, 0.6]) {
    threeMatrix([-0.4, right, 0.3, -0.3])(camera);
    controls.update(0);
    const [width, height] = controls.camera.viewport;
    const drawn = toNdc(viewProjection(), unproject(controls.camera, [width, height / 4, 5]));
    expect(ndcToPixel(controls.camera, ...drawn)).toBeNear([width, height / 4], 1e-9);
    expect(controls.camera.projectionMatrix()[0]).toBeNear(2 / (right + 0.4));
  }
});

test('fields that wait for updateProjectionMatrix win over the matrix', () => {
  const { camera, controls } = start('three.js', (camera) => Object.assign(camera, { fov: 30 }));
  expect(controls.camera.lens.fovY).toBeNear(Math.PI / 6);
  Object.assign(camera, { fov: 60 }).updateProjectionMatrix();
  camera.fov = 90;
  controls.update(0);
  expect(controls.camera.lens.fovY).toBeNear(Math.PI / 2);
});

describe.each([
  ['three.js', orthographic({ height: 9 }), () => new THREE.OrthographicCamera(-6, 6, 4.5, -4.5)],
  [
    'three.js, orthographic',
    perspective({ fovY: Math.PI / 6 }),
    () => new THREE.PerspectiveCamera(30, 4 / 3),
  ],
])('%s, given the other projection,', (name, lens, makeNative) => {
  function gizmoScale(camera) {
    const [object, gizmo] = [new THREE.Object3D(), new TransformControls(camera)];
    new THREE.Scene().add(object, gizmo.attach(object).getHelper()).updateMatrixWorld();
    return gizmo._gizmo.gizmo.translate.children[0].scale.x;
  }

  /** As React Three Fiber does it. */
  function resize(camera, width, height) {
    const edges = { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 };
    Object.assign(
      camera,
      camera.isOrthographicCamera ? edges : { aspect: width / height },
    ).updateProjectionMatrix();
  }

  test('sizes a gizmo as a camera of that class does, through resizes', () => {
    const { camera, controls } = start(name, (camera) => Object.assign(camera, { zoom: 2 }));
    const native = makeNative();
    native.position.copy(camera.position);
    controls.camera.setLens(lens);
    for (const size of [undefined, [800, 600], [1200, 600], [800, 600]]) {
      if (size) resize(camera, ...size);
      controls.update(0);
      const [width, height] = controls.camera.viewport;
      expect([gizmoScale(camera), width / height]).toBeNear(
        [gizmoScale(native), size ? size[0] / size[1] : 4 / 3],
        1e-9,
      );
      expect(controls.camera.lens).toBe(lens);
    }
    controls.dispose();
    expect(camera.zoom).toBe(2);
  });

  test('has a gizmo of finite size on every frame of the morph, there and back', () => {
    const { camera, controls } = start(name);
    const [{ kind }, before] = [controls.camera.lens, gizmoScale(camera)];
    for (const next of [lens.kind, kind]) {
      moveTo(controls, viewWithProjection(controls.camera, next), { duration: 0.2 });
      settle(controls, () => expect(gizmoScale(camera)).toBeGreaterThan(0));
    }
    expect(gizmoScale(camera)).toBeNear(before, 1e-6);
  });
});

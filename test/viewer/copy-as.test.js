import { Camera, conventions, orthographic, perspective, project } from 'eyepoint';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { COPY_AS } from '../../viewer/inspect/copy-as.ts';
import d3dx from '../reference/d3dx.json';
import glm from '../reference/glm.json';
import { cameraMaker, check, conventionWithWorld } from '../support/arbitraries.js';
import { add, times } from '../support/geometry.js';

const { openGL, webGPU, direct3D, openCV } = conventions;

/** The function and the numbers in the C++ line that defines a matrix. */
function callFor(name, code) {
  const [, fn, args] = code.match(new RegExp(`${name} = ([\\w:]+)\\(([^;]*)\\);`));
  // A float literal needs a point or an exponent.
  return { fn, numbers: args.match(/-?\d+(\.\d+(e[-+]\d+)?|e[-+]\d+)(?=f)/g).map(Number) };
}

test.each(['RUB', 'RFU', 'RDF'])(
  'the three.js code, when run, puts a point on the same pixel in world %s',
  (world) => {
    check(cameraMaker({ convention: conventionWithWorld({ code: world, rightHanded: true }) }), (make) => {
      const camera = make();
      const theirs = new Function('THREE', `${COPY_AS['three.js'](camera)}\nreturn camera;`)(THREE);
      theirs.updateMatrixWorld();
      const point = add(camera.target, add(times(camera.right, 0.3), times(camera.up, 0.2)));
      const { x, y } = new THREE.Vector3(...point).project(theirs);
      const [width, height] = camera.viewport;
      expect([((x + 1) * width) / 2, ((1 - y) * height) / 2]).toBeWithin(
        project(camera, point).slice(0, 2),
        1e-4,
      );
    });
  },
);

const byAngle = ({ fovy, aspect, near, far }) => [
  perspective({ fovY: fovy, near, far }),
  [fovy, aspect, near, far],
];
const byEdges = ({ left, right, bottom, top, near, far }) => [
  orthographic({ left, right, bottom, top, near, far }),
  [left, right, bottom, top, near, far],
];
const casesOf = (file, fn) => {
  const cases = file.cases.filter((c) => c.fn === fn);
  expect(cases.length).toBeGreaterThan(0);
  return cases;
};

// DirectXMath kept the arguments and the results of D3DX's functions.
test.each([
  ['GLM', 'glm::perspectiveRH_NO', glm, 'perspectiveRH_NO', openGL, byAngle],
  ['GLM', 'glm::perspectiveRH_ZO', glm, 'perspectiveRH_ZO', webGPU, byAngle],
  ['GLM', 'glm::perspectiveLH_ZO', glm, 'perspectiveLH_ZO', direct3D, byAngle],
  ['GLM', 'glm::orthoRH_NO', glm, 'orthoRH_NO', openGL, byEdges],
  ['GLM', 'glm::orthoLH_ZO', glm, 'orthoLH_ZO', direct3D, byEdges],
  ['DirectXMath', 'XMMatrixPerspectiveFovLH', d3dx, 'D3DXMatrixPerspectiveFovLH', direct3D, byAngle],
  ['DirectXMath', 'XMMatrixOrthographicOffCenterLH', d3dx, 'D3DXMatrixOrthoOffCenterLH', direct3D, byEdges],
])('%s code calls %s with what gave the reference matrix', (kind, fn, file, reference, convention, read) => {
  for (const c of casesOf(file, reference)) {
    const [lens, args] = read(c);
    const camera = new Camera({ convention, lens, viewport: [c.aspect ?? 1, 1] });
    expect(camera.projectionMatrix()).toBeNear(c.matrix, 5e-6);
    const call = callFor('projection', COPY_AS[kind](camera));
    expect(call.fn).toBe(fn);
    expect(call.numbers).toBeNear(args, 1e-8);
  }
});

test.each([
  ['GLM', 'glm::lookAtRH', 'lookAtRH', openGL, []],
  ['GLM', 'glm::lookAtLH', 'lookAtLH', direct3D, []],
  ['DirectXMath', 'XMMatrixLookAtLH', 'lookAtLH', direct3D, [0]],
])('%s code calls %s with the eye, the target and the true up', (kind, fn, reference, convention, w) => {
  for (const { eye, target, up, matrix } of casesOf(glm, reference)) {
    const camera = new Camera({ convention });
    camera.lookAt(eye, target, up);
    const call = callFor('view', COPY_AS[kind](camera));
    expect(call.fn).toBe(fn);
    expect(call.numbers).toBeNear([eye, w, target, w, [matrix[1], matrix[5], matrix[9]], w], 1e-8);
  }
});

test('a matrix that no function makes is spelt out in memory order', () => {
  const camera = new Camera({ convention: openCV, position: [1, 2, 3], target: [0, 0, 9] });
  for (const [name, matrix] of [
    ['view', camera.viewMatrix()],
    ['projection', camera.projectionMatrix()],
  ]) {
    const { fn, numbers } = callFor(name, COPY_AS.GLM(camera));
    expect(fn).toBe('glm::mat4');
    expect(numbers).toBeNear(matrix, 1e-8);
  }
});

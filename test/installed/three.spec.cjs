// Runs in Jest, where three itself can be required.
const { OrbitControls } = require('eyepoint/orbit-controls');
const { EyepointControls } = require('eyepoint/react');
const { createElement, isValidElement } = require('react');
const { PerspectiveCamera } = require('three');

test('OrbitControls keep their limits', () => {
  const camera = new PerspectiveCamera();
  camera.position.set(0, 0, 10);
  Object.assign(new OrbitControls(camera), { maxDistance: 4 }).update();
  expect(camera.position.z).toBeCloseTo(4, 12);
  expect(isValidElement(createElement(EyepointControls))).toBe(true);
});

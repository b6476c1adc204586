// The manual's recipe for a subject that physics moves, run as it is written, with the real Rapier.
import { readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import { collisions, follow, project } from 'eyepoint';
import { Object3D } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { standardControls } from '../support/frames.js';

const [, RECIPE] = readFileSync('docs/game-cameras.md', 'utf8').match(
  /## A subject that physics moves.*?```js\nimport[^\n]*(.*?)```/s,
);

beforeAll(() => RAPIER.init());

/** A ball that glides along +X at 10 units a second, in steps of 50 Hz, past any walls. */
function start(recipe, walls = []) {
  const world = Object.assign(new RAPIER.World({ x: 0, y: 0, z: 0 }), { timestep: 1 / 50 });
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setLinvel(10, 0, 0));
  world.createCollider(RAPIER.ColliderDesc.ball(0.5), body);
  for (const wall of walls) world.createCollider(wall);
  world.step();
  const [controls, player] = [
    standardControls({}, { position: [0, 1, 6], target: [0, 0, 0] }),
    new Object3D(),
  ];
  const given = { RAPIER, world, body, controls, player, collisions, follow };
  const onFrame = new Function(...Object.keys(given), `${recipe}; return onFrame;`)(...Object.values(given));
  return { onFrame, camera: controls.camera, player };
}

function shakeOf(recipe, rate) {
  const { onFrame, camera, player } = start(recipe);
  const places = Array.from({ length: 3 * rate }, () => {
    onFrame(1 / rate);
    return project(camera, player.position)[0];
  }).slice(2 * rate);
  return Math.max(...places) - Math.min(...places);
}

test.each([30, 60, 144])('at %i Hz the subject shakes on screen, and with the recipe it does not', (rate) => {
  expect(shakeOf(RECIPE.replace('owed / world.timestep', '1'), rate)).toBeGreaterThan(5);
  expect(shakeOf(RECIPE, rate)).toBeLessThan(0.05);
});

test("the cast keeps the eye before a wall, and passes the player's own body and a sensor", () => {
  const wall = RAPIER.ColliderDesc.cuboid(50, 9, 0.5).setTranslation(80, 0, 3.5);
  const sensor = RAPIER.ColliderDesc.cuboid(99, 9, 0.1).setTranslation(0, 0, 1.5).setSensor(true);
  const { onFrame, camera } = start(RECIPE, [wall, sensor]);
  for (let i = 0; i < 60; i++) onFrame(1 / 60);
  expect(camera.position[2]).toBeNear(6, 1e-6);
  for (let i = 0; i < 400; i++) {
    onFrame(1 / 60);
    if (camera.position[0] > 33) expect(camera.position[2]).toBeWithin(2.5, 0.21);
  }
  expect(camera.position[0]).toBeGreaterThan(70);
});

// A `pick` that answers with promises.
import { collisions, mapMode, moveTo, orthographic, viewWithProjection, walkMode } from 'eyepoint';
import { describe, expect, test, vi } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { pixelOf } from '../support/game.js';
import { controlsOver, EARTH, PARIS } from '../support/globes.js';
import { box, ground, solidsOf } from '../support/solids.js';

/** A block before the target, whose face is at z = 6 and which the middle of the view shows. */
const SCENE = solidsOf(box(-1, -1, 5, 1, 1, 6), box(-99, -99, -31, 99, 99, -30));

/** @param delayOf The frames that the pick's nth answer takes. */
function lateControls(delayOf, options) {
  const asked = [];
  let frame = 0;
  const pick = (ray) =>
    new Promise((give) =>
      asked.push({ due: frame + delayOf(asked.length), give: () => give(SCENE.pick(ray)) }),
    );
  const controls = standardControls({ pick, ...options });
  async function frames(count, before, after) {
    for (let i = 0; i < count; i++) {
      before?.(i);
      frame++;
      for (const { due, give } of asked) if (due === frame) give();
      await null;
      await null;
      controls.update(FRAME);
      after?.(i);
    }
  }
  return { controls, camera: controls.camera, frames, asked };
}

describe.each([1, 2, 7, 30])('with answers %i frames late', (delay) => {
  test('an orbit starts at once, and goes over to the surface with no jump', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    const places = [];
    controls.grab(420, 290);
    await frames(
      60,
      () => controls.orbit(0.002, 0),
      () => places.push(pixelOf(camera, [0, 0, 3])[0]),
    );
    expect(places[0]).not.toBe(400);
    expect(Math.max(...places.slice(1).map((x, i) => Math.abs(x - places[i])))).toBeLessThan(0.5);
    expect(controls.pivot[2]).toBeNear(6, 1e-9);
  });

  test('a finger that lifts loses nothing of its pinch', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    controls.grab(400, 300);
    controls.dolly(0.5, [400, 300]);
    controls.grab(450, 300);
    controls.release();
    await frames(120);
    expect(camera.position[2]).toBeNear(8, 1e-9);
  });

  test('a pan holds the point from then on', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    controls.grab(400, 300);
    await frames(delay + 1, () => controls.pan(1, 0));
    await frames(90);
    const [x] = pixelOf(camera, [0, 0, 6]);
    await frames(20, () => controls.pan(5, 0));
    await frames(90);
    expect(pixelOf(camera, [0, 0, 6])).toBeWithin([x + 100, 300], 1e-6);
  });

  test('the wheel closes in on the surface, loses no notch, and never passes it', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    const staysBefore = () => expect(camera.position[2]).toBeGreaterThan(6);
    await frames(12, () => controls.dolly(0.7, [400, 300]), staysBefore);
    await frames(150, undefined, staysBefore);
    expect(camera.position[2]).toBeNear(6 + 4 * 0.7 ** 12, 1e-9);
    expect(controls.active).toBe(false);
  });

  test('nor when the cursor comes over from something far', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    await frames(40, () => controls.dolly(0.9999, [700, 300]));
    const staysBefore = () => expect(camera.position[2]).toBeGreaterThan(6);
    await frames(120, () => controls.dolly(0.95, [400, 300]), staysBefore);
    expect(camera.position[2]).toBeLessThan(6.2);
  });

  test('a pinch whose middle wanders goes on closing in', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    controls.grab(380, 300);
    await frames(90, (i) => {
      controls.pan(0.5, 0);
      controls.dolly(0.98, [380 + 0.5 * (i + 1), 300]);
    });
    await frames(120);
    expect(camera.position[2]).toBeWithin(6 + 4 * 0.98 ** 90, 0.05);
  });

  test('`focus` waits for it, and the controls stay active', async () => {
    const { controls, camera, frames } = lateControls(() => delay);
    controls.focus(450, 300);
    await frames(delay - 1, undefined, () =>
      expect([controls.active, camera.target]).toEqual([true, [0, 0, 0]]),
    );
    await frames(120);
    expect(camera.target[2]).toBeNear(6, 1e-9);
  });
});

test("an earlier drag's answer does not reach a later drag", async () => {
  const { controls, frames } = lateControls((n) => [20, 2][n]);
  controls.grab(400, 300);
  controls.release();
  controls.grab(700, 300);
  await frames(30);
  expect(controls.pivot[2]).toBeNear(-30, 1e-9);
});

test('an answer that never comes is a miss after a second', async () => {
  const { controls, camera, frames } = lateControls(() => Infinity);
  controls.dolly(0.5, [400, 300]);
  await frames(200);
  expect([camera.position[2], controls.active]).toEqual([expect.closeTo(5, 9), false]);
});

test.each([
  ['dispose', (controls) => controls.dispose()],
  ['stop', (controls) => controls.stop()],
  ['a timed move', (controls) => moveTo(controls, { distance: 10 })],
  ['another pick', (controls) => Object.assign(controls, { pick: undefined })],
])('what waits for an answer is dropped by %s', async (_, act) => {
  const { controls, camera, frames } = lateControls(() => 5);
  controls.focus(450, 300);
  await frames(2);
  act(controls);
  await frames(60);
  expect([camera.position, camera.target]).toBeNear([0, 0, 10, 0, 0, 0]);
});

test('a rejection is a miss, and is reported once', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const controls = standardControls({ pick: () => Promise.reject(new Error('No GPU')) });
  for (const pixel of [
    [400, 300],
    [100, 300],
  ]) {
    controls.dolly(0.5, pixel);
    await new Promise((resolve) => setTimeout(resolve));
    settle(controls);
  }
  expect(controls.camera.distance).toBeNear(2.5);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/'pick' was rejected.*No GPU/)]]);
  warn.mockRestore();
});

test('a promise from `cast` or `ground` is an error that says so', () => {
  const late = async () => undefined;
  const update = (options) => () => run(standardControls(options), 0.1);
  expect(update({ features: [collisions({ cast: late })] })).toThrow(/cast must .* not with a promise/);
  expect(update({ mode: walkMode({ ground: late }) })).toThrow(/ground must .* not with a promise/);
});

test('on a globe it serves the cursor, and is not asked for the terrain again', async () => {
  const pick = vi.fn(async (ray) => EARTH.pick(ray) - 500);
  const controls = controlsOver({ ...PARIS, distance: 3000 }, { pick, mode: mapMode() });
  run(controls, 2);
  expect(pick.mock.calls.length).toBeLessThanOrEqual(1);
  controls.grab(400, 300);
  await new Promise((resolve) => setTimeout(resolve));
  expect(EARTH.placeOf(controls.pivot).height).toBeWithin(500, 0.01);
});

test('on changing to perspective, a roof that a pan has brought to the middle keeps its size and stays ahead', () => {
  const { pick } = solidsOf(ground(), box(10, 0, -5, 20, 30, 5));
  const view = { position: [0, 100, 1e-9], target: [0, 0, 0], lens: orthographic({ height: 12 }) };
  const controls = standardControls({ pick }, view);
  const { camera } = controls;
  controls.pan(-15 * 50, 0);
  settle(controls);
  const corner = pixelOf(camera, [20, 30, 5]);
  moveTo(controls, viewWithProjection(camera, 'perspective', { fovY: 1 }));
  settle(controls);
  expect(camera.position[1]).toBeGreaterThan(40);
  expect(pixelOf(camera, [20, 30, 5])).toBeWithin(corner, 1e-6);
});

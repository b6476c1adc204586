import { describe, expect, test } from 'vitest';
import { drag, touchScreen } from '../support/browser.js';
import { LOOK, ORBIT, START, useInputPage } from '../support/input-page.js';

const open = useInputPage();
const MIDDLE = [400, 300];

describe('the mouse', () => {
  test('orbits with the left button, and the scene follows the hand', async () => {
    const page = await open();
    await drag(page, MIDDLE, [100, 40]);
    const { yaw, pitch, target, events } = await page.rest();
    expect([yaw, pitch, target]).toBeNear([100 * ORBIT, -40 * ORBIT, [0, 0, 0]]);
    expect(events).toEqual(['start', 'end']);
  });

  test.each([{ button: 'right' }, { keys: ['Shift'] }])('pans with %j', async (how) => {
    const page = await open();
    await drag(page, MIDDLE, [100, -40], how);
    expect((await page.rest()).origin).toBeNear([500, 260]);
  });

  test('looks around with Ctrl, more slowly through a narrow lens', async () => {
    const page = await open();
    await drag(page, MIDDLE, [100, 0], { keys: ['Control'] });
    const { yaw, position } = await page.rest();
    expect([yaw, position]).toBeNear([100 * LOOK, START.position]);
    await page.evaluate(() => camera.setLens(perspective({ fovY: Math.PI / 30 })));
    await drag(page, MIDDLE, [100, 0], { keys: ['Control'] });
    expect((await page.rest()).yaw).toBeNear(110 * LOOK);
  });

  test('does what suits the mode with a plain drag', async () => {
    const page = await open(() => setUp({ mode: walkMode() }));
    await drag(page, MIDDLE, [100, 0], { keys: ['Shift'] });
    expect((await page.rest()).yaw).toBeNear(100 * LOOK);
    await page.evaluate(() => [camera.lookAt([0, 10, 0], [0, 0, 0]), controls.setMode(mapMode())]);
    await drag(page, MIDDLE, [100, 60]);
    expect((await page.rest()).origin).toBeNear([500, 360], 1e-9);
  });

  test('takes signed sensitivities', async () => {
    const page = await open(() => setUp({}, { sensitivity: { orbit: -0.5, pan: 2 } }));
    await drag(page, MIDDLE, [100, 0]);
    await drag(page, MIDDLE, [0, 20], { button: 'right' });
    const { yaw, origin } = await page.rest();
    expect([yaw, origin]).toBeNear([-50 * ORBIT, [400, 340]]);
  });

  test('goes on outside the element, and changes action with a second button', async () => {
    const page = await open();
    await page.mouse.move(700, 300);
    await page.mouse.down();
    await page.mouse.move(900, 300);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(900, 350);
    await page.mouse.up({ button: 'right' });
    await page.mouse.up();
    await page.mouse.move(100, 100);
    const { yaw, origin, events } = await page.rest();
    expect([yaw, origin]).toBeNear([200 * ORBIT, [400, 350]]);
    expect(events).toEqual(['start', 'end']);
  });

  test('is let go when the controls are disabled, and is not picked up again in mid-drag', async () => {
    const page = await open();
    await page.mouse.move(...MIDDLE);
    await page.mouse.down();
    await page.mouse.move(450, 300);
    await page.evaluate(() => [false, true].map((enabled) => Object.assign(controls, { enabled }).enabled));
    await page.mouse.move(600, 300);
    const { yaw, events } = await page.rest();
    expect(yaw).toBeNear(50 * ORBIT);
    expect(events).toEqual(['start', 'end']);
  });

  test('focuses on a double click', async () => {
    const page = await open(() => setUp({ pick: ({ direction }) => -4 / direction[2] }));
    const point = await page.evaluate(() => unproject(camera, [600, 200, 4]));
    await page.mouse.dblclick(600, 200);
    expect((await page.rest()).target).toBeNear(point);
  });

  test('keeps the context menu only where the right button is free', async () => {
    const page = await open();
    await page.evaluate(() =>
      addEventListener('contextmenu', (event) => (window.menu = !event.defaultPrevented)),
    );
    await page.mouse.click(...MIDDLE, { button: 'right' });
    expect(await page.evaluate(() => menu)).toBe(false);
    await page.evaluate(() => detach.setOptions({ bindings: presets.blender }));
    await page.mouse.click(...MIDDLE, { button: 'right' });
    expect(await page.evaluate(() => menu)).toBe(true);
  });
});

describe('bindings', () => {
  const M = { button: 'middle' };
  const R = { button: 'right' };
  test.each([
    ['blender', M, { ...M, keys: ['Shift'] }, { ...M, keys: ['Control'] }],
    ['maya', { keys: ['Alt'] }, { ...M, keys: ['Alt'] }, { ...R, keys: ['Alt'] }],
    ['unity', { keys: ['Alt'] }, M, { ...R, keys: ['Alt'] }],
    ['solidWorks', M, { ...M, keys: ['Control'] }, { ...M, keys: ['Shift'] }],
    ['fusion', { ...M, keys: ['Shift'] }, M, { ...M, keys: ['Control', 'Shift'] }],
    ['onshape', R, { ...R, keys: ['Control'] }],
    ['webMap', R, {}],
  ])('of %s can be put in while attached', async (name, orbit, pan, dolly) => {
    const page = await open();
    await page.evaluate((name) => detach.setOptions({ bindings: presets[name] }), name);
    if (dolly) await drag(page, MIDDLE, [0, -100], dolly);
    await drag(page, MIDDLE, [60, 0], orbit);
    await drag(page, MIDDLE, [0, 40], pan);
    const { yaw, origin, distance } = await page.rest();
    expect([yaw, origin, distance]).toBeNear([60 * ORBIT, [400, 340], dolly ? 10 * Math.exp(-0.5) : 10]);
  });

  test.each([
    [{ button: 'left', action: 'spin' }, /^bindings\[1\]\.action must be one of .* got 'spin'/],
    [{ button: 'centre', action: 'pan' }, /^bindings\[1\]\.button must be one of .* got 'centre'/],
    [{ button: 'left', modifiers: ['cmd'], action: 'pan' }, /bindings\[1\]\.modifiers must be .* got 'cmd'/],
    [{ button: 'left', shift: true, action: 'pan' }, /key of bindings\[1\] must be .* got 'shift'/],
    [{ key: 'space', action: 'up' }, /^bindings\[1\]\.key must be a code .* got 'space'/],
  ])('refuse %j by name, and the old ones stay', async (binding, message) => {
    const page = await open();
    const refusal = await page.evaluate((binding) => {
      try {
        detach.setOptions({ bindings: [{ button: 'left', action: 'pan' }, binding] });
      } catch (error) {
        return error.message;
      }
    }, binding);
    expect(refusal).toMatch(message);
    await drag(page, MIDDLE, [60, 0]);
    expect((await page.rest()).yaw).toBeNear(60 * ORBIT);
  });
});

describe('fingers', () => {
  async function openTouch(prepare) {
    const page = await open(prepare, { hasTouch: true });
    return [page, await touchScreen(page)];
  }

  test('orbit with one', async () => {
    const [page, touch] = await openTouch();
    await touch.down({ 0: MIDDLE });
    await touch.move({ 0: [500, 340] });
    await touch.up();
    const { yaw, pitch, events } = await page.rest();
    expect([yaw, pitch]).toBeNear([100 * ORBIT, -40 * ORBIT]);
    expect(events).toEqual(['start', 'end']);
  });

  test('pan and pinch with two: twice the gap is half the distance', async () => {
    const [page, touch] = await openTouch();
    await touch.down({ 0: [350, 300], 1: [450, 300] });
    // Fingers are reported one by one, so in a single stride they would twist.
    for (const t of [1, 2, 3, 4])
      await touch.move({ 0: [350 + 12.5 * t, 300 + 10 * t], 1: [450 + 37.5 * t, 300 + 10 * t] });
    const { distance, origin, yaw } = await page.rest();
    expect([distance, origin, yaw]).toBeNear([5, [500, 340], 0]);
  });

  test('twist with two', async () => {
    const [page, touch] = await openTouch(() => setUp({ mode: trackballMode() }));
    await touch.down({ 0: [300, 300], 1: [500, 300] });
    await touch.move({ 0: [320, 240], 1: [480, 360] });
    const { roll, distance } = await page.rest();
    expect([roll, distance]).toBeNear([-Math.atan2(60, 80), 10]);
  });

  test('come and go without a jump', async () => {
    const [page, touch] = await openTouch();
    const fingers = { 0: [100, 100], 1: [700, 500], 2: [300, 550], 3: [50, 400] };
    for (let count = 1; count <= 4; count++)
      await touch.down(Object.fromEntries(Object.entries(fingers).slice(0, count)));
    for (const id of [0, 3, 2]) await touch.up({ [id]: fingers[id] });
    expect(await page.rest()).toMatchObject(START);
    await touch.move({ 1: [760, 500] });
    expect((await page.rest()).yaw).toBeNear(60 * ORBIT);
  });

  test('are ignored while the mouse drags', async () => {
    const [page, touch] = await openTouch();
    await page.mouse.move(...MIDDLE);
    await page.mouse.down();
    await touch.down({ 0: [100, 100] });
    await touch.move({ 0: [100, 500] });
    await page.mouse.move(450, 300);
    await touch.up();
    const { yaw, pitch, distance } = await page.rest();
    expect([yaw, pitch, distance]).toBeNear([50 * ORBIT, 0, 10]);
  });
});

// What WebKit's driver can send. It leaves the right button stuck, and has no touch.
import { expect, test } from 'vitest';
import { drag } from '../support/browser.js';
import { LOOK, ORBIT, useInputPage } from '../support/input-page.js';

const open = useInputPage();
const MIDDLE = [400, 300];

test('a drag orbits', async () => {
  const page = await open();
  await drag(page, MIDDLE, [100, 40]);
  const { yaw, pitch, target, events } = await page.rest();
  expect([yaw, pitch, target]).toBeNear([100 * ORBIT, -40 * ORBIT, [0, 0, 0]]);
  expect(events).toEqual(['start', 'end']);
});

test('a drag with Shift pans, and one with Ctrl looks around', async () => {
  const page = await open();
  await drag(page, MIDDLE, [100, -40], { keys: ['Shift'] });
  const { origin, position } = await page.rest();
  expect(origin).toBeNear([500, 260]);
  await drag(page, MIDDLE, [100, 0], { keys: ['Control'] });
  const looking = await page.rest();
  expect([looking.yaw, looking.position]).toBeNear([100 * LOOK, position]);
});

test('the wheel dollies to the cursor, and the page stays still', async () => {
  const page = await open();
  const point = await page.evaluate(() => unproject(camera, [650, 150, 10]));
  await page.mouse.move(650, 150);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await page.rest()).distance).toBeGreaterThan(10.5);
  const seen = await page.evaluate((point) => [project(camera, point).slice(0, 2), scrollY], point);
  expect(seen).toBeNear([650, 150, 0]);
});

test.each([
  ['w', 'position', [0, 0, 5]],
  ['ArrowRight', 'yaw', Math.PI / 2],
])('in flight, %s held for a second changes the %s', async (key, name, expected) => {
  const page = await open(() => {
    setUp({ mode: flightMode() });
    element.focus();
  });
  await page.keyboard.down(key);
  expect((await page.rest(1))[name]).toBeNear(expected, 1e-9);
  await page.keyboard.up(key);
  // A very short press is let go a moment later.
  await expect.poll(() => page.evaluate(() => window.controls.active)).toBe(false);
  expect((await page.rest(1))[name]).toBeNear(expected, 1e-9);
});

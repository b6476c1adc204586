// Input that only Chromium's own protocol can make.
import { expect, test } from 'vitest';
import { touchScreen } from '../support/browser.js';
import { ORBIT, useInputPage } from '../support/input-page.js';

const open = useInputPage();
const MIDDLE = [400, 300];

test('a drag ends although its release was lost', async () => {
  const page = await open();
  const { session } = await touchScreen(page);
  const send = (type, x, buttons) =>
    session.send('Input.dispatchMouseEvent', {
      type,
      x,
      y: 300,
      buttons,
      button: buttons ? 'right' : 'none',
    });
  await send('mousePressed', 400, 2);
  await send('mouseMoved', 450, 2);
  await send('mouseMoved', 200, 0);
  await send('mouseMoved', 100, 0);
  const { origin, events } = await page.rest();
  expect(origin).toBeNear([450, 300]);
  expect(events).toEqual(['start', 'end']);
});

test('a pen orbits', async () => {
  const page = await open();
  const { session } = await touchScreen(page);
  const pen = { y: 300, button: 'left', buttons: 1, pointerType: 'pen' };
  await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mousePressed', x: 400 });
  await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mouseMoved', x: 460 });
  expect((await page.rest()).yaw).toBeNear(60 * ORBIT);
});

test('a finger goes on alone when the other is cancelled', async () => {
  const page = await open(undefined, { hasTouch: true });
  const touch = await touchScreen(page);
  await page.evaluate(() =>
    addEventListener('pointerdown', ({ pointerId }) => (window.lastFinger = pointerId)),
  );
  await touch.down({ 0: MIDDLE, 1: [420, 300] });
  // The protocol can only cancel all fingers at once.
  await page.evaluate(() =>
    element.dispatchEvent(new PointerEvent('pointercancel', { pointerId: lastFinger })),
  );
  await touch.move({ 0: [400, 340], 1: [420, 300] });
  await touch.cancel();
  const { pitch, distance, events } = await page.rest();
  expect([pitch, distance]).toBeNear([-40 * ORBIT, 10]);
  expect(events).toEqual(['start', 'end']);
});

test('a double tap focuses', async () => {
  const page = await open(undefined, { hasTouch: true });
  const { session } = await touchScreen(page);
  const point = await page.evaluate(() => unproject(camera, [600, 200, 10]));
  for (const [i, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
    const touchPoints = i % 2 ? [] : [{ x: 600, y: 200 }];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: 2e9 + i * 0.08 });
  }
  expect((await page.rest()).target).toBeNear(point);
});

test('keys go by their place, whatever the layout prints on them', async () => {
  const page = await open(() => setUp({ mode: flightMode() }));
  await page.keyboard.press('Tab');
  const { session } = await touchScreen(page);
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
  expect((await page.rest(1)).position).toBeNear([0, 0, 5]);
});

test('fingers may be left to the page, unless there are two', async () => {
  const page = await open(() => setUp({}, { letPageScroll: true }), { hasTouch: true });
  const touch = await touchScreen(page);
  await touch.down({ 0: [350, 400], 1: [450, 400] });
  for (const y of [360, 320, 300]) await touch.move({ 0: [350, y], 1: [450, y] });
  await touch.up();
  const panned = await page.rest();
  expect(panned.origin).toBeNear([400, 200], 1e-9);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await touch.down({ 0: [400, 400] });
  for (const y of [360, 300, 200]) await touch.move({ 0: [400, y] });
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  expect(await page.rest()).toEqual(panned);
});

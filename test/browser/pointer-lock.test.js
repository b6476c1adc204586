// These have a browser of their own: after the other pointer tests, Firefox refuses the lock.
import { describe, expect, test } from 'vitest';
import { LOOK, START, useInputPage } from '../support/input-page.js';

const open = useInputPage();
const MIDDLE = [400, 300];

describe('pointer lock', () => {
  async function locked(prepare) {
    const page = await open(prepare);
    await page.mouse.click(...MIDDLE);
    await page.waitForFunction(() => element.getRootNode().pointerLockElement === element);
    return page;
  }

  function walking() {
    setUp({ mode: walkMode() });
    window.unlock = attachPointerLock(controls, element);
  }

  const moveBy = (page, steps) =>
    page.evaluate((steps) => {
      const before = rest().yaw;
      for (const movementX of steps) element.dispatchEvent(new MouseEvent('mousemove', { movementX }));
      return rest().yaw - before;
    }, steps);

  test('starts on a click although raw movement is refused, and the mouse then looks around', async () => {
    const page = await locked(walking);
    await page.evaluate(() => {
      window.moved = 0;
      addEventListener('mousemove', ({ movementX }) => (window.moved += movementX));
    });
    const { yaw } = await page.rest();
    await page.mouse.move(460, 300, { steps: 3 });
    const [moved, after] = [await page.evaluate(() => moved), await page.rest()];
    // How far the browser says the mouse went depends on where it parks a locked pointer.
    expect(Math.abs(moved)).toBeGreaterThanOrEqual(60);
    expect([after.yaw - yaw, after.position]).toBeNear([moved * LOOK, START.position]);
  });

  test('with anyMode, captures the mouse while orbiting, and it orbits the target', async () => {
    const page = await locked(() => {
      setUp();
      attachPointerLock(controls, element, { anyMode: true });
    });
    const before = await page.rest();
    expect(await moveBy(page, [20, 30])).toBeNear(50 * LOOK);
    const { target, distance } = await page.rest();
    expect([target, distance]).toBeNear([before.target, before.distance]);
  });

  test('drops a spike and keeps a fast turn', async () => {
    const page = await locked(walking);
    expect(await moveBy(page, [6, 7, -380, 6])).toBeNear(19 * LOOK);
    expect(await moveBy(page, [6, 350, 380, 320, 6])).toBeNear(1062 * LOOK);
  });

  test('works in a shadow root', async () => {
    const page = await locked(() => {
      const canvas = document.querySelector('#view');
      document.body
        .insertAdjacentElement('afterbegin', document.createElement('div'))
        .attachShadow({ mode: 'open' })
        .append(canvas);
      Object.assign(window, makeView(canvas, { mode: flightMode() }));
      attachPointerLock(controls, canvas, { sensitivity: 2 });
    });
    expect(await moveBy(page, [10])).toBeNear(20 * LOOK);
  });

  test.each([
    ['another mode', () => controls.setMode(orbitMode())],
    ['detaching', () => unlock()],
  ])('ends on %s', async (_, end) => {
    const page = await locked(walking);
    await page.evaluate(end);
    await expect.poll(() => page.evaluate(() => document.pointerLockElement)).toBe(null);
    await expect.poll(async () => (await page.rest()).events.at(-1)).toBe('end');
  });
});

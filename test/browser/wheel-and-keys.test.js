import { describe, expect, test } from 'vitest';
import { nextFrames, touchScreen } from '../support/browser.js';
import { START, useInputPage } from '../support/input-page.js';

const open = useInputPage();

/** Events that Chromium's own input cannot make. Gives whether each was kept from the page. */
const dispatch = (page, events) =>
  page.evaluate(
    (events) =>
      events.map(([type, fields]) => {
        const common = { clientX: 400, clientY: 300, cancelable: true, bubbles: true };
        const event = new WheelEvent(type, { ...common, ...fields });
        return !element.dispatchEvent(Object.assign(event, { scale: fields.scale }));
      }),
    events,
  );

async function roll(page, [x, y], dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.wheel(dx, dy);
  await nextFrames(page);
}

describe('the wheel', () => {
  test('dollies to the cursor, and the page stays still', async () => {
    const page = await open();
    const point = await page.evaluate(() => unproject(camera, [650, 150, 10]));
    await roll(page, [650, 150], 0, 100);
    expect((await page.rest()).distance).toBeNear(10 * Math.exp(0.16));
    expect(await page.evaluate((point) => [project(camera, point).slice(0, 2), scrollY], point)).toBeNear([
      650, 150, 0,
    ]);
  });

  test('may dolly to the target instead', async () => {
    const page = await open(() => setUp({}, { toCursor: false }));
    await roll(page, [650, 150], 0, 100);
    expect((await page.rest()).position).toBeNear([0, 0, 10 * Math.exp(0.16)]);
  });

  test('is a dolly zoom with Shift, also where that turns it sideways', async () => {
    const page = await open();
    await page.keyboard.down('Shift');
    await roll(page, [400, 300], 0, -100);
    await roll(page, [400, 300], -100, 0);
    const { distance, fovY } = await page.rest();
    expect([distance, distance * Math.tan(fovY / 2)]).toBeNear([10 * Math.exp(-0.32), 10 / Math.sqrt(3)]);
  });

  test('zooms alike for a notch of pixels or of lines, and not wildly for pages', async () => {
    const page = await open();
    await dispatch(page, [
      ['wheel', { deltaY: 100 }],
      ['wheel', { deltaY: -3, deltaMode: 1 }],
    ]);
    expect((await page.rest()).distance).toBeNear(10);
    await dispatch(page, [['wheel', { deltaY: 50, deltaMode: 2 }]]);
    expect((await page.rest()).distance).toBeWithin(20, 5);
  });

  test('reads the deltas before their unit, as Firefox needs', async () => {
    const page = await open();
    const order = await page.evaluate(() => {
      const read = [];
      const event = new WheelEvent('wheel');
      for (const name of ['deltaY', 'deltaMode'])
        Object.defineProperty(event, name, { get: () => read.push(name) * 0 });
      element.dispatchEvent(event);
      return read;
    });
    expect(order[0]).toBe('deltaY');
  });

  test('makes one gesture of a run of events', async () => {
    const page = await open();
    await page.evaluate(async () => {
      for (let i = 0; i < 60; i++) {
        element.dispatchEvent(new WheelEvent('wheel', { deltaY: 1 }));
        await new Promise((resolve) => setTimeout(resolve, 16));
      }
    });
    await expect.poll(async () => (await page.rest()).events).toEqual(['start', 'end']);
  });

  test('may be left to the page, unless Ctrl is down', async () => {
    const page = await open(() => setUp({}, { letPageScroll: true }));
    await page.keyboard.down('Control');
    await roll(page, [400, 300], 0, -100);
    await page.keyboard.up('Control');
    const { distance } = await page.rest();
    expect(distance).toBeWithin(8, 0.5);
    await expect
      .poll(() => roll(page, [400, 300], 0, 100).then(() => page.evaluate(() => scrollY)))
      .toBeGreaterThan(0);
    expect((await page.rest()).distance).toBe(distance);
  });
});

describe('a trackpad', () => {
  const pinchSteps = (count) => Array(count).fill(['wheel', { deltaY: -2, ctrlKey: true }]);
  const gesture = [
    ['gesturestart', { scale: 1 }],
    ['gesturechange', { scale: 1.5 }],
    ['gesturechange', { scale: 2 }],
  ];

  test('may pan with two fingers, and a pinch then still zooms and does not pan', async () => {
    const page = await open(() => setUp({}, { bindings: presets.trackpad }));
    await dispatch(page, pinchSteps(30));
    const { distance, target } = await page.rest();
    expect([distance, target]).toBeNear([10 * Math.exp(-0.6), [0, 0, 0]]);
    await roll(page, [400, 300], 30, -20);
    expect((await page.rest()).origin).toBeNear([370, 320]);
  });

  test("zooms by Safari's gesture events, which the page does not get", async () => {
    const page = await open();
    expect(await dispatch(page, gesture)).toEqual([true, true, true]);
    expect((await page.rest()).distance).toBeNear(5);
  });

  test('counts a pinch once when wheel events come too', async () => {
    const page = await open();
    await dispatch(
      page,
      gesture.flatMap((event) => [event, ...pinchSteps(10)]),
    );
    expect((await page.rest()).distance).toBeNear(5);
  });

  test('counts a pinch once when touches come too', async () => {
    const page = await open(undefined, { hasTouch: true });
    const touch = await touchScreen(page);
    await touch.down({ 0: [350, 300], 1: [450, 300] });
    await dispatch(page, gesture);
    await touch.move({ 0: [300, 300], 1: [500, 300] });
    expect((await page.rest()).distance).toBeNear(5);
  });
});

describe('keys', () => {
  async function flying() {
    const page = await open(() => setUp({ mode: flightMode() }));
    await page.keyboard.press('Tab');
    return page;
  }

  const isStill = (page) => page.evaluate(() => [rest(), !controls.active][1]);

  test.each([
    ['KeyW', { position: [0, 0, 5] }],
    ['KeyS', { position: [0, 0, 15] }],
    ['KeyA', { position: [-5, 0, 10] }],
    ['KeyE', { position: [0, 5, 10] }],
    ['ArrowRight', { yaw: Math.PI / 2 }],
    ['ArrowDown', { pitch: -Math.PI / 2 }],
    ['KeyC', { roll: Math.PI / 2 }],
  ])('%s held for a second gives %j', async (key, expected) => {
    const page = await flying();
    await page.keyboard.down(key);
    const [name] = Object.keys(expected);
    expect((await page.rest(1))[name]).toBeNear(expected[name], 1e-9);
    await page.keyboard.up(key);
    await expect.poll(() => isStill(page)).toBe(true);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('run with Shift, and go no faster on a diagonal', async () => {
    const page = await flying();
    for (const key of ['KeyW', 'KeyD', 'Shift']) await page.keyboard.down(key);
    expect((await page.rest(1)).position).toBeNear([15 * Math.SQRT1_2, 0, 10 - 15 * Math.SQRT1_2]);
    await page.keyboard.up('Shift');
    expect((await page.rest(1)).position[0]).toBeNear(20 * Math.SQRT1_2);
  });

  test('can do all that a pointer can', async () => {
    const page = await open(() => setUp({ pick: () => 4 }));
    await page.keyboard.press('Tab');
    const after = async (key) => page.keyboard.press(key).then(() => page.rest());
    expect((await after('Enter')).target).toBeNear([0, 0, 6]);
    expect((await after('+')).distance).toBeNear(4 * Math.exp(-0.16));
    const zoomed = await after('Period');
    expect(zoomed.fovY).toBeLessThan(1);
    expect((await after('Shift+Comma')).distance).toBeNear(zoomed.distance * Math.exp(0.16));
    const { position } = await page.rest();
    expect((await after('KeyL')).yaw).toBeGreaterThan(0);
    expect((await after('KeyI')).pitch).toBeGreaterThan(0);
    expect((await page.rest()).position).toEqual(position);
  });

  test('do nothing without focus, and stop on blur', async () => {
    const page = await flying();
    await page.keyboard.down('KeyW');
    await page.focus('#field');
    await page.keyboard.type('wasd');
    expect(await page.rest(1)).toMatchObject(START);
    expect(await page.inputValue('#field')).toBe('wasd');
  });

  test('leave shortcuts alone, and do not stick when Cmd swallows a keyup', async () => {
    const page = await flying();
    for (const key of ['KeyW', 'Meta', 'KeyS']) await page.keyboard.down(key);
    await page.keyboard.up('Meta');
    await page.keyboard.down('Control');
    await page.keyboard.down('KeyA');
    expect(await page.rest(1)).toMatchObject(START);
  });

  test('let focus leave', async () => {
    const page = await flying();
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement.id)).toBe('field');
  });
});

describe('a gamepad, simulated', () => {
  async function withPad() {
    const page = await open(() => {
      setUp({ mode: flightMode() });
      window.pads = [null];
      navigator.getGamepads = () => pads;
      window.unplug = attachGamepad(controls);
    });
    const set = async (axes, pressed = [], mapping = 'standard') => {
      await page.evaluate(
        ([axes, pressed, mapping]) => {
          const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(pressed.includes(i)) }));
          const isNew = pads.length === 1;
          pads[1] = { index: 1, mapping, axes, buttons };
          if (isNew) dispatchEvent(new Event('gamepadconnected'));
        },
        [axes, pressed, mapping],
      );
      await nextFrames(page);
    };
    return [page, set];
  }

  test('rests inside the dead zone, and rises from its edge to full speed', async () => {
    const [page, set] = await withPad();
    await set([0.1, -0.1, 0.14, 0]);
    expect(await page.evaluate(() => controls.active)).toBe(false);
    await set([0, -0.575, 0, 0]);
    expect((await page.rest(1)).position).toBeNear([0, 0, 7.5]);
    await set([1, 0, 0, 0], [7]);
    expect((await page.rest(1)).position).toBeNear([5, 5, 7.5]);
    await set([0, 0, 1, 0]);
    expect((await page.rest(1)).yaw).toBeNear(Math.PI / 2);
  });

  test('adds to the keys, and lets go when it is unplugged', async () => {
    const [page, set] = await withPad();
    await page.keyboard.press('Tab');
    await page.keyboard.down('KeyW');
    await set([1, 0, 0, 0]);
    expect((await page.rest(1)).position).toBeNear([5, 0, 5]);
    await page.evaluate(() => pads.pop());
    await nextFrames(page);
    expect((await page.rest(1)).position).toBeNear([5, 0, 0]);
  });

  test('is ignored without the standard mapping', async () => {
    const [page, set] = await withPad();
    await set([1, 1, 1, 1], [], '');
    expect(await page.rest(1)).toMatchObject(START);
  });
});

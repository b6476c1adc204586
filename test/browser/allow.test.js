import { describe, expect, test } from 'vitest';
import { drag, nextFrames, touchScreen } from '../support/browser.js';
import { ORBIT, START, useInputPage } from '../support/input-page.js';

const open = useInputPage();
const MIDDLE = [400, 300];

async function hold(page, ...keys) {
  await page.focus('#view');
  for (const key of keys) await page.keyboard.down(key);
  const view = await page.rest(0.5);
  for (const key of keys) await page.keyboard.up(key);
  return view;
}

async function wheel(page, [x, y], deltaY) {
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, deltaY);
  await nextFrames(page);
}

describe('allow', () => {
  test('leaves only the orbit of a product viewer, whatever the device', async () => {
    const page = await open(() =>
      setUp({}, { allow: { pan: false, dolly: false, zoom: false, focus: false, look: false } }),
    );
    const { fovY } = await page.rest();
    for (const how of [{ button: 'right' }, { button: 'middle' }, { keys: ['Shift'] }, { keys: ['Control'] }])
      await drag(page, MIDDLE, [50, 30], how);
    await page.mouse.dblclick(600, 200);
    await hold(page, 'KeyW', 'KeyD', 'KeyE', 'KeyL', 'Equal', 'Period', 'Enter');
    await page.keyboard.down('Shift');
    await wheel(page, MIDDLE, -100);
    await page.keyboard.up('Shift');
    expect(await page.rest()).toMatchObject({ ...START, fovY });
    await drag(page, MIDDLE, [60, 0]);
    expect((await page.rest()).yaw).toBeNear(60 * ORBIT);
    await expect
      .poll(() => wheel(page, MIDDLE, 100).then(() => page.evaluate(() => scrollY)))
      .toBeGreaterThan(0);
  });

  test('without pan, has the wheel dolly to the target', async () => {
    const page = await open(() => setUp({}, { allow: { pan: false } }));
    await wheel(page, [700, 100], -100);
    const { target, distance } = await page.rest();
    expect(target).toBeNear([0, 0, 0]);
    expect(distance).toBeLessThan(9.5);
  });

  test('does not turn a map into an orbit, and can be changed', async () => {
    const page = await open(() =>
      setUp({ mode: mapMode({ maxTilt: Math.PI / 2 }) }, { allow: { pan: false } }),
    );
    await drag(page, MIDDLE, [60, 0]);
    expect(await hold(page, 'KeyW', 'KeyA')).toMatchObject(START);
    await page.evaluate(() => detach.setOptions({ allow: { keys: false } }));
    expect(await hold(page, 'ArrowLeft')).toMatchObject(START);
    await drag(page, [400, 500], [60, 0]);
    expect((await page.rest()).position[0]).toBeLessThan(0);
  });

  test('leaves a finger that has nothing to do to the page, and stops a pinch', async () => {
    const page = await open(() => setUp({}, { allow: { orbit: false, dolly: false } }), { hasTouch: true });
    const touch = await touchScreen(page);
    await touch.down({ 0: [350, 300], 1: [450, 300] });
    await touch.move({ 0: [300, 300], 1: [500, 300] });
    await touch.up();
    const { position, yaw } = await page.rest();
    expect([position, yaw]).toBeNear([START.position, 0]);
    expect(await page.evaluate(() => element.style.touchAction)).toBe('pan-x pan-y');
  });

  test('holds for a gamepad', async () => {
    const page = await open(() => {
      setUp({}, { allow: { pan: false, dolly: false } });
      navigator.getGamepads = () => [{ index: 0, mapping: 'standard', axes: [1, 1, 1, 0], buttons: [] }];
      attachGamepad(controls);
    });
    const { yaw, target, distance } = await page.rest(1);
    expect([yaw, target, distance]).toBeNear([Math.PI / 2, 0, 0, 0, 10], 1e-9);
  });
});

describe('an element', () => {
  test("that holds a button leaves it a shaky click, and loses none of a drag's pixels", async () => {
    const page = await open(() => {
      document.body.innerHTML =
        '<div id="view" style="width: 800px; height: 600px"><button style="width: 200px; height: 100px">0</button></div>';
      document.querySelector('button').onclick = ({ target }) => target.textContent++;
      setUp();
    });
    await drag(page, [100, 50], [1, 1]);
    expect(await page.rest()).toMatchObject(START);
    await drag(page, [100, 50], [12, 0]);
    expect((await page.rest()).yaw).toBeNear(12 * ORBIT);
    expect(await page.evaluate(() => document.querySelector('button').textContent)).toBe('1');
  });

  test('that is inline is named in a warning', async () => {
    const page = await open(() => {
      window.warnings = [];
      console.warn = (message) => warnings.push(message);
      document.body.innerHTML = '<span id="view"><canvas></canvas></span>';
      setUp();
    });
    expect(await page.evaluate(() => warnings.join())).toMatch('inline element');
  });

  test('takes drags after it has moved to another document', async () => {
    const page = await open(async () => {
      setUp();
      const frame = Object.assign(document.createElement('iframe'), { srcdoc: '<body style="margin: 0">' });
      frame.style.cssText = 'width: 900px; height: 650px; border: 0';
      await new Promise((resolve) =>
        document.body.insertAdjacentElement('afterbegin', frame).addEventListener('load', resolve),
      );
      frame.contentDocument.body.append(element);
    });
    await nextFrames(page, 5);
    await drag(page, MIDDLE, [60, 0]);
    expect((await page.rest()).yaw).toBeNear(60 * ORBIT);
  });
});

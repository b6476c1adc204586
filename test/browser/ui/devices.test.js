import { describe, expect, test } from 'vitest';
import { drag } from '../../support/browser.js';
import { useUiPage } from '../../support/ui-page.js';

const open = useUiPage();
const DEGREE = Math.PI / 180;

describe('the gyroscope', () => {
  async function withPhone() {
    const page = await open(async () => {
      setUp({ mode: panoramaMode() });
      camera.setAngles({ yaw: 1 });
      window.detach = await attachGyroscope(controls);
    });
    const hold = (...attitudes) =>
      page.evaluate((attitudes) => {
        for (const [alpha, beta, gamma] of attitudes)
          dispatchEvent(new DeviceOrientationEvent('deviceorientation', { alpha, beta, gamma }));
      }, attitudes);
    return { page, hold, angles: () => page.atRest(() => camera.getAngles()) };
  }

  test('starts with no jump, turns as the phone does either way up, and adds to a drag', async () => {
    const { page, hold, angles } = await withPhone();
    await hold([null, null, null], [10, 90, 0]);
    expect(await angles()).toBeNear([1, 0, 0], 1e-9);
    // Alpha grows to the left, and an upright phone that leans back looks up.
    await hold([340, 90, 0], [340, 110, 0]);
    expect(await angles()).toBeNear([1 + 30 * DEGREE, 20 * DEGREE, 0], 1e-9);
    // The same heading, level, with the phone on its side.
    await hold([70, 0, -90]);
    expect(await angles()).toBeNear([1 + 30 * DEGREE, 0, 0], 1e-9);
    await drag(page, [400, 300], [100, 0]);
    await hold([80, 0, -90]);
    expect((await angles()).yaw).toBeNear(1 + 20 * DEGREE - Math.atan(Math.tan(30 * DEGREE) / 3), 1e-6);
    await page.evaluate(() => detach());
    await hold([0, 0, -90]);
    expect((await angles()).yaw).toBeGreaterThan(1);
  });

  test('does not whip round over a phone that lies flat, nor interrupt a move', async () => {
    const { page, hold, angles } = await withPhone();
    await hold([0, 1, 0], [0, 0.2, 0.7], [0, -1, 0]);
    expect((await angles()).yaw).toBeWithin(1, 0.01);
    await page.evaluate(() => {
      window.outcome = moveTo(controls, { yaw: 2 }, { duration: 0.5 });
    });
    await hold([9, -1, 0]);
    expect(await page.evaluate(() => outcome)).toBe('finished');
  });

  test('rejects with the reason when permission is refused', async () => {
    const page = await open(() => setUp());
    const refusal = page.evaluate(() => {
      DeviceOrientationEvent.requestPermission = async () => 'denied';
      return attachGyroscope(controls);
    });
    await expect(refusal).rejects.toThrow(/Permission .* was denied/);
  });
});

test('a mouse at an edge or a panel scrolls the map that way, until it leaves, presses or is detached', async () => {
  const page = await open(() => {
    container.style.inset = '0 0 100px';
    setUp({ mode: mapMode() }, { position: [0, 10, 5] });
    camera.setInsets({ right: 200 });
    window.detach = attachEdgeScroll(controls, canvas);
  });
  const way = () =>
    page.evaluate(async () => {
      const before = controls.goalView.position;
      await wait(4);
      return controls.goalView.position.map((at, i) => Math.sign(Math.round(1e6 * (at - before[i]))) + 0);
    });
  const CASES = [
    [
      [5, 250],
      [-1, 0, 0],
    ],
    [
      [590, 3],
      [1, 0, -1],
    ],
    [
      [300, 495],
      [0, 0, 1],
    ],
    [
      [300, 550],
      [0, 0, 0],
    ],
    [
      [790, 250],
      [0, 0, 0],
    ],
    [
      [30, 250],
      [0, 0, 0],
    ],
    [
      [5, 250],
      [-1, 0, 0],
    ],
  ];
  for (const [pixel, wanted] of CASES) {
    await page.mouse.move(...pixel);
    expect(await way()).toEqual(wanted);
  }
  await page.mouse.down();
  expect(await way()).toEqual([0, 0, 0]);
  await page.mouse.up();
  expect(await way()).toEqual([-1, 0, 0]);
  await page.evaluate(() => detach());
  expect(await page.atRest(() => controls.active)).toBe(false);
});

test('guides draw the dead zone round the screen position, and name what moves the camera', async () => {
  const page = await open(() => {
    setUp({ features: [limits({ distance: [1, 50] })] });
    loop();
    window.hero = [0, 0, 0];
    window.stop = follow(controls, hero, { screenPosition: [0.3, 0.6], deadZone: [0.2, 0.3] });
    window.detach = attachGuides(controls, container);
    window.play = (frames) => Array.from({ length: frames }, () => controls.update(1 / 60)).length;
    play(300);
  });
  const list = () => page.getByRole('group', { name: 'What moves the camera' }).textContent();
  const { x, y, width, height } = await page
    .locator('.guides path')
    .evaluate((path) => path.getBoundingClientRect().toJSON());
  expect([x, y, x + width, y + height]).toBeWithin([160, 270, 320, 450], 6.1);
  expect(await list()).toBe('still');
  await page.evaluate(() => {
    hero[0] = 1;
    shake(controls);
    play(3);
  });
  expect(
    (await list())
      .split('\n')
      .map((line) => line.split(' ')[0])
      .sort(),
  ).toEqual(['follow', 'shake']);
  await page.evaluate(() => detach());
  expect(await page.evaluate(() => container.children.length)).toBe(1);
});

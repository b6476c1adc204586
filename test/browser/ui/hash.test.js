import { expect, test } from 'vitest';
import { useUiPage } from '../../support/ui-page.js';

const open = useUiPage();
const keepInAddress = () => {
  setUp();
  attachHash(controls);
};

test('a view goes into the address beside what is there, with no history, and comes back to half a pixel', async () => {
  const page = await open(undefined, { hash: '#a=b%20c&intro' });
  const results = await page.evaluate(async () => {
    history.replaceState({ own: 1 }, '');
    const globe = createGlobe();
    const scenes = [
      [{}, () => camera.lookAt([3.23456, 2.34567, 1.45678], [0, 1 / 3, 0])],
      [
        {},
        () => [
          camera.setAngles({ yaw: 1, pitch: -Math.PI / 2 }),
          camera.setLens(orthographic({ height: 7 })),
        ],
      ],
      [{ mode: trackballMode() }, () => [camera.tumble(1, 2), camera.zoom(300), camera.dolly(1e-3)]],
      [{ mode: walkMode() }, () => camera.lookAround(3, 1)],
      [
        { globe, mode: mapMode() },
        () =>
          camera.setView(
            globe.viewWithTarget(camera, {
              latitude: 48.1,
              longitude: 11.6,
              distance: 50,
              yaw: 1,
              pitch: -0.4,
            }),
          ),
      ],
      [
        { globe, mode: mapMode() },
        () => camera.setView(globe.viewWithEye(camera, { latitude: -70, longitude: 179, height: 9e6 })),
      ],
    ];
    const results = [];
    for (const [options, move] of scenes) {
      const [before, { length }] = [location.hash, history];
      setUp(options, { convention: conventions.blender, position: [0, -9, 0] });
      const detach = attachHash(controls);
      move();
      while (location.hash === before) await wait();
      const first = camera.clone();
      detach();
      controls.dispose();
      setUp(options, { convention: conventions.blender, position: [5, 5, 5] });
      attachHash(controls)();
      const corners = [
        [0, 0],
        [800, 600],
      ].map((pixel) => project(camera, unproject(first, [...pixel, first.distance])).slice(0, 2));
      results.push({ corners, hash: location.hash, state: history.state, added: history.length - length });
      controls.dispose();
    }
    return results;
  });
  for (const { corners, hash, state, added } of results) {
    expect(corners).toBeWithin(
      [
        [0, 0],
        [800, 600],
      ],
      0.5,
    );
    expect(hash).toMatch(/^#a=b%20c&intro&eye=1,[-\de.,]{15,110},[po]$/);
    expect([state, added]).toEqual([{ own: 1 }, 0]);
  }
});

test('version 1 opens, and a link within the page is followed', async () => {
  const page = await open(keepInAddress, { hash: '#eye=1,1,2,3,90,0,0,4,8,p', reducedMotion: 'reduce' });
  expect(await page.evaluate(() => [camera.position, camera.target, camera.lens.fovY])).toBeNear([
    [1, 2, 3],
    [5, 2, 3],
    Math.PI / 2,
  ]);
  await page.evaluate(() => location.assign('#eye=1%2C0%2C5%2C0%2C0%2C-90%2C0%2C5%2C3%2Co'));
  await expect
    .poll(() => page.evaluate(() => [camera.target, camera.lens.height ?? 0]))
    .toBeNear([[0, 0, 0], 3]);
});

test('a malformed address leaves the view alone, and an untouched view leaves the address alone', async () => {
  const page = await open(keepInAddress, { reducedMotion: 'reduce' });
  const BAD = [
    '',
    '1',
    '2,1,2,3,0,0,0,4,8,p',
    '1,1,2,3,0,0,0,4,8',
    '1,1,2,3,0,0,0,0,8,p',
    '1,1,2,3,0,0,0,4,-8,p',
    '1,1,2,3,0,0,0,4,0,o',
    '1,1e99,2,3,0,0,0,4,8,p',
    '1,1.2.3,2,3,0,0,0,4,8,p',
    '1,,2,3,0,0,0,4,8,p',
    '%E0%A4%A',
  ];
  for (const text of BAD) {
    await page.evaluate((text) => location.assign(`#eye=${text}`), text);
    expect(await page.atRest(() => [camera.position, camera.distance, camera.lens.fovY]), text).toEqual([
      [0, 0, 10],
      10,
      Math.PI / 3,
    ]);
  }
  await page.setViewportSize({ width: 500, height: 600 });
  await page.waitForTimeout(500);
  expect(await page.evaluate(() => location.hash)).toBe('#eye=%E0%A4%A');
});

import { describe, expect, test } from 'vitest';
import { drag, findPixels, nextFrames, picture, useBrowser } from '../support/browser.js';
import { ORBIT } from '../support/input-page.js';

const openPage = useBrowser();

async function open(name, scene, props) {
  const page = await openPage('test/browser/pages/drei.html');
  await page.waitForFunction(() => window.render);
  const damping = /Orbit|Map/.test(name) ? { dampingFactor: 0.3 } : {};
  await page.evaluate((args) => render(...args), [name, scene, { ...damping, ...props }]);
  await page.waitForFunction(() => ref.current && window.state?.().controls === ref.current);
  await nextFrames(page, 3);
  return Object.assign(page, {
    position: () => page.evaluate(() => state().camera.position.toArray()),
    target: () => page.evaluate(() => ref.current.target.toArray()),
  });
}

const orbited = (angle, distance = 10) => [-distance * Math.sin(angle), 0, distance * Math.cos(angle)];
const red = async (page) => findPixels(await picture(page), (red, green) => red > 150 && green < 90);

describe.each(['OrbitControls', 'MapControls', 'EyepointControls'])('<%s>', (name) => {
  const orbit = (page, from, dx) =>
    drag(page, from, [dx, 0], { button: name === 'MapControls' ? 'right' : 'left' });

  test('is fitted by Bounds, and then orbits what that fitted', async () => {
    const page = await open(name, 'Bounds');
    await expect.poll(page.target).toBeNear([3, 1, 0], 1e-9);
    expect(await page.evaluate(() => ref.current.maxDistance)).toBeLessThan(20);
    const before = await page.position();
    await orbit(page, [100, 100], 60);
    await expect.poll(async () => Math.abs((await page.position())[0] - before[0])).toBeGreaterThan(0.5);
    expect(await page.target()).toBeNear([3, 1, 0], 1e-9);
  });

  test('is fitted by Stage', async () => {
    const page = await open(name, 'Stage');
    await expect.poll(async () => (await red(page)).count).toBeGreaterThan(100_000);
    await expect.poll(page.target).toBeWithin([0, 0, 0], 1e-6);
  });

  test('is turned by GizmoHelper, and keeps its up', async () => {
    const page = await open(name, 'GizmoHelper');
    await page.mouse.click(100, 60);
    await expect.poll(page.position).toBeWithin([0, 10, 0], 0.11);
    await expect.poll(() => page.evaluate(() => state().camera.up.toArray())).toEqual([0, 1, 0]);
    expect(await page.target()).toBeWithin([0, 0, 0], 1e-6);
  });

  test('is shaken by CameraShake, with no drift', async () => {
    const page = await open(name, 'CameraShake');
    await orbit(page, [100, 100], 60);
    await expect.poll(page.position).toBeNear(orbited(60 * ORBIT), 1e-9);
    const yaw = () => page.evaluate(() => state().camera.rotation.y);
    const before = await yaw();
    await expect.poll(async () => Math.abs((await yaw()) - before)).toBeGreaterThan(0.005);
    expect([await yaw(), await page.target()]).toBeWithin([-60 * ORBIT, 0, 0, 0], 0.051);
  });

  test.each(['Html', 'eventSource'])('takes input with %s', async (scene) => {
    const page = await open(name, scene);
    await orbit(page, [100, 400], 60);
    const height =
      scene === 'eventSource' && name !== 'EyepointControls'
        ? await page.evaluate(() => document.body.clientHeight)
        : 600;
    await expect.poll(page.position).toBeNear(orbited((60 * 2 * Math.PI) / height), 1e-9);
  });

  test('takes the input of its View alone', async () => {
    const page = await open(name, 'View');
    await orbit(page, [100, 400], 90);
    await orbit(page, [500, 100], 30);
    await expect.poll(page.position).toBeNear(orbited(60 * ORBIT), 1e-9);
  });

  test.each(['TransformControls', 'PivotControls'])('stays still while %s is dragged', async (scene) => {
    const page = await open(name, scene);
    await page.mouse.move(450, 300);
    await page.mouse.down();
    await nextFrames(page);
    await page.mouse.move(550, 300, { steps: 4 });
    await page.mouse.up();
    await expect.poll(() => page.evaluate(() => box.current.matrixWorld.elements[12])).toBeGreaterThan(1);
    expect(await page.position()).toBeNear([0, 0, 10]);
    await orbit(page, [100, 100], 60);
    await expect.poll(page.position).toBeNear(orbited(60 * ORBIT), 1e-9);
  });

  test("flies from a parent's mount effect, on demand", async () => {
    const page = await open(name, 'flight');
    await expect.poll(() => page.evaluate(() => window.outcome)).toBe('finished');
    expect(await page.position()).toBeNear([0, 3, 4]);
  });
});

test("<OrbitControls> takes drei's props", async () => {
  const page = await open('OrbitControls', 'box', {
    target: [0, 0, 5],
    maxDistance: 4,
    enableDamping: false,
    keyEvents: true,
  });
  await expect.poll(page.position).toBeNear([0, 0, 9]);
  await page.evaluate(() =>
    render('OrbitControls', 'box', {
      target: [0, 0, 5],
      keyEvents: true,
      onChange: ({ target }) => (window.changed = target),
    }),
  );
  await nextFrames(page);
  await page.keyboard.press('ArrowLeft');
  await expect
    .poll(async () => (await page.target())[0])
    .toBeNear((-7 / 300) * 4 * Math.tan((25 * Math.PI) / 180), 1e-9);
  expect(await page.evaluate(() => changed === ref.current)).toBe(true);
});

describe.each([
  ['<CameraControls>', 'CameraControls'],
  ["drei's <CameraControls>, with ours as its impl,", 'WithImpl'],
])('%s', (_, name) => {
  test('is turned by GizmoHelper, and orbits on from there', async () => {
    const page = await open(name, 'GizmoHelper');
    await page.mouse.click(140, 100);
    await expect.poll(page.position).toBeWithin([10, 0, 0], 0.11);
    await nextFrames(page, 5);
    const before = await page.evaluate(() => ref.current.azimuthAngle);
    await drag(page, [400, 400], [60, 0]);
    await expect.poll(page.position).toBeNear(orbited(60 * ORBIT - before), 1e-6);
  });

  test('takes props, tells of events, and draws a timed move on demand', async () => {
    const page = await open(name, 'flight');
    await page.waitForFunction(() => window.outcome === 'finished');
    await expect.poll(page.position).toBeNear([0, 3, 4], 1e-9);
    await page.evaluate((name) => {
      window.heard = new Set();
      const names = [
        'onStart',
        'onControl',
        'onEnd',
        'onTransitionStart',
        'onWake',
        'onChange',
        'onRest',
        'onSleep',
      ];
      const handlers = Object.fromEntries(names.map((name) => [name, () => heard.add(name)]));
      render(name, 'flight', { ...handlers, 'mouseButtons-left': 16, maxDistance: 7 });
    }, name);
    await page.waitForFunction(() => ref.current.maxDistance === 7);
    await drag(page, [400, 500], [0, -300]);
    await expect.poll(() => page.evaluate(() => heard.size)).toBe(8);
    await expect.poll(page.position).toBeNear([0, 4.2, 5.6], 1e-6);
  });
});

describe('<EyepointControls>', () => {
  test('starts at its view, and flies to each new one with its insets', async () => {
    const page = await open('EyepointControls', 'box', { view: { position: [0, 0, 5], target: [0, 0, 0] } });
    expect(await page.position()).toBeNear([0, 0, 5]);
    const show = () =>
      page.evaluate(() =>
        render('EyepointControls', 'box', { view: { position: [6, 0, 0] }, insets: { right: 300 } }),
      );
    await show();
    await expect.poll(page.position).toBeNear([6, 0, 0]);
    await expect.poll(async () => (await red(page)).x).toBeWithin(250, 0.6);
    await drag(page, [100, 100], [60, 0]);
    await page.waitForFunction(() => !ref.current.active);
    await show();
    await nextFrames(page, 5);
    expect(await page.evaluate(() => ref.current.camera.getAngles().yaw)).toBeNear(60 * ORBIT - Math.PI / 2);
  });

  test('keeps inline features running through renders, and takes their new options', async () => {
    const page = await open('EyepointControls', 'box');
    const show = async (nearest, speed) => {
      await page.evaluate(
        ([nearest, speed]) => {
          const cast = () => void Object.assign(window, { castOf: nearest });
          const features = [
            autoRotate({ speed, delay: 1000 }),
            limits({ distance: [nearest, Infinity] }),
            collisions({ cast }),
          ];
          render('EyepointControls', 'box', { features, allow: { pan: false } });
        },
        [nearest, speed],
      );
      await nextFrames(page, 5);
    };
    const yaw = () => page.evaluate(() => ref.current.camera.getAngles().yaw);
    await show(1, 1);
    await page.evaluate(() => ref.current.stop());
    const stopped = await yaw();
    await show(12, 1);
    await drag(page, [100, 100], [60, 0], { button: 'right' });
    await expect.poll(() => page.evaluate(() => [ref.current.camera.distance, castOf])).toBeNear([12, 12]);
    expect([await yaw(), await page.target()]).toBeNear([stopped, 0, 0, 0]);
    await show(12, 2);
    await expect.poll(yaw).toBeGreaterThan(stopped + 0.1);
  });
});

test("picks pass drei's gizmos, and find the box inside them", async () => {
  const page = await open('EyepointControls', 'gizmos');
  const hits = await page.evaluate(async () => {
    const { gl, scene, camera } = state();
    // Over the quarter of the view that the handles are in, and along its edges.
    const rays = Array.from({ length: 400 }, (_, i) =>
      pickRay(ref.current.camera, 400 + 14 * (i % 20), 300 - 14 * Math.floor(i / 20)),
    );
    const pointsBy = async (pick) =>
      (await Promise.all(rays.map(pick))).flatMap((distance, i) =>
        distance ? [10 + distance * rays[i].direction[2]] : [],
      );
    return [await pointsBy(createPick(scene)), await pointsBy(createDepthPick(gl, scene, camera))];
  });
  for (const heights of hits) expect(heights).toBeWithin(new Array(9).fill(0.5), 1e-3);
});

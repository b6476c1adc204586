import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addBundle, drag, nextFrames, touchScreen, useBrowser } from '../support/browser.js';
import { expectAlike, script, stillFingers } from '../support/camera-controls-scripts.js';

const openPage = useBrowser();

async function open(options) {
  const page = await openPage('test/browser/pages/orbit.html', options);
  await page.waitForFunction(() => window.setUp);
  return page;
}

async function play(page, touch, step) {
  const { type, from, by } = step;
  if (await page.evaluate((step) => pair.differs(step), step)) return;
  if (type === 'write') await page.evaluate((writes) => writes.forEach(pair.write), step.writes);
  if (type === 'drag') await drag(page, from, by, { button: ['left', 'middle', 'right'][step.button] });
  if (type === 'wheel') {
    await page.mouse.move(...step.at);
    if (step.isPinch) await page.keyboard.down('Control');
    await page.mouse.wheel(...step.delta);
    await page.keyboard.up('Control');
    await nextFrames(page);
  }
  if (type !== 'touch') return;
  const still = { ...stillFingers(step) };
  await touch.down({ ...still, 2: from });
  await touch.move({ ...still, 2: [from[0] + by[0], from[1] + by[1]] });
  await touch.up();
}

test('real input, given to camera-controls and to the stand-in at once, ends alike', async () => {
  const page = await open({ hasTouch: true });
  await page.evaluate(() => {
    addEventListener('pointermove', () => window.pair?.draw());
    // Neither the page's zoom nor its scrolling is to move the canvas, while both ignore input.
    for (const type of ['wheel', 'contextmenu'])
      addEventListener(type, (event) => event.preventDefault(), { passive: false });
    document.body.style.touchAction = 'none';
  });
  const touch = await touchScreen(page);
  for (const { setUp, steps } of fc.sample(script, { numRuns: 25 })) {
    await page.evaluate((setUp) => {
      window.pair?.dispose();
      window.pair = cameraControls.makePair(setUp, canvas);
      return pair.rest();
    }, setUp);
    for (const step of steps) {
      await play(page, touch, step);
      expectAlike(await page.evaluate(() => pair.rest()), { setUp, step });
    }
  }
});

test('a locked pointer turns both alike, until it is unlocked', async () => {
  const page = await open();
  await page.evaluate(() => {
    window.pair = cameraControls.makePair({}, canvas);
    addEventListener('pointermove', () => pair.draw());
    // Asked twice at once, a busy Chromium reports a lock with no element, which ends it. So both share one request.
    const request = canvas.requestPointerLock.bind(canvas);
    let lock;
    canvas.requestPointerLock = () => (lock ??= request());
    addEventListener('keydown', () => pair.write({ call: ['lockPointer'] }));
    return pair.rest();
  });
  await page.mouse.move(400, 300);
  await page.keyboard.press('l');
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.move(460, 280);
  await nextFrames(page);
  const [original, ours] = await page.evaluate(() => pair.rest());
  expectAlike([original, ours]);
  expect(ours.events).toContain('control');
  await page.evaluate(() => pair.write({ call: ['unlockPointer'] }));
  await page.waitForFunction(() => !document.pointerLockElement);
  await page.mouse.move(300, 300);
  expect((await page.evaluate(() => pair.rest()))[1]).toMatchObject({
    pose: ours.pose,
    events: ['controlend'],
  });
});

test.each(['OrbitControls', 'CameraControls'])(
  "for a user who prefers less motion, %s's eyepoint jumps",
  async (name) => {
    const page = await open({ reducedMotion: 'reduce' });
    const [distance, turned] = await page.evaluate((name) => {
      const camera = new THREE.PerspectiveCamera().translateZ(10);
      const controls = new window[name](camera, canvas);
      moveTo(controls.eyepoint, { distance: 3 });
      const distance = camera.position.z;
      // Their own motion goes on.
      Object.assign(controls, { autoRotate: true }).rotate?.(1, 0, true);
      controls.update(0.1);
      return [distance, Math.abs(camera.position.x)];
    }, name);
    expect([distance, turned > 0.01 && turned < 1]).toEqual([expect.closeTo(3, 9), true]);
  },
);

test("That Open's components do the same with the stand-in, put in by a bundler's alias", async () => {
  async function tour(alias) {
    const page = await open();
    await addBundle(page, { entryPoints: ['test/browser/bundles/that-open.js'], alias });
    const poses = {};
    async function note(name, act) {
      await (act.length ? act(page) : page.evaluate(act));
      poses[name] = await page.evaluate(() => rest());
    }
    const wheel = async (page) => [
      await page.mouse.move(500, 250),
      await page.mouse.wheel(0, -120),
      await nextFrames(page),
    ];
    await note('start', () => void world.camera.controls.setLookAt(12, 8, 14, 0, 1, 0));
    await note('orbit', (page) => drag(page, [100, 100], [80, 30]));
    await note('wheel', wheel);
    await note('fit', () => void world.camera.fit([box]));
    await note('save', () => viewpoint.updateCamera(false));
    await note('orthographic', () => world.camera.projection.set('Orthographic'));
    await note('zoom', wheel);
    await note('plan', () => world.camera.set('Plan'));
    await note('truck', (page) => drag(page, [100, 100], [80, 30]));
    await note('perspective', () => [world.camera.set('Orbit'), world.camera.projection.set('Perspective')]);
    await note('anchor', () => void Object.assign(world, { dynamicAnchor: true }));
    await note('press', (page) => page.mouse.click(430, 280));
    await note('anchored orbit', (page) => drag(page, [430, 280], [-90, 20]));
    await note('viewpoint', () => void viewpoint.go({ applyVisibility: false, applyClippings: false }));
    await note('first person', () =>
      Object.assign(world, { dynamicAnchor: false }).camera.set('FirstPerson'),
    );
    await note('look', (page) => drag(page, [100, 100], [40, 10]));
    return [poses, await page.evaluate(() => 'eyepoint' in world.camera.controls)];
  }
  const [[original, isOurs], [ours, hasEyepoint]] = [
    await tour(),
    await tour({ 'camera-controls': 'eyepoint/camera-controls' }),
  ];
  expect([isOurs, hasEyepoint]).toEqual([false, true]);
  for (const name of Object.keys(original)) expect(ours[name], name).toBeNear(original[name], 2e-4);
  expect(new Set(Object.values(ours).map(String)).size).toBeGreaterThan(11);
});

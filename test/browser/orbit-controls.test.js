import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drag, findPixels, nextFrames, picture, touchScreen, useBrowser } from '../support/browser.js';
import { ORBIT } from '../support/input-page.js';
import { expectAlike, KINDS, script } from '../support/orbit-scripts.js';

const openPage = useBrowser();

async function open(prepare, options) {
  const page = await openPage('test/browser/pages/orbit.html', options);
  await page.waitForFunction(() => window.setUp);
  if (prepare) await page.evaluate(prepare);
  return page;
}

describe('real input, given to both at once,', () => {
  async function play(page, touch, step) {
    const { type, from, by, spread, modifier } = step;
    const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
    if (type === 'write') await page.evaluate((write) => pair.write(write), step.write);
    if (type === 'key') await page.keyboard.press([modifier, step.code].filter(Boolean).join('+'));
    if (type === 'drag')
      await drag(page, from, by, {
        button: ['left', 'middle', 'right'][step.button],
        keys: modifier ? [modifier] : [],
      });
    if (type === 'wheel') {
      await page.mouse.move(...step.at);
      await page.mouse.wheel(0, step.deltaY);
      await nextFrames(page);
    }
    if (type !== 'touch' || (spread && !(await page.evaluate(() => pair.takesTwoFingers())))) return;
    const other = plus(from, [120, 0]);
    await touch.down(spread ? { 0: from, 1: other } : { 0: from });
    await touch.move(spread ? { 0: from, 1: plus(other, [spread, by[1] / 2]) } : { 0: plus(from, by) });
    await touch.up();
  }

  test.each(KINDS)('ends as it does with %s', async (kind) => {
    const page = await open(() => addEventListener('pointermove', () => window.pair?.draw()), {
      hasTouch: true,
    });
    const touch = await touchScreen(page);
    for (const { setUp, steps } of fc.sample(script, { numRuns: 10 })) {
      await page.evaluate(
        ([kind, setUp]) => {
          window.pair?.dispose();
          window.pair = makePair(kind, setUp, canvas, window);
          pair.rest();
        },
        [kind, setUp],
      );
      for (const step of steps) {
        await play(page, touch, step);
        expectAlike(await page.evaluate(() => pair.rest()), { setUp, step });
      }
    }
  });
});

const position = (page) => page.evaluate(() => camera.position.toArray());
const azimuth = (page) => page.evaluate(() => controls.getAzimuthalAngle());

test('three-viewport-gizmo turns the camera to an axis, and follows a drag', async () => {
  const page = await open(() => {
    setUp();
    controls.enableDamping = true;
    window.gizmo = new ViewportGizmo(camera, renderer, {
      container: stage,
      placement: 'top-left',
      size: 200,
      offset: { left: 0, top: 0 },
    });
    gizmo.attachControls(controls);
    renderer.setAnimationLoop(() => [controls.update(), renderer.render(scene, camera), gizmo.render()]);
  });
  await page.mouse.click(172, 100);
  await expect.poll(() => position(page)).toBeWithin([10, 0, 0], 1e-2);
  await page.waitForFunction(() => controls.enabled);
  const before = await azimuth(page);
  await drag(page, [500, 400], [60, 0]);
  await expect.poll(() => azimuth(page)).toBeWithin(before - 60 * ORBIT, 1e-9);
  expect(
    await page.evaluate(() => gizmo.quaternion.clone().invert().angleTo(camera.quaternion)),
  ).toBeLessThan(1e-6);
});

test('TransformControls moves its object and not the camera', async () => {
  const page = await open(() => {
    setUp();
    const handles = new TransformControls(camera, canvas).attach(box);
    handles.addEventListener('dragging-changed', ({ value }) => Object.assign(controls, { enabled: !value }));
    scene.add(handles.getHelper());
    renderer.render(scene, camera);
  });
  await drag(page, [450, 300], [100, 0]);
  expect(await page.evaluate(() => box.position.x)).toBeNear(
    (100 / 300) * 10 * Math.tan((25 * Math.PI) / 180),
    1e-6,
  );
  expect(await position(page)).toBeNear([0, 0, 10]);
  await drag(page, [100, 100], [60, 0]);
  expect(await azimuth(page)).toBeNear(-60 * ORBIT);
});

test("a CSS2DRenderer's overlay takes drags, and its label keeps a shaky click", async () => {
  const page = await open(() => {
    const labels = new CSS2DRenderer();
    labels.setSize(800, 600);
    labels.domElement.style.cssText += 'position: absolute; top: 0';
    setUp(stage.appendChild(labels.domElement));
    const button = Object.assign(document.createElement('button'), { textContent: 'Label' });
    button.onclick = () => button.append(' clicked');
    box.add(new CSS2DObject(button));
    labels.render(scene, camera);
  });
  await drag(page, [400, 300], [1, 0]);
  expect(await page.locator('button').textContent()).toBe('Label clicked');
  await drag(page, [100, 100], [59, 0]);
  expect(await azimuth(page)).toBeNear(-60 * ORBIT);
});

test('a jittered pass smooths edges, and leaves the lens and the insets as they were', async () => {
  const page = await open(() => {
    setUp();
    controls.eyepoint.camera.setInsets({ left: 200 });
    box.rotation.z = 0.3;
    const composer = new EffectComposer(renderer);
    composer.addPass(Object.assign(new SSAARenderPass(scene, camera), { sampleLevel: 2 }));
    for (let i = 0; i < 4; i++) [controls.update(), composer.render()];
  });
  const image = await picture(page);
  const whole = findPixels(image, (red, green) => red > 60 && green < 30);
  expect([whole.x, whole.y]).toBeWithin([500, 300], 0.6);
  expect(findPixels(image, (_, green) => green > 40 && green < 215).count).toBeGreaterThan(50);
  expect(await page.evaluate(() => [camera.fov, camera.view.enabled])).toEqual([50, false]);
});

test('several views on one canvas each keep their aspect, and take the drags of their own element', async () => {
  const page = await open(() => {
    window.views = [0, 400].map((left) => {
      const element = stage.appendChild(document.createElement('div'));
      element.style.cssText = `position: absolute; top: 0; left: ${left}px; width: 400px; height: 600px`;
      const camera = new THREE.PerspectiveCamera(50, 2 / 3);
      camera.position.z = 10;
      return new OrbitControls(camera, element);
    });
  });
  await drag(page, [380, 300], [60, 0]);
  expect(
    await page.evaluate(() => views.map((view) => [view.getAzimuthalAngle(), view.object.aspect])),
  ).toBeNear([
    [-60 * ORBIT, 2 / 3],
    [0, 2 / 3],
  ]);
});

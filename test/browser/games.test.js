// Both games, played by real keys along their main routes, and judged on every frame.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const open = useBrowser();

/** Time passes only when the test says so. */
function holdClock() {
  let [now, callbacks] = [0, []];
  performance.now = () => now;
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  globalThis.tick = async (milliseconds) => {
    now += milliseconds;
    const due = callbacks;
    callbacks = [];
    for (const callback of due) await callback(now);
  };
}

/** Has each frame measured, where it would be drawn. */
async function measureFrames([file, subjectName, levelName, height]) {
  const { renderer, scene } = await import('/examples/scenes/stage.js');
  const { [subjectName]: subject, [levelName]: level } = await import(`/examples/scenes/${file}.js`);
  globalThis.measured = [];
  renderer.render = (_, camera) => {
    scene.updateMatrixWorld();
    camera.updateMatrixWorld();
    const head = subject.position.clone().add({ x: 0, y: height, z: 0 });
    const boxes = level.children.map(({ geometry, matrixWorld }) => {
      geometry.computeBoundingBox();
      return geometry.boundingBox.clone().applyMatrix4(matrixWorld);
    });
    const line = Array.from({ length: 100 }, (_, i) => head.clone().lerp(camera.position, i / 99));
    globalThis.measured.push({
      eye: camera.position.toArray(),
      orientation: camera.quaternion.toArray(),
      head: head.toArray(),
      zoom: camera.projectionMatrix.elements[5],
      onScreen: head.clone().project(camera).toArray(),
      gap: Math.min(camera.position.y, ...boxes.map((box) => box.distanceToPoint(camera.position))),
      isHidden: line.some((point) => boxes.some((box) => box.containsPoint(point))),
    });
  };
}

/** @param route Stretches, each of some held keys and its seconds. */
async function play(example, scene, rate, route) {
  const page = await open(`examples/${example}.html`, {
    initScript: holdClock,
    viewport: { width: 400, height: 300 },
  });
  await page.evaluate(
    `(${String(measureFrames).replaceAll('__vite_ssr_dynamic_import__', 'import')})(${JSON.stringify(scene)})`,
  );
  for (const [keys, seconds] of route) {
    for (const key of keys) await page.keyboard.down(key);
    await page.evaluate(
      async ([count, rate]) => {
        for (let i = 0; i < count; i++) await globalThis.tick(1000 / rate);
      },
      [Math.round(seconds * rate), rate],
    );
    for (const key of keys) await page.keyboard.up(key);
  }
  return page.evaluate(() => globalThis.measured);
}

const gapBetween = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));
const turnBetween = (a, b) =>
  2 * Math.acos(Math.min(Math.abs(a.reduce((sum, x, i) => sum + x * b[i], 0)), 1));

function judge(frames, rate) {
  const fastest = (measure) =>
    Math.max(...frames.slice(1).map((frame, i) => measure(frame, frames[i]) * rate));
  const arm = ({ eye, head }) => eye.map((x, i) => x - head[i]);
  let [hidden, longestHidden] = [0, 0];
  for (const { isHidden } of frames) {
    hidden = isHidden ? hidden + 1 / rate : 0;
    longestHidden = Math.max(longestHidden, hidden);
  }
  return {
    longestHidden,
    offCentre: Math.max(...frames.flatMap(({ onScreen }) => onScreen.slice(0, 2).map(Math.abs))),
    gap: Math.min(...frames.map(({ gap }) => gap)),
    closest: Math.min(...frames.map(({ eye, head }) => gapBetween(eye, head))),
    speed: fastest((a, b) => gapBetween(arm(a), arm(b))),
    spin: fastest((a, b) => turnBetween(a.orientation, b.orientation)),
  };
}

test('the tower keeps the aircraft in the middle and large enough to see, through a respawn', async () => {
  const frames = await play('aircraft', ['airfield', 'aircraft', 'land', 0], 15, [[['3'], 70]]);
  expect(Math.max(...frames.slice(1).map(({ head }, i) => gapBetween(head, frames[i].head)))).toBeGreaterThan(
    2000,
  );
  expect(judge(frames, 15).offCentre).toBeLessThan(0.2);
  expect(
    Math.min(...frames.map(({ eye, head, zoom }) => (10 * zoom) / gapBetween(eye, head))),
  ).toBeGreaterThan(0.2);
});

test('on the globe, the way to a street and on to another town stays outside the houses', async () => {
  const page = await open('examples/globe.html', {
    initScript: holdClock,
    viewport: { width: 64, height: 400 },
  });
  await page.getByRole('application').waitFor();
  await page.evaluate(`import('/examples/scenes/planet.js').then(({ scene, towns }) => {
    window.places = [];
    scene.onBeforeRender = (_, __, camera) => places.push(towns.children[0].worldToLocal(camera.position.clone()).toArray());
    scene.visible = false;
  })`);
  for (const name of ['Eastwick', 'Walk', 'Southby']) {
    await page.getByRole('button', { name, exact: true }).dispatchEvent('click');
    await page.evaluate(async () => {
      for (let i = 0; i < 200; i++)
        await globalThis.tick(50).then(() => new Promise((done) => setTimeout(done)));
    });
  }
  // The houses are up to 36 m high, and the nearest stand 6 m from the middle of the crossing.
  const low = (await page.evaluate(() => places)).filter(([x, y, z]) => Math.hypot(x, y) < 300 && z < 38);
  expect(Math.min(...low.map(([, , z]) => z))).toBeLessThan(2);
  expect(Math.max(...low.map(([x, y]) => Math.hypot(x, y)))).toBeLessThan(5);
});

describe.each([30, 144])('at %i Hz', (rate) => {
  const LEVEL = ['level', 'hero', 'level', 1.5];
  // biome-ignore format: a route a line
  const ROUTES = {
    'through the doorway': [[[], 0.5], [['w'], 2.95], [[], 2]],
    'back to the wall, and along it': [[[], 0.5], [['s'], 2.5], [[], 1], [['a'], 1], [['w'], 1], [[], 1]],
    'locked on to the drone': [[[], 0.5], [['e'], 3], [['s'], 1], [['b'], 3], [['a'], 0.6], [[], 3]],
    'round a pillar': [[[], 0.5], [['w'], 0.8], [['a'], 1], [['w', 'a'], 1], [['w'], 1], [[], 1]],
  };

  test.each(Object.keys(ROUTES))('the hero runs %s in sight, and the camera never jumps', async (name) => {
    const frames = await play('third-person', LEVEL, rate, ROUTES[name]);
    const seen = judge(frames, rate);
    expect(gapBetween(frames[0].head, frames.at(-1).head)).toBeGreaterThan(4);
    expect(seen.longestHidden).toBeLessThan(0.35);
    expect(seen.offCentre).toBeLessThan(0.9);
    expect(seen.gap).toBeGreaterThan(0);
    expect(seen.closest).toBeGreaterThan(0.7);
    expect(seen.speed).toBeLessThan(20);
    expect(seen.spin).toBeLessThan(5);
  });

  test('the aircraft dives, rolls over the runway and loops in sight, and the camera stays above ground', async () => {
    const route = [
      [['w'], 0.6],
      [[], 2],
      [['s'], 0.6],
      [['a'], 3.5],
      [['s'], 7],
      [[], 1],
    ];
    const frames = await play('aircraft', ['airfield', 'aircraft', 'land', 0], rate, route);
    const seen = judge(frames, rate);
    expect(Math.min(...frames.map(({ head }) => head[1]))).toBeWithin(3, 0.01);
    expect(seen.longestHidden).toBe(0);
    expect(seen.offCentre).toBeLessThan(0.9);
    expect(seen.gap).toBeGreaterThan(0.3);
    expect(seen.speed).toBeLessThan(60);
    expect(seen.spin).toBeLessThan(5);
  });
});

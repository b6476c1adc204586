import { describe, expect, test } from 'vitest';
import { useUiPage } from '../../support/ui-page.js';

const open = useUiPage();

test('a marker is centred on its point in any convention, with insets, in the frame of each change', async () => {
  const page = await open();
  const errors = await page.evaluate(async () => {
    const errors = [];
    for (const convention of Object.values(conventions)) {
      setUp({}, { convention, position: [6, 5, 4] });
      camera.setInsets({ left: 200, top: 40 });
      const marker = addMarker({ position: [0.5, -1, 0.7] });
      const note = () =>
        errors.push(centreOf(marker).map((at, i) => at - project(camera, [0.5, -1, 0.7])[i]));
      note();
      controls.orbit(0.3, 0.1);
      controls.update(0.01);
      note();
      controls.dispose();
    }
    return errors;
  });
  expect(errors).toBeWithin(Array(44).fill(0), 0.02);
});

describe.each(['at once', 'late'])('with a pick that answers %s', (when) => {
  const withWall = () =>
    open(
      (isLate) => {
        window.scene = solidsOf(box(-2, -2, -0.5, 2, 2, 0.5));
        window.picks = 0;
        function pick(ray) {
          const distance = scene.pick(ray);
          window.picks++;
          return isLate ? wait(1 + (picks % 4)).then(() => distance) : distance;
        }
        setUp({ pick });
      },
      { arg: when === 'late' },
    );
  const states = (page) => page.evaluate(() => markers.map(({ dataset }) => dataset.state).join(' '));

  test('what is behind a wall is covered, what is on it is not, and a redraw looks again', async () => {
    const page = await withWall();
    await page.evaluate(() => {
      const points = [
        [1, 1, 0.5],
        [1, 0, -0.5],
        [3, 0, -1],
        [0, 0, 11],
        [9, 0, 0],
      ];
      window.markers = points.map((position) => addMarker({ position }));
      markers.push(addMarker({ position: [-3, 0, 0], normal: [0, 0, -1] }));
    });
    await expect.poll(() => states(page)).toBe('visible covered visible outside outside covered');
    await page.evaluate(() => camera.lookAt([0, 0, -10], [0, 0, 0]));
    await expect.poll(() => states(page)).toBe('covered visible visible covered outside visible');
    await page.evaluate(() => camera.setInsets({ left: 500 }));
    await expect.poll(() => states(page)).toBe('covered visible outside covered outside outside');
    await page.evaluate(() => {
      scene.solids.pop();
      loop.redraw();
    });
    await expect.poll(() => states(page)).toBe('visible visible outside visible outside outside');
  });

  test('many markers make few picks a frame, catch up at rest, and then stop', async () => {
    const page = await withWall();
    const counts = await page.evaluate(async () => {
      window.markers = Array.from({ length: 120 }, (_, i) =>
        addMarker({ position: [i / 100, 0, i % 2 ? 1 : -1] }),
      );
      const counts = [];
      for (let i = 0; i < 20; i++) {
        controls.orbit(0.002, 0);
        const before = picks;
        await wait(1);
        counts.push(picks - before);
      }
      return counts;
    });
    expect(Math.max(...counts)).toBeLessThanOrEqual(4);
    expect(Math.max(...counts)).toBeGreaterThan(0);
    await expect.poll(() => states(page)).toBe(Array(60).fill('covered visible').join(' '));
    const idleWork = () =>
      page.evaluate(async () => {
        let work = -picks;
        const observer = new MutationObserver(() => work++);
        observer.observe(container, { attributes: true, subtree: true });
        await wait(15);
        return work + picks;
      });
    await expect.poll(idleWork).toBe(0);
  });
});

test("a drag's late pick is answered before any marker's is asked for", async () => {
  const page = await open(() => {
    window.asked = [];
    setUp({ pick: () => new Promise((answer) => asked.push(answer)) });
  });
  const counts = await page.evaluate(async () => {
    controls.grab(400, 300);
    addMarker({ position: [0, 0, 0] });
    await wait(5);
    const whileWaiting = asked.length;
    asked[0](9);
    await wait(3);
    return [whileWaiting, asked.length];
  });
  expect(counts).toEqual([1, 2]);
});

test('a marker on a slanting surface is not covered by a pick that reads whole pixels', async () => {
  const page = await open(() => {
    const { pick } = solidsOf(ground());
    function byPixel({ origin, direction }) {
      const [x, y] = project(
        camera,
        origin.map((at, i) => at + direction[i]),
      );
      return Promise.resolve(pick(pickRay(camera, Math.floor(x) + 0.5, Math.floor(y) + 0.5)));
    }
    setUp({ pick: byPixel }, { position: [0, 1, 10] });
    window.markers = Array.from({ length: 30 }, (_, i) => addMarker({ position: [0, 0, 6 - i / 3] }));
    markers.push(addMarker({ position: [1, -0.2, 4] }));
  });
  await expect
    .poll(() => page.evaluate(() => markers.findIndex(({ dataset }) => dataset.state !== 'visible')))
    .toBe(30);
});

test('on a globe, what is beyond the horizon is covered with no pick', async () => {
  const page = await open(() => {
    const globe = createGlobe();
    setUp({ globe });
    camera.setView(globe.viewWithEye(camera, { latitude: 10, longitude: 20, height: 1e7 }));
    window.markers = [20, 80, 100, -160].map((longitude) =>
      addMarker({ position: globe.pointAt({ latitude: 10, longitude }) }),
    );
  });
  expect(await page.atRest(() => markers.map(({ dataset }) => dataset.state))).toEqual([
    'visible',
    'visible',
    'covered',
    'covered',
  ]);
});

test('the nearer lies on top, also when one moves under a resting camera, and one that goes bad hides alone', async () => {
  const page = await open(() => {
    setUp();
    window.point = [0, 0, 1];
    window.markers = [
      addMarker({ position: () => point }, 'b', 'moving'),
      addMarker({ position: [0, 0, 0] }, 'b', 'still'),
    ];
  });
  const onTopWith = (z) =>
    page.evaluate(async (z) => {
      point[2] = z;
      loop.redraw();
      await wait();
      return document.elementFromPoint(400, 300).textContent;
    }, z);
  expect([await onTopWith(1), await onTopWith(-1), await onTopWith(2)]).toEqual([
    'moving',
    'still',
    'moving',
  ]);
  expect([await onTopWith(Number.NaN), await onTopWith(Number.NaN), await onTopWith(1)]).toEqual([
    'still',
    'still',
    'moving',
  ]);
  expect(page.problems.splice(0)).toEqual([expect.stringMatching(/marker's position must be finite/)]);
});

test.each(['button', 'div'])('a %s with a view goes there by a click and by a key', async (tag) => {
  const page = await open(
    (tag) => {
      setUp({}, {}, { reducedMotion: true }, container);
      addMarker({ position: [0, 0, 0], view: { position: [3, 2, 1], target: [0, 0, 0] } }, tag);
    },
    { arg: tag },
  );
  await page.button('Mark').click();
  expect(await page.atRest(() => [camera.position, controls.movedBy])).toEqual([[3, 2, 1], 'input']);
  await page.evaluate(() => camera.lookAt([0, 0, 9], [0, 0, 0]));
  await page.button('Mark').press('Space');
  expect(await page.atRest(() => camera.position)).toEqual([3, 2, 1]);
});

test('an orbit lays nothing out, and a marker at the edge does not make the page scroll', async () => {
  const page = await open(() => {
    container.style.cssText = 'position: relative; height: 300px';
    setUp();
    for (let i = 0; i < 50; i++) addMarker({ position: [0, i / 20, 0] });
    addMarker({ position: unproject(camera, [783, 100, 10]) }, 'button', 'A long label at the edge');
  });
  expect(await page.atRest(() => document.documentElement.scrollWidth)).toBe(800);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const layouts = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount').value;
  const before = await layouts();
  await page.evaluate(() => {
    for (let i = 0; i < 30; i++) {
      controls.orbit(0.01, 0);
      controls.update(0.02);
    }
  });
  // The frames that follow may have one, for the marker that has left.
  expect((await layouts()) - before).toBeLessThan(3);
});

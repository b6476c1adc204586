import { describe, expect, test } from 'vitest';
import { drag, nextFrames } from '../support/browser.js';
import { ORBIT, useInputPage } from '../support/input-page.js';

const open = useInputPage();

describe('a view', () => {
  /** Grabs at one place of a page and pans by 60 of its pixels; gives what the controls made of that. */
  async function measure(page, [x, y], input = page) {
    await page.evaluate(() => {
      controls.pick = ({ origin, direction }) => {
        const ahead = origin.map((start, i) => start + direction[i]);
        window.picked = project(camera, ahead);
      };
    });
    await drag(input, [x, y], [60, 0], { button: 'right' });
    const { viewport, origin } = await page.rest();
    return {
      viewport,
      grabbed: await page.evaluate(() => picked.slice(0, 2)),
      panned: origin[0] - viewport[0] / 2,
    };
  }

  const near = (viewport, grabbed, panned) => [viewport, grabbed, panned];

  test('is right when scaled by CSS, with a border and padding', async () => {
    const page = await open(() => {
      const style = 'scale: 0.5; transform-origin: 0 0; border: 6px solid; padding: 14px; margin: 30px';
      document.querySelector('#view').style.cssText += style;
      setUp();
    });
    expect(await measure(page, [140, 90])).toBeNear(near([800, 600], [200, 100], 120), 1e-9);
  });

  test('is right on a scrolled page at a pixel ratio of 2.5', async () => {
    const page = await open(() => [setUp(), scrollTo(0, 200)], { deviceScaleFactor: 2.5 });
    expect(await measure(page, [200, 100])).toBeNear(near([800, 600], [200, 300], 60), 1e-9);
  });

  test('is right in a closed shadow root, keys included', async () => {
    const page = await open(() => {
      const canvas = document.querySelector('#view');
      const host = document.body.insertAdjacentElement('afterbegin', document.createElement('div'));
      host.attachShadow({ mode: 'closed' }).append(canvas);
      Object.assign(window, makeView(canvas));
    });
    expect(await measure(page, [200, 100])).toBeNear(near([800, 600], [200, 100], 60), 1e-9);
    await page.keyboard.down('ArrowRight');
    expect((await page.rest(1)).yaw).toBeNear(Math.PI / 2);
  });

  test('is right in an iframe', async () => {
    const page = await open(() => {
      const frame = document.body.insertAdjacentElement('afterbegin', document.createElement('iframe'));
      frame.style.cssText = 'width: 900px; height: 650px; border: 0; margin: 20px';
      frame.contentDocument.body.append(document.querySelector('#view'));
      Object.assign(window, makeView(frame.contentDocument.querySelector('#view')));
    });
    expect(await measure(page, [228, 128])).toBeNear(near([800, 600], [200, 100], 60), 1e-9);
  });

  test('is right in a popup', async () => {
    const page = await open(() => {});
    const opened = page.waitForEvent('popup');
    await page.evaluate(() => {
      const { body } = open('', '', 'width=900,height=700').document;
      Object.assign(window, makeView(body.appendChild(document.querySelector('#view'))));
    });
    expect(await measure(page, [208, 108], await opened)).toBeNear(near([800, 600], [200, 100], 60), 1e-9);
  });

  test('follows a resize, and ignores a drag while its height is 0', async () => {
    const page = await open();
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.evaluate(() => element.style.setProperty('height', '0'));
    await expect.poll(async () => (await page.rest()).viewport).toEqual([800, 0]);
    await page.mouse.move(405, 305);
    await page.mouse.up();
    await page.evaluate(() => element.style.setProperty('height', '300px'));
    await expect.poll(async () => (await page.rest()).viewport).toEqual([800, 300]);
    await drag(page, [400, 100], [50, 0]);
    const { yaw, pitch } = await page.rest();
    expect([yaw, pitch]).toBeNear([100 * ORBIT, 0]);
  });

  test('leaves another on the page alone', async () => {
    const page = await open(() => {
      const canvas = document.body.appendChild(document.querySelector('#view').cloneNode());
      canvas.style.cssText = 'position: absolute; left: 800px; top: 0; width: 200px; height: 600px';
      window.other = makeView(canvas);
      setUp();
    });
    await drag(page, [750, 300], [100, 0]);
    await page.keyboard.down('ArrowDown');
    expect((await page.rest(0.5)).yaw).toBeNear(100 * ORBIT);
    expect(await page.evaluate(() => other.rest(0.5))).toMatchObject({ yaw: 0, pitch: 0, events: [] });
  });
});

describe('attaching', () => {
  /** Asks the browser itself, so that no way of adding a listener is missed. */
  async function countListeners(page) {
    const session = await page.context().newCDPSession(page);
    const expression = `[window, document, document.querySelector('#view')]
      .flatMap((target) => Object.values(getEventListeners(target)).flat()).length`;
    return (await session.send('Runtime.evaluate', { expression, includeCommandLineAPI: true })).result.value;
  }

  test('makes the element focusable and labelled, but keeps what the page gave it', async () => {
    const page = await open();
    expect(await page.getByRole('application', { name: '3D view' }).getAttribute('tabindex')).toBe('0');
    await page.evaluate(() => {
      detach();
      element.ariaLabel = 'A teapot';
      element.tabIndex = -1;
      setUp();
    });
    expect(await page.getByRole('application', { name: 'A teapot' }).getAttribute('tabindex')).toBe('-1');
  });

  test('twice over, as StrictMode does, applies a drag once and leaves no trace', async () => {
    const page = await open(() => {});
    const markup = () => page.evaluate(() => document.querySelector('#view').outerHTML);
    const before = [await markup(), await countListeners(page)];
    await page.evaluate(() => {
      setUp();
      detach();
      window.detach = attach(controls, element);
    });
    await drag(page, [400, 300], [100, 0]);
    expect((await page.rest()).yaw).toBeNear(100 * ORBIT);
    expect(await countListeners(page)).toBeGreaterThan(before[1]);
    await page.evaluate(() => [detach(), detach()]);
    expect([await markup(), await countListeners(page)]).toEqual(before);
  });

  test('is undone by dispose, in any order, and keeps styles that the page set meanwhile', async () => {
    const page = await open();
    const styles = await page.evaluate(() => {
      const second = makeView(element);
      element.style.width = '500px';
      controls.dispose();
      const between = element.style.touchAction;
      second.controls.dispose();
      return [between, element.style.cssText, element.tabIndex];
    });
    expect(styles).toEqual(['none', 'display: block; width: 500px; height: 600px;', -1]);
  });

  test('ends a held key and a drag when it is undone', async () => {
    const page = await open();
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.keyboard.down('KeyW');
    await page.evaluate(() => detach());
    expect(await page.rest(1)).toMatchObject({ distance: 10, events: ['start', 'end'] });
  });

  test('follows the wish for reduced motion, unless told otherwise', async () => {
    const page = await open(() => setUp({ features: [autoRotate()] }), { reducedMotion: 'reduce' });
    expect((await page.rest(1)).yaw).toBe(0);
    expect(
      await page.evaluate(() => makeView(element, {}, { reducedMotion: false }).controls.reducedMotion),
    ).toBe(false);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await expect.poll(async () => (await page.rest(1)).yaw).toBeGreaterThan(0);
  });
});

describe('animate', () => {
  async function animated() {
    const page = await open(() => {
      setUp();
      window.log = { requests: 0, draws: [] };
      const frames = {
        performance,
        cancelAnimationFrame: (id) => cancelAnimationFrame(id),
        requestAnimationFrame: (callback) => ++log.requests && requestAnimationFrame(callback),
      };
      window.stopLoop = animate(controls, (seconds) => log.draws.push(seconds), frames);
    });
    /** Waits for sleep, and gives what was logged since the last call. */
    const slept = async () => {
      await nextFrames(page, 3);
      await page.waitForFunction(() => !controls.active);
      const log = await page.evaluate(() => structuredClone(log));
      await nextFrames(page, 10);
      expect(await page.evaluate(() => log)).toEqual(log);
      await page.evaluate(() => Object.assign(window.log, { requests: 0, draws: [] }));
      return log;
    };
    return [page, slept];
  }

  test('draws once and sleeps, and wakes on input, a command, an outside write or a request', async () => {
    const [page, slept] = await animated();
    expect(await slept()).toMatchObject({ requests: 1, draws: { length: 1 } });
    await drag(page, [400, 300], [100, 0]);
    expect((await slept()).draws.length).toBeGreaterThan(2);
    expect(await page.evaluate(() => camera.getAngles().yaw)).toBeNear(100 * ORBIT);
    await page.evaluate(() => controls.dolly(2));
    expect((await slept()).draws.length).toBeGreaterThan(2);
    for (const wake of [() => camera.walk(1), () => stopLoop.redraw()]) {
      await page.evaluate(wake);
      expect(await slept()).toMatchObject({ requests: 1, draws: { length: 1 } });
    }
  });

  test('requests nothing once it is stopped', async () => {
    const [page, slept] = await animated();
    await slept();
    await page.evaluate(() => [stopLoop(), stopLoop(), controls.dolly(2), camera.walk(1)]);
    await nextFrames(page, 5);
    expect(await page.evaluate(() => log)).toEqual({ requests: 0, draws: [] });
  });
});

test('input crosses to a worker, which ends in the pose that the page would', async () => {
  const page = await open(async () => {
    setUp();
    window.worker = startWorker();
    window.remote = remoteControls(worker);
    attach(remote, element);
    worker.addEventListener(
      'message',
      ({ data }) => data.position && Object.assign(window, { atRest: data }),
    );
    await new Promise((resolve) =>
      worker.addEventListener('message', ({ data }) => data === 'ready' && resolve()),
    );
  });
  async function expectSamePose() {
    const { position, viewport } = await page.rest();
    await expect.poll(() => page.evaluate(() => window.atRest ?? [])).toBeNear([position, viewport], 1e-9);
  }

  await drag(page, [400, 300], [100, 80]);
  await page.mouse.wheel(0, -200);
  await nextFrames(page);
  await expectSamePose();

  // The worker's mode decides what a plain drag does.
  await page.evaluate(async () => {
    controls.setMode(mapMode());
    worker.postMessage('map');
    await new Promise((resolve) =>
      worker.addEventListener('message', ({ data }) => data.status && resolve()),
    );
  });
  await drag(page, [400, 300], [100, 80]);
  await expectSamePose();
});

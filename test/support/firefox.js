// Playwright drives only its own patched Firefox. Puppeteer drives the real one, and is given Playwright's names here.
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/find-browsers.js';

export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    // With no display and no GPU, WebGL is to be had only through Mesa's EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: '1' },
    extraPrefsFirefox: { 'dom.w3c_touch_events.enabled': 1, 'webgl.force-enabled': true },
  });

/** As `touchScreen` of browser.js. */
function touchScreenOf(page, nextFrame) {
  const touches = new Map();
  const forEachFinger = (act) => async (fingers) => {
    for (const [id, place] of fingers ? Object.entries(fingers) : [...touches]) await act(id, place);
    await nextFrame();
  };
  return {
    down: forEachFinger(async (id, place) => {
      if (!touches.has(id)) touches.set(id, await page.touchscreen.touchStart(...place));
    }),
    move: forEachFinger((id, place) => touches.get(id).move(...place)),
    up: forEachFinger(async (id) => {
      await touches.get(id).end();
      touches.delete(id);
    }),
  };
}

/** A new page, as much like Playwright's as the input tests need. What goes wrong in it is added to `problems`. */
export async function newFirefoxPage(browser, { viewport }, problems) {
  const page = await browser.newPage();
  await page.setViewport(viewport);
  await page.bringToFront();
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const bound = (owner, ...names) => Object.fromEntries(names.map((name) => [name, owner[name].bind(owner)]));
  const { mouse, keyboard } = page;
  return {
    ...bound(page, 'goto', 'evaluate', 'waitForFunction', 'focus'),
    // Buttons and fingers that a test leaves down would stay down in the next page.
    close: () => mouse.reset().then(() => page.close()),
    screenshot: async () => Buffer.from(await page.screenshot()),
    inputValue: (selector) => page.$eval(selector, (field) => field.value),
    touchScreen: touchScreenOf(page, () => page.evaluate(() => new Promise(requestAnimationFrame))),
    mouse: {
      ...bound(mouse, 'move', 'down', 'up', 'click'),
      dblclick: (x, y) => mouse.click(x, y, { count: 2 }),
      wheel: (deltaX, deltaY) => mouse.wheel({ deltaX, deltaY }),
    },
    keyboard: {
      ...bound(keyboard, 'down', 'up', 'type'),
      async press(chord) {
        const keys = chord.split(/(?<=.)\+/);
        for (const key of keys) await keyboard.down(key);
        for (const key of keys.reverse()) await keyboard.up(key);
      },
    },
  };
}

import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/find-browsers.js';
import { alias } from '../../source-alias.js';
import { launchFirefox, newFirefoxPage } from './firefox.js';
import { launchWebKit, newWebKitPage } from './webkit.js';

async function newChromiumPage(browser, { initScript, ...options }, problems, address) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  context.on('weberror', (failure) => problems.push(failure.error().message));
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  context.on('request', (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(address)) problems.push(request.url());
  });
  if (initScript) await page.addInitScript(initScript);
  return Object.assign(page, { close: () => context.close() });
}

const BROWSERS = {
  chromium: [launchChromium, newChromiumPage],
  firefox: [launchFirefox, newFirefoxPage],
  webkit: [launchWebKit, newWebKitPage],
};

/**
 * Starts the project's browser for a test file, and returns a function that opens a page for one test.
 * The test fails if the page throws or logs an error, or in Chromium asks another server for anything.
 */
export function useBrowser(args) {
  const [launch, newPage] = BROWSERS[inject('browser')];
  let browser;
  beforeAll(async () => {
    browser = await launch(args);
  });
  afterAll(() => browser?.close());

  return async (path, { server = 'address', ...options } = {}) => {
    const address = inject(server);
    const problems = [];
    const page = await newPage(
      browser,
      { viewport: { width: 1000, height: 700 }, ...options },
      problems,
      address,
    );
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(address + path);
    return Object.assign(page, { problems });
  };
}

export async function drag(page, [x, y], [dx, dy], { button = 'left', keys = [] } = {}) {
  for (const key of keys) await page.keyboard.down(key);
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up({ button });
  for (const key of keys) await page.keyboard.up(key);
}

/** Bundles a program as a user's bundler would, with `eyepoint` taken from the source, and runs it in a page. */
export async function addBundle(page, options) {
  const resolveOurs = ({ path }) => {
    const name = options.alias?.[path] ?? path;
    const entry = alias.find(({ find }) => find.test(name));
    return entry && { path: name.replace(entry.find, entry.replacement) };
  };
  const plugins = [{ name: 'source', setup: ({ onResolve }) => onResolve({ filter: /^\w/ }, resolveOurs) }];
  const { outputFiles } = await build({ ...options, bundle: true, format: 'esm', write: false, plugins });
  await page.addScriptTag({ content: `${outputFiles[0].text};window.isBundleRun = true`, type: 'module' });
  await page.waitForFunction(() => window.isBundleRun);
}

export const nextFrames = (page, count = 2) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

/** Real touches. Each call gives the place of every finger that is down, by its number. */
export async function touchScreen(page) {
  if (inject('browser') === 'firefox') return page.touchScreen;
  const session = await page.context().newCDPSession(page);
  const send =
    (type) =>
    async (fingers = {}) => {
      const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await nextFrames(page, 1);
    };
  return {
    down: send('touchStart'),
    move: send('touchMove'),
    up: send('touchEnd'),
    cancel: send('touchCancel'),
    session,
  };
}

/** A screenshot, with `at(x, y)` giving a pixel's red, green and blue. */
export async function picture(page, options) {
  const { width, height, data } = PNG.sync.read(await page.screenshot(options));
  return {
    width,
    height,
    data,
    at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)],
  };
}

/** The box round the pixels whose colour passes a test, with their count and their centre. */
export function findPixels({ width, height, data }, matches) {
  const found = { count: 0, left: width, right: 0, top: height, bottom: 0, x: 0, y: 0 };
  for (let i = 0; i < width * height; i++) {
    if (!matches(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    found.count++;
    found.x += (x + 0.5 - found.x) / found.count;
    found.y += (y + 0.5 - found.y) / found.count;
    [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x + 1)];
    [found.top, found.bottom] = [Math.min(found.top, y), Math.max(found.bottom, y + 1)];
  }
  return found;
}

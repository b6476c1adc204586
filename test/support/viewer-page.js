import { readFileSync } from 'node:fs';
import { cameraFromJSON } from 'eyepoint';
import { expect } from 'vitest';
import { findPixels, nextFrames, picture, useBrowser } from './browser.js';

export const [WIDTH, HEIGHT] = [900, 600];
export const MIDDLE = [WIDTH / 2, HEIGHT / 2];

export const isRed = (r, g, b) => r > 60 && r > 3 * g && r > 3 * b;
export const aspectOf = ({ left, right, top, bottom }) => (right - left) / (bottom - top);

export function expectFramed({ left, right, top, bottom }, [width, height] = [WIDTH, HEIGHT]) {
  expect(Math.min(left, top, width - right, height - bottom)).toBeGreaterThan(15);
  expect(Math.max((right - left) / width, (bottom - top) / height)).toBeGreaterThan(0.65);
}

/** Counts the page's frames, the last one's draw calls, and what it holds on the GPU. */
function watchWebGl() {
  window.gl = { frames: 0, calls: [], held: {} };
  const before = (name, note) => {
    const real = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      note(...args);
      return real.apply(this, args);
    };
  };
  before('clear', () => Object.assign(gl, { frames: gl.frames + 1, calls: [] }));
  before('drawArrays', (_mode, _first, count) => gl.calls.push(count));
  before('drawElements', (_mode, count) => gl.calls.push(count));
  for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program', 'Framebuffer']) {
    gl.held[kind] = 0;
    before(`create${kind}`, () => gl.held[kind]++);
    before(`delete${kind}`, () => gl.held[kind]--);
  }
}

function actionsOn(page) {
  const status = () => page.getByRole('status').textContent();
  const button = (name) => page.getByRole('button', { name, exact: true });

  async function rest() {
    for (let before, after = -1; before !== after; after = await page.evaluate(() => gl.frames)) {
      before = await page.evaluate(() => gl.frames);
      await nextFrames(page, 6);
    }
  }

  /** The picture without the cards, once it has stopped changing. */
  async function still() {
    await rest();
    return picture(page, { style: '#overlay { visibility: hidden } canvas { outline: none !important }' });
  }

  /** Opens the card that has a control, if need be. */
  async function reach(control) {
    const card = await control.evaluate((element) => element.closest('section[hidden]')?.id);
    if (card) await page.locator(`[aria-controls=${card}]`).click();
    return control;
  }

  const push = async (name) =>
    (await reach(page.getByRole('button', { name, exact: true, includeHidden: true }))).click();

  async function copied(name) {
    await push(name);
    return page.evaluate(() => navigator.clipboard.readText());
  }

  return {
    status,
    rest,
    still,
    push,
    copied,
    button,
    alert: () => page.getByRole('alert').textContent(),
    notes: () => page.locator('#notes li').allTextContents(),
    field: (label) => reach(page.getByLabel(label, { exact: true })),
    red: async () => findPixels(await still(), isRed),
    warm: async () => findPixels(await still(), (r, _, b) => r > b + 20),
    async choose(files, input = 0) {
      await page.locator('input[type=file]').nth(input).setInputFiles(files);
      await expect.poll(status, { timeout: 60_000 }).not.toBe('Loading');
    },
    /** The viewer's camera, as the inspector gives it. */
    async camera() {
      await rest();
      return cameraFromJSON(JSON.parse(await copied('JSON')));
    },
    async downloaded(name) {
      const [download] = await Promise.all([page.waitForEvent('download'), push(name)]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    async hold(key, milliseconds = 300) {
      await page.keyboard.down(key);
      await page.waitForTimeout(milliseconds);
      await nextFrames(page, 3);
      await page.keyboard.up(key);
    },
  };
}

/** Returns a function that opens the viewer for one test, with some files if they are given. */
export function useViewer() {
  const openPage = useBrowser();
  return async (files, { path = '', ...options } = {}) => {
    const page = await openPage(path, {
      viewport: { width: WIDTH, height: HEIGHT },
      permissions: ['clipboard-read', 'clipboard-write'],
      initScript: watchWebGl,
      server: 'builtViewer',
      ...options,
    });
    Object.assign(page, actionsOn(page));
    await expect.poll(page.status).toMatch(/^Courtyard · \d,\d{3} triangles$/);
    if (files) await page.choose(files);
    return page;
  };
}

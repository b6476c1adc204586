import { readFileSync } from 'node:fs';
import { cameraFromJSON, project } from 'eyepoint';
import { expect } from 'vitest';
import { findPixels, nextFrames, picture, useBrowser } from './browser.js';

export const [WIDTH, HEIGHT] = [900, 600];
export const MIDDLE = [WIDTH / 2, HEIGHT / 2];

export const isRed = (r, g, b) => r > 60 && r > 3 * g && r > 3 * b;
export const isGreen = (r, g, b) => g > 60 && g > 2 * r && g > 2 * b;
export const aspectOf = ({ left, right, top, bottom }) => (right - left) / (bottom - top);

/** What the rows of buttons leave of the window while no card is open. */
const ROOM = { x: 10, y: 66, width: WIDTH - 20, height: HEIGHT - 132 };

export function expectFramed({ left, right, top, bottom }, { x, y, width, height } = ROOM) {
  const margin = Math.min(left - x, top - y, x + width - right, y + height - bottom);
  expect(margin).toBeGreaterThan(0.025 * Math.min(width, height));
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

/** While `isHurried` is set, each frame comes a fifth of a second later by the page's clock, so motion ends in few frames. */
function makeClockHurriable() {
  const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
  let [lead, lastFrame] = [0, 0];
  performance.now = () => now() + lead;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (window.isHurried && time !== lastFrame) lead += 200;
      lastFrame = time;
      callback(time + lead);
    });
}

function actionsOn(page) {
  const status = () => page.locator('#status').textContent();
  const button = (name) => page.getByRole('button', { name, exact: true });

  /** Drawing in software is most of these tests' time, so the frames on the way to rest are made few. */
  const rest = () =>
    page.evaluate(async () => {
      window.isHurried = true;
      for (let quiet = 0; quiet < 6; ) {
        const before = gl.frames;
        await new Promise(requestAnimationFrame);
        quiet = gl.frames === before ? quiet + 1 : 0;
      }
      window.isHurried = false;
    });

  /** The picture without the cards, once it has stopped changing. */
  async function still() {
    await rest();
    return picture(page, {
      style:
        '#overlay, #curve, #video-frame, [data-eyepoint-overlay] { visibility: hidden } canvas { outline: none !important }',
    });
  }

  const cardHiding = (control) => control.evaluate((element) => element.closest('section[hidden]')?.id);

  /** Opens the card that has a control, if need be. */
  async function reach(control) {
    const card = await cardHiding(control);
    if (card) await page.locator(`[aria-controls=${card}]`).click();
    return control;
  }

  const anyButton = (name) => page.getByRole('button', { name, exact: true, includeHidden: true });
  const labelled = (label) => page.getByLabel(label, { exact: true });

  /** Uses a control, and closes a card again that it had to open. */
  async function use(control, act) {
    const card = await cardHiding(control);
    await act(await reach(control));
    if (card) await page.locator(`[aria-controls=${card}]`).click();
  }

  // A face of the view cube may be turned away, where only the keyboard reaches it.
  const press = async (button) => {
    if (await button.evaluate((element) => element.matches('.cube *'))) {
      await button.press('Enter');
      await page.locator('#view').focus();
    } else await button.click();
  };
  const push = (name) => use(anyButton(name), press);
  const select = (label, option) => use(labelled(label), (list) => list.selectOption(option));

  /** Works a button without opening its card, which would move the picture or close another card. */
  const trigger = (name) => anyButton(name).dispatchEvent('click');

  /** The part of the window that the cards leave. */
  const room = () => page.locator('#room').boundingBox();

  async function copied(name) {
    await push(name);
    return page.evaluate(() => navigator.clipboard.readText());
  }

  return {
    status,
    rest,
    room,
    still,
    push,
    trigger,
    select,
    copied,
    button,
    alert: () => page.getByRole('alert').textContent(),
    notes: () => page.locator('#notes li').allTextContents(),
    field: (label) => reach(labelled(label)),
    red: async () => findPixels(await still(), isRed),
    green: async () => findPixels(await still(), isGreen),
    warm: async () => findPixels(await still(), (r, _, b) => r > b + 20),
    async choose(files, input = 0) {
      await page.locator('header input').nth(input).setInputFiles(files);
      await expect.poll(status, { timeout: 60_000 }).not.toBe('Loading');
    },
    /** The viewer's camera, as the inspector gives it. The card is not opened, which would frame the model anew. */
    async camera() {
      await rest();
      await trigger('JSON');
      return cameraFromJSON(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())));
    },
    /** The pixel of the window at which the viewer's own camera shows a point. */
    async pixelOf(point) {
      const [camera, { x, y, width, height }] = [await page.camera(), await room()];
      camera.setInsets({
        left: x,
        top: y,
        right: camera.viewport[0] - x - width,
        bottom: camera.viewport[1] - y - height,
      });
      return project(camera, point).slice(0, 2);
    },
    async type(label, text) {
      await (await page.field(label)).fill(text);
      await page.keyboard.press('Enter');
      await rest();
    },
    /** Waits until the files have been read again. */
    async reread(act) {
      await page.evaluate(() => {
        document.querySelector('#status').textContent = 'Loading';
      });
      await act();
      await expect.poll(status).not.toBe('Loading');
    },
    async downloaded(name, act = push) {
      const [download] = await Promise.all([page.waitForEvent('download'), act(name)]);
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
      initScript: `(${watchWebGl})(); (${makeClockHurriable})();`,
      server: 'builtViewer',
      ...options,
    });
    Object.assign(page, actionsOn(page));
    await expect.poll(page.status).toMatch(/^Courtyard · \d,\d{3} triangles$/);
    if (files) await page.choose(files);
    return page;
  };
}

/** The first and last frames of a video, as the browser's own player decodes them. */
export const decoded = (page, bytes) =>
  page.evaluate(
    async (bytes) => {
      const video = document.createElement('video');
      const after = (type) => new Promise((resolve) => video.addEventListener(type, resolve, { once: true }));
      video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
      await after('loadeddata');
      const { videoWidth: width, videoHeight: height, duration } = video;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      const frames = [];
      for (const time of [0.001, duration - 0.001]) {
        // The picture may change only after 'seeked'.
        const shown = new Promise(function watch(resolve) {
          video.requestVideoFrameCallback((_, { mediaTime }) =>
            mediaTime > time - 0.04 ? resolve() : watch(resolve),
          );
        });
        video.currentTime = time;
        await Promise.all([after('seeked'), frames.length > 0 && shown]);
        context.drawImage(video, 0, 0);
        frames.push({ width, height, data: [...context.getImageData(0, 0, width, height).data] });
      }
      return { duration, frames };
    },
    [...bytes],
  );

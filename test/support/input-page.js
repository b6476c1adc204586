import { useBrowser } from './browser.js';

/** Radians of orbit for a pixel of the 600-pixel-high view. */
export const ORBIT = (2 * Math.PI) / 600;
export const LOOK = Math.PI / 3 / 600;
export const START = { position: [0, 0, 10], yaw: 0, pitch: 0 };

/** Returns a function that opens the input page and runs `prepare` in it, by default a plain `setUp()`. */
export function useInputPage() {
  const open = useBrowser(['--disable-gpu']);
  return async (prepare = () => window.setUp(), options) => {
    const page = await open('test/browser/pages/input.html', options);
    await page.waitForFunction(() => window.setUp);
    await page.evaluate(prepare);
    return Object.assign(page, {
      rest: (seconds) => page.evaluate((seconds) => window.rest(seconds), seconds),
    });
  };
}

import { useBrowser } from './browser.js';

/** Returns a function that opens the page of parts, and runs a set-up in it. */
export function useUiPage() {
  const open = useBrowser();
  return async (setUp, { hash = '', arg, ...options } = {}) => {
    const page = await open(`test/browser/pages/ui.html${hash}`, {
      viewport: { width: 800, height: 600 },
      ...options,
    });
    await page.waitForFunction(() => window.setUp);
    if (setUp) await page.evaluate(setUp, arg);
    return Object.assign(page, {
      button: (name) => page.getByRole('button', { name, exact: true }),
      /** Reads something of the page once the camera rests. */
      async atRest(read, arg) {
        await page.evaluate(() => rest());
        return page.evaluate(read, arg);
      },
    });
  };
}

import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import which from 'which';

/** The path in an environment variable, else a command on PATH, else a known place, else undefined. */
function find(variable, commands, place) {
  const chosen = process.env[variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${variable} is ${chosen}, which does not exist`);
  const onPath = commands.map((command) => which.sync(command, { nothrow: true }));
  return [chosen, ...onPath, place].find((path) => path && existsSync(path));
}

export const findChromium = () =>
  find(
    'CHROMIUM_PATH',
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    chromium.executablePath(),
  );

export const findFirefox = () =>
  find('FIREFOX_PATH', ['firefox-esr', 'firefox'], '/Applications/Firefox.app/Contents/MacOS/firefox');

/** WebKitGTK's driver. It has no headless mode, so it is of use only with a virtual display. */
export const findWebKit = () =>
  which.sync('xvfb-run', { nothrow: true }) ? find('WEBKIT_PATH', ['WebKitWebDriver']) : undefined;

/** WebGPU in software, for machines without a GPU. */
export const WEBGPU_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

/** In software, Mesa draws in half the time of Chromium's SwiftShader, and only WebGL gains by an imitated GPU. */
export const WEBGL_FLAGS = [
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  ...(existsSync('/usr/share/glvnd/egl_vendor.d/50_mesa.json')
    ? ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist']
    : []),
];

const UNUSED_FEATURES = [
  // Each of these starts a process for every window.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'SpareRendererForSitePerProcess'],
  // This list replaces Playwright's, of which these hold input back or reach for the network.
  ...['PaintHolding', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'MediaRouter', 'OptimizationHints'],
  ...['NetworkTimeServiceQuerying', 'AimEnabled', 'LensOverlay', 'Translate'],
];

/** By default without multisampling, which adds half to the cost of a frame. */
export const launchChromium = (flags = [...WEBGL_FLAGS, '--webgl-msaa-sample-count=0']) =>
  chromium.launch({
    executablePath: findChromium(),
    args: [...flags, `--disable-features=${UNUSED_FEATURES}`],
  });

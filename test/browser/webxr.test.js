// The manual's sample, on Meta's emulator of a headset.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addBundle, drag, nextFrames, useBrowser } from '../support/browser.js';

const openPage = useBrowser();

const SAMPLE = readFileSync('docs/engines.md', 'utf8').match(/## WebXR.*?```ts\n(.*?)```/s)[1];
const EMULATOR = `${readFileSync('node_modules/iwer/build/iwer.min.js', 'utf8')}
  window.headset = new IWER.XRDevice(IWER.metaQuest3);
  headset.installRuntime({ forceInstall: true });`;

/** What takes the place of the sample's `createControls`. */
const standIn = (module, name) => `import ${name} from 'eyepoint/${module}';
  function createControls(camera, { element }) {
    const outer = new ${name.match(/\w+/)}(camera, element);
    return { camera: outer.eyepoint.camera, update: (seconds) => outer.update(seconds) };
  }`;
const ADAPTER = "import { createControls } from 'eyepoint/three';";
const HOSTS = {
  createControls: ADAPTER,
  OrbitControls: standIn('orbit-controls', '{ OrbitControls }'),
  CameraControls: standIn('camera-controls', 'CameraControls'),
};

test.each(Object.keys(HOSTS))(
  'with %s the user stands where the camera was, and the view comes back',
  async (host) => {
    const page = await openPage('test/browser/pages/orbit.html', { initScript: EMULATOR });
    const contents = `
    import * as THREE from 'three';
    const canvas = document.querySelector('#view');
    const renderer = new THREE.WebGLRenderer({ canvas });
    renderer.xr.enabled = true;
    const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(40, 4 / 3)];
    camera.position.set(0, 3, 8);
    ${SAMPLE.replace(ADAPTER, HOSTS[host])}
    onkeydown = async () => renderer.xr.setSession(await navigator.xr.requestSession('immersive-vr', { optionalFeatures: ['local-floor'] }));
    Object.assign(window, { xr: renderer.xr, seen: () => [[...camera.matrixWorld.elements], [...camera.projectionMatrix.elements]] });`;
    await addBundle(page, { stdin: { contents, resolveDir: '.' } });
    await drag(page, [400, 300], [-150, 0]);
    await expect.poll(() => page.evaluate(() => seen()[0][12])).toBeWithin(8, 1e-9);
    await nextFrames(page, 10);
    const before = await page.evaluate(() => seen());

    await page.keyboard.press('v');
    await page.waitForFunction(() => xr.isPresenting);
    const head = () => page.evaluate(() => seen()[0].slice(8, 15));
    // Level, at the headset's own height, and facing the way that the camera did.
    await expect.poll(head).toBeWithin([1, 0, 0, 0, 8, 1.6, 0], 0.04);
    await page.evaluate(() => headset.position.set(0, 1.2, -2));
    await expect.poll(head).toBeWithin([1, 0, 0, 0, 6, 1.2, 0], 0.04);

    await page.evaluate(() => xr.getSession().end());
    await expect.poll(() => page.evaluate(() => seen())).toBeWithin(before, 1e-9);
    await drag(page, [400, 300], [150, 0]);
    await expect.poll(() => page.evaluate(() => seen()[0].slice(12, 15))).toBeWithin([0, 3, 8], 1e-6);
  },
);

import { readFileSync } from 'node:fs';
import { blendViews, Camera, Controls, conventions, project } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { angle, between, check } from '../support/arbitraries.js';
import { distance } from '../support/geometry.js';
import { controlsOver, EARTH, PARIS, WORLDS } from '../support/globes.js';

const { cases } = JSON.parse(readFileSync('test/reference/globe.json', 'utf8'));
const casesOf = (name) => cases.filter(({ fn }) => fn === name).map(({ fn, ...rest }) => rest);

test.each(casesOf('point'))("a place is Cesium's point, and back (%#)", ({ position, ...place }) => {
  expect(EARTH.pointAt(place)).toBeWithin(position, 1e-4);
  const found = EARTH.placeOf(position);
  expect([found.latitude, found.height]).toBeWithin([place.latitude, place.height], 1e-7);
  expect(EARTH.pointAt(found)).toBeWithin(position, 1e-4);
});

test.each(casesOf('view'))(
  "a view is Cesium's (%#)",
  ({ position, forward, up, distanceToGround, ...eye }) => {
    for (const convention of [conventions.openGL, conventions.openCV]) {
      const camera = new Camera({ convention });
      camera.setView(EARTH.viewWithEye(camera, eye));
      expect(camera.position).toBeWithin(position, 1e-4);
      expect([camera.forward, camera.up]).toBeWithin([forward, up], 1e-9 + 5e-10 * eye.height);
      expect(EARTH.eyeOf(camera)).toBeNear(eye, 1e-8);
    }
    expect([EARTH.pick({ origin: position, direction: forward }) ?? -1]).toBeWithin(
      [distanceToGround ?? -1],
      1e-4,
    );
  },
);

test.each(casesOf('geodesic'))("a route is as short as GeographicLib's geodesic (%#)", (geodesic) => {
  const { camera } = controlsOver({ ...PARIS, distance: 1000 });
  const [from, to] = [geodesic.from, geodesic.to].map((place) => EARTH.viewWithTarget(camera, place));
  const targets = Array.from({ length: 1001 }, (_, i) => {
    camera.setView(blendViews(camera, from, to, i / 1000));
    return camera.target;
  });
  const length = targets.slice(1).reduce((sum, target, i) => sum + distance(target, targets[i]), 0);
  // A great ellipse is a little longer than the geodesic, and toward the antipode strays from it by more.
  expect(length / geodesic.length).toBeWithin(1, 2e-5);
  expect(distance(targets[500], EARTH.pointAt(geodesic.middle))).toBeLessThan(0.01 * geodesic.length);
  expect(targets.map((target) => EARTH.placeOf(target).height)).toBeWithin(Array(1001).fill(0), 1e-6);
});

const place = fc.record({
  latitude: between(-89, 89),
  longitude: between(-179, 179),
  height: between(-0.01, 9),
});

test.each(Object.keys(WORLDS))('on %s, places and views come back as they were given', (name) => {
  const { globe, radius, convention } = WORLDS[name];
  check(place, between(-3, 3), between(-1.5, 1.5), angle, (given, yaw, pitch, roll) => {
    const eye = { ...given, height: given.height * radius, yaw, pitch, roll: 0.9 * roll };
    const camera = new Camera({ convention });
    camera.setView(globe.viewWithEye(camera, eye));
    const found = globe.eyeOf(camera);
    expect({ ...found, height: found.height / radius }).toBeWithin({ ...eye, height: given.height }, 1e-9);
    camera.setView(globe.viewWithTarget(camera, { ...eye, distance: radius / 7 }));
    expect(distance(camera.target, globe.pointAt(eye)) / radius).toBeWithin(0, 1e-13);
  });
});

test.each(Object.keys(WORLDS))('on %s, north is up the screen and east is to the right', (world) => {
  const { globe, radius } = WORLDS[world];
  const { camera } = controlsOver({ latitude: 10, longitude: 20, distance: radius }, { world });
  const [x, y] = project(camera, globe.pointAt({ latitude: 15, longitude: 25 }));
  expect([Math.sign(x - 400), Math.sign(y - 300)]).toEqual([1, -1]);
});

test('a very flat or a tall body has places too', () => {
  for (const globe of [createGlobe({ radii: [2, 1] }), createGlobe({ radii: [1, 1.5] })])
    check(place, (given) => {
      expect(globe.placeOf(globe.pointAt(given))).toBeWithin(given, 1e-9);
    });
});

test('the centre has a finite place', () => {
  expect(EARTH.placeOf([0, 0, 0])).toBeAllFinite();
});

test('a globe of the other handedness gets a warning', () => {
  const warning = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warning.mockRestore());
  new Controls(new Camera({ convention: conventions.unity }), { globe: EARTH });
  expect(warning).toHaveBeenCalledWith(expect.stringContaining('east and west are swapped'));
});

test.each([
  [() => EARTH.pointAt({ latitude: 91, longitude: 0 }), /latitude .*-90.*90.*91/],
  [() => EARTH.pointAt({ latitude: 0 }), /longitude/],
  [() => EARTH.viewWithEye(new Camera(), { ...PARIS, height: Number.NaN }), /height/],
  [() => EARTH.viewWithTarget(new Camera(), { ...PARIS, distance: 0 }), /distance/],
  [() => createGlobe({ radii: [0, 1] }), /radii\[0\]/],
  [() => createGlobe({ north: [1, 0, 0] }), /meridian .*not along north/],
  [() => createGlobe({ radius: 1 }), /radius/],
  [() => new Controls(new Camera(), { globe: {} }), /globe .*createGlobe/],
])('a bad argument is named (%#)', (call, message) => {
  expect(call).toThrow(message);
});

test('controls that refuse an option leave the camera off the globe', () => {
  const camera = new Camera({ position: [7e6, 0, 0], target: [0, 0, 0] });
  const before = camera.toJSON();
  expect(() => new Controls(camera, { globe: EARTH, smoothing: -1 })).toThrow(/smoothing/);
  expect(camera.toJSON()).toEqual(before);
});

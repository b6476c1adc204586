// An original's controls and ours, each with a camera of its own, on one element. It runs in Node and in a page.
import * as THREE from 'three';
import * as threeMap from 'three/addons/controls/MapControls.js';
import * as threeOrbit from 'three/addons/controls/OrbitControls.js';
import * as stdlib from 'three-stdlib';
import { DreiControls } from '../../src/adapters/orbit-controls/drei-controls.ts';
import { setUpAsMap } from '../../src/adapters/orbit-controls/settings.ts';
import * as ours from '../../src/adapters/orbit-controls.ts';

/** As `<OrbitControls>` and `<MapControls>` make them. */
const likeDrei = (isMap) => (camera, element) => {
  const controls = new DreiControls(camera);
  if (isMap) setUpAsMap(controls);
  controls.connect(element);
  return controls;
};
const maker = (Class) => (camera, element) => new Class(camera, element);

const KINDS = {
  "three's OrbitControls": [threeOrbit.OrbitControls, ours.OrbitControls].map(maker),
  "three's MapControls": [threeMap.MapControls, ours.MapControls].map(maker),
  "drei's OrbitControls": [maker(stdlib.OrbitControls), likeDrei(false)],
  "drei's MapControls": [maker(stdlib.MapControls), likeDrei(true)],
};

function cameraOf({ isOrthographic, isZUp }) {
  const camera = isOrthographic
    ? new THREE.OrthographicCamera(-8, 8, 6, -6, 0.1, 500)
    : new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 500);
  camera.position.set(3, isZUp ? -5 : 9, isZUp ? 9 : 5);
  if (isZUp) camera.up.set(0, 0, 1);
  return camera;
}

/**
 * At a limit the originals report changes that ours do not: one that moves nothing, and one that takes back a
 * zoom which overshot. Returns whether the update under way is either.
 */
function watchLimits(controls) {
  const { update, object, target } = controls;
  const poseNow = () => [...object.position, ...target, object.zoom];
  let [pose, hadOvershot] = [poseNow(), false];
  controls.update = (seconds) => {
    update.call(controls, seconds);
    const reach = controls.getDistance();
    hadOvershot = reach < controls.minDistance - 1e-9 || reach > controls.maxDistance + 1e-9;
    pose = poseNow();
  };
  return () => hadOvershot || poseNow().every((value, i) => Math.abs(value - pose[i]) < 1e-9);
}

function isOnAngleLimit(controls) {
  const { minPolarAngle, maxPolarAngle, minAzimuthAngle, maxAzimuthAngle } = controls;
  const isOn = (angle, ...limits) => limits.some((limit) => Math.abs(angle - limit) < 1e-5);
  return (
    isOn(controls.getPolarAngle(), minPolarAngle, maxPolarAngle) ||
    isOn(controls.getAzimuthalAngle(), minAzimuthAngle, maxAzimuthAngle)
  );
}

export function makePair(kind, setUp, element, keySource) {
  let isResetting = false;
  const sides = KINDS[kind].map((make, i) => {
    const controls = Object.assign(make(cameraOf(setUp), element), setUp.properties);
    controls.listenToKeyEvents(keySource);
    const events = [];
    const isAtLimit = i === 0 ? watchLimits(controls) : () => false;
    for (const type of ['start', 'end']) controls.addEventListener(type, () => events.push(type));
    controls.addEventListener('change', () => {
      if (events.at(-1) !== 'change' && (isResetting || !isAtLimit())) events.push('change');
    });
    return { controls, events };
  });

  /** As a renderer does after each update. */
  const draw = () => sides.map(({ controls }) => controls.object.updateMatrixWorld());

  return {
    draw,
    /** Whether two fingers give the original one result whatever the timing, with no jump and no overshoot. */
    takesTwoFingers() {
      const { controls } = sides[0];
      const { enableZoom, enablePan, enableRotate, enableDamping, zoomToCursor } = controls;
      const rotates = controls.touches.TWO === THREE.TOUCH.DOLLY_ROTATE;
      const mayOvershoot = !controls.screenSpacePanning && controls.maxDistance < Infinity;
      if (zoomToCursor && (mayOvershoot || (rotates && enableDamping))) return false;
      return enableZoom || (rotates ? enableRotate : enablePan);
    },
    write({ properties, target, position, call }) {
      for (const { controls } of sides) {
        Object.assign(controls, properties);
        if (target) controls.target.set(...target);
        if (position) controls.object.position.set(...position);
        isResetting = call?.[0] === 'reset';
        if (call) controls[call[0]](...call.slice(1));
        isResetting = false;
      }
    },
    /** Runs both to rest, and gives the pose and the new events of each. */
    rest: () =>
      sides.map(({ controls, events }) => {
        for (let i = 0; i < (controls.enableDamping ? 500 : 2); i++) {
          controls.update(1 / 60);
          draw();
        }
        const { position, quaternion, zoom } = controls.object;
        const axes = [new THREE.Vector3(1, 0, 0), new THREE.Vector3(0, 1, 0)].map((axis) =>
          axis.applyQuaternion(quaternion),
        );
        const pose = [
          ...[position, controls.target, ...axes].flatMap((v) => v.toArray()),
          zoom,
          controls.getPolarAngle(),
        ];
        const log = events.splice(0);
        // Whether damping meets a limit before the release or after it is a matter of timing.
        if (controls.enableDamping && isOnAngleLimit(controls) && log.at(-2) === 'end') log.pop();
        return { pose, events: log };
      }),
    dispose: () => sides.map(({ controls }) => controls.dispose()),
  };
}

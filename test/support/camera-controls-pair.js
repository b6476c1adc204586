// camera-controls and our stand-in, each with a camera of its own, on one element. It runs in Node and in a page.
import Original from 'camera-controls';
import * as THREE from 'three';
import Ours from '../../src/adapters/camera-controls.ts';

for (const Class of [Original, Ours]) Class.install({ THREE });

const { SCREEN_PAN, OFFSET } = Original.ACTION;
const EVENTS = [
  'controlstart',
  'control',
  'controlend',
  'transitionstart',
  'wake',
  'update',
  'rest',
  'sleep',
];
const vector = (values) => new THREE.Vector3(...values);

export function cameraOf({ isOrthographic, isZUp } = {}) {
  const camera = isOrthographic
    ? new THREE.OrthographicCamera(-8, 8, 6, -6, 0.1, 500)
    : new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 500);
  camera.position.set(3, isZUp ? -5 : 9, isZUp ? 9 : 5);
  if (isZUp) camera.up.set(0, 0, 1);
  return camera;
}

/** A script is plain data, so it names the objects that it passes. */
export function revive(value) {
  if (value?.box) return new THREE.Box3(...value.box.map(vector));
  if (value?.sphere) return new THREE.Sphere(vector(value.sphere), value.radius);
  if (!value?.mesh) return value;
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...value.size), new THREE.MeshBasicMaterial({ side: 2 }));
  mesh.position.set(...value.mesh);
  mesh.updateMatrixWorld();
  return mesh;
}

export function poseOf({ camera }) {
  const axes = [vector([1, 0, 0]), vector([0, 1, 0])].map((axis) => axis.applyQuaternion(camera.quaternion));
  return [...[camera.position, ...axes].flatMap((v) => v.toArray()), camera.zoom, camera.fov ?? 0];
}

/** What the members that only give something give. */
export const READINGS = {
  getTarget: (controls) => [controls.getTarget(), controls.getTarget(undefined, false)],
  getPosition: (controls) => [controls.getPosition(), controls.getPosition(undefined, false)],
  getFocalOffset: (controls) => controls.getFocalOffset(),
  getSpherical: (controls) => controls.getSpherical(),
  getDistanceToFitBox: (controls) =>
    [false, true].map((cover) => controls.getDistanceToFitBox(3, 2, 1, cover)),
  getDistanceToFitSphere: (controls) => controls.getDistanceToFitSphere(2),
  currentAction: (controls) => controls.currentAction,
  createBoundingSphere: ({ constructor: Class }) =>
    Class.createBoundingSphere(revive({ mesh: [1, 2, 3], size: [1, 2, 4] })).radius,
};

function sideOf(Class, setUp, element) {
  const controls = new Class(cameraOf(setUp), element);
  const side = { controls, events: [], saved: controls.toJSON(), waiting: 0 };
  for (const type of EVENTS)
    controls.addEventListener(type, () => {
      const last = side.events.at(-1);
      // How many updates come after 'rest' is a matter of rounding.
      if (last !== type && !(last === 'rest' && type === 'update')) side.events.push(type);
    });
  return side;
}

function act(side, { properties = {}, call: [name, ...args] = [] }, element) {
  const { controls } = side;
  for (const [key, value] of Object.entries(properties))
    if (key === 'mouseButtons' || key === 'touches') Object.assign(controls[key], value);
    else controls[key] = value;
  if (name === 'toJSON') side.saved = controls.toJSON();
  else if (name === 'fromJSON') controls.fromJSON(side.saved, ...args);
  else if (name === 'connect') controls.connect(element);
  else if (name) {
    const result = controls[name](...args.map(revive));
    if (result?.then) result.then(() => side.waiting--, side.waiting++);
  }
}

/** Whether a step meets one of the original's slips, which the stand-in leaves out, going by the state of the original. */
function differs(controls, { type, call: [name, ...args] = [], fingers }) {
  const { camera, minDistance, maxDistance, dollyToCursor, infinityDolly } = controls;
  const isOffset = controls.getFocalOffset().length() > 0;
  const isSet = (limit) => ![0, Math.PI, Infinity].includes(Math.abs(controls[limit]));
  if (name === 'setOrbitPoint') {
    const reach = camera.position.distanceTo(vector(args));
    return controls._needsUpdate || reach < minDistance || reach > maxDistance;
  }
  if (name === 'applyCameraUp') return controls._needsUpdate || isOffset;
  // It measures a box in tilted axes if a limit stops its turn.
  if (name === 'fitToBox')
    return ['minPolarAngle', 'maxPolarAngle', 'minAzimuthAngle', 'maxAzimuthAngle'].some(isSet);
  // These go by what the last drag has left: its smooth time, and its size of the element.
  if (name === 'dollyInFixed') return controls._isUserControllingTruck;
  if (type === 'wheel' && controls._viewport && controls.mouseButtons.wheel & (SCREEN_PAN | OFFSET))
    return true;
  // It forgets to draw a `dollyInFixed` that is stopped.
  if (name === 'stop') return !controls._needsUpdate;
  if (name === 'fromJSON') return camera.up.y !== 1;
  if (!dollyToCursor || !type) return false;
  return infinityDolly || (camera.isOrthographicCamera && (isOffset || fingers === 2));
}

export function makePair(setUp, element) {
  const sides = [Original, Ours].map((Class) => sideOf(Class, setUp, element));
  function update({ controls }, seconds) {
    const hasMoved = controls.update(seconds);
    controls.camera.updateMatrixWorld();
    return hasMoved;
  }

  async function rest(side) {
    const { controls, events } = side;
    let restFrame = 0;
    for (let frame = 0; update(side, 1 / 60) && frame < 5000; frame++)
      if (!events.includes('rest')) restFrame++;
    await new Promise((resolve) => setTimeout(resolve));
    const readings = Object.values(READINGS).map((read) => read(controls));
    const pose = [poseOf(controls), controls.distance, controls.azimuthAngle, controls.polarAngle];
    // The original fires no 'rest' for a transition that an instant move has ended, and its promise hangs.
    const isHanging = controls._listeners?.rest.length > 1;
    return { pose, readings, restFrame, isHanging, events: events.splice(0), waiting: side.waiting };
  }

  return {
    /** The original takes one move of a pointer for each update. */
    draw: () => sides.map((side) => update(side, 0)),
    differs: (step) => differs(sides[0].controls, step),
    write: (write) => differs(sides[0].controls, write) || sides.map((side) => act(side, write, element)),
    /** Runs both to rest, and gives how each got there. */
    rest: () => Promise.all(sides.map(rest)),
    dispose: () => sides.map(({ controls }) => controls.dispose()),
  };
}

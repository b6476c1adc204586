// A messy scene, and a camera in it under one of several hosts.
import {
  autoRotate,
  Controls,
  clipPlanes,
  collisions,
  defineFeature,
  flightMode,
  handheld,
  inertia,
  limits,
  mapMode,
  orbitMode,
  orthographic,
  panoramaMode,
  perspective,
  trackballMode,
  walkMode,
} from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import { createGlobe } from 'eyepoint/globe';
import { OrbitControls } from 'eyepoint/orbit-controls';
import { createControls } from 'eyepoint/three';
import { Group, OrthographicCamera, PerspectiveCamera } from 'three';
import { standardCamera } from '../geometry.js';
import { box, ground, shift, solidsOf } from '../solids.js';

/** The scene stands on its equator. */
const PLANET = createGlobe({
  radii: [3000, 3000],
  center: [0, -3000, 0],
  north: [0, 0, -1],
  meridian: [0, 1, 0],
});

/** Each subject circles one of these at a distance of 3. One goes through the doorway, and one round the posts. */
export const HAUNTS = [
  [3, -6],
  [-12, 6],
  [14, 8],
  [0, 2],
];

function createScene() {
  const platform = box(8, 3, 4, 14, 3.5, 10);
  const wall = [box(-14, 0, -6.2, -1, 5, -5.8), box(1, 0, -6.2, 4, 5, -5.8), box(-1, 2.4, -6.2, 1, 5, -5.8)];
  const posts = [
    [-12, 6],
    [-12, 10.5],
    [-7.5, 6],
  ].map(([x, z]) => box(x, 0, z, x + 0.05, 6, z + 0.05));
  return { platform, ...solidsOf(ground(), platform, ...wall, ...posts) };
}

export const MODES = {
  orbit: () => orbitMode(),
  through: () => orbitMode({ throughTarget: 3 }),
  trackball: () => trackballMode(),
  map: () => mapMode(),
  panorama: () => panoramaMode(),
  walk: ({ pick }) => walkMode({ ground: pick }),
  flight: () => flightMode({ selfLevel: 0.2 }),
};

export const FEATURES = {
  flatBox: () => limits({ target: { min: [-15, 0, -15], max: [15, 0, 15] } }),
  box: () => limits({ target: { min: [-20, 0, -20], max: [20, 9, 20] } }),
  edges: () => limits({ target: { min: [-90, -60, -90], max: [90, 60, 90] }, pitch: [-2, 1.2], edges: true }),
  ranges: () => limits({ distance: [2, 40], zoom: [0.3, 3], pitch: [-1.3, 0.4] }),
  inertia: () => inertia(),
  autoRotate: () => autoRotate({ delay: 0.2 }),
  clipPlanes: () => clipPlanes({ bounds: { center: [0, 0, 0], radius: 30 } }),
  collisions: ({ cast }) => collisions({ cast }),
  handheld: () => handheld({ distance: 0.02 }),
  ceiling: () =>
    defineFeature('ceiling', () => ({
      constrain: (goal) =>
        goal.camera.position[1] > 30 && goal.translate([0, 30 - goal.camera.position[1], 0]),
    })),
};

function threeCamera({ isParallel, start }) {
  const camera = isParallel
    ? new OrthographicCamera(-16, 16, 12, -12, -100)
    : new PerspectiveCamera(60, 4 / 3);
  camera.position.set(...start);
  return camera;
}

function ownControls({ isParallel, start }, options) {
  const lens = isParallel ? orthographic({ height: 25, near: -100 }) : perspective();
  return { controls: new Controls(standardCamera({ position: start, target: [0, 0, 0], lens }), options) };
}

export const HOSTS = {
  plain: ownControls,
  globe: (view) => ownControls(view, { globe: PLANET }),
  three(view) {
    const object = threeCamera(view);
    const parent = new Group().add(object);
    return { object, parent, controls: createControls(object, { target: [0, 0, 0] }) };
  },
  standIn(view) {
    const object = threeCamera(view);
    const orbit = Object.assign(new OrbitControls(object), { enableDamping: true, dampingFactor: 0.2 });
    return { object, orbit, controls: orbit.eyepoint, update: (seconds) => orbit.update(seconds) };
  },
  cameraControls(view) {
    const object = threeCamera(view);
    const parent = new Group().add(object);
    const springs = new CameraControls(object);
    return {
      object,
      parent,
      springs,
      controls: springs.eyepoint,
      update: (seconds) => springs.update(seconds),
    };
  },
};

export function createWorld({ host, mode, features, picks, ...view }) {
  const scene = createScene();
  const world = { scene, time: 0, isDriving: false, ...HOSTS[host](view) };
  const { controls, parent, update = (seconds) => controls.update(seconds) } = world;
  controls.camera.setViewport(800, 600);
  const answers = [];
  /** Its answers are due 1 to 30 frames late, and so out of order. They need no turn of the event loop. */
  function latePick(ray) {
    const [distance, time] = [scene.pick(ray), world.time + (1 + ((answers.length * 11) % 30)) / 60];
    // biome-ignore lint/suspicious/noThenProperty: it stands for a promise
    return { then: (give) => answers.push({ time, give: () => give?.(distance) }) };
  }
  controls.pick = { none: undefined, immediate: scene.pick, late: latePick }[picks];
  controls.setMode(MODES[mode](scene));
  // No eye can be on a curved ground and in a flat box.
  const fitting = features.filter((name) => name !== 'flatBox' || host !== 'globe');
  controls.setFeatures(fitting.map((name) => FEATURES[name](scene)));
  controls.addFeature(
    defineFeature('spy', (_, context) => {
      world.context = context;
      const adjust = (camera) => {
        world.ownEye = camera.position;
      };
      // After collisions, and before any shot.
      return { stage: 'aim', skipsIdle: true, adjust };
    }),
  );
  world.advance = (seconds) => {
    shift(scene.platform, [2 * (Math.sin((world.time + seconds) / 2) - Math.sin(world.time / 2)), 0, 0]);
    world.time += seconds;
    if (world.isDriving) parent?.translateX(2 * seconds).rotateY(0.1 * seconds);
    for (const answer of answers.filter(({ time }) => time <= world.time)) {
      answer.time = Infinity;
      answer.give();
      world.answerTime = world.time;
    }
    world.onFrame?.(seconds);
    return update(seconds);
  };
  return world;
}

// What a user or a program may do to the camera of a world, and random scripts of that.
import {
  aimAt,
  Controls,
  createDirector,
  createPath,
  flyTo,
  follow,
  frameGroup,
  moveTo,
  playPath,
  shake,
  viewWithProjection,
  walkTo,
} from 'eyepoint';
import fc from 'fast-check';
import { between } from '../arbitraries.js';
import { standardCamera } from '../geometry.js';
import { FEATURES, HAUNTS, HOSTS, MODES } from './world.js';

const timed = (duration) => ({ duration });

/** Those that may only change what is shown. */
export const CORRECTIONS = ['shake', 'blast', 'aimAt', 'show', 'showRig', 'back', 'handheld'];
/** Those that put the camera somewhere at once. */
export const CUTS = ['put', 'enginePut', 'playPath'];

export function actionsOf(world) {
  const { controls, scene, object, orbit, springs } = world;
  const { camera } = controls;
  const lasting = world.context.smoothed;
  const director = createDirector(controls);
  const heading = () => [Math.cos(world.time), 0, -Math.sin(world.time)];
  const up = () => [0.4 * Math.sin(2 * world.time), 1, 0];
  const circling =
    ([[x, z], y]) =>
    () => [x + 3 * Math.sin(world.time), y, z + 3 * Math.cos(world.time)];
  const rigOf = (subject) => {
    const rig = new Controls(standardCamera());
    follow(rig, circling(subject), { heading, up });
    return rig;
  };
  /** Writes on every frame until the next such action. */
  function keepWriting(write) {
    world.onFrame = (seconds) => seconds > 0 && write(seconds);
    return () => {
      world.onFrame = undefined;
    };
  }

  const actions = {
    setMode: (name) => controls.setMode(MODES[name](scene)),
    drag(command, x, y) {
      const scale = command === 'pan' ? 60 : 0.2;
      controls[command](x * scale, y * scale);
    },
    moveTo: (destination, seconds) => moveTo(controls, destination, timed(seconds)),
    flyTo: (destination, seconds) => flyTo(controls, destination, timed(seconds)),
    walkTo(point) {
      const errand = new AbortController();
      if (controls.mode.speed) walkTo(controls, point, { signal: errand.signal });
      return () => errand.abort();
    },
    spin: () => moveTo(controls, { pitch: -0.5 }, { turns: 1, duration: 1 }),
    morph() {
      const kind = lasting.lens.kind === 'perspective' ? 'orthographic' : 'perspective';
      moveTo(controls, viewWithProjection(lasting, kind, { fovY: 1 }), timed(0.5));
    },
    pursue: (position, subject) =>
      moveTo(controls, () => ({ position, target: circling(subject)() }), timed(0.7)),
    playPath: (...keys) => playPath(controls, createPath(lasting, [lasting.getView(), ...keys], timed(2))),
    follow: ([[x, z], y]) => follow(controls, [x + 3, y, z + 1], { lag: 0.2 }),
    thirdPerson: (subject, side) =>
      follow(controls, circling(subject), { shoulder: [side, 0.2], deadZone: [0.1, 0.1], heading }),
    composed: (subject, x) =>
      follow(controls, circling(subject), { screenPosition: [0.5 + x / 4, 0.6], lag: [2, Infinity, 0.3] }),
    lockOn: (subject, enemy) =>
      follow(controls, circling(subject), { lockOn: circling([[enemy[0][1], enemy[0][0]], 3 * enemy[1]]) }),
    chase: ([haunt, y]) => follow(controls, circling([haunt, y + 6]), { heading, up, lookAhead: 0.1 }),
    frameGroup: (...subjects) =>
      frameGroup(controls, () => subjects.map((subject) => ({ center: circling(subject)(), radius: 2 }))),
    shake: () => shake(controls, { angle: 0.0005, distance: 0.002 }),
    blast: (from) => shake(controls, { from, range: 60, angle: 0.0005, distance: 0.002 }),
    aimAt: (subject) =>
      aimAt(controls, circling(subject), { lag: 0.2, screenPosition: [0.5 + subject[0][0] / 60, 0.5] }),
    show: (view) => director.show(view, timed(0.6)),
    showRig: (subject) => director.show(rigOf(subject), timed(0.6)),
    back: () => director.back(timed(0.6)),
    ride(isDriving) {
      world.isDriving = isDriving;
    },
    put: ({ position, target }) => camera.lookAt(position, target),
    nudge: (x) => keepWriting((seconds) => camera.lookAround(0.1 * x * seconds, 0)),
    enginePut({ position, target }) {
      object?.position.set(...position);
      if (orbit) orbit.target.set(...target);
      else if (springs) springs.setLookAt(...position, ...target);
      else object?.lookAt(...target);
    },
    ease: (name, ...args) => springs?.[name](...args.flat(), true),
    engineNudge: (x) => keepWriting((seconds) => object?.translateX(x * seconds)),
  };
  return { act: (name, ...args) => (actions[name] ?? controls[name].bind(controls))(...args) };
}

const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const oneOf = (names) => fc.constantFrom(...Object.keys(names));
const pixel = fc.tuple(between(0, 800), between(0, 600));
const amount = between(-1, 1);
const factor = between(-0.7, 0.7).map(Math.exp);
const rate = fc.constantFrom(0, 0, 1, -1);
const place = (low, high) => fc.tuple(between(-25, 25), between(low, high), between(-25, 25));
/** None looks exactly along an axis, where an engine's `translateX` cannot be told from a step in the world. */
const askew = place(0, 1).map(([x, y, z]) => [x + Math.SQRT1_2, y, z + Math.SQRT1_2]);
const destination = fc.record({ position: place(6.5, 35), target: askew });
/** Higher than any destination, since writing the very pose that an engine's camera shows is no write. */
const shot = fc.record({ position: place(45, 50), target: askew });
const subject = fc.tuple(fc.constantFrom(...HAUNTS), between(1, 2));

const action = fc.oneof(
  { weight: 3, arbitrary: call('drag', fc.constantFrom('orbit', 'lookAround', 'pan'), amount, amount) },
  call('twist', amount),
  call('dolly', factor, fc.option(pixel, { nil: undefined })),
  call('zoom', factor, pixel),
  call('dollyZoom', factor),
  pixel.map((at) => ['focus', ...at]),
  pixel.map((at) => ['grab', ...at]),
  call('release'),
  call('stop'),
  call('drive', fc.record({ forward: rate, right: rate, up: rate, yaw: rate })),
  call('drive', fc.constant({})),
  call('setMode', oneOf(MODES)),
  call('moveTo', destination, between(0.3, 1)),
  call('flyTo', destination, between(0.5, 1)),
  call(
    'flyTo',
    destination.map((view) => ({ ...view, aspect: 2 })),
    between(0.5, 1),
  ),
  call('walkTo', askew),
  call('spin'),
  call('morph'),
  call('playPath', destination, destination),
  call('follow', subject),
  call('shake'),
  call('thirdPerson', subject, amount),
  call('chase', subject),
  call('composed', subject, amount),
  call('lockOn', subject, subject),
  call('blast', askew),
  call('aimAt', subject),
  call('frameGroup', subject, subject),
  call('pursue', place(6.5, 35), subject),
  call('show', shot),
  call('showRig', subject),
  call('back'),
  call('ride', fc.boolean()),
  call('put', destination),
  call('nudge', amount),
  call('enginePut', destination),
  call('engineNudge', amount),
  call('ease', fc.constantFrom('rotate', 'truck'), amount, amount),
  destination.map(({ position, target }) => ['ease', 'setLookAt', position, target]),
);

/** Collisions have a second chance. The two boxes are alternatives, since a camera may not be able to satisfy both. */
const features = fc
  .tuple(fc.subarray(Object.keys(FEATURES)), fc.subarray(['collisions']))
  .map((lists) => [...new Set(lists.flat())])
  .map((names) => names.filter((name) => name !== 'box' || !names.includes('flatBox')));

export const setUp = fc.record({
  host: oneOf(HOSTS),
  mode: oneOf(MODES),
  features,
  picks: fc.constantFrom('none', 'immediate', 'late'),
  isParallel: fc.constantFrom(false, false, true),
  // High up, low down, by the platform, and in the doorway.
  start: fc.constantFrom([0, 8, 16], [0, 1.5, 9], [7.5, 3.2, 7], [0, 1.7, -7]),
});

/** Actions, each with the number of frames that follow it. */
export const script = fc.array(fc.tuple(action, fc.constantFrom(1, 3, 8, 25)), {
  minLength: 5,
  maxLength: 25,
});

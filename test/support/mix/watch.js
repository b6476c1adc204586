// What must hold on every frame of a world.
import { project, unproject } from 'eyepoint';
import { FRAME } from '../frames.js';
import { distance } from '../geometry.js';

const MARKS = [
  [100, 100],
  [700, 100],
  [400, 500],
];

/** How far the picture has moved, in pixels, at three places of the plane through the earlier target. */
function pixelsBetween(before, after) {
  const depth = Math.max(before.distance, 2);
  const moved = (mark) => project(after, unproject(before, [...mark, depth])).slice(0, 2);
  // A place that the eye has passed may be any number of pixels away.
  return Math.min(Math.max(...MARKS.map((mark) => distance(mark, moved(mark)))), 800);
}

/** Motion lasts for more than a frame. A jump is a frame that moves far more than both of its neighbours. */
export function watchForJumps(world, hasWalls) {
  const { context, scene } = world;
  const { camera } = world.controls;
  let last = camera.clone();
  let hiddenTimes = [];
  const steps = [Infinity, Infinity];
  /** @param isPut Whether the program has just put the camera somewhere. */
  return (seconds, isPut) => {
    // As a last resort, the eye cuts across what has been hiding its subject.
    const mayCut = hasWalls && hiddenTimes.length * FRAME > 0.25;
    // On a globe, what is picked is terrain, and an eye that is found under it is lifted at once.
    const isBuried = world.controls.globe && scene.gapAt(context.smoothed.position) < 0;
    const step = isPut || mayCut || isBuried ? Infinity : pixelsBetween(last, camera);
    last = camera.clone();
    const { smoothed } = context;
    // A parallel view keeps its target in sight.
    const subject = smoothed.lens.kind === 'perspective' ? context.subject : undefined;
    const isHidden = scene.isBetween(subject?.position ?? smoothed.target, world.ownEye);
    hiddenTimes = hiddenTimes.filter((time) => time > world.time - 0.6);
    if (isHidden && seconds > 0) hiddenTimes.push(world.time);
    if (seconds === 0) {
      if (step < Infinity && !(step < 3)) throw new Error(`It jumped ${step} pixels in no time`);
      // A command may start or end a motion at once, so frames are compared only with their own kind.
      steps.fill(Infinity);
      return;
    }
    // So may a command that has waited for a late pick.
    if (world.answerTime === world.time) steps.fill(Infinity);
    const [before, middle] = steps.splice(0, 2, steps[1], step);
    if (middle < Infinity && middle > 10 + 6 * Math.max(before, step))
      throw new Error(`It jumped: ${before}, ${middle} and ${step} pixels a frame`);
  };
}

/** Only a write, a parent or a move to a place may take the camera's own eye into a solid. It may then stay until it comes out. */
export function watchForSolids(world) {
  const { controls, context, scene } = world;
  let excusedUntil = -1;
  let isInside = false;
  return (_, isPut) => {
    const isCarried = world.parent && world.isDriving && controls.mode.body;
    if (isPut || isCarried || context.playing?.toPlace || world.onFrame)
      excusedUntil = Math.max(excusedUntil, world.time + 0.02);
    // A tremor comes after collisions, and may take an eye that brushes an edge a hair into it.
    const gap = scene.gapAt(world.ownEye);
    if (gap < 0 && !isInside && world.time > excusedUntil)
      throw new Error(`The eye is in a solid, at ${world.ownEye}`);
    isInside = gap < 0.05 && (isInside || world.time <= excusedUntil);
  };
}

import { defineFeature } from 'eyepoint';
import { FRAME } from '../frames.js';
import { actionsOf, CUTS } from './actions.js';
import { watchForJumps, watchForSolids } from './watch.js';
import { createWorld } from './world.js';

const SHOTS = ['show', 'showRig', 'back'];

/** Plays a script, ends all that it began, and comes to rest. It throws if a frame is wrong. */
export function playWatched(setUp, steps, onUpdate) {
  const world = createWorld(setUp);
  const { controls } = world;
  const { act } = actionsOf(world);
  const hasWalls = setUp.features.includes('collisions');
  world.advance(0);
  const watches = [watchForJumps(world, hasWalls), ...(hasWalls ? [watchForSolids(world)] : [])];
  function update(seconds, action) {
    world.advance(seconds);
    onUpdate?.(world, action);
    for (const watch of watches) watch(seconds, CUTS.includes(action));
  }

  const stops = [];
  for (const [action, frames] of steps) {
    const result = act(...action);
    if (typeof result === 'function') stops.push(result);
    update(0, action[0]);
    for (let i = 0; i < frames; i++) update(FRAME);
  }
  for (const stop of stops) stop();
  act('back');
  act('ride', false);
  update(0, 'back');
  for (let i = 0; i < 40; i++) update(FRAME);
  controls.release();
  controls.drive({});
  controls.reducedMotion = true;
  // A tremor ends at once.
  if (setUp.features.includes('handheld')) update(FRAME);
  update(0);
  world.scene.solids.splice(1, 1);
  for (let frames = 0; controls.active; frames++) {
    if (frames > 10 / FRAME) throw new Error('The controls did not come to rest in 10 seconds');
    update(FRAME);
  }
  return world;
}

/** The lasting pose after each action of a script, with some features and actions left out. */
export function lastingPoses(setUp, steps, leftOut = []) {
  // A flat box puts a walker's eye in the floor's very plane, where rounding decides what it meets.
  const features = setUp.features.filter((name) => name !== 'flatBox' && !leftOut.includes(name));
  // A globe picks the terrain under the eye that is shown, too.
  const world = createWorld({ ...setUp, features, picks: setUp.host === 'globe' ? 'none' : setUp.picks });
  const { controls, context } = world;
  const { act } = actionsOf(world);
  const lasting = context.smoothed;
  // The same points are to be picked whatever is shown. Under a shot the cursor picks none.
  controls.pipeline.picking.camera = lasting;
  if (steps.some(([[name]]) => SHOTS.includes(name)))
    controls.addFeature(defineFeature('noCursor', () => ({ holdsTarget: true })));
  return steps.map(([action, frames]) => {
    if (!leftOut.includes(action[0])) act(...action);
    world.advance(0);
    for (let i = 0; i < frames; i++) world.advance(FRAME);
    return [lasting.position, lasting.target, lasting.up];
  });
}

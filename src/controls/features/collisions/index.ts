import type { Camera } from '../../../camera/camera.js';
import { toVec3, vector } from '../../../math/arithmetic.js';
import { callback, nonNegative, onlyKeys, positive } from '../../../math/checks.js';
import { dot, lengthOf, minus, plus, times } from '../../../math/tuples.js';
import type { Controls } from '../../controls.js';
import { defineFeature, withRecipe } from '../../define-feature.js';
import type { Feature, FeatureContext, FeatureHooks } from '../../feature.js';
import { Body } from './body.js';
import { Boom } from './boom.js';
import { type Cast, probe } from './probe.js';

export interface CollisionsOptions {
  /** Your ray cast against the walls and floors. Each engine adapter has a `createCast` that makes one. */
  cast: Cast;
  /** How far the eye stays from any surface, in world units. Default 0.3. */
  radius?: number;
  /** The highest step that can be climbed in walk mode, in world units. Default 0.4. */
  stepHeight?: number;
}

/** Eases the eye back out after collisions have been removed: a boom that meets nothing, until it is at full length. */
function letOut(controls: Controls, boom: Boom): void {
  boom.cast = () => undefined;
  let isOverruled = false;
  let remove: (() => void) | undefined;
  remove = controls.addFeature(
    defineFeature('collisions', () => ({
      stage: 'collisions',
      adjust(camera, seconds) {
        if (!isOverruled) boom.shorten(camera, seconds, true);
        if (isOverruled || !boom.isEasing) remove?.();
        return boom.isEasing && !isOverruled;
      },
      interrupt(cause, { position }) {
        isOverruled ||= cause === 'write' && position;
      },
    })),
  );
}

function setUp(
  controls: Controls,
  context: FeatureContext,
  { cast, radius, stepHeight }: Required<CollisionsOptions>,
): FeatureHooks {
  const { goal } = context;
  const boom = new Boom(cast, radius);
  const body = new Body(cast, radius, stepHeight);
  let { isBody } = goal;
  body.place(goal.shown);

  /** Makes the eye that the boom has pulled in the real one. */
  function keepBoom(): void {
    if (boom.isHolding) context.carry((smoothed) => boom.repeatOn(smoothed));
    boom.reset();
  }

  /** A body may have been looking through a wall, which an orbit must not swing it into. */
  function becomeBoom(): void {
    const { position, forward, distance } = goal.camera;
    const wall = probe(cast, vector(...position), vector(...forward), distance);
    if (wall) goal.setDistance(Math.max(wall.distance - radius, wall.distance / 2, radius / 100));
    boom.startFrom(goal.shown.position);
  }

  /** Changes between boom and body without moving a pixel. That has to wait for the end of a timed move. */
  function followMode(): void {
    if (isBody === goal.isBody || context.playing?.position) return;
    ({ isBody } = goal);
    if (isBody) {
      keepBoom();
      body.place(goal.shown);
    } else becomeBoom();
  }

  function moveBody(camera: Camera): void {
    // A timed move goes where it is told, and so does a teleport.
    if (context.playing?.position || context.subject?.hasJumped) body.place(camera);
    const wanted = camera.position;
    const normals = body.moveTo(camera, controls.mode.eyeHeight);
    if (normals.length === 0) return;
    const reached = toVec3(body.position);
    const setback = minus(reached, wanted);
    camera.setPosition(reached);
    context.carry((smoothed) => smoothed.setPosition(plus(smoothed.position, setback)));
    // Left alone, the goal would run on through the wall.
    for (const normal of normals) {
      const ahead = minus(goal.camera.position, context.smoothed.position);
      const push = times(normal, Math.max(-dot(ahead, normal), 0));
      if (lengthOf(push) > 0) goal.translate(push);
    }
  }

  return {
    stage: 'collisions',
    adjust(camera, seconds) {
      if (isBody) moveBody(camera);
      else boom.shorten(camera, seconds, context.playing !== undefined, context.subject);
      return boom.isEasing;
    },
    interrupt(cause, { position, orientation }) {
      // A move starts from what is seen.
      if (cause === 'move' && position) keepBoom();
      if (cause !== 'write' || !(position || orientation)) return;
      const { camera } = controls;
      if (boom.isHolding) {
        context.carry((smoothed) => smoothed.setView({ ...camera.getView(), lens: smoothed.lens }));
      }
      boom.spare(camera.position);
      body.place(camera);
    },
    reconfigure: followMode,
    constrain: followMode,
    dispose() {
      if (boom.isHolding) letOut(controls, boom);
    },
  };
}

/**
 * A feature that keeps the camera from passing through walls.
 *
 * An orbiting camera acts as a spring arm: it pulls in when a wall is in the way, and eases back out. With
 * `follow`, it also keeps the subject in sight, and keeps the shoulder offset and the near plane out of
 * walls. In walk and flight modes the camera slides along walls, and in walk mode it steps over anything up
 * to `stepHeight`.
 *
 * @throws TypeError if `cast` is not a function; RangeError if a size is negative, or `radius` is 0.
 * @example
 * ```ts
 * const floor: Cast = ({ origin, direction }) =>
 *   direction[1] < 0 ? { distance: -origin[1] / direction[1], normal: [0, 1, 0] } : undefined;
 * controls.addFeature(collisions({ cast: floor, radius: 0.5 }));
 * ```
 */
export function collisions(options: CollisionsOptions): Feature {
  const {
    cast,
    radius = 0.3,
    stepHeight = 0.4,
  } = onlyKeys('options', options, ['cast', 'radius', 'stepHeight']);
  callback('cast', cast);
  positive('radius', radius);
  nonNegative('stepHeight', stepHeight);
  const feature = defineFeature('collisions', (controls, context) =>
    setUp(controls, context, { cast, radius, stepHeight }),
  );
  return withRecipe(collisions, options, feature);
}

import { type Camera, cloneOf } from '../../../camera/camera.js';
import { callback, nonNegative, onlyKeys, positive } from '../../../math/checks.js';
import { distanceBetween, minus, plus } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Controls } from '../../controls.js';
import { defineFeature, withRecipe } from '../../define-feature.js';
import { easeAway, ViewGap } from '../../ease-away.js';
import type { Feature, FeatureContext, FeatureHooks } from '../../feature.js';
import { wallAlong } from './arm.js';
import { Body } from './body.js';
import { Boom } from './boom.js';
import { type Cast, Probe } from './probe.js';
import { stopAtWalls } from './stop-at-walls.js';

export interface CollisionsOptions {
  /** Your ray cast against the walls and floors. Each engine adapter has a `createCast` that makes one. */
  cast: Cast;
  /** How far the eye stays from any surface, in world units. Default 0.3. */
  radius?: number;
  /** The highest step that can be climbed in walk mode, in world units. Default 0.4. */
  stepHeight?: number;
  /**
   * The seconds for which something may hide the target or the subject before the camera moves for it.
   * Default 0.15, so that a post passes.
   */
  delay?: number;
}

/** Radians, or a share of the distance. */
const UNSEEN = 1e-9;

function setUp(
  controls: Controls,
  context: FeatureContext,
  { cast, radius, stepHeight, delay }: Required<CollisionsOptions>,
): FeatureHooks {
  const { goal, smoothed } = context;
  const probe = new Probe(cast, radius);
  const boom = new Boom(probe, delay);
  const body = new Body(probe, stepHeight);
  let { isBody } = goal;
  /** The camera before and after the boom, in the last update. */
  const [asked, shown] = [cloneOf(smoothed), cloneOf(smoothed)];
  /** Where a body starts, if that is not where the lasting eye was. */
  let start: Vec3 | undefined;
  /** Where the program put the eye. It stays there, wall or not, until something moves it. */
  let spared: Vec3 | undefined;
  /** Whether the move that is playing ends in the open. Then it may go through walls, and lands exactly. */
  let endsInOpen: boolean | undefined;
  /** Whether the last update put the eye elsewhere than the lasting one. */
  let isAside = distanceBetween(controls.camera.position, smoothed.position) > 0;

  /** A body's eye is the one that was seen. */
  function becomeBody(): void {
    if (boom.isHolding) {
      const [before, after] = [cloneOf(asked), cloneOf(shown)];
      context.carry((lasting) => {
        lasting.setPosition(plus(lasting.position, minus(after.position, before.position)));
        lasting.setDistance((lasting.distance * after.distance) / before.distance);
      });
      before.setView({ ...after.getView(), orientation: before.orientation });
      easeAway(controls, 'collisions', () => new ViewGap(before, after, 'eye'));
    }
    boom.reset();
    body.forget();
    start = smoothed.position;
  }

  /** A body may have been looking through a wall, which an orbit must not swing it into. */
  function becomeBoom(): void {
    // A bank may just have moved the lasting eye, so as to show it where it was.
    const eye = context.previous.position;
    const { position, forward, distance } = goal.camera;
    const wall = probe.feel(plus(eye, minus(position, smoothed.position)), forward, distance);
    if (wall) goal.setDistance(Math.max(wall.distance - radius, wall.distance / 2, radius / 100));
    boom.reset(eye);
    boom.foot.isBuried = true;
  }

  /** Changes between boom and body without moving a pixel. That has to wait for the end of a timed move. */
  function followMode(): void {
    if (isBody === goal.isBody || context.playing?.position) return;
    ({ isBody } = goal);
    if (isBody) becomeBody();
    else becomeBoom();
  }

  function hasClearEnd(): boolean {
    const end = cloneOf(smoothed);
    end.setView(controls.goalView);
    const wall = wallAlong(probe, end.target, minus([0, 0, 0], end.forward), end.distance);
    return !wall || wall.distance > end.distance;
  }

  function fitBoom(camera: Camera, seconds: number): boolean {
    if (spared && distanceBetween(spared, camera.position) === 0) return false;
    spared = undefined;
    const toPlace = !!context.playing?.toPlace;
    if (toPlace) endsInOpen ??= context.playing?.secondsLeft !== Infinity && hasClearEnd();
    // In no time nothing eases, so the same question has the same answer.
    const isRepeat = seconds === 0 && boom.eye && !context.isCut && !context.isSurvey;
    if (isRepeat && new ViewGap(asked, camera, 'target').size < UNSEEN) {
      if (boom.isHolding) camera.setView({ ...shown.getView(), lens: camera.lens });
      return boom.isBusy;
    }
    asked.setView(camera.getView());
    boom.fit(camera, context, seconds, toPlace && !!endsInOpen);
    shown.setView(camera.getView());
    return boom.isBusy;
  }

  return {
    stage: 'collisions',
    sweeps: true,
    track(lasting, seconds) {
      const from = start ?? context.previous.position;
      start = undefined;
      if (isBody) {
        const passes = context.playing?.toPlace || context.subject?.hasJumped;
        return !passes && body.move(lasting, from, context, seconds, controls.mode.eyeHeight);
      }
      if (!context.isCut && !context.playing && !context.isTracking) stopAtWalls(lasting, context, boom);
      return false;
    },
    adjust(camera, seconds) {
      const needsMore = !isBody && fitBoom(camera, seconds);
      isAside = distanceBetween(camera.position, smoothed.position) > UNSEEN * smoothed.distance;
      return needsMore;
    },
    interrupt(cause, { position }) {
      if (cause === 'move') endsInOpen = undefined;
      if (cause !== 'write' || !position) return;
      start = undefined;
      // A relative write leaves a pulled-in or banked eye where it is.
      if (isAside && distanceBetween(controls.camera.position, smoothed.position) > 0) return;
      spared = smoothed.position;
      boom.reset(spared);
    },
    reconfigure: followMode,
    constrain: followMode,
    dispose() {
      if (boom.isHolding) easeAway(controls, 'collisions', () => new ViewGap(asked, shown, 'target'));
    },
  };
}

/**
 * A feature that keeps the camera from passing through walls.
 *
 * No command takes the eye across a surface: it slides along. An orbiting camera is also a spring arm, which
 * eases in when something hides the target, and back out. With `follow` it looks ahead of the subject, rises
 * or swings where there is no room behind, and keeps the shoulder offset and the near plane out of walls. A
 * walker steps over anything up to `stepHeight`. A timed move to a place, and a direct change to the camera,
 * may go through walls.
 *
 * @throws TypeError if `cast` is not a function; RangeError if a size or `delay` is negative, or `radius` is 0.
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
    delay = 0.15,
  } = onlyKeys('options', options, ['cast', 'radius', 'stepHeight', 'delay']);
  callback('cast', cast);
  positive('radius', radius);
  nonNegative('stepHeight', stepHeight);
  nonNegative('delay', delay);
  const feature = defineFeature('collisions', (controls, context) =>
    setUp(controls, context, { cast, radius, stepHeight, delay }),
  );
  return withRecipe(collisions, options, feature);
}

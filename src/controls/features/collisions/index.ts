import { copy, dot, equal, magnitude, scale, subtract, vector } from '../../../math/arithmetic.js';
import { callback, nonNegative, onlyKeys, positive } from '../../../math/checks.js';
import type { Feature } from '../../feature.js';
import { type Hooks, Stage } from '../../hooks.js';
import { ORIENTATION, POSITION } from '../../pending.js';
import type { Rig } from '../../rig.js';
import { Body } from './body.js';
import { Boom, setLength } from './boom.js';
import { type Cast, probe } from './probe.js';

export interface CollisionsOptions {
  cast: Cast;
  /** The room that the eye keeps round it, in world units. Default 0.3. */
  radius?: number;
  /** The highest step that a walker climbs, in world units. Default 0.4. */
  stepHeight?: number;
}

const start = vector();
const correction = vector();

function install(rig: Rig, cast: Cast, radius: number, stepHeight: number): Hooks {
  const { current, shown, pending } = rig;
  const boom = new Boom(cast, radius);
  const body = new Body(cast, current.ground, radius, stepHeight);
  let wasBody = rig.mode.drag === 'look';
  /** Where the program put the eye. It stays there, wall or not, until something moves it. */
  let written: Float64Array | undefined;
  copy(body.position, shown.position);

  function adoptBoom(): void {
    setLength(current, Math.min(boom.length ?? Infinity, current.distance));
    boom.reset();
    pending.noteWrite();
  }

  /** Changes between boom and body without moving a pixel. */
  function followMode(): void {
    const isBody = rig.mode.drag === 'look';
    if (isBody === wasBody) return;
    wasBody = isBody;
    pending.pivotOn('eye');
    if (isBody) {
      adoptBoom();
      copy(body.position, current.position);
    } else {
      const wall = probe(cast, current.position, current.forward, current.distance);
      if (wall) current.distance = Math.max(wall.distance - radius, wall.distance / 2, radius / 100);
      written = current.position.slice();
    }
    pending.noteWrite();
    pending.needsShowing = true;
  }

  function moveBody(): void {
    // A timed move goes where it is told.
    if (rig.played & POSITION) copy(body.position, shown.position);
    if (equal(body.position, shown.position)) return;
    copy(start, body.position);
    body.moveTo(shown.position, rig.mode.eyeHeight);
    if (body.touched.length === 0) {
      copy(body.position, shown.position);
      return;
    }
    // Held against a wall, the body moves by rounding alone, which must not keep the frames coming.
    subtract(correction, body.position, start);
    if (magnitude(correction) < radius * 1e-9) copy(body.position, start);
    copy(shown.position, body.position);
    copy(current.position, body.position);
    pending.noteWrite();
    // Left alone, the goal would run on through the wall.
    pending.spreads = false;
    for (const normal of body.touched) {
      scale(correction, normal, Math.max(-dot(pending.left.shift, normal), 0));
      pending.shift(correction);
    }
  }

  return {
    stage: Stage.collisions,
    constrain: followMode,
    interrupt(parts, cause) {
      // A move starts from what is seen.
      if (cause === 'move') adoptBoom();
      if (cause !== 'write' || !(parts & (POSITION | ORIENTATION))) return;
      boom.reset();
      copy(body.position, shown.position);
      written = shown.position.slice();
    },
    displace(seconds) {
      if (wasBody) moveBody();
      else if (!written || !equal(written, shown.position)) {
        written = undefined;
        boom.shorten(shown, seconds, rig.played !== 0);
      }
    },
    isBusy: () => boom.isEasing,
  };
}

/**
 * Keeps the eye out of the scene. An orbiting camera pulls in before a wall and eases back out.
 * A walker or a flier slides along walls, and a walker passes over what is no higher than a step.
 *
 * @throws TypeError if `cast` is not a function; RangeError if a size is negative, or `radius` is 0.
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
  return { feature: 'collisions', install: (rig) => install(rig, cast, radius, stepHeight) };
}

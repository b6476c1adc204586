import type { Camera } from '../../../camera/camera.js';
import { NOISE } from '../../../math/arithmetic.js';
import { rotated, rotationBetween } from '../../../math/rotations.js';
import { distanceBetween, dot, lengthOf, minus, plus, times, unitOf } from '../../../math/tuples.js';
import type { FeatureContext } from '../../feature.js';
import { swingAs } from './arm.js';
import type { Boom } from './boom.js';
import { holdBackGoal } from './goal-at-walls.js';
import { gapTo } from './probe.js';

/**
 * Takes from an orbiting camera's lasting pose, for good, the part of this update's pan and dolly that a wall
 * has stopped. An orbit is left to the boom, which shortens, unless the target is on or behind that wall.
 */
export function stopAtWalls(lasting: Camera, context: FeatureContext, boom: Boom): void {
  const { previous, pivot } = context;
  const { eye, reach, probe } = boom;
  if (!eye) return;
  const rotation = rotationBetween(previous.orientation, lasting.orientation);
  const turnedTarget = plus(pivot, rotated(minus(previous.target, pivot), rotation));
  const growth = lasting.distance - previous.distance;
  // The eye may be pulled in, and then a dolly toward the target takes up the slack first.
  const length = reach.of(previous.distance);
  const stretch = growth > 0 ? growth : Math.min(lasting.distance - length, 0);
  const travel = minus(minus(lasting.target, turnedTarget), times(lasting.forward, stretch));
  const swing = minus(
    minus(turnedTarget, times(lasting.forward, length)),
    minus(previous.target, times(previous.forward, length)),
  );
  const wanted = plus(eye, plus(travel, swing));
  const noise = NOISE * (lasting.distance + lengthOf(eye));
  if (distanceBetween(wanted, eye) < noise) return;
  const setback = minus(boom.sweep(eye, wanted, lasting.worldUp), wanted);
  const depth = lengthOf(setback);
  if (depth < noise) return;

  const normal = unitOf(setback);
  const closing = Math.max(-dot(travel, normal), 0);
  const hasTurned = lengthOf(swing) > noise;
  const taken = hasTurned ? Math.min(depth, closing) : depth;
  const lost = closing > noise ? Math.min(taken / closing, 1) : 0;
  // A dolly out stops, where sliding would drag the target away. One that slides in keeps its pace.
  const back = growth > noise ? times(travel, -lost) : times(normal, taken);
  lasting.setPosition(plus(lasting.position, back));
  if (Math.abs(growth) > noise && lost > 0) {
    if (growth < 0) lasting.slide(0, 0, (stretch - growth) * -lost);
    lasting.setDistance(lasting.distance - growth * lost);
  } else if (!hasTurned) holdBackGoal(context, 'target', setback, boom.touching);

  const isBoomless =
    boom.foot.isBuried ||
    boom.touching.some((wall) => {
      const gap = gapTo(wall, lasting.target);
      return Math.abs(gap) <= probe.radius * (1 + 1e-6);
    });
  // No more is turned back than has just been turned.
  const turnedBack = Math.min(depth - taken, lengthOf(swing));
  if (turnedBack > noise && isBoomless) {
    const arm = minus(plus(wanted, back), pivot);
    swingAs(lasting, pivot, arm, plus(arm, times(normal, turnedBack)));
  }
}

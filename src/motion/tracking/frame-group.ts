import { type Camera, cloneOf } from '../../camera/camera.js';
import { withClipRange } from '../../camera/optics.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import type { FeatureContext, FeatureHooks } from '../../controls/feature.js';
import { NOISE, toVec3 } from '../../math/arithmetic.js';
import { callback, fail, nonNegative, onlyKeys } from '../../math/checks.js';
import { distanceBetween, minus } from '../../math/tuples.js';
import type { Bounds, Vec3 } from '../../math/types.js';
import { readBounds, type Solid, solid } from '../../queries/bounds.js';
import { viewHeight } from '../../queries/measures.js';
import { dollyToShow, type FitOptions, viewToFitAll } from '../../queries/view-to-fit.js';
import { AT_REST } from '../landing.js';
import { checkControls } from '../outcome.js';
import { shift, targetRole } from './hold.js';
import { evenLags, trailingStep, weakened } from './lag.js';
import { reportingOnce } from './readings.js';
import { Swing } from './swing.js';
import { Trail } from './trail.js';

export interface GroupOptions extends FitOptions {
  /**
   * Damping: the seconds in which the camera closes half of its gap to the best fit. 0 is rigid. Default
   * 0.25.
   */
  lag?: number;
}

/** The members of a group, and the view that fits them best. */
interface Fit {
  readonly shapes: readonly Solid[];
  readonly target: Vec3;
  /** The logarithm of the height that is seen at the target. */
  readonly size: number;
  readonly near: number;
  readonly far: number;
}

/** A dolly that is too small to see. */
const UNSEEN = 1.001;

/** Times the size that fits. A limit that keeps the target off the group would otherwise have it back away for ever. */
const FARTHEST = 20;

const sizeOf = (camera: Camera) => Math.log(viewHeight(camera, camera.distance));

/** Whether a member has appeared, or been teleported. The camera eases to that, where it keeps up with the rest. */
const hasLeapt = (from: Fit, to: Fit): boolean =>
  from.shapes.length !== to.shapes.length ||
  to.shapes.some(
    ({ center }, i) =>
      distanceBetween(toVec3(center), toVec3(from.shapes[i].center)) > Math.exp(from.size) / 2,
  );

function readGroup(group: () => readonly Bounds[]): Solid[] {
  const members = group();
  if (!Array.isArray(members)) fail("frameGroup's group", 'an array of bounds', members, TypeError);
  return members.flatMap((bounds, i) => {
    const shape = solid();
    return readBounds(shape, `frameGroup's bounds[${i}]`, bounds) ? [shape] : [];
  });
}

function setUp(context: FeatureContext, findFit: () => Fit | undefined, lag: number): FeatureHooks {
  const read = reportingOnce(findFit);
  let { landing } = context;
  let last = findFit();
  /** Where the target was left. If it is elsewhere now, something has panned. */
  let lastTarget = context.smoothed.target;
  let trail = new Trail(lastTarget, last?.target ?? lastTarget, context.smoothed);
  /** Whether the whole group has been in view. From then on the lag may use up the padding, but no more. */
  let isCaught = false;
  let isCut = false;
  let swing: Swing | undefined;

  function keepInView(lasting: Camera, from: Fit, to: Fit): void {
    const factor = dollyToShow(lasting, to.shapes);
    isCaught = factor < UNSEEN || (isCaught && !hasLeapt(from, to));
    const most = FARTHEST * Math.exp(to.size - sizeOf(lasting));
    if (isCaught && Math.min(factor, most) > 1 + NOISE) lasting.dolly(Math.min(factor, most));
  }

  function trailFit(lasting: Camera, from: Fit, to: Fit, seconds: number): void {
    const { target, distance } = lasting;
    if (landing && !isCut)
      trail = new Trail(target, from.target, context.smoothed).handOver(landing.target, distance);
    else if (isCut) trail = new Trail(to.target, to.target, context.smoothed);
    else trail.push(minus(target, lastTarget));
    if (landing) swing = Swing.of(minus(landing.target, landing.eye), lasting);
    swing?.advance(lasting, seconds, 'target');
    const { strength } = trail;
    trail.advance(to.target, seconds, evenLags(lag));
    const halfLife = isCut ? 0 : weakened(lag, (strength + trail.strength) / 2);
    [landing, isCut] = [undefined, false];

    shift(lasting, minus(trail.position, target), context);
    lastTarget = lasting.target;
    isCaught &&= !context.playing;
    // A move that rides on the group has the distance and the lens until it ends.
    if (context.playing) return;
    const growth = trailingStep(from.size - sizeOf(lasting), to.size - from.size, seconds, halfLife);
    if (Math.abs(growth) > NOISE) lasting.dolly(Math.exp(growth));
    lasting.setLens(withClipRange(lasting.lens, to.near, to.far));
    if (seconds > 0 || halfLife === 0) keepInView(lasting, from, to);
  }

  return {
    stage: 'follow',
    holdsTarget: true,
    track(lasting, seconds) {
      const [from, to] = [last, read()];
      last = to;
      if (!to || context.playing?.toPlace) {
        landing = context.landing ?? AT_REST;
        isCaught = false;
      } else trailFit(lasting, from ?? to, to, seconds);
      return true;
    },
    interrupt(cause) {
      isCut ||= cause === 'cut';
    },
  };
}

/**
 * A continuous zoom to fit: keeps a group of moving objects in view, while the user can still orbit. The
 * camera dollies, or zooms if it is orthographic, so that the group fits in what its insets leave uncovered.
 * Framing pauses during a path or a move to a place, and while the group is empty.
 *
 * @param group Returns the objects' bounding boxes or spheres. It is called on each update.
 * @returns A function that stops the framing. `controls.stop()`, `follow` or another `frameGroup` stops it
 * too.
 * @throws RangeError or TypeError for bad bounds or options. If the bounds become invalid later, one `update`
 * throws, and the camera waits until they are valid again.
 * @example
 * ```ts
 * frameGroup(controls, () => [{ center: player.position, radius: 1 }, bounds], { padding: 60 });
 * ```
 */
export function frameGroup(
  controls: Controls,
  group: () => readonly Bounds[],
  options: GroupOptions = {},
): () => void {
  checkControls(controls);
  callback('group', group);
  const { padding, lag = 0.25 } = onlyKeys('options', options, ['padding', 'lag']);
  nonNegative('lag', lag);

  function fitFor(camera: ReadonlyCamera): Fit | undefined {
    const shapes = readGroup(group);
    const fitted = cloneOf(camera);
    fitted.setView(viewToFitAll(camera, shapes, padding));
    const { near, far } = fitted.lens;
    return shapes.length ? { shapes, target: fitted.target, size: sizeOf(fitted), near, far } : undefined;
  }

  // Bad bounds or padding must throw before anything else is ended.
  fitFor(controls.camera);
  return targetRole.take(controls, 'frameGroup', (context) =>
    setUp(context, () => fitFor(context.smoothed), lag),
  );
}

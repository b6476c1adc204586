import { clamp, NOISE } from '../../../math/arithmetic.js';
import { fail, HUGE, object, onlyKeys } from '../../../math/checks.js';
import type { Box, Vec2 } from '../../../math/types.js';
import { warnOfDegrees } from '../../../math/warnings.js';
import { coordinate } from '../../../queries/bounds.js';

/** `[min, max]`. Either end may be infinite. */
export type Range = Vec2 | readonly number[];

/**
 * The options of `limits`. A range is `[min, max]`, and either end may be infinite. What is left out is not
 * limited.
 */
export interface Limits {
  /**
   * From the eye to the target, in world units. With `pick`, a dolly also stops the minimum away from a
   * surface.
   */
  distance?: Range;
  /**
   * The lens's magnification, where 1 is the lens that the controls began with. Use it to limit an
   * orthographic camera's dolly.
   */
  zoom?: Range;
  /** Radians, negative when looking down. `[-Math.PI / 2, 0]` keeps the eye from going below the target. */
  pitch?: Range;
  /**
   * Radians. The allowed arc runs rightward from the first to the second, so `[3, -3]` is the narrow arc
   * across ±π.
   */
  yaw?: Range;
  /**
   * The box that the target must stay in, which limits panning. In walk and flight modes it holds the eye
   * instead.
   */
  target?: Box;
  /** The eye's height in world units: above the globe, or along the world's up if there is no globe. */
  height?: Range;
  /**
   * Makes `target`, `yaw` and `pitch` bound the picture's edges and not its centre, as a 2D level or a part of a
   * panorama needs. Zooming out then stops when a range fills the picture. For `target` the picture is measured in
   * the plane through the target that faces the camera, or in map mode on the ground. Default false.
   */
  edges?: boolean;
}

/** Checked limits. What is not limited has the range {@link ANY}. */
export interface Ranges {
  readonly distance: Vec2;
  readonly zoom: Vec2;
  readonly height: Vec2;
  readonly pitch: Vec2;
  /** The sines of the pitches that are surely within range. */
  readonly rise: Vec2;
  /** Measured from `middleYaw`, so that the arc never crosses ±π. */
  readonly yaw: Vec2;
  readonly middleYaw: number;
  /** A range for each of the world's axes. */
  readonly box?: readonly Vec2[];
}

export const ANY: Vec2 = [-Infinity, Infinity];

/** Radians that no arc needs, even one that is given past a whole turn. */
const MOST_YAW = 10;

function checkRange(name: string, range: Range | undefined, least = -HUGE, most = HUGE): Vec2 {
  if (range === undefined) return ANY;
  const [min, max] = [range?.[0], range?.[1]];
  const isPair = range?.length === 2 && typeof min === 'number' && typeof max === 'number';
  if (!isPair) fail(name, '[min, max]', range, TypeError);
  if (!(min <= max)) fail(name, '[min, max] with min no more than max', range);
  if (max < least || min > most) fail(name, `a range that reaches into ${least} to ${most}`, range);
  return [min, max];
}

/** A whole turn or more is no limit. */
function checkArc(arc?: Range): Pick<Ranges, 'yaw' | 'middleYaw'> {
  const isAcrossSeam = arc?.length === 2 && arc[0] > arc[1];
  const [min, max] = checkRange('yaw', isAcrossSeam ? [arc[0], arc[1] + 2 * Math.PI] : arc);
  warnOfDegrees("the limit 'yaw'", [min, max], MOST_YAW);
  if (max - min >= 2 * Math.PI) return { yaw: ANY, middleYaw: 0 };
  return { yaw: [(min - max) / 2, (max - min) / 2], middleYaw: (min + max) / 2 };
}

const checkBox = (box: Box): Vec2[] =>
  ([0, 1, 2] as const).map((i) =>
    checkRange(`target's ${'xyz'[i]} range`, [coordinate(box.min, i), coordinate(box.max, i)]),
  );

export function checkLimits(limits: Limits): Ranges {
  const { distance, zoom, pitch, yaw, target, height } = onlyKeys('limits', limits, [
    'distance',
    'zoom',
    'pitch',
    'yaw',
    'target',
    'height',
    'edges',
  ]);
  const ranges = {
    distance: checkRange('distance', distance, 1e-25, 1e25),
    zoom: checkRange('zoom', zoom, 1e-4, 1e4),
    height: checkRange('height', height),
    pitch: checkRange('pitch', pitch, -Math.PI / 2, Math.PI / 2),
    ...checkArc(yaw),
    box: target === undefined ? target : checkBox(object('target', target)),
  };
  warnOfDegrees("the limit 'pitch'", ranges.pitch, Math.PI);
  const [lowest, highest] = ranges.pitch.map((angle) => Math.sin(clamp(angle, -Math.PI / 2, Math.PI / 2)));
  return { ...ranges, rise: [lowest + NOISE, highest - NOISE] };
}

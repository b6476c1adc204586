import { EVERYTHING } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { cameraAt, type Destination } from './destination.js';
import { AT_REST, velocitiesBetween } from './landing.js';
import { type BlendOptions, LiveBlend } from './live-blend.js';
import type { Script } from './script.js';

/** The script of a timed move to a destination that is read anew on each update. */
export function pursuit(
  locate: () => Destination,
  { start, end, ...options }: BlendOptions & Record<'start' | 'end', CameraState>,
  duration: number,
  ease: (time: number) => number,
): Script {
  const blend = new LiveBlend(start, end, options);
  let drift = AT_REST;
  return {
    duration,
    parts: EVERYTHING,
    setsDistance: true,
    prepare(seconds, present) {
      start.copySettings(present);
      const next = stateOf(cameraAt(start, locate(), 'destination', options.held));
      if (seconds > 0) drift = velocitiesBetween(end, next, seconds);
      end = next;
    },
    drift: () => drift,
    viewAt: (time) => (time === duration ? end : blend.at(ease(time / duration), start, end)),
  };
}

import { type Controls, pipelineOf } from '../../controls/controls.js';
import { defineFeature } from '../../controls/define-feature.js';
import type { FeatureContext, FeatureHooks } from '../../controls/feature.js';
import { clamp, wrapAngle } from '../../math/arithmetic.js';
import { after, nearest, rotated, rotationBetween, rotationOf, twistOf } from '../../math/rotations.js';
import type { Quat } from '../../math/types.js';
import { allowedFor } from '../allow.js';

/** Radians. A phone that lies still reports less, which is saved up, so that the frame loop can sleep. */
const STILL = 5e-4;
/** The radians of elevation between which the gaze's heading gives way to the phone's spin about the vertical. */
const [STEEP, UPRIGHT] = [1.1, 1.4];

/** From the phone's axes to the Earth's: east, north and up. */
function attitudeOf({ alpha, beta, gamma }: DeviceOrientationEvent): Quat | undefined {
  if (![alpha, beta, gamma].every(Number.isFinite)) return undefined;
  const [z, x, y] = [alpha, beta, gamma].map((degrees) => (Number(degrees) * Math.PI) / 180);
  return after(rotationOf([0, 0, z]), after(rotationOf([x, 0, 0]), rotationOf([0, y, 0])));
}

/** The yaw and the pitch between two attitudes. They go by the back of the phone, so the screen may be either way up. */
function turnBetween(from: Quat, to: Quat): number[] {
  const [before, now] = [from, to].map((attitude) => {
    const [east, north, up] = rotated([0, 0, -1], attitude);
    return { heading: Math.atan2(east, north), elevation: Math.atan2(up, Math.hypot(east, north)) };
  });
  const spin = -twistOf(nearest(rotationBetween(from, to)), [0, 0, 1])[0];
  const steepest = Math.max(Math.abs(before.elevation), Math.abs(now.elevation));
  const share = clamp((steepest - STEEP) / (UPRIGHT - STEEP), 0, 1);
  return [
    wrapAngle(now.heading - before.heading) * (1 - share) + spin * share,
    now.elevation - before.elevation,
  ];
}

/** It turns the camera from a hook, so that a hand's tremor interrupts no move, drag or inertia. */
function setUp(controls: Controls, context: FeatureContext): FeatureHooks {
  let last: Quat | undefined;
  let [yaw, pitch] = [0, 0];

  function read(event: DeviceOrientationEvent): void {
    const attitude = attitudeOf(event);
    if (!attitude) return;
    const isAllowed = allowedFor.get(controls)?.[context.goal.isBody ? 'look' : 'orbit'] !== false;
    if (last && controls.enabled && isAllowed) {
      const turn = turnBetween(last, attitude);
      [yaw, pitch] = [yaw + turn[0], pitch + turn[1]];
    }
    last = attitude;
    if (Math.hypot(yaw, pitch) > STILL) context.requestUpdate();
  }

  /** A hidden page gets no readings, and the phone may be anywhere when it comes back. */
  function startAfresh(): void {
    last = undefined;
  }

  addEventListener('deviceorientation', read);
  addEventListener('visibilitychange', startAfresh);
  return {
    advance({ isBody }) {
      if (Math.hypot(yaw, pitch) <= STILL) return;
      if (!context.playing?.orientation)
        context.coast(
          { start: [0, 0], cursor: [0, 0], total: [0, 0] },
          isBody ? 'lookAround' : 'orbit',
          yaw,
          pitch,
        );
      [yaw, pitch] = [0, 0];
    },
    dispose() {
      removeEventListener('deviceorientation', read);
      removeEventListener('visibilitychange', startAfresh);
    },
  };
}

/**
 * Lets the phone's turning turn the camera, from wherever it looks now and beside any drags. The horizon stays
 * level, and a timed move has the camera to itself. Call it from a tap, since iOS asks for permission then.
 *
 * @returns A promise of a function that detaches. It rejects, with the reason, if permission is refused or the page
 * has no orientation events, as without HTTPS.
 * @example
 * ```ts
 * canvas.onclick = () => attachGyroscope(controls).catch(({ message }) => console.log(message));
 * ```
 */
export async function attachGyroscope(controls: Controls): Promise<() => void> {
  pipelineOf(controls);
  if (typeof DeviceOrientationEvent === 'undefined')
    throw new Error('This page gets no orientation events. They need HTTPS, and a device with a gyroscope');
  const permission = await Object(DeviceOrientationEvent).requestPermission?.();
  if (permission === 'denied') throw new Error("Permission to read the device's orientation was denied");
  return controls.addFeature(defineFeature('gyroscope', setUp));
}

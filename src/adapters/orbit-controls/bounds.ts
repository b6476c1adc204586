// The limits and the auto-rotation of OrbitControls, as a feature that reads its settings afresh each time.
import { Vector3 } from 'three';
import type { Camera } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { bareFeature } from '../../controls/define-feature.js';
import type { Feature } from '../../controls/feature.js';
import type { Goal } from '../../controls/goal.js';
import { measure } from '../../controls/goal-camera.js';
import { viewOf } from '../../controls/goal-or-camera.js';
import { clamp, vector, wrapAngle } from '../../math/arithmetic.js';
import type { Vec2 } from '../../math/types.js';
import { azimuthOf, polarAngleOf, zoomOf } from './measures.js';
import { type OrbitSettings, STATE } from './settings.js';
import { type Step, takeStep } from './step.js';

/** Radians. three keeps this far from the poles, and helpers that call `lookAt` rely on it. */
const POLE_GAP = 1e-6;
const TURN = 2 * Math.PI;
/** Radians, or a relative change, that is only rounding. */
const SLACK = 1e-10;

/** Where limits cross, the lower one wins. One that is no number is no limit. */
const confined = (value: number, min: number, max: number): number =>
  Math.max(Math.min(value, Number.isNaN(Number(max)) ? Infinity : max), min || 0);

/** A distance or a zoom within its limits, and never 0. */
export const confinedSize = (value: number, min: number, max: number): number =>
  clamp(confined(value, min, max), 1e-20, 1e20);

const confinedPolar = (polar: number, { minPolarAngle, maxPolarAngle }: OrbitSettings) =>
  clamp(confined(polar, minPolarAngle, maxPolarAngle), POLE_GAP, Math.PI - POLE_GAP);

/** The allowed azimuths. An arc across ±π ends above π. */
function arcOf({ minAzimuthAngle, maxAzimuthAngle }: OrbitSettings): Vec2 | undefined {
  if (!Number.isFinite(minAzimuthAngle + maxAzimuthAngle)) return undefined;
  const [min, max] = [minAzimuthAngle, maxAzimuthAngle].map((end) =>
    Math.abs(end) > Math.PI ? end - Math.sign(end) * TURN : end,
  );
  return [min, max < min ? max + TURN : max];
}

/** Of an azimuth's values a turn apart, the nearest to the arc. */
const nearArc = (azimuth: number, [min, max]: Vec2) => (min + max) / 2 + wrapAngle(azimuth - (min + max) / 2);

function yawIntoArc(camera: ReadonlyCamera, arc?: Vec2): number {
  if (!arc) return 0;
  const azimuth = azimuthOf(camera);
  const near = nearArc(azimuth, arc);
  if (Math.abs(near - clamp(near, ...arc)) < SLACK) return 0;
  // From outside, three does not go across ±π to reach an arc that does not cross it.
  const from = arc[1] > Math.PI ? near : azimuth;
  return from - clamp(from, ...arc);
}

const [fromCursor, allowed] = [new Vector3(), new Vector3()];

const measures = vector();

/** A quick test that nearly every frame passes. */
function isWellWithin(camera: ReadonlyCamera, settings: OrbitSettings): boolean {
  const { minZoom, maxZoom, minTargetRadius, maxTargetRadius, minAzimuthAngle, maxAzimuthAngle } = settings;
  const hasRarerLimits =
    minZoom ||
    minTargetRadius ||
    Math.min(maxZoom, maxTargetRadius) < Infinity ||
    Number.isFinite(minAzimuthAngle + maxAzimuthAngle);
  if (hasRarerLimits) return false;
  measure(measures, camera);
  const polar = Math.acos(-measures[1]);
  return (
    measures[0] >= settings.minDistance &&
    measures[0] <= settings.maxDistance &&
    polar > Math.max(settings.minPolarAngle, 0.01) &&
    polar < Math.min(settings.maxPolarAngle, Math.PI - 0.01)
  );
}

/** The step that brings a camera within the limits, if it is outside them. */
function stepWithin(camera: ReadonlyCamera, settings: OrbitSettings): Step | undefined {
  if (isWellWithin(camera, settings)) return undefined;
  const { distance } = camera;
  const [polar, zoom] = [polarAngleOf(camera), zoomOf(camera, settings.object)];
  const radius = fromCursor.fromArray(camera.target).sub(settings.cursor).length();
  allowed.copy(fromCursor).setLength(confined(radius, settings.minTargetRadius, settings.maxTargetRadius));
  const step = {
    shift: allowed.sub(fromCursor),
    yaw: yawIntoArc(camera, arcOf(settings)),
    pitch: confinedPolar(polar, settings) - polar,
    farther: confinedSize(distance, settings.minDistance, settings.maxDistance) / distance,
    larger:
      zoom && settings.dialect.holdsZoom ? confinedSize(zoom, settings.minZoom, settings.maxZoom) / zoom : 1,
  };
  const { shift, yaw, pitch, farther, larger } = step;
  const excess = Math.hypot(shift.length() / (distance + radius), yaw, pitch, farther - 1, larger - 1);
  return excess > SLACK ? step : undefined;
}

function bringWithin(subject: Goal | Camera, settings: OrbitSettings): boolean {
  const step = stepWithin(viewOf(subject), settings);
  if (step) takeStep(subject, step);
  return step !== undefined;
}

/** @param turningTime Given a step's seconds, gives those for which to auto-rotate, if at all. */
export const boundsOf = (
  settings: OrbitSettings,
  turningTime: (seconds: number) => number | undefined,
): Feature =>
  bareFeature('OrbitControls', ({ pipeline }) => ({
    advance(goal, seconds) {
      const time = settings.autoRotate ? turningTime(seconds) : undefined;
      if (time === undefined) return false;
      if (settings.state === STATE.none && !pipeline.playing)
        goal.orbit(((settings.senses[0] * TURN * settings.autoRotateSpeed) / 60) * time, 0);
      return true;
    },
    limitTurn(turn, { camera }) {
      const polar = Math.PI / 2 + turn.fromPitch;
      turn.pitch = confinedPolar(polar + turn.pitch, settings) - polar;
      const arc = arcOf(settings);
      if (!arc) return;
      const azimuth = nearArc(azimuthOf(camera), arc);
      turn.yaw = azimuth - clamp(azimuth - turn.yaw, ...arc);
    },
    constrain: (goal) => void bringWithin(goal, settings),
    // A program's write, or a new limit, counts at once whatever the damping.
    track: (lasting) => void bringWithin(lasting, settings),
  }));

// The limits of camera-controls, for the moves that the controls inside make about a picked point.
import type { FeatureHooks } from '../../controls/feature.js';
import type { Mode } from '../../controls/mode.js';
import { orbitMode } from '../../controls/modes/orbit.js';
import { clampFrom, NOISE, shareWithin } from '../../math/arithmetic.js';
import { distanceBetween, minus, times } from '../../math/tuples.js';
import { pickRay } from '../../queries/project.js';
import { zoomOf } from '../orbit-controls/measures.js';
import type { Model } from './model.js';
import { offPoles, type Placing } from './orbit.js';
import type { CameraControlsSettings } from './settings.js';

/** @param ends Where the camera will come to rest. */
export const limitHooks = (model: Model, ends: () => Placing): FeatureHooks => ({
  limitTurn(turn) {
    const { azimuth, polar } = ends();
    const { minAzimuthAngle, maxAzimuthAngle, minPolarAngle, maxPolarAngle } = model.settings;
    turn.yaw = azimuth - clampFrom(azimuth, azimuth - turn.yaw, minAzimuthAngle, maxAzimuthAngle);
    turn.pitch =
      clampFrom(polar, polar + turn.pitch, offPoles(minPolarAngle), offPoles(maxPolarAngle)) - polar;
  },
  limitDolly({ depth, factor, zoom }, { camera }) {
    const { minDistance, maxDistance, minZoom, maxZoom } = model.settings;
    return Math.min(
      shareWithin(depth, factor, minDistance, maxDistance),
      shareWithin(zoomOf(camera, model.object) ?? 1, zoom, minZoom, maxZoom),
    );
  },
  constrain(goal) {
    const { boundary } = model;
    if (!goal.pending.isMoving || boundary.isEndless) return;
    const { target } = ends();
    goal.translate(minus(boundary.nearest(target), target));
  },
});

/** Orbit mode, whose dolly goes on at the limits if `infinityDolly` is set, through what it has closed in on. */
export const modeFor = (settings: CameraControlsSettings): Mode => ({
  ...orbitMode(),
  dolly(goal, factor, pixel) {
    const { camera } = goal;
    const { position } = camera;
    goal.dolly(factor, pixel);
    const limit = factor < 1 ? settings.minDistance : settings.maxDistance;
    if (!settings.infinityDolly || (factor > 1 && camera.distance < limit * (1 - NOISE))) return;
    const shortfall = limit * Math.abs(1 - factor) - distanceBetween(position, camera.position);
    const way = pixel ? pickRay(camera, ...pixel).direction : camera.forward;
    if (shortfall > 0) goal.translate(times(way, factor < 1 ? shortfall : -shortfall));
  },
});

// What all controls on a globe run.
import type { ShotPivot } from '../camera/ground.js';
import type { Lens } from '../camera/lens-types.js';
import { withClipRange } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { defineFeature } from '../controls/define-feature.js';
import type { Feature } from '../controls/feature.js';
import { DEFAULT_RATIO } from '../controls/features/clip-planes.js';
import type { Goal } from '../controls/goal.js';
import { REACH } from '../controls/picking.js';
import { setGround } from '../controls/upheavals.js';
import { dot, plus, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { planesOver } from './clip-planes.js';
import type { Ellipsoid } from './ellipsoid.js';
import { type GlobeGround, surfaceBefore } from './ground.js';
import { depthAhead } from './map-moves.js';
import { stepsOf } from './pending.js';
import { marginOf, terrainOf } from './terrain.js';

/** Lifting the eye moves it over other terrain, so it may take more than one try. */
const LIFTS = 4;
/** The share of its clearance that the eye keeps through a run of map pans. */
const PAN_CLEARANCE = 0.25;
/** Radii: 6 km on the Earth, which is about as far as the horizon is from a person. */
const SHORTEST_FAR = 1e-3;

/** Takes up where the mode wants it, and keeps the target from the planet's depths and a map's from the sky. */
export const upright = (shape: Ellipsoid, groundFor: (held: ShotPivot) => GlobeGround): Feature =>
  defineFeature('globe', (controls, { goal, smoothed, carry }) => {
    const { pipeline } = controls;

    /** A map moves at the scale of its target, and so would seem frozen if the ground were out of reach. */
    function groundBeyond(view: ReadonlyCamera): number | undefined {
      if (controls.mode.drag !== 'pan' || pipeline.features?.holdsTarget) return undefined;
      const reach = REACH * view.distance;
      const clearance = terrainOf(controls, shape).clearanceOf(view.position);
      if (clearance < reach) return undefined;
      // The target may be on a tower or a cliff.
      const depth = depthAhead(pipeline.picking, view) ?? clearance;
      return depth > reach ? depth : undefined;
    }

    const betterDistance = (view: ReadonlyCamera) =>
      surfaceBefore(shape, stateOf(view)) ?? groundBeyond(view);

    return {
      stage: 'follow',
      skipsIdle: true,
      reconfigure() {
        setGround(pipeline, groundFor(goal.held));
      },
      constrain(goal) {
        const distance = betterDistance(goal.camera);
        if (distance) goal.setDistance(distance);
      },
      interrupt(cause) {
        const distance = cause === 'write' && betterDistance(smoothed);
        if (distance) carry((view) => view.setDistance(distance));
      },
    };
  });

/** Keeps the eye above the terrain. */
export const aboveGround = (shape: Ellipsoid): Feature =>
  defineFeature('globe', (controls, context) => {
    const terrain = terrainOf(controls, shape);
    const margin = marginOf(shape);
    const forget = () => terrain.forget();
    // No updates need come at rest, to survey the terrain before the next command.
    controls.on('rest', forget);
    /** A drag's pace goes by the clearance, so without a floor to that it would creep up to a slope for ever. */
    let floor = 0;
    /** The height of the terrain under the eye at the last survey. */
    let surveyed = -Infinity;

    /** How far an eye must rise. Nothing if that is too little to matter. */
    function lackOf(eye: Vec3, least = margin): number {
      const lack = least - terrain.clearanceOf(eye);
      return lack > margin / 1000 ? lack : 0;
    }

    /** The eye's clearance. One that terrain has pushed up has none, and goes by its height over the target. */
    function roomOf({ position, distance, forward, worldUp }: ReadonlyCamera): number {
      const clearance = terrain.clearanceOf(position);
      return clearance > 2 * margin ? clearance : -distance * dot(forward, worldUp);
    }

    function lift(goal: Goal, lack: number): void {
      const { distance, worldUp } = goal.camera;
      const sine = Math.sin(goal.camera.getAngles().pitch) - lack / distance;
      const { remaining, lastStep } = stepsOf(goal);
      const isOrbiting = remaining.turns && lastStep === 'orientation';
      // An orbit stops at the ground, where lifting the whole camera would walk its target up into the sky.
      if (goal.held === 'target' && isOrbiting && sine > -1) goal.setAngles({ pitch: Math.asin(sine) });
      else goal.translate(times(worldUp, lack));
    }

    return {
      stage: 'collisions',
      reconfigure: forget,
      constrain(goal) {
        const { camera } = goal;
        if (stepsOf(goal).lastStep !== 'pan') floor = 0;
        else floor ||= Math.max(PAN_CLEARANCE * roomOf(camera), margin);
        for (let i = 0; i < LIFTS; i++) {
          const lack = lackOf(camera.position, floor || margin);
          if (!lack) break;
          lift(goal, lack);
        }
      },
      interrupt(cause) {
        if (cause === 'write') floor = 0;
      },
      track({ position }) {
        if (!context.isSurvey) return;
        // Terrain that is streamed changes.
        forget();
        const ground = shape.siteOf(position).height - terrain.clearanceOf(position);
        if (ground > surveyed + margin && lackOf(position)) context.constrainAgain();
        surveyed = ground;
      },
      adjust(camera) {
        const { position } = camera;
        const lack = lackOf(position);
        if (lack) camera.setPosition(plus(position, times(shape.siteOf(position).up, lack)));
      },
    };
  });

/** A lens whose far plane is made for a room would show nothing of a planet, and so gets planes that do. */
export const farEnough = (shape: Ellipsoid): Feature =>
  defineFeature('globe', (controls) => {
    let last: { readonly given: Lens; readonly fitted: Lens } | undefined;
    return {
      // `clipPlanes` comes later, and has the last word.
      stage: 'shake',
      skipsIdle: true,
      adjust(camera) {
        const { lens } = camera;
        if (lens.far > Math.max(SHORTEST_FAR * shape.radius, shape.siteOf(camera.position).height)) return;
        const planes = planesOver(terrainOf(controls, shape), camera, DEFAULT_RATIO);
        last = { given: lens, fitted: withClipRange(last?.given === lens ? last.fitted : lens, ...planes) };
        camera.setLens(last.fitted);
      },
    };
  });

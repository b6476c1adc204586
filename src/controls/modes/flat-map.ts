// Map mode's moves over a plane.
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { NOISE } from '../../math/arithmetic.js';
import { dot, minus, times } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { project, unproject } from '../../queries/project.js';
import type { MapMoves } from '../globe.js';
import type { Goal } from '../goal.js';
import { gripAt, REACH } from '../picking.js';
import { setDistanceNow } from '../scaling.js';

/** Radians below the horizon, at least, to which a flier's or a walker's gaze drops on entering. */
export const ENTRY_DIP = Math.PI / 6;

/**
 * The depth at which a pixel shows the ground: the level plane through the grabbed point or the target.
 * Nothing for the sky.
 */
function groundDepth({ camera, drag }: Goal, [x, y]: Vec2): number | undefined {
  const { worldUp, distance, target, lens } = camera;
  const start = unproject(camera, [x, y, 0]);
  const climb = dot(minus(unproject(camera, [x, y, distance]), start), worldUp) / distance;
  const depth = dot(minus(drag?.point ?? target, start), worldUp) / climb;
  return depth > NOISE * distance || lens.kind === 'orthographic' ? depth : undefined;
}

/** How firmly the ground at a depth is held. It fades toward the horizon, where a pixel would fling the camera. */
function gripOn({ camera }: Goal, depth = Infinity): number {
  const reaches = Math.abs(depth) / (REACH * camera.distance);
  return gripAt(reaches) / Math.max(reaches, 1) || 0;
}

/** Moves over the ground at the scale of the target, as if the map were seen from above. */
function glide(goal: Goal, dx: number, dy: number): void {
  const { camera } = goal;
  const [x, y, depth] = project(camera, camera.target);
  const offset = minus(unproject(camera, [x + dx, y + dy, depth]), camera.target);
  goal.walk(-dot(offset, camera.right), 0, -dot(offset, camera.up));
}

function pan(goal: Goal, dx: number, dy: number): void {
  const { camera, drag } = goal;
  const [x, y] = drag?.cursor ?? project(camera, camera.target);
  const depths = [[x, y] as const, [x + dx, y + dy] as const, drag?.start ?? ([x, y] as const)].map((pixel) =>
    groundDepth(goal, pixel),
  );
  const [from = 0, to = 0] = depths;
  const grip = Math.min(...depths.map((depth) => gripOn(goal, depth)));
  if (grip > 0) {
    const slip = minus(unproject(camera, [x, y, from]), unproject(camera, [x + dx, y + dy, to]));
    goal.translate(times(slip, grip));
  }
  if (grip < 1) glide(goal, dx * (1 - grip), dy * (1 - grip));
}

/** The depth of the ground at a pixel, to stand in for a missed pick. */
function groundAhead(goal: Goal, pixel?: Vec2): number | undefined {
  const depth = pixel && groundDepth(goal, pixel);
  return depth !== undefined && depth > 0 && depth < REACH * goal.camera.distance ? depth : undefined;
}

/** How far along the gaze a point must slide to come down to the height of another; 0 if the gaze is too flat. */
function slideToLevel({ forward, worldUp }: ReadonlyCamera, point: Vec3, level: Vec3): number {
  const descent = -dot(forward, worldUp);
  return descent < 1 / REACH ? 0 : dot(minus(point, level), worldUp) / descent;
}

function dolly(goal: Goal, factor: number, pixel?: Vec2): void {
  const { position, target, distance } = goal.camera;
  goal.dolly(factor, pixel, groundAhead(goal, pixel));
  const { camera } = goal;
  if (camera.lens.kind === 'orthographic') {
    // An orthographic zoom slides across the gaze, which lifts the camera. Sliding along it shows nothing.
    goal.slide(0, 0, slideToLevel(camera, camera.position, position));
  } else if (pixel && factor < 1 && camera.distance > distance && groundAhead(goal, pixel) === undefined) {
    // A dolly toward the horizon pushes the target ahead, which on a map is into the ground.
    const onGround = slideToLevel(camera, camera.position, target);
    if (onGround > 0) goal.setDistance(onGround);
  }
}

/** The depth that a run of zooms is aimed at where nothing is picked, and the distance that it last left. */
const zoomRuns = /* @__PURE__ */ new WeakMap<Goal, { depth: number; distance: number }>();

/** A zoom to a pixel slides across the gaze, which lifts the target. So that is put back on the ground. */
function zoomLens(goal: Goal, factor: number, pixel?: Vec2): void {
  const { camera } = goal;
  const { target, distance } = camera;
  const last = zoomRuns.get(goal);
  const depth = last && Math.abs(last.distance / distance - 1) < 1e-9 ? last.depth : distance;
  goal.zoom(factor, pixel, depth);
  const toGround = slideToLevel(camera, camera.position, target);
  if (pixel && toGround > 0) setDistanceNow(goal, toGround);
  zoomRuns.set(goal, { depth, distance: camera.distance });
}

const zoom = (goal: Goal, factor: number, pixel?: Vec2): void =>
  goal.camera.lens.kind === 'orthographic' ? dolly(goal, 1 / factor, pixel) : zoomLens(goal, factor, pixel);

function focus(goal: Goal, pixel: Vec2): void {
  const { target, lens } = goal.camera;
  const depth = groundAhead(goal, pixel);
  goal.focus(pixel, depth);
  if (lens.kind === 'orthographic' && depth === undefined)
    goal.slide(0, 0, slideToLevel(goal.camera, goal.camera.target, target));
}

/** A body's target is in the air, and an orbit about it would swing the eye. So the gaze drops to the ground. */
function lookDown(goal: Goal, pitchRange: Vec2): void {
  const { pitch } = goal.camera.getAngles();
  goal.lookAround(0, pitch > pitchRange[1] ? -ENTRY_DIP - pitch : 0, pitchRange);
  const { camera } = goal;
  const [x, y] = project(camera, camera.target);
  const ground = goal.rules.picking.cast([x, y], camera);
  const depth = ground ? project(camera, ground)[2] : 0;
  if (depth > NOISE * camera.distance) goal.setDistance(depth);
}

export const FLAT_MAP: MapMoves = { lookDown, glide, pan, dolly, zoom, focus };

// A game in any convention. Tests give places as (right, up, forward) of a level camera at yaw 0.
import { Camera, Controls, conventions, project } from 'eyepoint';
import { add, angleBetween, distance, dot, times } from './geometry.js';
import { sceneOf } from './scenes.js';

/** Both handednesses, three ups, and a node whose axes are not the world's. */
export const GAME_CONVENTIONS = ['openGL', 'unity', 'unreal', 'blender', 'openCV'];

export function gameIn(name = 'openGL') {
  const convention = conventions[name];
  const { right, up, forward } = new Camera({ convention });
  const axes = [right, up, forward];
  const at = (...place) => place.reduce((sum, amount, i) => add(sum, times(axes[i], amount)), [0, 0, 0]);
  const local = (point) => axes.map((axis) => dot(point, axis));

  /** Controls whose camera looks at the origin from behind. */
  function controlsAt(eye = [0, 0, -5], options = {}, cameraOptions = {}) {
    const view = { position: at(...eye), target: [0, 0, 0] };
    return new Controls(new Camera({ convention, viewport: [800, 600], ...view, ...cameraOptions }), options);
  }

  function wallsOf(...boxes) {
    const sorted = (a, b) => [Math.min, Math.max].map((pick) => a.map((value, i) => pick(value, b[i])));
    return sceneOf(...boxes.map(([a, b]) => sorted(at(...a), at(...b))));
  }

  return { at, local, controlsAt, wallsOf };
}

export const pixelOf = (camera, point) => project(camera, point).slice(0, 2);

/** The larger of the angles by which two views' gazes and ups differ. */
export const turnBetween = (a, b) => Math.max(angleBetween(a.forward, b.forward), angleBetween(a.up, b.up));

/** Records a camera's frames, to judge how smoothly it moved. */
export function recorderOf(camera, rate = 60) {
  const frames = [camera.clone()];
  const velocities = () =>
    frames
      .slice(1)
      .map(({ position }, i) => position.map((x, axis) => (x - frames[i].position[axis]) * rate));
  const most = (values, measure) => Math.max(...values.slice(1).map((value, i) => measure(value, values[i])));
  return {
    frames,
    record: () => frames.push(camera.clone()),
    velocities,
    /** The most that the eye's velocity changed from one frame to the next, in units a second. */
    worstKick: () => most(velocities(), distance),
    worstStep: () => most(frames, (a, b) => distance(a.position, b.position)),
    worstTurn: () => most(frames, turnBetween),
  };
}

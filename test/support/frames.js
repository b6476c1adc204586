// Runs controls as a frame loop would.
import { Controls } from 'eyepoint';
import { standardCamera } from './geometry.js';

export const FRAME = 1 / 60;
export const RATES = [15, 30, 60, 90, 144, 240];

export const standardControls = (options, cameraOptions) =>
  new Controls(standardCamera(cameraOptions), options);

/** Updates until rest, and returns the seconds that it took. */
export function settle(controls, onFrame, frame = FRAME) {
  let frames = 0;
  for (; controls.active; frames++) {
    if (frames * frame > 60) throw new Error('The controls did not come to rest in a minute');
    controls.update(frame);
    onFrame?.();
  }
  return frames * frame;
}

/** Updates for a whole number of frames. `before` issues the input of each. */
export function run(controls, seconds, { rate = 60, before, after } = {}) {
  for (let i = 0; i < Math.round(seconds * rate); i++) {
    before?.(1 / rate, i / rate);
    controls.update(1 / rate);
    after?.((i + 1) / rate);
  }
}

/** How far apart the two most different of some lists of numbers are. */
export const spread = (samples) =>
  Math.max(...samples.flatMap((a) => samples.map((b) => Math.hypot(...a.map((x, i) => x - b[i])))));

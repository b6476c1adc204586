// Between a path and its frames.

import { cameraFromJSON } from '../../camera/json.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { callback, fail, onlyKeys, positive } from '../../math/checks.js';
import { createPath, type Path } from '../../motion/path.js';
import type { NamedCamera } from '../types.js';
import { frameName } from './names.js';

export const FPS = 30;
const MOST_FRAMES = 1e6;

/** From 0 to no later than the duration. */
export function frameTimes(duration: number, fps: number): number[] {
  const length = Math.floor(duration * fps + 1e-9) + 1;
  if (length > MOST_FRAMES) fail('the number of frames', `at most ${MOST_FRAMES}`, length);
  return Array.from({ length }, (_, i) => i / fps);
}

/**
 * Samples a camera path at a frame rate, so that `writeCameras` can export it as an animation or a trajectory. Frames
 * are named `'000000'`, `'000001'` and so on, and have the viewport of the camera that the path was made with. A loop
 * leaves out the frame that would repeat its first.
 *
 * @param options.fps Frames a second. Default 30.
 * @throws RangeError if `fps` is not positive, or there would be over a million frames.
 * @example
 * ```ts
 * const written = writeCameras(framesOf(path, { fps: 24 }), 'nerfstudio-path');
 * for (const { name, bytes } of written.files) save(name, bytes);
 * ```
 */
export function framesOf(path: Path, options: { fps?: number } = {}): NamedCamera[] {
  callback('path.viewAt', path?.viewAt);
  const { fps = FPS } = onlyKeys('options', options, ['fps']);
  const owner = cameraFromJSON(path.toJSON().camera);
  const times = frameTimes(path.duration, positive('fps', fps)).filter(
    (time) => !path.loop || time < path.duration - 1e-9,
  );
  return times.map((time, i) => {
    const camera = owner.clone();
    camera.setView(path.viewAt(time));
    return { name: frameName(i), camera, time };
  });
}

/**
 * Makes a smooth camera path through some cameras, in their order, for `playPath`. If all have a `time`, the path keeps
 * that timing and starts at 0. Otherwise it moves at an even speed, and lasts 2 s for each camera after the first.
 *
 * @throws RangeError if there are no cameras, or their times do not increase.
 * @example
 * ```ts
 * await playPath(controls, pathOf(readCameras(files, { animation: true }).cameras));
 * ```
 */
export function pathOf(cameras: readonly NamedCamera<ReadonlyCamera>[]): Path {
  if (!Array.isArray(cameras) || cameras.length === 0)
    fail('cameras', 'an array of one or more { name, camera }', cameras);
  const isTimed = cameras.every(({ time }) => time !== undefined);
  const keys = cameras.map(({ camera, time }) => ({
    ...camera.getView(),
    ...(isTimed && { time: time - cameras[0].time }),
  }));
  return createPath(cameras[0].camera, keys, { pivot: 'eye' });
}

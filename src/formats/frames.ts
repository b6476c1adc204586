// Between a path and its frames.

import { cameraFromJSON } from '../camera/json.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { callback, fail, onlyKeys, positive } from '../math/checks.js';
import { createPath, type Path } from '../motion/path.js';
import { frameName } from './names.js';
import type { NamedCamera } from './types.js';

export const FPS = 30;
const MOST_FRAMES = 1e6;

/** From 0 to no later than the duration. */
export function frameTimes(duration: number, fps: number): number[] {
  const length = Math.floor(duration * fps + 1e-9) + 1;
  if (length > MOST_FRAMES) fail('the number of frames', `at most ${MOST_FRAMES}`, length);
  return Array.from({ length }, (_, i) => i / fps);
}

/**
 * A path as timed cameras, to write in any format. They have the viewport of the camera that the path was made with.
 * A loop leaves out the frame that would repeat its first.
 *
 * @param options.fps Frames a second. Default 30.
 * @example
 * ```ts
 * const { files } = writeCameras(framesOf(path, { fps: 24 }), 'nerfstudio-path');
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
 * The path through some cameras: at their times, from 0, if all have one, and otherwise at an even speed.
 *
 * @throws RangeError if there are none, or their times do not rise.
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

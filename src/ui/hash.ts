import { cameraOf } from '../camera/camera.js';
import { hasPerspective } from '../camera/lenses.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import { fail, onlyKeys, TINY } from '../math/checks.js';
import type { Destination } from '../motion/destination.js';
import { moveTo } from '../motion/move-to.js';
import { viewWithProjection } from '../queries/view-with-projection.js';
import { Part } from './part.js';

export interface HashOptions {
  /** The name of the view's field in the address. Give each view of a page its own. Default `'eye'`. */
  name?: string;
}

const VERSION = '1';
const DEGREES = 180 / Math.PI;
/** Milliseconds between two writes. Safari throws at more than 100 in 30 seconds. */
const INTERVAL = 350;
/** The share of the view's height to which numbers are rounded: under half a pixel on a large screen. */
const PRECISION = 2e-4;

/** A number in as few digits as keep it within a step. */
const briefly = (value: number, step: number): number =>
  Number(value.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(step)), 0), 100)));

/** `1,x,y,z,yaw,pitch,roll,distance,height,p`: degrees at the eye, the height seen at the target, and `p` or `o`. */
function textOf(state: CameraState): string {
  const { distance, halfSize, lens } = state;
  const step = PRECISION * 2 * halfSize;
  const atEye = cameraOf(state);
  atEye.setDistance(TINY);
  const { yaw, pitch, roll } = atEye.getAngles();
  return [
    VERSION,
    ...atEye.position.map((part) => briefly(part, step)),
    ...[yaw, pitch, roll].map((angle) =>
      briefly(angle * DEGREES, Math.min(step / distance, PRECISION) * DEGREES),
    ),
    ...[distance, 2 * halfSize].map((length) => briefly(length, PRECISION * length)),
    hasPerspective(lens) ? 'p' : 'o',
  ].join();
}

/** The lens keeps its kind and its planes where it can. It throws for numbers that no camera can have. */
function destinationOf(text: string, present: CameraState): Destination | undefined {
  const [, numbers, projection] = /^1((?:,-?[\d.]+(?:e[-+]?\d+)?){8}),([po])$/.exec(text) ?? [];
  if (!numbers) return undefined;
  const [x, y, z, yaw, pitch, roll, distance, height] = numbers.slice(1).split(',').map(Number);
  const camera = cameraOf(present);
  camera.setDistance(distance);
  camera.setLens(viewWithProjection(camera, projection === 'p' ? 'perspective' : 'orthographic').lens);
  const zoom = (2 * stateOf(camera).halfSize) / height;
  if (!(Math.abs(zoom - 1) < 2 * PRECISION)) camera.zoom(zoom);
  const angles = { yaw: yaw / DEGREES, pitch: pitch / DEGREES, roll: roll / DEGREES };
  return { position: [x, y, z], ...angles, distance, lens: camera.lens };
}

/**
 * Keeps the view in the page's address, as `#eye=1,…`, so that a link or a reload shows it again. The camera starts
 * at the view that is there, and follows a link within the page. Other fields between `&`s are left as they are, no
 * history is added, and a malformed view is ignored. Call it once you have set the camera's first view.
 *
 * @returns A function that stops it. The address stays as it is.
 * @throws RangeError if `name` is not letters, digits, `-` and `_`.
 * @example
 * ```ts
 * attachHash(controls);
 * ```
 */
export function attachHash(controls: Controls, options: HashOptions = {}): () => void {
  const pipeline = pipelineOf(controls);
  const { name = 'eye' } = onlyKeys('options', options, ['name']);
  if (typeof name !== 'string' || !/^[\w-]+$/.test(name)) fail('name', 'letters, digits, - and _', name);
  const part = new Part(controls);
  const fields = () => location.hash.slice(1).split('&').filter(Boolean);
  const isOurs = (field: string) => field.startsWith(`${name}=`);
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The view that needs no writing: at first the page's own, so that a plain address stays plain. */
  let known = '';

  function present(): string {
    pipeline.sync();
    return textOf(pipeline.destination);
  }

  function read(duration?: number): void {
    try {
      const text = decodeURIComponent(fields().find(isOurs) ?? '').slice(name.length + 1);
      const destination = text !== present() && destinationOf(text, pipeline.destination);
      if (destination) moveTo(controls, destination, { duration });
    } catch {
      // Anyone may edit an address. A move that is refused has changed nothing.
    }
    known = present();
  }

  function write(): void {
    timer = undefined;
    if (present() === known) return;
    known = present();
    const all = fields();
    const place = all.findIndex(isOurs);
    all[place < 0 ? all.length : place] = `${name}=${known}`;
    // A whole address, since a page's <base> would change the path of a bare fragment.
    history.replaceState(history.state, '', Object.assign(new URL(location.href), { hash: all.join('&') }));
  }

  read(0);
  part.listen(window, 'hashchange', () => read());
  part.onClose(
    controls.camera.onChange(() => {
      timer ??= setTimeout(write, INTERVAL);
    }),
  );
  part.onClose(() => clearTimeout(timer));
  return part.close;
}

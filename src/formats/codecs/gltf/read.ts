import * as z from 'zod';
import { Camera } from '../../../camera/camera.js';
import type { Lens } from '../../../camera/lens-types.js';
import { perspective } from '../../../camera/lenses.js';
import { lensOf, opticsOf } from '../../../camera/optics.js';
import { positive } from '../../../math/checks.js';
import type { Vec2 } from '../../../math/types.js';
import type { Reading } from '../../format.js';
import type { Input } from '../../parsing/input.js';
import { otherKeys } from '../../scene/extras.js';
import { frameName } from '../../scene/names.js';
import { ASSUMED_HEIGHT } from '../../scene/pinhole.js';
import { setRows } from '../../scene/pose-matrix.js';
import { warnOfLoss } from '../../scene/warnings.js';
import type { NamedCamera, Scene } from '../../types.js';
import { Animations } from './animation.js';
import {
  index,
  isDistorted,
  nodeSchema,
  numbers,
  type Placement,
  parentsOf,
  placementsOf,
  rowsAt,
} from './nodes.js';

/** What is assumed where neither the file nor the caller says. */
const ASSUMED_ASPECT = 16 / 9;
/** Keys that only serve others, whose loss is named. */
// biome-ignore format: one line
const PLUMBING = ['scene', 'accessors', 'bufferViews', 'buffers', 'samplers', 'extensionsUsed', 'extensionsRequired'];

const common = {
  name: z.string().optional(),
  extras: z
    .object({ imageSize: numbers(2) })
    .optional()
    .catch(undefined),
};
const cameraSchema = z.discriminatedUnion('type', [
  z.object({
    ...common,
    type: z.literal('perspective'),
    perspective: z.object({
      yfov: z.number(),
      aspectRatio: z.number().positive().optional(),
      znear: z.number(),
      zfar: z.number().optional(),
    }),
  }),
  z.object({
    ...common,
    type: z.literal('orthographic'),
    orthographic: z.object({ xmag: z.number(), ymag: z.number(), znear: z.number(), zfar: z.number() }),
  }),
]);
const gltfSchema = z.object({
  asset: z.object({ version: z.string().startsWith('2.', 'only glTF 2 is supported') }),
  cameras: z.array(cameraSchema).default([]),
  nodes: z.array(nodeSchema).default([]),
  scenes: z.array(z.object({ nodes: z.array(index).optional() })).default([]),
});

function cameraOf(given: z.infer<typeof cameraSchema>, name: string, { givenSize, warn }: Reading): Camera {
  const { znear: near, zfar: far = Infinity } =
    given.type === 'perspective' ? given.perspective : given.orthographic;
  const aspect =
    given.type === 'perspective'
      ? given.perspective.aspectRatio
      : positive('xmag', Math.abs(given.orthographic.xmag)) /
        positive('ymag', Math.abs(given.orthographic.ymag));
  if (given.type === 'orthographic' && Math.min(given.orthographic.xmag, given.orthographic.ymag) < 0)
    warn('The sign of a negative xmag or ymag, which mirrors the picture, was left out', name);
  const known = given.extras?.imageSize ?? givenSize(name);
  if (!known)
    warn(
      `glTF has no image size, so a height of ${ASSUMED_HEIGHT} was assumed; give one with the imageSize option, or --image-size`,
    );
  const width = ASSUMED_HEIGHT * (aspect ?? ASSUMED_ASPECT);
  const viewport: Vec2 = known
    ? [known[0], known[1]]
    : [Math.abs(width - Math.round(width)) < 1e-3 ? Math.round(width) : width, ASSUMED_HEIGHT];
  const ownAspect = positive('the image width', viewport[0]) / positive('the image height', viewport[1]);
  const stretch = Math.abs((aspect ?? ownAspect) / ownAspect - 1);

  let lens: Lens;
  if (given.type === 'perspective' && stretch < 1e-6)
    lens = perspective({ fovY: given.perspective.yfov, near, far });
  else {
    const b = Number(given.type === 'perspective');
    const halfHeight =
      given.type === 'perspective'
        ? opticsOf(perspective({ fovY: given.perspective.yfov }), 1, 1).halfHeight
        : Math.abs(given.orthographic.ymag);
    const halfWidth = halfHeight * (stretch < 1e-6 ? ownAspect : (aspect ?? ownAspect));
    lens = lensOf({ a: 1 - b, b, centerX: 0, centerY: 0, halfWidth, halfHeight, near, far }, viewport);
  }
  if (stretch > 0.01 && !given.extras?.imageSize)
    warn("The image size has another aspect than the file's, so its pixels are not square", name);
  return new Camera({ lens, viewport });
}

export function readGltf(input: Input, reading: Reading): Scene {
  const { document } = input;
  const { warn } = reading;
  const { cameras, nodes, scenes } = document.check(gltfSchema);
  const parents = parentsOf(document, nodes);
  const placements = placementsOf(document, nodes, parents);
  const animations = reading.animation ? new Animations(input, nodes, parents, reading) : undefined;
  const make = (i: number, name: string) =>
    document.at(['cameras', i], () => cameraOf(cameras[i], name, reading));

  function camerasAt(i: number, used: number): NamedCamera[] {
    const placement = placements.get(i);
    if (!cameras[used]) throw new RangeError(`camera ${used} does not exist`);
    if (!placement) throw new RangeError('its ancestors form a cycle');
    const name = nodes[i].name ?? cameras[used].name ?? `camera ${used}`;
    const camera = make(used, name);
    if (isDistorted(placement))
      warn('A mirror or an uneven scale was ignored, as the specification says', name);
    const placed = (at: Placement) => setRows(camera.clone(), rowsAt(at), 'RUB', () => {});
    const frames = animations?.framesOf(i) ?? [];
    if (frames.length === 0) return [{ name, camera: placed(placement) }];
    return frames.map(([time, at], k) => ({ name: frameName(k), camera: placed(at), time }));
  }

  const placed = nodes.flatMap(({ camera }, i) =>
    camera === undefined ? [] : [document.at(['nodes', i], () => camerasAt(i, camera))],
  );
  const used = new Set(nodes.map(({ camera }) => camera));
  const unplaced = cameras.flatMap(({ name = '' }, i) =>
    used.has(i) ? [] : { name: name || `camera ${i}`, camera: make(i, name) },
  );
  for (const { name } of unplaced) warn('Cameras that no node uses were put at the origin', name);
  if (scenes.length > 1) warn(`The file has ${scenes.length} scenes, and the cameras of all were read`);

  const animated = placed.find(([{ time }]) => time !== undefined);
  const others = otherKeys(document.value, [...Object.keys(gltfSchema.shape), ...PLUMBING, 'animations']);
  warnOfLoss(warn, Object.keys(others));
  if (document.has('animations') && !animated)
    warn(
      animations
        ? 'No animation moves a camera'
        : 'Animations were left out; the animation option, or --animation, reads a camera as frames',
    );
  if (animated && placed.length + unplaced.length > 1)
    warn('Only the first camera that is animated was read');
  return { cameras: animated ?? [...placed.flat(), ...unplaced] };
}

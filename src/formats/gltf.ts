import * as z from 'zod';
import { Camera } from '../camera/camera.js';
import { conventions } from '../camera/conventions.js';
import { NO_INSETS } from '../camera/insets.js';
import type { Lens } from '../camera/lens-types.js';
import { perspective } from '../camera/lenses.js';
import { lensOf, opticsOf } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { composeMatrix, type Matrix, matrix, multiplyMatrices, quaternion } from '../math/arithmetic.js';
import { positive, readUnit } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';
import type { Document } from './document.js';
import { FormatError, jsonFile } from './files.js';
import { glbOfJson } from './glb.js';
import { setColumns, withNodeOf } from './pinhole.js';
import type { Reading, Scene, Warn, Writer } from './types.js';

/** What is assumed where neither the file nor the caller says. */
const [ASSUMED_HEIGHT, ASSUMED_ASPECT] = [1080, 16 / 9];

const numbers = (length: number) => z.array(z.number()).length(length).optional();
const index = z.int().nonnegative();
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
const nodeSchema = z.object({
  name: z.string().optional(),
  camera: index.optional(),
  children: z.array(index).optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
});
const gltfSchema = z.object({
  asset: z.object({ version: z.string().startsWith('2.', 'only glTF 2 is supported') }),
  cameras: z.array(cameraSchema).default([]),
  nodes: z.array(nodeSchema).default([]),
});

type Node = z.infer<typeof nodeSchema>;

function localMatrix({
  matrix: given,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: Node): Matrix {
  if (given) return Float64Array.from(given);
  const local = matrix();
  composeMatrix(
    local,
    readUnit('rotation', rotation, quaternion()),
    Float64Array.from(translation),
    Float64Array.from(scale),
  );
  return local;
}

/** From the roots down, without recursion. A node that this does not reach is in a cycle. */
function worldMatrices(document: Document, nodes: Node[]): Map<number, Matrix> {
  const children = new Set<number>();
  nodes.forEach((node, i) => {
    for (const child of node.children ?? []) {
      const fault = !nodes[child] ? 'does not exist' : children.has(child) && 'has two parents';
      if (fault) throw new FormatError(document.place(['nodes', i, 'children']), `node ${child} ${fault}`);
      children.add(child);
    }
  });
  const local = (i: number) => document.at(['nodes', i], () => localMatrix(nodes[i]));
  const worlds = new Map([...nodes.keys()].filter((i) => !children.has(i)).map((i) => [i, local(i)]));
  for (const [parent, world] of worlds) {
    for (const child of nodes[parent].children ?? []) {
      const product = local(child);
      multiplyMatrices(product, world, product);
      worlds.set(child, product);
    }
  }
  return worlds;
}

function cameraOf(given: z.infer<typeof cameraSchema>, name: string, { imageSize, warn }: Reading): Camera {
  const { znear: near, zfar: far = Infinity } =
    given.type === 'perspective' ? given.perspective : given.orthographic;
  const aspect =
    given.type === 'perspective'
      ? given.perspective.aspectRatio
      : positive('xmag', given.orthographic.xmag) / positive('ymag', given.orthographic.ymag);
  const known = given.extras?.imageSize ?? imageSize;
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
        : given.orthographic.ymag;
    const halfWidth = halfHeight * (stretch < 1e-6 ? ownAspect : (aspect ?? ownAspect));
    lens = lensOf({ a: 1 - b, b, centerX: 0, centerY: 0, halfWidth, halfHeight, near, far }, viewport);
  }
  if (stretch > 0.01 && !given.extras?.imageSize)
    warn("The image size has another aspect than the file's, so its pixels are not square", name);
  return new Camera({ lens, viewport });
}

export function readGltf(document: Document, reading: Reading): Scene {
  const { cameras, nodes } = document.check(gltfSchema);
  const worlds = worldMatrices(document, nodes);
  const make = (i: number, name: string) =>
    document.at(['cameras', i], () => cameraOf(cameras[i], name, reading));
  const placed = nodes.flatMap(({ name: nodeName, camera: used }, i) =>
    used === undefined
      ? []
      : document.at(['nodes', i], () => {
          const world = worlds.get(i);
          if (!cameras[used]) throw new RangeError(`camera ${used} does not exist`);
          if (!world) throw new RangeError('its ancestors form a cycle');
          const name = nodeName ?? cameras[used].name ?? `camera ${used}`;
          const columns = [1, 1, -1, 1].map((sign, column) =>
            [...world.subarray(4 * column, 4 * column + 3)].map((x) => sign * x),
          );
          // The specification says to ignore scale, so that is no loss.
          return { name, camera: setColumns(make(used, name), columns, () => {}) };
        }),
  );
  const used = new Set(nodes.map(({ camera }) => camera));
  const unplaced = cameras.flatMap(({ name = '' }, i) =>
    used.has(i) ? [] : { name: name || `camera ${i}`, camera: make(i, name) },
  );
  for (const { name } of unplaced) reading.warn('Cameras that no node uses were put at the origin', name);
  return { cameras: [...placed, ...unplaced] };
}

function describe(camera: ReadonlyCamera, name: string, warn: Warn) {
  const { lens, size, insets } = stateOf(camera);
  if (insets !== NO_INSETS) warn('Insets were left out', name);
  const imageSize = lens.kind === 'calibrated' ? [lens.width, lens.height] : [...size];
  const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = opticsOf(
    lens,
    imageSize[0],
    imageSize[1],
  );
  if (Math.hypot(centerX, centerY) > 1e-9 * halfHeight)
    warn('The principal point was moved to the centre', name);
  if (lens.kind === 'calibrated' && lens.distortion) warn('Distortion was left out', name);
  const extras = { imageSize };
  if (a === 0) {
    const clip = { znear: near, ...(far < Infinity && { zfar: far }) };
    return {
      name,
      type: 'perspective',
      perspective: { yfov: 2 * Math.atan(halfHeight), aspectRatio: halfWidth / halfHeight, ...clip },
      extras,
    };
  }
  if (b) warn('A lens between two projections was made orthographic', name);
  if (near < 0) warn('A near plane behind the eye was moved up to it', name);
  const spread = a + b * camera.distance;
  const orthographic = {
    xmag: halfWidth * spread,
    ymag: halfHeight * spread,
    znear: Math.max(near, 0),
    zfar: far > 0 ? far : far - near,
  };
  return { name, type: 'orthographic', orthographic, extras };
}

export const gltfWriter: Writer = {
  convention: conventions.openGL,
  holdsPoints: false,
  write(named, warn, { binary }) {
    const nodes = named.map(({ name, camera }, i) => ({
      name,
      camera: i,
      translation: camera.position,
      rotation: withNodeOf(conventions.openGL, camera).orientation,
    }));
    const cameras = named.map(({ name, camera }) => describe(camera, name, warn));
    const file = jsonFile('cameras.gltf', {
      asset: { version: '2.0', generator: 'Eyepoint' },
      scene: 0,
      scenes: [{ nodes: [...nodes.keys()] }],
      nodes,
      cameras,
    });
    return [binary ? glbOfJson('cameras.glb', file.bytes) : file];
  },
};

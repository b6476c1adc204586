import { conventions } from '../../../camera/conventions.js';
import { NO_INSETS } from '../../../camera/insets.js';
import { isSameLens } from '../../../camera/lenses.js';
import { opticsOf } from '../../../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../../../camera/readonly-camera.js';
import { nearest } from '../../../math/rotations.js';
import { lengthOf, minus, ORIGIN } from '../../../math/tuples.js';
import type { Quat } from '../../../math/types.js';
import type { Named, Warn, Writer } from '../../format.js';
import { jsonFile } from '../../parsing/files.js';
import { FLOAT, glbOf } from '../../parsing/glb.js';
import { withNodeOf } from '../../scene/extrinsics.js';
import { frameOrder, warnOfLostName } from '../../scene/names.js';
import { gltf } from './index.js';

/** Seconds. A later start is a date, for which float32 is too coarse. */
const LATEST_START = 1000;
/** Metres. Farther out, float32 moves in steps of over a tenth of a millimetre, so a parent node holds the offset. */
const FARTHEST_START = 1000;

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

const nodeOf = ({ name, camera }: Named, i: number) => ({
  name,
  camera: i,
  translation: camera.position,
  rotation: withNodeOf(conventions.openGL, camera).orientation,
});

/** The parts of a file that move its first node through some frames, and the bytes of their buffer. */
function animationOf(frames: readonly Named[], warn: Warn) {
  const first = frames[0].time ?? 0;
  const start = first < 0 || first > LATEST_START ? first : 0;
  if (start) warn(`The times were made to start at 0, and not at ${start}`);
  const times = frames.map(({ time = 0 }) => Math.fround(time - start));
  if (times.some((time, i) => time <= times[i - 1]))
    throw new RangeError("the frames' times must rise, to make an animation");
  if (frames.some(({ camera }) => !isSameLens(camera.lens, frames[0].camera.lens)))
    warn("glTF cannot animate a lens, so the first frame's was kept");
  for (const { name } of frames) warnOfLostName(name, warn);
  const { position } = frames[0].camera;
  const offset = lengthOf(position) > FARTHEST_START ? position : undefined;
  const nodes = frames.map((named, i) => ({
    ...nodeOf(named, i),
    translation: minus(named.camera.position, offset ?? ORIGIN),
  }));
  const rotations: Quat[] = [];
  for (const { rotation } of nodes) rotations.push(nearest(rotation, rotations.at(-1)));
  const data = Float32Array.from(
    [times, nodes.flatMap(({ translation }) => translation), rotations.flat()].flat(),
  );
  const count = frames.length;
  const accessorOf = (type: string, before: number) => ({
    bufferView: 0,
    byteOffset: 4 * before * count,
    componentType: FLOAT,
    count,
    type,
  });
  const channels = ['translation', 'rotation'].map((path, sampler) => ({
    sampler,
    target: { node: 0, path },
  }));
  const parent = offset ? [{ name: 'offset', translation: offset, children: [0] }] : [];
  const parts = {
    scenes: [{ nodes: [parent.length] }],
    nodes: [{ ...nodes[0], name: 'camera' }, ...parent],
    animations: [{ name: 'camera', channels, samplers: [1, 2].map((output) => ({ input: 0, output })) }],
    accessors: [
      { ...accessorOf('SCALAR', 0), min: [times[0]], max: [times[count - 1]] },
      accessorOf('VEC3', 1),
      accessorOf('VEC4', 4),
    ],
    bufferViews: [{ buffer: 0, byteLength: data.byteLength }],
  };
  return { parts, bytes: new Uint8Array(data.buffer) };
}

const dataUriOf = (bytes: Uint8Array) =>
  `data:application/octet-stream;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;

/** Frames that all have times become one animated camera. */
export const gltfWriter: Writer = {
  format: gltf,
  fileName: /\.(gltf|glb)$/i,
  holds: ['lenses', 'times'],
  takesAnyLens: true,
  write(all, warn, { binary }) {
    const isTimed = ({ time }: Named) => time !== undefined;
    const animation = all.length > 1 && all.every(isTimed) ? animationOf(frameOrder(all), warn) : undefined;
    if (!animation && all.some(isTimed)) warn('The times were left out');
    const named = animation ? [{ ...all[0], name: 'camera' }] : all;
    const { parts, bytes } = animation ?? {};
    const file = jsonFile('cameras.gltf', {
      asset: { version: '2.0', generator: 'Eyepoint' },
      scene: 0,
      scenes: [{ nodes: [...named.keys()] }],
      nodes: named.map(nodeOf),
      cameras: named.map(({ name, camera }) => describe(camera, name, warn)),
      ...parts,
      buffers: bytes && [{ byteLength: bytes.length, uri: binary ? undefined : dataUriOf(bytes) }],
    });
    return [binary ? glbOf('cameras.glb', file.bytes, bytes) : file];
  },
};

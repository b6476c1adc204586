// Plays a glTF file's animation on a camera and its ancestors.

import * as z from 'zod';
import { clamp } from '../../../math/arithmetic.js';
import { after, nearest, rotationBetween, rotationOf, turnOf } from '../../../math/rotations.js';
import { times as scaled } from '../../../math/tuples.js';
import type { Quat } from '../../../math/types.js';
import { findStretch } from '../../../motion/spline.js';
import type { Reading } from '../../format.js';
import { baseName, viewOf } from '../../parsing/files.js';
import { bufferOfGlb, FLOAT, isGlb } from '../../parsing/glb.js';
import type { Input } from '../../parsing/input.js';
import { FPS, frameTimes } from '../../scene/frames.js';
import { index, type Node, type Placement, placementOf } from './nodes.js';

const WIDTHS: Record<string, number> = { translation: 3, rotation: 4, scale: 3 };

const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).default([]);
const offset = index.default(0);
const schema = z.object({
  animations: listOf({
    channels: listOf({ sampler: index, target: z.object({ node: index.optional(), path: z.string() }) }),
    samplers: listOf({ input: index, output: index, interpolation: z.string().default('LINEAR') }),
  }),
  accessors: listOf({ bufferView: index.optional(), byteOffset: offset, componentType: index, count: index }),
  bufferViews: listOf({ buffer: index, byteOffset: offset, byteStride: index.optional() }),
  buffers: listOf({ uri: z.string().optional() }),
});

interface Track {
  readonly node: number;
  readonly path: string;
  readonly interpolation: string;
  readonly times: number[];
  /** For a cubic spline, three for each time: the tangent in, the value, and the tangent out. */
  readonly values: number[][];
}

function valueAt({ path, interpolation, times, values }: Track, time: number): number[] {
  const key = findStretch(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 ? clamp((time - times[key]) / span, 0, 1) : 0;
  if (interpolation === 'STEP') return values[t < 1 ? key : next];
  if (interpolation === 'CUBICSPLINE') {
    const [from, leaving, arriving, to] = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1].map(
      (i) => values[i],
    );
    return from.map(
      (x, i) =>
        x + (to[i] - x) * t * t * (3 - 2 * t) + span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t),
    );
  }
  if (path !== 'rotation') return values[key].map((x, i) => x + (values[next][i] - x) * t);
  const [from, to] = [values[key], values[next]] as unknown as Quat[];
  return [...after(rotationOf(scaled(turnOf(nearest(rotationBetween(from, to))), t)), from)];
}

export class Animations {
  readonly #file: z.infer<typeof schema>;
  readonly #buffers = new Map<number, Uint8Array>();

  constructor(
    readonly input: Input,
    readonly nodes: readonly Node[],
    readonly parents: ReadonlyMap<number, number>,
    readonly reading: Reading,
  ) {
    this.#file = input.document.check(schema);
  }

  /** Where a node is at each key; nothing if it stands still. Where the way between keys is not straight, at each frame too. */
  framesOf(node: number): [time: number, placement: Placement][] {
    const chain = [node];
    for (let up = this.parents.get(node); up !== undefined; up = this.parents.get(up)) chain.unshift(up);
    const tracks = this.#tracksOf(chain);
    if (tracks.length === 0) return [];
    const inOrder = (times: number[]) => [...new Set(times)].sort((a, b) => a - b);
    const keys = inOrder(tracks.flatMap(({ times }) => times));
    const isStraight = tracks.every((track) => track.node === node && track.interpolation === 'LINEAR');
    const fps = this.reading.fps ?? FPS;
    const isNew = (time: number) =>
      [0, 1].every((side) => Math.abs(keys[findStretch(keys, time) + side] - time) > 0.25 / fps);
    const between = isStraight
      ? []
      : frameTimes(keys[keys.length - 1] - keys[0], fps)
          .map((time) => keys[0] + time)
          .filter(isNew);
    const nodeAt = (i: number, time: number): Node => ({
      ...this.nodes[i],
      ...Object.fromEntries(
        tracks.filter((track) => track.node === i).map((track) => [track.path, valueAt(track, time)]),
      ),
    });
    const placeAt = (time: number) =>
      chain.reduce<Placement | undefined>((parent, i) => placementOf(nodeAt(i, time), parent), undefined);
    return inOrder([...keys, ...between]).map((time) => [time, placeAt(time) as Placement]);
  }

  /** Exporters write an animation for each object, so all play together. Of two for one part of a node, the first does. */
  #tracksOf(chain: readonly number[]): Track[] {
    const tracks = new Map<string, Track>();
    for (const { channels, samplers } of this.#file.animations) {
      for (const {
        sampler,
        target: { node = -1, path },
      } of channels) {
        if (path === 'pointer')
          this.reading.warn('Animation by KHR_animation_pointer, as of a lens, was left out');
        if (!chain.includes(node) || !Object.hasOwn(WIDTHS, path)) continue;
        if (!samplers[sampler]) throw new RangeError(`its animation's sampler ${sampler} does not exist`);
        const { input, output, interpolation } = samplers[sampler];
        const [times, values] = [this.#read(input, 1).flat(), this.#read(output, WIDTHS[path])];
        if (times.length === 0 || values.length !== times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1))
          throw new RangeError(`its animation has ${times.length} times and ${values.length} values`);
        if (tracks.has(`${node} ${path}`))
          this.reading.warn('Several animations move the camera, and the first was read');
        else tracks.set(`${node} ${path}`, { node, path, interpolation, times, values });
      }
    }
    return [...tracks.values()];
  }

  #read(i: number, width: number): number[][] {
    const accessor = this.#file.accessors[i];
    const view = this.#file.bufferViews[accessor?.bufferView ?? -1];
    if (!view || accessor.componentType !== FLOAT)
      throw new RangeError(`accessor ${i} of its animation is not plain floats in a buffer`);
    const data = viewOf(this.#buffer(view.buffer));
    const [start, stride] = [view.byteOffset + accessor.byteOffset, view.byteStride || 4 * width];
    if (start + stride * (accessor.count - 1) + 4 * width > data.byteLength)
      throw new RangeError(`the buffer ends inside accessor ${i}`);
    const values = Array.from({ length: accessor.count }, (_, k) =>
      Array.from({ length: width }, (_, part) => data.getFloat32(start + k * stride + 4 * part, true)),
    );
    if (!values.flat().every(Number.isFinite))
      throw new RangeError(`accessor ${i} holds what is not a number`);
    return values;
  }

  #buffer(i: number): Uint8Array {
    const bytes = this.#buffers.get(i) ?? this.#load(this.#file.buffers[i]?.uri);
    this.#buffers.set(i, bytes);
    return bytes;
  }

  #load(uri = ''): Uint8Array {
    if (!uri && isGlb(this.input)) return bufferOfGlb(this.input);
    const [, base64] = uri.match(/^data:[^,]*;base64,([\w+/]*)=*$/) ?? [];
    if (base64 && !base64.includes('_') && base64.length % 4 !== 1)
      return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const file = this.reading.files.find(({ name }) =>
      [baseName(name), encodeURI(baseName(name))].includes(baseName(uri)),
    );
    if (!file)
      throw new RangeError(
        `its animation is in ${JSON.stringify(uri.slice(0, 60))}, which is damaged or not among the files`,
      );
    return file.bytes;
  }
}

// Plays a glTF file's animation on a camera and its ancestors.

import * as z from 'zod';
import { clamp } from '../../../math/arithmetic.js';
import { after, nearest, rotationBetween, rotationOf, turnOf } from '../../../math/rotations.js';
import { times as scaled } from '../../../math/tuples.js';
import type { Quat } from '../../../math/types.js';
import { findStretch } from '../../../motion/spline.js';
import type { Reading } from '../../format.js';
import type { Input } from '../../parsing/input.js';
import { FPS, frameTimes } from '../../scene/frames.js';
import { Accessors } from './accessors.js';
import { index, listOf, type Node, type Placement, placementOf } from './nodes.js';

const WIDTHS: Record<string, number> = { translation: 3, rotation: 4, scale: 3 };

const schema = z.object({
  animations: listOf({
    channels: listOf({ sampler: index, target: z.object({ node: index.optional(), path: z.string() }) }),
    samplers: listOf({ input: index, output: index, interpolation: z.string().default('LINEAR') }),
  }),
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

const inOrder = (times: number[]) => [...new Set(times)].sort((a, b) => a - b);

/** Each frame, at a rate that is given. Otherwise each key, and frames between them unless the way there is straight. */
function timesOf(tracks: readonly Track[], isStraight: boolean, fps?: number): number[] {
  const keys = inOrder(tracks.flatMap(({ times }) => times));
  const [start, end] = [keys[0], keys[keys.length - 1]];
  // The keys are float32, so the last may fall just short of its frame.
  const framesAt = (rate: number) => frameTimes(end - start + 1e-6 * end, rate).map((time) => start + time);
  if (fps) return framesAt(fps);
  const isNew = (time: number) =>
    [0, 1].every((side) => Math.abs(keys[findStretch(keys, time) + side] - time) > 0.25 / FPS);
  return isStraight ? keys : inOrder([...keys, ...framesAt(FPS).filter(isNew)]);
}

export class Animations {
  readonly #file: z.infer<typeof schema>;
  readonly #accessors: Accessors;

  constructor(
    input: Input,
    readonly nodes: readonly Node[],
    readonly parents: ReadonlyMap<number, number>,
    readonly reading: Reading,
  ) {
    this.#file = input.document.check(schema);
    this.#accessors = new Accessors(input, reading.files);
  }

  /** Where a node is as time goes by; nothing if it stands still. */
  framesOf(node: number): [time: number, placement: Placement][] {
    const chain = [node];
    for (let up = this.parents.get(node); up !== undefined; up = this.parents.get(up)) chain.unshift(up);
    const tracks = this.#tracksOf(chain);
    if (tracks.length === 0) return [];
    const isStraight = tracks.every((track) => track.node === node && track.interpolation === 'LINEAR');
    const nodeAt = (i: number, time: number): Node => ({
      ...this.nodes[i],
      ...Object.fromEntries(
        tracks.filter((track) => track.node === i).map((track) => [track.path, valueAt(track, time)]),
      ),
    });
    const placeAt = (time: number) =>
      chain.reduce<Placement | undefined>((parent, i) => placementOf(nodeAt(i, time), parent), undefined);
    return timesOf(tracks, isStraight, this.reading.fps).map((time) => [time, placeAt(time) as Placement]);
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
        const [times, values] = [
          this.#accessors.read(input, 1).flat(),
          this.#accessors.read(output, WIDTHS[path]),
        ];
        if (times.length === 0 || values.length !== times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1))
          throw new RangeError(`its animation has ${times.length} times and ${values.length} values`);
        if (tracks.has(`${node} ${path}`))
          this.reading.warn('Several animations move the camera, and the first was read');
        else tracks.set(`${node} ${path}`, { node, path, interpolation, times, values });
      }
    }
    return [...tracks.values()];
  }
}

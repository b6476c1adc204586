// The numbers that an animation keeps in a glTF file's buffers.
import * as z from 'zod';
import { baseName, percentDecoded, viewOf } from '../../parsing/files.js';
import { bufferOfGlb, FLOAT, isGlb } from '../../parsing/glb.js';
import type { Input } from '../../parsing/input.js';
import type { CameraFile } from '../../types.js';
import { index, listOf } from './nodes.js';

/** By `componentType`: its reader, its bytes, and the value that stands for 1 when it is normalised. */
const COMPONENTS = new Map<
  number,
  readonly ['getInt8' | 'getUint8' | 'getInt16' | 'getUint16' | 'getFloat32', number, number]
>([
  [5120, ['getInt8', 1, 127]],
  [5121, ['getUint8', 1, 255]],
  [5122, ['getInt16', 2, 32767]],
  [5123, ['getUint16', 2, 65535]],
  [FLOAT, ['getFloat32', 4, 1]],
]);

const offset = index.default(0);
const schema = z.object({
  accessors: listOf({
    bufferView: index.optional(),
    byteOffset: offset,
    componentType: index,
    normalized: z.boolean().default(false),
    count: index,
    sparse: z.unknown().optional(),
  }),
  bufferViews: listOf({
    buffer: index,
    byteOffset: offset,
    byteStride: index.optional(),
    extensions: z.looseObject({}).default({}),
  }),
  buffers: listOf({ uri: z.string().optional() }),
});

export class Accessors {
  readonly #file: z.infer<typeof schema>;
  readonly #buffers = new Map<number, Uint8Array>();

  constructor(
    readonly input: Input,
    readonly files: readonly CameraFile[],
  ) {
    this.#file = input.document.check(schema);
  }

  /** An accessor's elements, of so many numbers each. */
  read(i: number, width: number): number[][] {
    const accessor = this.#file.accessors[i];
    const view = this.#file.bufferViews[accessor?.bufferView ?? -1];
    const component = COMPONENTS.get(accessor?.componentType);
    if (accessor?.sparse) throw new RangeError(`accessor ${i} of its animation is sparse, which is not read`);
    if (!view || !component)
      throw new RangeError(`accessor ${i} of its animation is not numbers in a buffer`);
    if (Object.keys(view.extensions).some((name) => name.includes('meshopt')))
      throw new RangeError(
        "its animation is compressed with meshopt, which is not read; pack it without gltfpack's -c",
      );
    const [getter, size, one] = component;
    const data = viewOf(this.#buffer(view.buffer));
    const [start, stride] = [view.byteOffset + accessor.byteOffset, view.byteStride || size * width];
    if (start + stride * (accessor.count - 1) + size * width > data.byteLength)
      throw new RangeError(`the buffer ends inside accessor ${i}`);
    const numberAt = (place: number) => {
      const value = data[getter](place, true);
      return accessor.normalized ? Math.max(value / one, -1) : value;
    };
    const values = Array.from({ length: accessor.count }, (_, k) =>
      Array.from({ length: width }, (_, part) => numberAt(start + k * stride + size * part)),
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
    const spellings = [uri, percentDecoded(uri)].map(baseName);
    const file = this.files.find(({ name }) => spellings.includes(baseName(name)));
    if (file) return file.bytes;
    throw new RangeError(
      `its animation is in ${JSON.stringify(uri.slice(0, 60))}, which is damaged or not among the files`,
    );
  }
}

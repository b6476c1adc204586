// Little-endian, with no padding and no magic word: a 64-bit count, then the records.

import { at, viewOf } from '../../parsing/files.js';
import type { CameraFile } from '../../types.js';
import { modelId, modelName, parameterNames } from './camera-models.js';
import { OBSERVATION_BYTES, POINT_BYTES } from './model.js';
import type { Fields } from './records.js';
import type { Output, Table } from './write.js';

export class BinaryFields implements Fields {
  readonly #view: DataView;
  #offset = 0;

  constructor(readonly file: CameraFile) {
    this.#view = viewOf(file.bytes);
  }

  get place(): string {
    return `${this.file.name}, offset ${this.#offset}`;
  }

  each(
    noun: string,
    leastBytes: number,
    read: (index: number) => void,
    prepare?: (count: number) => void,
  ): void {
    const readAll = () => {
      const count = this.#count(noun, leastBytes);
      prepare?.(count);
      for (let i = 0; i < count; i++) read(i);
      const remaining = this.file.bytes.length - this.#offset;
      if (remaining > 0)
        throw new RangeError(`${remaining} bytes are left after the ${count} ${noun} that it declares`);
    };
    at(() => this.place, readAll);
  }

  /** Passes so many bytes, and returns where they start. */
  #take(what: string, bytes: number): number {
    if (this.#offset + bytes > this.file.bytes.length)
      throw new RangeError(`it ends where ${what} should be`);
    this.#offset += bytes;
    return this.#offset - bytes;
  }

  #count(noun: string, bytesEach: number): number {
    const count = this.whole('a count', 8);
    const remaining = this.file.bytes.length - this.#offset;
    if (count * bytesEach > remaining)
      throw new RangeError(
        `it declares ${count} ${noun} and has only ${remaining} bytes left; it is cut short or damaged`,
      );
    return count;
  }

  whole(what: string, bytes: 1 | 4 | 8): number {
    const start = this.#take(what, bytes);
    if (bytes === 1) return this.#view.getUint8(start);
    return (
      this.#view.getUint32(start, true) + (bytes === 8 ? this.#view.getUint32(start + 4, true) * 2 ** 32 : 0)
    );
  }

  real(what: string): number {
    return this.#view.getFloat64(this.#take(what, 8), true);
  }

  model(): string {
    return modelName(this.whole('the model', 4));
  }

  parameters(model: string): number[] {
    return parameterNames(model).map((name) => this.real(name));
  }

  isCameraSensor(): boolean {
    return this.whole("a sensor's type", 4) === 0;
  }

  name(): string {
    const { bytes } = this.file;
    const end = bytes.indexOf(0, this.#offset);
    const start = this.#take("the end of the image's name", end < 0 ? Infinity : end + 1 - this.#offset);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes.slice(start, end));
  }

  error(): number {
    return this.real("the point's error");
  }

  observations(): Uint8Array {
    const length = OBSERVATION_BYTES * this.#count('observations', OBSERVATION_BYTES);
    return this.file.bytes.subarray(this.#take('the observations', length), this.#offset);
  }

  track(elements: Uint32Array, start: number): number {
    const end = start + 2 * this.#count('track elements', 8);
    for (let i = start; i < end; i++) elements[i] = this.whole('a track element', 4);
    return end;
  }

  roomForTracks(count: number): number {
    return Math.floor((this.file.bytes.length - POINT_BYTES * count) / 4);
  }
}

/** With no bytes to write to, it only measures. */
class BinaryOutput implements Output {
  length = 0;
  readonly #view?: DataView;

  constructor(readonly bytes?: Uint8Array) {
    this.#view = bytes && viewOf(bytes);
  }

  whole(value: number, bytes: 1 | 4 | 8): void {
    if (bytes === 1) this.#view?.setUint8(this.length, value);
    else this.#view?.setUint32(this.length, value, true);
    if (bytes === 8) this.#view?.setUint32(this.length + 4, value / 2 ** 32, true);
    this.length += bytes;
  }

  reals(values: readonly number[]): void {
    for (const value of values) {
      this.#view?.setFloat64(this.length, value, true);
      this.length += 8;
    }
  }

  model(name: string): void {
    this.whole(modelId(name), 4);
  }

  sensorType(isCamera: boolean): void {
    this.whole(Number(!isCamera), 4);
  }

  name(name: string): void {
    this.#copy(new TextEncoder().encode(`${name}\0`));
  }

  observations(bytes: Uint8Array): void {
    this.whole(bytes.length / OBSERVATION_BYTES, 8);
    this.#copy(bytes);
  }

  track(elements: ArrayLike<number>): void {
    this.whole(elements.length / 2, 8);
    for (let i = 0; i < elements.length; i++) this.whole(elements[i], 4);
  }

  #copy(bytes: Uint8Array): void {
    this.bytes?.set(bytes, this.length);
    this.length += bytes.length;
  }
}

export function binaryFileOf({ name, count, write }: Table): CameraFile {
  function fill(bytes?: Uint8Array): number {
    const out = new BinaryOutput(bytes);
    out.whole(count, 8);
    for (let i = 0; i < count; i++) write(out, i);
    return out.length;
  }
  const bytes = new Uint8Array(fill());
  fill(bytes);
  return { name: `${name}.bin`, bytes };
}

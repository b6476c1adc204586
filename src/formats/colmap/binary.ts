// Little-endian, with no padding and no magic word: a 64-bit count, then the records.
import { conventions } from '../../camera/conventions.js';
import { at } from '../files.js';
import type { CameraFile, Writer } from '../types.js';
import { modelId, modelName, parameterNames } from './camera-models.js';
import { recordsOf } from './model.js';
import type { Fields } from './records.js';

export class BinaryFields implements Fields {
  readonly #view: DataView;
  #offset = 0;

  constructor(readonly file: CameraFile) {
    this.#view = new DataView(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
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
      const left = this.file.bytes.length - this.#offset;
      if (left > 0)
        throw new RangeError(`${left} bytes are left after the ${count} ${noun} that it declares`);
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
    const left = this.file.bytes.length - this.#offset;
    if (count * bytesEach > left)
      throw new RangeError(
        `it declares ${count} ${noun} and has only ${left} bytes left; it is cut short or damaged`,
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

  skipObservations(): number {
    const count = this.#count('observations', 24);
    this.#offset += 24 * count;
    return count;
  }

  skipTrack(): void {
    this.#take("the point's error", 8);
    const count = this.#count('track elements', 8);
    this.#offset += 8 * count;
  }
}

class Output {
  readonly bytes: Uint8Array;
  readonly #view: DataView;
  #offset = 0;

  constructor(count: number, recordBytes: number) {
    this.bytes = new Uint8Array(8 + recordBytes);
    this.#view = new DataView(this.bytes.buffer);
    this.whole(count, 8);
  }

  /** Nothing that is written needs more than 32 bits, and the rest is zero already. */
  whole(value: number, bytes: 1 | 4 | 8): this {
    if (bytes === 1) this.#view.setUint8(this.#offset, value);
    else this.#view.setUint32(this.#offset, value, true);
    this.#offset += bytes;
    return this;
  }

  reals(...values: number[]): this {
    for (const value of values) {
      this.#view.setFloat64(this.#offset, value, true);
      this.#offset += 8;
    }
    return this;
  }
}

const total = (sizes: number[]) => sizes.reduce((sum, size) => sum + size, 0);

export const colmapBinaryWriter: Writer = {
  convention: conventions.openCV,
  holdsPoints: true,
  write(named, warn, { points: { positions = [], colors = [] } = { positions: [] } }) {
    const records = recordsOf(named, warn);
    const cameras = new Output(
      records.cameras.length,
      total(records.cameras.map(({ parameters }) => 24 + 8 * parameters.length)),
    );
    for (const { id, model, width, height, parameters } of records.cameras) {
      cameras
        .whole(id, 4)
        .whole(modelId(model), 4)
        .whole(width, 8)
        .whole(height, 8)
        .reals(...parameters);
    }

    const names = records.images.map(({ name }) => new TextEncoder().encode(`${name}\0`));
    const images = new Output(names.length, total(names.map(({ length }) => 72 + length)));
    records.images.forEach(({ id, pose, cameraId }, i) => {
      images
        .whole(id, 4)
        .reals(...pose)
        .whole(cameraId, 4);
      for (const byte of names[i]) images.whole(byte, 1);
      images.whole(0, 8);
    });

    const points = new Output(positions.length / 3, 17 * positions.length);
    for (let i = 0; i < positions.length; i += 3) {
      points.whole(i / 3 + 1, 8).reals(positions[i], positions[i + 1], positions[i + 2]);
      // An error of -1 is COLMAP's "unknown".
      points
        .whole(colors[i], 1)
        .whole(colors[i + 1], 1)
        .whole(colors[i + 2], 1)
        .reals(-1)
        .whole(0, 8);
    }
    return Object.entries({ cameras, images, points3D: points }).map(([name, { bytes }]) => ({
      name: `${name}.bin`,
      bytes,
    }));
  },
};

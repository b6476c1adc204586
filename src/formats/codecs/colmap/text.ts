import type { Warn } from '../../format.js';
import { at, linesFile, linesIn, textOf, toNumber, viewOf } from '../../parsing/files.js';
import type { CameraFile } from '../../types.js';
import { eachObservation, OBSERVATION_BYTES, setObservation } from './model.js';
import type { Fields } from './records.js';
import type { Output, Table } from './write.js';

const isRecord = (line: string) => /^\s*[^\s#]/.test(line);
const wordsOf = (line: string) => line.split(/[\s,]+/).filter(Boolean);

export class TextFields implements Fields {
  readonly #lines: string[];
  #line = 0;
  /** What is left of the line. */
  #rest = '';

  constructor(
    readonly file: CameraFile,
    readonly warn: Warn,
  ) {
    this.#lines = linesIn(textOf(file));
  }

  get place(): string {
    return `${this.file.name}, line ${this.#line + 1}`;
  }

  each(
    noun: string,
    _leastBytes: number,
    read: (index: number) => void,
    prepare?: (count: number) => void,
  ): void {
    const lines = this.#lines;
    prepare?.(lines.filter(isRecord).length);
    let count = 0;
    at(
      () => this.place,
      () => {
        for (this.#line = 0; this.#line < lines.length; this.#line++) {
          this.#rest = lines[this.#line];
          if (isRecord(this.#rest)) read(count++);
        }
      },
    );
    // People edit these files and leave the header be, so it cannot be more than a warning.
    const declared = lines
      .slice(0, 8)
      .join('\n')
      .match(new RegExp(`^#\\s*(?:Number of|NB) ${noun}\\s*:\\s*(\\d+)`, 'im'))?.[1];
    if (Number(declared) > count)
      this.warn(
        `${this.file.name} holds ${count} ${noun} and its header says ${declared}; it may be cut short`,
      );
  }

  /** Some exporters put a comma after each field. */
  #word(): string | undefined {
    const [taken, word] = this.#rest.match(/^\s*([^\s,]+)(?:\s*,)?/) ?? [''];
    this.#rest = this.#rest.slice(taken.length);
    return word;
  }

  real(what: string): number {
    return toNumber(this.#word(), what);
  }

  whole(what: string, bytes: number): number {
    const value = this.real(what);
    if (Number.isInteger(value) && value >= 0 && value < 256 ** bytes) return value;
    throw new RangeError(
      `${what} should be a whole number from 0 to ${256 ** Math.min(bytes, 4) - 1}, and is ${value}`,
    );
  }

  model(): string {
    return this.#word() ?? '(none)';
  }

  parameters(): number[] {
    return wordsOf(this.#rest).map((word) => toNumber(word, 'a parameter'));
  }

  isCameraSensor(): boolean {
    const type = this.#word();
    if (type === 'CAMERA' || type === 'IMU') return type === 'CAMERA';
    throw new RangeError(
      `a sensor's type should be CAMERA or IMU, and is ${type?.slice(0, 30) ?? 'missing'}`,
    );
  }

  /** To the end of the line, since it may have spaces. */
  name(): string {
    const name = this.#rest.trim();
    if (!name) throw new RangeError("the line ends where the image's name should be");
    return name;
  }

  error(): number {
    const word = this.#word();
    return /^-?(nan|inf)/i.test(word ?? '') ? Number.NaN : toNumber(word, "the point's error");
  }

  /** The very next line, which may be empty. */
  observations(): Uint8Array {
    const line = this.#lines[++this.#line] ?? '';
    const numbers = isRecord(line) ? wordsOf(line).map(Number) : [];
    if (numbers.length % 3 !== 0 || !numbers.every(Number.isFinite))
      throw new RangeError(
        "this should be the image's second line: empty, or X Y POINT3D_ID for each observation",
      );
    const bytes = new Uint8Array((numbers.length / 3) * OBSERVATION_BYTES);
    const view = viewOf(bytes);
    // Some exporters write "none" as the largest unsigned number.
    for (let i = 0; i < numbers.length; i += 3)
      setObservation(
        view,
        i / 3,
        numbers[i],
        numbers[i + 1],
        Number.isSafeInteger(numbers[i + 2]) ? numbers[i + 2] : -1,
      );
    return bytes;
  }

  track(elements: Uint32Array, start: number): number {
    const numbers = wordsOf(this.#rest).map(Number);
    if (numbers.length % 2 !== 0 || !numbers.every(Number.isInteger))
      throw new RangeError('a point should end with its error, and pairs of IMAGE_ID POINT2D_IDX');
    elements.set(numbers, start);
    return start + numbers.length;
  }

  roomForTracks(): number {
    return Math.ceil(this.file.bytes.length / 2);
  }
}

export function textFileOf({ name, noun, columns, count, write }: Table): CameraFile {
  const lines = [...columns, `Number of ${noun}: ${count}`].map((line) => `# ${line}`);
  let words: (string | number)[] = [];
  const endLine = () => {
    lines.push(words.join(' '));
    words = [];
  };
  const add = (word: string | number) => void words.push(word);
  const out: Output = {
    whole: add,
    reals: (values) => values.forEach(add),
    model: add,
    sensorType: (isCamera) => add(isCamera ? 'CAMERA' : 'IMU'),
    name: add,
    // COLMAP drops an image that has no second line.
    observations(bytes) {
      endLine();
      eachObservation(bytes, (x, y, pointId) => words.push(x, y, pointId));
    },
    track: (elements) => Array.from(elements).forEach(add),
  };
  for (let i = 0; i < count; i++) {
    write(out, i);
    endLine();
  }
  return linesFile(`${name}.txt`, lines);
}

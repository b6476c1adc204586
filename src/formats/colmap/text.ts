import { conventions } from '../../camera/conventions.js';
import { at, MEGABYTE, textFile, textOf, toNumber } from '../files.js';
import type { CameraFile, Warn, Writer } from '../types.js';
import { recordsOf } from './model.js';
import type { Fields } from './records.js';

const MOST_TEXT = 500 * MEGABYTE;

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
    this.#lines = textOf(file, MOST_TEXT).split(/\r\n?|\n/);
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

  /** The very next line, which may be empty. */
  skipObservations(): number {
    const line = this.#lines[++this.#line] ?? '';
    const count = isRecord(line) ? wordsOf(line).length / 3 : 0;
    if (Number.isInteger(count) && (count === 0 || /^[-+.,\de\s]*$/i.test(line))) return count;
    throw new RangeError(
      "this should be the image's second line: empty, or X Y POINT3D_ID for each observation",
    );
  }

  skipTrack(): void {
    if (wordsOf(this.#rest).length % 2 === 0)
      throw new RangeError('a point should end with its error, and pairs of IMAGE_ID POINT2D_IDX');
  }
}

const fileOf = (name: string, header: string[], lines: string[]) =>
  textFile(name, [...header.map((line) => `# ${line}`), ...lines, ''].join('\n'));

export const colmapTextWriter: Writer = {
  convention: conventions.openCV,
  holdsPoints: true,
  write(named, warn, { points }) {
    const { cameras, images } = recordsOf(named, warn);
    for (const { name } of images)
      if (/\s/.test(name)) warn('COLMAP itself cuts names at their first space in text files', name);
    const pointLines = Array.from({ length: (points?.positions.length ?? 0) / 3 }, (_, i) => {
      const triple = (values?: ArrayLike<number>) => [0, 1, 2].map((k) => values?.[3 * i + k]);
      return [i + 1, ...triple(points?.positions), ...triple(points?.colors), -1].join(' ');
    });
    return [
      fileOf(
        'cameras.txt',
        ['CAMERA_ID, MODEL, WIDTH, HEIGHT, PARAMS[]', `Number of cameras: ${cameras.length}`],
        cameras.map(({ id, model, width, height, parameters }) =>
          [id, model, width, height, ...parameters].join(' '),
        ),
      ),
      fileOf(
        'images.txt',
        [
          'IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME',
          'POINTS2D[]',
          `Number of images: ${images.length}`,
        ],
        // COLMAP drops an image that has no second line.
        images.flatMap(({ id, pose, cameraId, name }) => [[id, ...pose, cameraId, name].join(' '), '']),
      ),
      fileOf(
        'points3D.txt',
        ['POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[]', `Number of points: ${pointLines.length}`],
        pointLines,
      ),
    ];
  },
};

// The mesh format of F. S. Hill's "Computer Graphics Using OpenGL": numbers between any white space.
//
//     file := V N F  (x y z){V}  (nx ny nz){N}  face{F}
//     face := k  vertexIndex{k}  normalIndex{k}

import { BufferGeometry, Float32BufferAttribute, Vector3 } from 'three';
import { lineAt } from '../../src/formats/parsing/files.js';
import { areaVector, triangulate } from './polygons.js';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The cosine of the most that a corner's normal may lean from its face's, and still be believed. */
const LEAST_AGREEMENT = 0.3;

/** Whether a text starts as this format does, with three counts. */
export const looksLike3vn = (text: string): boolean => /^\s*\d+\s+\d+\s+\d+\s+[-+.\d]/.test(text);

class Numbers {
  readonly #words: IterableIterator<RegExpMatchArray>;
  #next: RegExpMatchArray | undefined;

  constructor(readonly text: string) {
    this.#words = text.matchAll(/\S+/g);
    this.#next = this.#words.next().value;
  }

  get isAtEnd(): boolean {
    return this.#next === undefined;
  }

  /** Complains of the next word. */
  fail(problem: string): never {
    const line = lineAt(this.text, this.#next?.index ?? this.text.length);
    throw new Error(`line ${line} has "${this.#next?.[0].slice(0, 20)}" ${problem}`);
  }

  read(what: string, isValid: (value: number) => boolean = Number.isFinite): number {
    if (!this.#next) throw new Error(`it ends where ${what} should be`);
    const [word] = this.#next;
    if (!NUMBER.test(word) || !isValid(Number(word))) this.fail(`where ${what} should be`);
    this.#next = this.#words.next().value;
    return Number(word);
  }

  readWhole(what: string, least = 0, most = Infinity): number {
    return this.read(what, (value) => Number.isInteger(value) && value >= least && value <= most);
  }

  /** It grows item by item, so that a false count costs no memory. */
  readList<T>(count: number, plural: string, readItem: () => T): T[] {
    const items: T[] = [];
    while (items.length < count) {
      if (this.isAtEnd) throw new Error(`it declares ${count} ${plural} but holds ${items.length}`);
      items.push(readItem());
    }
    return items;
  }
}

/** @throws Error that names the line and the cause. */
export function parse3vn(text: string): BufferGeometry {
  const numbers = new Numbers(text);
  const counts = ['vertices', 'normals', 'faces'].map((plural) =>
    numbers.readWhole(`the number of ${plural}`),
  );
  const readVector = () => new Vector3(...[0, 1, 2].map(() => numbers.read('a coordinate')));
  const vertices = numbers.readList(counts[0], 'vertices', readVector);
  const normals = numbers.readList(counts[1], 'normals', readVector).map((normal) => normal.normalize());
  const readIndices = (size: number, noun: string, list: Vector3[]) =>
    numbers.readList(size, `${noun} indices in its last face`, () => {
      const last = list.length - 1;
      return list[numbers.readWhole(`a ${noun} index from 0 to ${last}`, 0, last)];
    });

  const triangleCorners = numbers.readList(counts[2], 'faces', () => {
    const size = numbers.readWhole("a face's number of corners, 3 or more,", 3);
    const corners = readIndices(size, 'vertex', vertices);
    const given = readIndices(size, 'normal', normals);
    // Files in use have wrong normal indices. The corners' order is the better witness.
    const flat = areaVector(corners).normalize();
    const isBelieved = given.every((normal) => normal.dot(flat) > LEAST_AGREEMENT);
    return triangulate(corners).flatMap((triangle) =>
      triangle.map((i) => [corners[i], isBelieved ? given[i] : flat]),
    );
  });
  if (!numbers.isAtEnd) numbers.fail(`after the ${counts[2]} faces that it declares`);

  const attribute = (i: number) =>
    new Float32BufferAttribute(
      triangleCorners.flat().flatMap((pair) => pair[i].toArray()),
      3,
    );
  return new BufferGeometry().setAttribute('position', attribute(0)).setAttribute('normal', attribute(1));
}

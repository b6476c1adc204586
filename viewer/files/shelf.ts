import { baseName, folderOf, percentDecoded } from '../../src/formats/parsing/files.js';
import { placeOf } from './references.js';

/** A file that was chosen, dropped or given to the command. */
export interface Source {
  /** With forward slashes, from a folder that all the sources share. */
  readonly path: string;
  readonly size: number;
  /** Whether the user named it, or it only came along in a folder or by reference. */
  readonly isChosen: boolean;
  /** Its bytes, or their address. */
  readonly data: Blob | string;
}

/** What is being done, and the share of it that is, if that can be told. */
export type Progress = (step: string, share?: number) => void;

const MEGABYTE = 1e6;
/** A browser's strings end a little above this. */
export const MOST_BYTES = 500 * MEGABYTE;
/** Parsing an OBJ of twice this size takes more memory than a tab may have. */
const MOST_TEXT = 200 * MEGABYTE;

export function checkSize(subject: string, size: number, most: number, kind = ''): void {
  if (size > most)
    throw new Error(
      `${subject} ${Math.ceil(size / MEGABYTE)} MB, and the viewer's limit${kind} is ${most / MEGABYTE} MB`,
    );
}

export const nameOf = ({ path }: Pick<Source, 'path'>): string => baseName(path);

export const headOf = (bytes: ArrayBuffer): string => new TextDecoder().decode(bytes.slice(0, 256));

/** What a failed download or a shallow clone leaves under a file's name. */
function checkIsNoStandIn(head: string): void {
  if (/^\s*<(!doctype html|html|head|body)\b/i.test(head))
    throw new Error('it is a web page, saved in place of the file; download the raw file');
  if (head.startsWith('version https://git-lfs'))
    throw new Error('it is a Git LFS pointer, and not the file; run git lfs pull');
}

/** The files at hand. Only those that are asked for are read, so a folder's photographs cost nothing. */
export class Shelf {
  readonly #taken = new Set<Source>();

  constructor(
    readonly sources: readonly Source[],
    readonly progress: Progress,
    /** What could not be shown, or was assumed. */
    readonly notes: string[] = [],
  ) {}

  /**
   * The file that another refers to: where it says, or else the likeliest of that name, since paths go stale.
   *
   * @param others The same file's other references. A namesake that suits one of them as well is not taken.
   */
  find(reference: string, from: Source, others: readonly string[] = []): Source | undefined {
    const paths = this.sources.map(({ path }) => path);
    const place =
      placeOf(reference, from.path, paths, others) ??
      placeOf(percentDecoded(reference), from.path, paths, others.map(percentDecoded));
    if (place?.isDoubtful && !this.notes.some((note) => note.startsWith(place.path)))
      this.notes.push(`${place.path} was taken for ${reference}, which ${nameOf(from)} names.`);
    return this.sources.find(({ path }) => path === place?.path);
  }

  /** @throws Error if the files taken so far are past the size limit. */
  urlOf(source: Source): string {
    const total = [...this.#taken.add(source)].reduce((sum, { size }) => sum + size, 0);
    checkSize(this.#taken.size > 1 ? 'the files come to' : 'it is', total, MOST_BYTES);
    // The address ends with the worker.
    return typeof source.data === 'string' ? source.data : URL.createObjectURL(source.data);
  }

  async read(source: Source): Promise<Response> {
    const response = await fetch(this.urlOf(source)).catch(() => undefined);
    if (!response?.ok) throw new Error('it could not be read');
    let received = 0;
    const counter = new TransformStream<Uint8Array>({
      transform: (chunk, stream) => {
        received += chunk.length;
        this.progress(`Reading ${nameOf(source)}`, received / source.size);
        stream.enqueue(chunk);
      },
      flush: () => this.progress(`Parsing ${nameOf(source)}`),
    });
    return new Response(response.body?.pipeThrough(counter));
  }

  async bytes(source: Source): Promise<ArrayBuffer> {
    const bytes = await (await this.read(source)).arrayBuffer();
    checkIsNoStandIn(headOf(bytes));
    return bytes;
  }

  async text(source: Source): Promise<string> {
    checkSize('it is', source.size, MOST_TEXT, ' for this format');
    return new TextDecoder().decode(await this.bytes(source));
  }

  /** Names the files that were given one by one, and of which nothing has been read or said. */
  noteUnused(usedElsewhere: readonly Source[] = []): void {
    const used = new Set([...this.#taken, ...usedElsewhere]);
    const unused = this.sources
      .filter((source) => !used.has(source) && !folderOf(source.path))
      .map(nameOf)
      .filter((name) => !this.notes.some((note) => note.includes(name)));
    const more = unused.length > 3 ? ` and ${unused.length - 3} more` : '';
    if (unused.length > 0) this.notes.push(`Not used: ${unused.slice(0, 3).join(', ')}${more}.`);
  }

  noteMissing(names: Set<string>, from: Source): void {
    if (names.size > 0)
      this.notes.push(`${nameOf(from)} is shown without ${[...names].join(', ')}; ${TOGETHER}.`);
  }
}

export const TOGETHER = 'choose or drop the files together';

/** Puts a file's name before the cause of a failure. */
export async function blaming<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Error(`${name}: ${cause.replace(/^THREE\.\w+: /, '')}`);
  }
}

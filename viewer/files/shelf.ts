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
const MOST_BYTES = 500 * MEGABYTE;
/** Parsing an OBJ of twice this size takes more memory than a tab may have. */
const MOST_TEXT = 200 * MEGABYTE;

function checkSize(subject: string, size: number, most: number, kind = ''): void {
  if (size > most)
    throw new Error(
      `${subject} ${Math.ceil(size / MEGABYTE)} MB, and the viewer's limit${kind} is ${most / MEGABYTE} MB`,
    );
}

export const nameOf = ({ path }: Pick<Source, 'path'>): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = ({ path }: Source): string => path.slice(0, path.lastIndexOf('/') + 1);

/** The files at hand. Only those that are asked for are read, so a folder's photographs cost nothing. */
export class Shelf {
  /** What could not be shown, or was assumed. */
  readonly notes: string[] = [];
  readonly #taken = new Set<Source>();

  constructor(
    readonly sources: readonly Source[],
    readonly progress: Progress,
  ) {}

  /** The file that another refers to: where it says, or else the first of that name, since paths go stale. */
  find(reference: string, from: Source): Source | undefined {
    const path = reference.replaceAll('\\', '/').replace(/^\.\//, '');
    const name = nameOf({ path }).toLowerCase();
    const namesakes = this.sources.filter((source) => nameOf(source).toLowerCase() === name);
    return (
      namesakes.find((source) => source.path === folderOf(from) + path) ??
      namesakes.find((source) => source.path.startsWith(folderOf(from))) ??
      namesakes[0]
    );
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

  bytes = async (source: Source): Promise<ArrayBuffer> => (await this.read(source)).arrayBuffer();

  async text(source: Source): Promise<string> {
    checkSize('it is', source.size, MOST_TEXT, ' for this format');
    return (await this.read(source)).text();
  }

  /** Names the files that were given one by one, and of which nothing has been read or said. */
  noteUnused(): void {
    const unused = this.sources
      .filter((source) => !this.#taken.has(source) && !folderOf(source))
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

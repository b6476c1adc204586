// Where files come from: a file input, a drop, or the `eyepoint view` command.
import type { ReadOptions } from 'eyepoint/formats';
import type { Source } from './shelf.js';

/** What is to be opened, and how. */
export interface Request {
  readonly sources: readonly Source[];
  readonly options: ReadOptions;
  /** What the command passed over. */
  readonly notes?: readonly string[];
  /** The files of a second set of cameras, none if it was removed, and whether to fit it to the first. */
  readonly second?: readonly Source[];
  readonly aligns?: boolean;
}

/** Of a folder, what lies directly in it counts as chosen. */
const sourceOf = (file: File, path = file.webkitRelativePath || file.name): Source => ({
  path,
  size: file.size,
  isChosen: path.split('/').length <= 2,
  data: file,
});

/** Such as the "._" twins that macOS leaves on other systems' disks. */
export const isHidden = (path: string) => path.includes('/.');

export const chosenSources = (files: Iterable<File>): Source[] =>
  [...files].map((file) => sourceOf(file)).filter(({ path }) => !isHidden(path));

async function sourcesUnder(entry: FileSystemEntry): Promise<Source[]> {
  const path = entry.fullPath.slice(1);
  if (isHidden(path)) return [];
  if (entry.isFile)
    return [sourceOf(await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)), path)];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Source[][] = [];
  // A folder's entries come a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(sourcesUnder))));
  }
}

export async function droppedSources({ items, files }: DataTransfer): Promise<Source[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenSources(files);
  return (await Promise.all(entries.map(sourcesUnder))).flat();
}

export async function givenSources(): Promise<Request> {
  const { files, options, notes } = await (await fetch('given.json')).json();
  const sources = files.map(({ url, ...file }: Source & { url: string }) => ({
    ...file,
    data: new URL(url, location.href).href,
  }));
  return { sources, options, notes };
}

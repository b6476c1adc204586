import { unzipSync } from 'fflate';
import { blaming, checkSize, MOST_BYTES, nameOf, Shelf, type Source } from './shelf.js';
import { isHidden } from './sources.js';

const isZip = ({ path, isChosen }: Source) => isChosen && /\.zip$/i.test(path);

function entriesOf(bytes: Uint8Array): [path: string, bytes: Uint8Array][] {
  const isWanted = (name: string) => !name.endsWith('/') && !isHidden(`/${name}`);
  const unzip = (filter: (entry: { name: string; originalSize: number }) => boolean) => {
    try {
      return Object.entries(unzipSync(bytes, { filter: (entry) => isWanted(entry.name) && filter(entry) }));
    } catch (error) {
      throw new Error(`it is cut off, encrypted, or no zip archive (${(error as Error).message})`);
    }
  };
  // The sizes come first, so that nothing is unpacked past the limit.
  let total = 0;
  unzip(({ originalSize }) => {
    total += originalSize;
    return false;
  });
  checkSize('it unpacks to', total, MOST_BYTES);
  if (total === 0) throw new Error('it holds no files');
  return unzip(() => true);
}

async function sourcesIn(zip: Source, shelf: Shelf): Promise<Source[]> {
  const entries = entriesOf(new Uint8Array(await shelf.bytes(zip)));
  const paths = entries.map(([path]) => path.replaceAll('\\', '/'));
  // Most archives hold one folder, which is then the one that is opened.
  const top = paths[0].slice(0, paths[0].indexOf('/') + 1);
  const start = paths.every((path) => path.startsWith(top)) ? top.length : 0;
  return entries.map(([, bytes], i) => ({
    path: `${zip.path}/${paths[i].slice(start)}`,
    size: bytes.length,
    isChosen: !paths[i].includes('/', start),
    data: new Blob([bytes as BlobPart]),
  }));
}

/** A shelf with each chosen zip as a folder. One that lies in a folder beside other files is only its copy. */
export async function unzipped(shelf: Shelf): Promise<Shelf> {
  const opens = (source: Source) =>
    isZip(source) && (!source.path.includes('/') || shelf.sources.every(isZip));
  const sources: Source[][] = [];
  for (const source of shelf.sources)
    sources.push(opens(source) ? await blaming(nameOf(source), () => sourcesIn(source, shelf)) : [source]);
  return new Shelf(sources.flat(), shelf.progress, shelf.notes);
}

// Works out which of the files are meshes and which are cameras.
import type { ReadOptions } from 'eyepoint/formats';
import { contentsOf, shallowestFirst } from '../../src/folders/contents.js';
import { openOn } from './camera-files.js';
import { isUnnamed3vn } from './read-mesh.js';
import { blaming, nameOf, Shelf, type Source } from './shelf.js';

export async function sortOut(
  shelf: Shelf,
  options: ReadOptions,
): Promise<{ meshes: Source[]; cameraFiles: Source[] }> {
  // A file that is only looked into has not been used, and does not count toward the size limit.
  const glance = () => new Shelf(shelf.sources, shelf.progress);
  const { meshes, cameraFiles, notes } = await contentsOf(
    shelf.sources,
    (source) => openOn(glance())(source),
    options,
  );
  const texts = shelf.sources.filter(({ isChosen, path }) => isChosen && /\.txt$/i.test(path));
  for (const text of texts.filter((source) => !cameraFiles.includes(source)))
    if (await isUnnamed3vn(text, glance()).catch(() => false)) meshes.push(text);
  if (meshes.length + cameraFiles.length > 0) {
    shelf.notes.push(...notes);
    return { meshes, cameraFiles };
  }
  // With no name to go by, the content decides.
  const [first] = shallowestFirst(shelf.sources);
  const is3vn = await blaming(nameOf(first), () => isUnnamed3vn(first, shelf));
  return is3vn ? { meshes: [first], cameraFiles } : { meshes, cameraFiles: [first] };
}

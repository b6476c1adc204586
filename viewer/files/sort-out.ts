// Works out which of the files are meshes and which are cameras.
import type { ReadOptions } from 'eyepoint/formats';
import { contentsOf, shallowestFirst } from '../../src/folders/contents.js';
import { recognise } from '../../src/formats/recognise.js';
import { openOn } from './camera-files.js';
import { isUnnamed3vn } from './read-mesh.js';
import { blaming, nameOf, Shelf, type Source } from './shelf.js';

/** The chosen files that are each a trajectory, and so make no one set together. */
async function trajectoriesOn(shelf: Shelf, { from }: ReadOptions): Promise<Source[]> {
  const found: Source[] = [];
  for (const source of shallowestFirst(shelf.sources).filter(
    ({ isChosen, path }) => isChosen && /\.(txt|csv|tum|kitti|chan|json)$/i.test(path),
  )) {
    const format = await openOn(new Shelf([source], shelf.progress))(source)
      .then((file) => recognise([file], from, () => {})[0])
      .catch(() => undefined);
    if (format?.isTrajectory) found.push(source);
  }
  return found;
}

/** @returns With `rival`, the files of a second trajectory that was opened with the first. */
export async function sortOut(
  shelf: Shelf,
  options: ReadOptions,
): Promise<{ meshes: Source[]; cameraFiles: Source[]; rival?: Source[] }> {
  // A file that is only looked into has not been used, and does not count toward the size limit.
  const glance = () => new Shelf(shelf.sources, shelf.progress);
  const { meshes, cameraFiles, notes } = await contentsOf(
    shelf.sources,
    (source) => openOn(glance())(source),
    options,
  );
  const [first, second, ...others] = await trajectoriesOn(shelf, options);
  if (second && cameraFiles.some((file) => [first, second].includes(file))) {
    if (others.length > 0)
      shelf.notes.push(`Two trajectories are compared. Passed over: ${others.map(nameOf).join(', ')}.`);
    const companions = shelf.sources.filter(({ path }) => /(times\.txt|sensor\.yaml)$/.test(path));
    return {
      meshes,
      cameraFiles: [first],
      rival: [second, ...companions.map((source) => ({ ...source, isChosen: false }))],
    };
  }
  const texts = shelf.sources.filter(({ isChosen, path }) => isChosen && /\.txt$/i.test(path));
  for (const text of texts.filter((source) => !cameraFiles.includes(source)))
    if (await isUnnamed3vn(text, glance()).catch(() => false)) meshes.push(text);
  if (meshes.length + cameraFiles.length > 0) {
    shelf.notes.push(...notes);
    return { meshes, cameraFiles };
  }
  // With no name to go by, the content decides.
  const [top] = shallowestFirst(shelf.sources);
  const is3vn = await blaming(nameOf(top), () => isUnnamed3vn(top, shelf));
  return is3vn ? { meshes: [top], cameraFiles } : { meshes, cameraFiles: [top] };
}

import type { FormatName } from 'eyepoint/formats';
import type { Written } from '../files/export-cameras.js';
import { runJob, type Watch } from '../files/jobs.js';
import { looseCloudsIn } from '../scene/clouds.js';
import type { Viewer } from '../viewer.js';
import { download, find, onPress } from './elements.js';
import { report, setNotes, setProblem } from './messages.js';
import { Task } from './task.js';

const task = new Task('exporting');

/** Downloads what a job writes, and says what that lacks. */
export async function exportAs(
  format: FormatName,
  job: (watch: Watch) => Promise<Written>,
  notes: string[] = [],
): Promise<void> {
  try {
    const written = await task.run('Exporting', job);
    if (!written) return;
    download(written.file.name, new Blob([written.file.bytes as BlobPart]));
    setProblem();
    setNotes('export', [...written.warnings, ...notes]);
  } catch (error) {
    report(`Could not export as ${format}`, error);
  }
}

export function addCameraExport(viewer: Viewer): void {
  onPress('#export', () => {
    const { model, camera } = viewer;
    const set = model?.cameraSet;
    if (!set) return;
    const format = find('#format', HTMLSelectElement).value as FormatName;
    const isUpright = find('#upright', HTMLInputElement).checked;
    const wanted = { format, isUpright, up: camera.worldUp, clouds: looseCloudsIn(model.object) };
    exportAs(format, (watch) => runJob('exportCameras', [set, wanted], watch), [
      ...(model.hasMeshes
        ? [`The meshes were left out${isUpright ? ', and no longer fit the turned cameras' : ''}.`]
        : []),
      ...(set.comparison ? ['The second set was left out.'] : []),
    ]);
  });
}

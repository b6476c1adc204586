import { cameraFromJSON, type PathJSON, pathFromJSON } from 'eyepoint';
import type { FormatName } from 'eyepoint/formats';
import { runJob } from '../files/jobs.js';
import type { Source } from '../files/shelf.js';
import { chosenSources } from '../files/sources.js';
import type { PathEditor } from '../paths/editor.js';
import { record } from '../paths/record.js';
import { spaceOf, type Timeline, timelineOf } from '../paths/timeline.js';
import { asShown } from '../scene/axes.js';
import { setCardOpen } from './card-tabs.js';
import { download, find, onChoose, onPress, sizeIn } from './elements.js';
import { exportAs } from './exporting.js';
import { causeOf, report, setNotes, setProblem } from './messages.js';
import type { Opening } from './opening.js';
import { startFrom } from './path-card.js';
import { Task } from './task.js';

/** A path may have been made in any convention. */
function timelineAsShown(json: PathJSON): Timeline {
  const timeline = timelineOf(pathFromJSON(json));
  const camera = cameraFromJSON(json.camera);
  const keys = timeline.keys.map((key) => {
    camera.setView(key);
    return { ...asShown(camera).getView(), time: key.time };
  });
  return { ...timeline, keys, space: spaceOf(asShown(camera)) };
}

/** Opens a path from a file, and saves it as one or as a video. */
export function addPathFiles(editor: PathEditor, opening: Opening): void {
  const { viewer } = editor;
  const [reading, recording] = [new Task('reading-path'), new Task('recording')];
  const fps = () => Number(find('#fps', HTMLSelectElement).value);

  function sizedPath() {
    const size = sizeIn(find('#video-size', HTMLInputElement));
    return size && editor.path(size);
  }

  async function open(sources: readonly Source[]): Promise<void> {
    try {
      setProblem();
      const read = await reading.run('Opening', (watch) => runJob('readPath', [sources], watch));
      if (Array.isArray(read)) startFrom(editor, read);
      else if (read) editor.edit(timelineAsShown(read));
    } catch (error) {
      setProblem(`Could not open ${causeOf(error)}`);
    }
  }
  onChoose('#open-path', (files) => open(chosenSources(files)));
  opening.onPath = (sources) => {
    setCardOpen('path', true);
    open(sources);
  };

  onPress('#export-path', () => {
    const format = find('#path-format', HTMLSelectElement).value as FormatName;
    const path = sizedPath();
    if (path) exportAs(format, (watch) => runJob('exportPath', [path.toJSON(), format, fps()], watch));
  });

  onPress('#record', async () => {
    const path = sizedPath();
    if (!path) return;
    editor.stop();
    try {
      setProblem();
      const video = await recording.run('Recording', (watch) => record(viewer, path, fps(), watch));
      if (video) download(video.name, video);
    } catch (error) {
      report('Could not record', error);
    }
  });

  viewer.on('up', () => {
    if (recording.isRunning) setNotes('path', ['The recording was cancelled, since the scene changed.']);
    recording.cancel();
  });
}

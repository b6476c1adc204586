import { runJob, type Watch } from '../files/jobs.js';
import { unpack } from '../files/packing.js';
import type { Source } from '../files/shelf.js';
import { chosenSources, droppedSources, givenSources, type Request } from '../files/sources.js';
import type { Content } from '../scene/content.js';
import { courtyard } from '../scene/courtyard.js';
import { createModel, type Model } from '../scene/model.js';
import type { SplatLayer } from '../scene/splat-layer.js';
import { surveyOf } from '../scene/survey.js';
import type { Viewer } from '../viewer.js';
import { focusView, onChoose, onPress } from './elements.js';
import { causeOf, clearNotes, report, setNotes, setProblem, setStatus } from './messages.js';
import { Task } from './task.js';

const NOTHING: Request = { sources: [], options: {} };

/** Bytes. */
const LARGEST_PATH = 50e6;

/** Shows each set of files that is given, chosen or dropped. One that fails leaves the last on screen. */
export class Opening {
  /** What is on screen. */
  request = NOTHING;
  /** Is given a file that is a path for the model on screen, and no model itself. */
  onPath?: (sources: readonly Source[]) => void;
  readonly #task = new Task('busy');

  constructor(readonly viewer: Viewer) {
    for (const input of ['#files input', '#folder input'])
      onChoose(input, (files) => this.#take(chosenSources(files)));
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') this.#openDropped(event.dataTransfer);
      });
    }
    onPress('#courtyard', () => {
      this.#task.cancel();
      setProblem();
      clearNotes();
      this.#showCourtyard();
    });
  }

  /** Opens what the command was given, or else the courtyard. */
  async start(): Promise<void> {
    const request = await givenSources();
    // The user may have been quicker.
    if (!this.#task.isRunning && !this.viewer.model) await this.#open(request);
  }

  /** Opens the same files in another way, and leaves the focus on the control that asked. */
  reopen(changes: Partial<Request>): Promise<void> {
    const options = { ...this.request.options, ...changes.options };
    return this.#open({ ...this.request, ...changes, options }, false);
  }

  async #openDropped(transfer: DataTransfer): Promise<void> {
    try {
      const sources = await droppedSources(transfer);
      if (sources.length === 0) throw new Error('it holds no files');
      await this.#take(sources);
    } catch (error) {
      report('Could not open the folder', error);
    }
  }

  /** A path of Eyepoint's is always played. One of nerfstudio's is shown as a trajectory while no file is open. */
  async #take(sources: readonly Source[]): Promise<void> {
    const [{ path = '', size = 0, data = '' } = {}] = sources;
    const mayBePath =
      sources.length === 1 && /\.json$/i.test(path) && size < LARGEST_PATH && data instanceof Blob;
    if (mayBePath) setStatus('Loading');
    const text = mayBePath ? await data.text().catch(() => '') : '';
    const isPath =
      /"format"\s*:\s*"eyepoint-path"/.test(text) ||
      (this.request !== NOTHING && /"camera_path"\s*:/.test(text));
    if (isPath) this.onPath?.(sources);
    await this.#open(isPath ? NOTHING : { sources, options: {} });
  }

  async #open(request: Request, takesFocus = true): Promise<void> {
    try {
      if (request.sources.length > 0) await this.#load(request);
    } catch (error) {
      setProblem(`Could not open ${causeOf(error)}`);
    }
    if (this.#task.isRunning) return;
    if (this.viewer.model) this.#describe(this.viewer.model);
    else this.#showCourtyard();
    if (takesFocus) focusView();
  }

  async #load(request: Request): Promise<void> {
    setProblem();
    setStatus('Loading');
    await this.#task.run('Opening', async (watch) => {
      const { name, packed, survey, notes, ...content } = await runJob('open', [request], watch);
      const layer = await this.#layerFor(content, watch, notes);
      if (watch.signal.aborted) return layer?.release();
      clearNotes();
      setNotes('files', notes);
      this.#show(createModel(name, { ...content, object: unpack(packed) }, survey), request, layer);
    });
  }

  /** Nothing if there are no splats, or if only their centres can be shown. */
  async #layerFor(
    { splats }: Pick<Content, 'splats'>,
    { onProgress }: Watch,
    notes: string[],
  ): Promise<SplatLayer | undefined> {
    if (!splats?.length) return undefined;
    onProgress('Preparing to draw');
    try {
      return await this.viewer.stage.prepareSplats(splats, this.viewer.camera);
    } catch (error) {
      notes.push(`Only the splats' centres are shown, since Spark could not run: ${causeOf(error)}`);
      return undefined;
    }
  }

  #showCourtyard(): void {
    const content = courtyard();
    this.#show(createModel('Courtyard', content, surveyOf(content.object)), NOTHING);
  }

  #show(model: Model, request: Request, splats?: SplatLayer): void {
    this.request = request;
    this.viewer.show(model, splats);
    this.#describe(model);
  }

  #describe({ name, count }: Model): void {
    setStatus(`${name} · ${count}`);
  }
}

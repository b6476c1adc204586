import { runJob } from '../files/jobs.js';
import { unpack } from '../files/packing.js';
import { chosenSources, droppedSources, givenSources, type Request } from '../files/sources.js';
import { courtyard } from '../scene/courtyard.js';
import { createModel, type Model } from '../scene/model.js';
import { surveyOf } from '../scene/survey.js';
import type { Viewer } from '../viewer.js';
import { focusView, onChoose, onPress } from './elements.js';
import { causeOf, clearNotes, report, setNotes, setProblem, setStatus } from './messages.js';
import { Task } from './task.js';

const NOTHING: Request = { sources: [], options: {} };

/** Shows each set of files that is given, chosen or dropped. One that fails leaves the last on screen. */
export class Opening {
  /** What is on screen. */
  request = NOTHING;
  readonly #task = new Task('busy');

  constructor(readonly viewer: Viewer) {
    for (const input of ['#files input', '#folder input'])
      onChoose(input, (files) => this.#open({ sources: chosenSources(files), options: {} }));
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
      await this.#open({ sources, options: {} });
    } catch (error) {
      report('Could not open the folder', error);
    }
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
    const opened = await this.#task.run('Opening', (watch) => runJob('open', [request], watch));
    if (!opened) return;
    const { name, packed, survey, notes, ...content } = opened;
    clearNotes();
    setNotes('files', notes);
    this.#show(createModel(name, { ...content, object: unpack(packed) }, survey), request);
  }

  #showCourtyard(): void {
    const content = courtyard();
    this.#show(createModel('Courtyard', content, surveyOf(content.object)), NOTHING);
  }

  #show(model: Model, request: Request): void {
    this.request = request;
    this.viewer.show(model);
    this.#describe(model);
  }

  #describe({ name, count }: Model): void {
    setStatus(`${name} · ${count}`);
  }
}

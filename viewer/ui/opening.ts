import type { ReadOptions } from 'eyepoint/formats';
import { runJob } from '../files/jobs.js';
import { unpack } from '../files/packing.js';
import type { Source } from '../files/shelf.js';
import { chosenSources, droppedSources, givenSources } from '../files/sources.js';
import { courtyard } from '../scene/courtyard.js';
import { createModel, type Model } from '../scene/model.js';
import { surveyOf } from '../scene/survey.js';
import type { Viewer } from '../viewer.js';
import { isBusy, whileBusy } from './busy.js';
import { causeOf, report, setNotes, setProblem, setStatus } from './messages.js';

/** Shows each set of files that is given, chosen or dropped. One that fails leaves the last on screen. */
export class Opening {
  #shown: { sources: Source[]; options: ReadOptions } = { sources: [], options: {} };

  constructor(readonly viewer: Viewer) {
    for (const input of document.querySelectorAll<HTMLInputElement>('input[type=file]')) {
      input.addEventListener('change', () => {
        this.#open(chosenSources(input.files ?? []));
        // Or choosing the same file again, after mending it, would do nothing.
        input.value = '';
      });
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') this.#openDropped(event.dataTransfer);
      });
    }
  }

  /** Opens what the command was given, or else the courtyard. */
  async start(): Promise<void> {
    const { sources, options } = await givenSources();
    // The user may have been quicker.
    if (!isBusy() && !this.viewer.model) await this.#open(sources, options);
  }

  reopen(options: ReadOptions): Promise<void> {
    return this.#open(this.#shown.sources, { ...this.#shown.options, ...options });
  }

  async #openDropped(transfer: DataTransfer): Promise<void> {
    try {
      const sources = await droppedSources(transfer);
      if (sources.length === 0) throw new Error('it holds no files');
      await this.#open(sources);
    } catch (error) {
      report('Could not open the folder', error);
    }
  }

  async #open(sources: Source[], options: ReadOptions = {}): Promise<void> {
    try {
      if (sources.length > 0) await this.#load(sources, options);
    } catch (error) {
      setProblem(`Could not open ${causeOf(error)}`);
    }
    if (isBusy()) return;
    const { name, count } = this.viewer.model ?? this.#showCourtyard();
    setStatus(`${name} · ${count}`);
  }

  async #load(sources: Source[], options: ReadOptions): Promise<void> {
    setProblem();
    setStatus('Loading');
    const opened = await whileBusy('Opening', (watch) => runJob('open', [sources, options], watch));
    if (!opened) return;
    const { name, packed, survey, notes, ...content } = opened;
    this.#shown = { sources, options };
    setNotes(notes);
    this.#show(createModel(name, { ...content, object: unpack(packed) }, survey));
  }

  #showCourtyard(): Model {
    const content = courtyard();
    return this.#show(createModel('Courtyard', content, surveyOf(content.object)));
  }

  #show(model: Model): Model {
    this.viewer.show(model);
    this.viewer.canvas.focus({ focusVisible: false });
    return model;
  }
}

import { mainFileOf, readModel } from '../files/read-model.js';
import type { Model } from '../model.js';
import { find } from './elements.js';
import { report, setProblem, setStatus } from './messages.js';

/** Shows the first model, and then each that is chosen or dropped. One that fails leaves the last on screen. */
export function openOnChoice(first: Model, show: (model: Model) => void): void {
  let shown = first;
  let latest: File | undefined;
  const describe = () => setStatus(`${shown.name} · ${shown.count}`);

  async function open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const file = mainFileOf(files);
    latest = file;
    setProblem();
    setStatus('Loading');
    try {
      const model = await readModel(file, files);
      // A slow file must not replace one that was chosen after it.
      if (file !== latest) return;
      show(model);
      shown = model;
      if (model.warning) report(file.name, model.warning);
    } catch (error) {
      if (file !== latest) return;
      report(`Could not open ${file.name}`, error);
    }
    describe();
  }

  const input = find('#files', HTMLInputElement);
  input.addEventListener('change', () => {
    open([...(input.files ?? [])]);
    // Or choosing the same file again, after mending it, would do nothing.
    input.value = '';
  });

  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  show(first);
  describe();
}

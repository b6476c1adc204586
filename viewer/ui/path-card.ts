import { cameraFromJSON } from 'eyepoint';
import { plainView } from '../lenses.js';
import type { PathEditor } from '../paths/editor.js';
import {
  added,
  EMPTY,
  endOf,
  type Key,
  removed,
  retimed,
  swapped,
  thinned,
  through,
  turntable,
} from '../paths/timeline.js';
import { isFirstPerson } from '../rules.js';
import { asShown } from '../scene/axes.js';
import { find, focusView, onPress, onShortcut, withText } from './elements.js';
import { report, setNotes, setProblem } from './messages.js';

const inSeconds = (time: number) => String(Number(time.toFixed(3)));

/** Makes keys of some cameras, and says if that is not all of them. */
export function startFrom(editor: PathEditor, frames: readonly { camera: unknown; time?: number }[]): void {
  const kept = thinned(frames);
  editor.edit(through(kept.map(({ camera, time }) => ({ camera: asShown(cameraFromJSON(camera)), time }))));
  const note = `${kept.length} of the ${frames.length} cameras became keys, evenly from the first to the last.`;
  setNotes('path', kept.length < frames.length ? [note] : []);
}

function rowOf(editor: PathEditor, { time }: Key, i: number): HTMLElement {
  const { timeline } = editor;
  const name = `key ${i + 1}`;
  function button(text: string, ariaLabel: string, action: () => void, disabled = false) {
    const element = Object.assign(withText('button', text), { ariaLabel, title: ariaLabel, disabled });
    onPress(element, action);
    return element;
  }
  const field = Object.assign(document.createElement('input'), {
    ...{ type: 'number', min: 0, step: 'any', required: true },
    ...{ ariaLabel: `Seconds of ${name}`, value: inSeconds(time), disabled: i === 0 },
  });
  field.onchange = () => {
    try {
      setProblem();
      if (field.reportValidity()) editor.edit(retimed(timeline, i, field.valueAsNumber));
    } catch (error) {
      report(`Could not retime ${name}`, error);
    }
  };
  const row = document.createElement('li');
  row.append(
    button(`Key ${i + 1}`, `Go to ${name}`, () => editor.goTo(time, false)),
    field,
    withText('span', 's'),
    button('↑', `Move ${name} earlier`, () => editor.edit(swapped(timeline, i, i - 1)), i === 0),
    button(
      '↓',
      `Move ${name} later`,
      () => editor.edit(swapped(timeline, i, i + 1)),
      i === timeline.keys.length - 1,
    ),
    button('×', `Delete ${name}`, () => editor.edit(removed(timeline, i))),
  );
  return row;
}

/** Someone who edits by keys keeps their place in the list. */
function replaceRows(list: HTMLElement, rows: HTMLElement[]): void {
  const controls = () => [...list.querySelectorAll<HTMLElement>('button, input')];
  const place = controls().indexOf(document.activeElement as HTMLElement);
  // A field that is taken away while it has the focus would send its change again.
  if (place >= 0) focusView();
  list.replaceChildren(...rows);
  controls()[place]?.focus();
}

/** The timeline: its keys, and the controls that add, play and scrub them. */
export function addPathCard(editor: PathEditor): void {
  const { viewer } = editor;
  const { navigation } = viewer;
  const scrubber = find('#scrub', HTMLInputElement);
  const loop = find('#loop', HTMLInputElement);
  const closing = find('#closing', HTMLInputElement);

  function addKey(): void {
    const { timeline } = editor;
    const pivot =
      timeline.keys.length > 0 ? timeline.pivot : isFirstPerson(navigation.mode) ? 'eye' : 'target';
    editor.stop();
    editor.edit(added({ ...timeline, pivot }, plainView(navigation.goal)));
  }
  const toggle = () => (editor.isPlaying ? editor.stop() : editor.play());

  function refresh(): void {
    const { timeline, isPlaying, canUndo } = editor;
    const { keys } = timeline;
    replaceRows(
      find('#keys', HTMLElement),
      keys.map((key, i) => rowOf(editor, key, i)),
    );
    find('#marks', HTMLElement).replaceChildren(...keys.map(({ time }) => new Option('', String(time))));
    scrubber.max = String(endOf(timeline) + (timeline.loop ? timeline.closing : 0));
    [loop.checked, closing.value, closing.disabled] = [
      timeline.loop,
      inSeconds(timeline.closing),
      !timeline.loop,
    ];
    find('#tour', HTMLElement).textContent = isPlaying ? 'Stop' : 'Play';
    find('#no-keys', HTMLElement).hidden = keys.length > 0;
    find('#undo', HTMLButtonElement).disabled = !canUndo;
    find('#from-cameras', HTMLButtonElement).disabled = !viewer.model?.cameraSet;
    for (const control of document.querySelectorAll<HTMLButtonElement>('#path [data-least-keys]'))
      control.disabled = keys.length < Number(control.dataset.leastKeys);
  }

  editor.addEventListener('change', refresh);
  viewer.on('draw', () => {
    scrubber.value = String(editor.time);
    find('#clock', HTMLElement).textContent = `${editor.time.toFixed(1)} s`;
  });
  scrubber.oninput = () => editor.goTo(scrubber.valueAsNumber, true);
  loop.onchange = () => editor.edit({ ...editor.timeline, loop: loop.checked });
  closing.onchange = () =>
    closing.reportValidity() && editor.edit({ ...editor.timeline, closing: closing.valueAsNumber });
  onPress('#bookmark', addKey);
  onPress('#tour', toggle);
  onPress('#undo', () => editor.undo());
  onPress('#forget', () => editor.edit(EMPTY));
  onPress('#turntable', () => editor.edit(turntable(navigation.goal)));
  onPress('#from-cameras', () => startFrom(editor, viewer.model?.cameraSet?.cameras ?? []));
  onShortcut({ b: addKey, t: toggle });
}

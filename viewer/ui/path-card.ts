import { cameraFromJSON } from 'eyepoint';
import { plainView } from '../lenses.js';
import type { PathEditor } from '../paths/editor.js';
import { added, EMPTY, endOf, thinned, through, turntable } from '../paths/timeline.js';
import { isFirstPerson } from '../rules.js';
import { asShown } from '../scene/axes.js';
import { find, onPress, onShortcut } from './elements.js';
import { createKeyList, inSeconds } from './key-list.js';
import { setNotes } from './messages.js';

/** Makes keys of some cameras, and says if that is not all of them. */
export function startFrom(editor: PathEditor, frames: readonly { camera: unknown; time?: number }[]): void {
  const kept = thinned(frames);
  editor.edit(through(kept.map(({ camera, time }) => ({ camera: asShown(cameraFromJSON(camera)), time }))));
  const note = `${kept.length} of the ${frames.length} cameras became keys, evenly from the first to the last.`;
  setNotes('path', kept.length < frames.length ? [note] : []);
}

/** The timeline: its keys, and the controls that add, play and scrub them. */
export function addPathCard(editor: PathEditor): void {
  const { viewer } = editor;
  const { navigation } = viewer;
  const scrubber = find('#scrub', HTMLInputElement);
  const loop = find('#loop', HTMLInputElement);
  const closing = find('#closing', HTMLInputElement);

  const undo = find('#undo', HTMLButtonElement);
  const showKeys = createKeyList(editor);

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
    const active = document.activeElement;
    showKeys();
    find('#marks', HTMLElement).replaceChildren(...keys.map(({ time }) => new Option('', String(time))));
    scrubber.max = String(endOf(timeline) + (timeline.loop ? timeline.closing : 0));
    [loop.checked, closing.value, closing.disabled] = [
      timeline.loop,
      inSeconds(timeline.closing),
      !timeline.loop,
    ];
    find('#tour', HTMLElement).textContent = isPlaying ? 'Stop' : 'Play';
    find('#no-keys', HTMLElement).hidden = keys.length > 0;
    undo.disabled = !canUndo;
    find('#from-cameras', HTMLButtonElement).disabled = !viewer.model?.cameraSet;
    for (const control of document.querySelectorAll<HTMLButtonElement>('#path [data-least-keys]'))
      control.disabled = keys.length < Number(control.dataset.leastKeys);
    // Clear and Undo may leave themselves nothing to do.
    if (active?.matches('#path fieldset :disabled'))
      (undo.disabled ? find('#bookmark', HTMLElement) : undo).focus();
  }

  editor.addEventListener('change', refresh);
  editor.addEventListener('elsewhere', () =>
    setNotes('path', ['The path was changed in another tab. Undo takes that back.']),
  );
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
  onPress(undo, () => editor.undo());
  onPress('#forget', () => editor.edit(EMPTY));
  onPress('#turntable', () => editor.edit(turntable(navigation.goal)));
  onPress('#from-cameras', () => startFrom(editor, viewer.model?.cameraSet?.cameras ?? []));
  onShortcut({ b: addKey, t: toggle });
}

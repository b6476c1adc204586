// The list of a path's keys. Each key keeps its row through every edit, so that a click or the focus is not lost with it.
import type { Vec3 } from 'eyepoint';
import type { PathEditor } from '../paths/editor.js';
import { removed, retimed, swapped } from '../paths/timeline.js';
import { find, onPress, withText } from './elements.js';
import { report, setProblem } from './messages.js';

export const inSeconds = (time: number): string => String(Number(time.toFixed(3)));

class KeyRow {
  readonly element = document.createElement('li');
  readonly #field = Object.assign(document.createElement('input'), { type: 'number', min: 0, step: 'any' });
  readonly #buttons = ['', '↑', '↓', '×'].map((text) => withText('button', text));
  #index = 0;

  constructor(
    readonly editor: PathEditor,
    onEdit: () => void,
  ) {
    const [goTo, earlier, later, remove] = this.#buttons;
    onPress(goTo, () => editor.goTo(editor.timeline.keys[this.#index].time, false));
    onPress(earlier, () => editor.edit(swapped(editor.timeline, this.#index, this.#index - 1)));
    onPress(later, () => editor.edit(swapped(editor.timeline, this.#index, this.#index + 1)));
    onPress(remove, () => editor.edit(removed(editor.timeline, this.#index)));
    this.#field.onchange = () => {
      onEdit();
      this.#retime();
    };
    this.element.append(goTo, this.#field, withText('span', 's'), earlier, later, remove);
  }

  show(index: number): void {
    const { keys } = this.editor.timeline;
    const [goTo, earlier, later] = this.#buttons;
    const name = `key ${index + 1}`;
    this.#index = index;
    for (const [i, label] of [
      `Go to ${name}`,
      `Move ${name} earlier`,
      `Move ${name} later`,
      `Delete ${name}`,
    ].entries())
      Object.assign(this.#buttons[i], { ariaLabel: label, title: label });
    // Text that is replaced between a press and its release would swallow the click.
    if (goTo.textContent !== `Key ${index + 1}`) goTo.textContent = `Key ${index + 1}`;
    Object.assign(this.#field, {
      ariaLabel: `Seconds of ${name}`,
      value: inSeconds(keys[index].time),
      disabled: index === 0,
    });
    [earlier.disabled, later.disabled] = [index === 0, index === keys.length - 1];
  }

  #retime(): void {
    const time = this.#field.valueAsNumber;
    try {
      setProblem();
      if (!(time >= 0)) throw new Error('it takes a number of seconds, from 0');
      this.editor.edit(retimed(this.editor.timeline, this.#index, time));
    } catch (error) {
      report(`Could not retime key ${this.#index + 1}`, error);
      this.show(this.#index);
    }
  }
}

/** Puts rows in order round one that stays where it is, since an element that is moved loses the focus. */
function arrange(list: HTMLElement, rows: HTMLElement[], anchor?: HTMLElement): void {
  const wanted = new Set<Element>(rows);
  for (const old of [...list.children]) if (!wanted.has(old)) old.remove();
  const isInOrder = [...list.children].every((row, i) => row === rows[i]);
  const at = anchor?.isConnected ? rows.indexOf(anchor) : -1;
  if (isInOrder) list.append(...rows.slice(list.children.length));
  else if (at < 0) list.replaceChildren(...rows);
  else {
    rows[at].before(...rows.slice(0, at));
    rows[at].after(...rows.slice(at + 1));
  }
}

/** Returns the function that brings it up to date. */
export function createKeyList(editor: PathEditor): () => void {
  const list = find('#keys', HTMLElement);
  /** Retiming and swapping copy a key, and leave it its position. */
  let rows = new Map<Vec3, KeyRow>();
  let edited: HTMLElement | undefined;

  function newRow(): KeyRow {
    const row = new KeyRow(editor, () => {
      edited = row.element;
    });
    return row;
  }

  return () => {
    const active = document.activeElement;
    const place = [...list.children].findIndex((row) => row.contains(active));
    const focused = list.children[place] as HTMLElement | undefined;
    rows = new Map(editor.timeline.keys.map(({ position }) => [position, rows.get(position) ?? newRow()]));
    const all = [...rows.values()];
    arrange(
      list,
      all.map(({ element }) => element),
      focused ?? edited,
    );
    for (const [i, row] of all.entries()) row.show(i);
    if (!focused || (focused.isConnected && !active?.matches(':disabled'))) return;
    // The control has gone or has no more use, so the focus goes to its own row, or to the one in its place.
    const row = focused.isConnected ? focused : list.children[Math.min(place, all.length - 1)];
    (row?.querySelector('button') ?? find('#bookmark', HTMLElement)).focus();
  };
}

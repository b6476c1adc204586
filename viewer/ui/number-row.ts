import type { Camera } from 'eyepoint';
import { type Field, MATRICES } from '../inspect/fields.js';
import { listText, matrixText, parseNumbers } from '../inspect/numbers.js';
import { onPress, withText } from './elements.js';
import { report, setProblem } from './messages.js';

export interface Row {
  readonly element: HTMLElement;
  show(camera: Camera): void;
}

/** A labelled box of numbers. An edit counts when it is entered or left. A refused one stays until Escape takes it back. */
export function rowOf(
  { label, read, write, explain }: Field,
  edit: (change: (camera: Camera) => void) => void,
): Row {
  const isMatrix = MATRICES.some((matrix) => matrix.label === label);
  const box: HTMLInputElement | HTMLTextAreaElement = isMatrix
    ? Object.assign(document.createElement('textarea'), { rows: 4, wrap: 'off' })
    : document.createElement('input');
  Object.assign(box, { readOnly: !write, spellcheck: false });
  const remark = Object.assign(withText('p', ''), { className: 'remark' });
  const element = document.createElement('div');
  element.appendChild(withText('label', '')).append(withText('span', label), box);
  element.append(remark);
  let shown = { text: '', values: [] as readonly number[] };
  let refused = '';

  function revert(): void {
    [box.value, box.ariaInvalid, refused] = [shown.text, null, ''];
  }

  function take(values: number[]): void {
    edit((camera) => {
      write?.(camera, values);
      revert();
    });
    setProblem();
  }

  function sayHowTaken(values: number[]): void {
    const { taken = '', other } = explain?.(values) ?? {};
    remark.textContent = taken;
    if (other) onPress(remark.appendChild(withText('button', other.name)), () => take(other.values));
  }

  function enter(): void {
    if (box.value === shown.text) {
      revert();
      return;
    }
    try {
      const values = parseNumbers(box.value, shown.text, shown.values);
      take(values);
      sayHowTaken(values);
    } catch (error) {
      [box.ariaInvalid, refused] = ['true', box.value];
      report(`Could not set ${label.replace(' °', '')}`, error);
    }
  }
  box.addEventListener('blur', () => box.value !== refused && enter());
  (box as HTMLElement).addEventListener('keydown', (event) => {
    if (event.key === 'Escape') revert();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    enter();
  });

  return {
    element,
    show(camera) {
      const isTyped = box.value !== shown.text;
      if (isTyped && box.value !== refused) return;
      const values = read(camera);
      const text = (isMatrix ? matrixText : listText)(values);
      if (text !== shown.text) remark.textContent = '';
      shown = { values, text };
      if (!isTyped && box.value !== text) box.value = text;
    },
  };
}

// Each model's path, in this browser's storage.
import type { Model } from '../scene/model.js';

const keyOf = (name: string, count: string) => `eyepoint-viewer-path ${name}, ${count}, `;

/** Many a model is called cameras.txt, so the name alone would bring up another's path. */
export const storageKeyOf = ({ name, count, size }: Model): string =>
  keyOf(name, count) + size.toPrecision(3);

/** Version 1 may have a set under its own folder's name, and splats as points with the size that those had. */
function otherKeyOf(model: Model): string | undefined {
  const { name, aliases = [], count, countAsPoints, size } = model;
  const ending = count === countAsPoints ? size.toPrecision(3) : '';
  const starts = [name, ...aliases].map((one) => keyOf(one, countAsPoints) + ending);
  return Object.keys(localStorage).find((key) =>
    starts.some((start) => (ending ? key === start : key.startsWith(start))),
  );
}

/** The path's JSON, if the model has one. */
export function storedPathOf(model: Model): string | null {
  const key = storageKeyOf(model);
  const other = localStorage.getItem(key) === null && otherKeyOf(model);
  if (other) {
    localStorage.setItem(key, localStorage.getItem(other) ?? '');
    localStorage.removeItem(other);
  }
  return localStorage.getItem(key);
}

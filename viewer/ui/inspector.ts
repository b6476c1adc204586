import { type Camera, type Convention, conventions, convert } from 'eyepoint';
import { COPY_AS } from '../inspect/copy-as.js';
import { type Field, lensFields, MATRICES, POSE } from '../inspect/fields.js';
import type { LookThrough } from '../look-through.js';
import { isRightHanded } from '../scene/axes.js';
import { recall, remember } from '../settings.js';
import type { Viewer } from '../viewer.js';
import { filledSelect, find, onPress, withText } from './elements.js';
import { copy } from './messages.js';
import { type Row, rowOf } from './number-row.js';

const CONVENTIONS: Record<string, Convention> = conventions;

/** The camera's numbers in any convention, to read, edit and copy. */
export function addInspector(viewer: Viewer, look: LookThrough): void {
  const { navigation } = viewer;
  const card = find('#inspector', HTMLElement);
  const choice = filledSelect('#convention', Object.keys(CONVENTIONS));
  const keep = find('#keep', HTMLInputElement);
  const fit = find('#fit-planes', HTMLInputElement);

  function inspected(): Camera {
    const chosen = CONVENTIONS[choice.value];
    const { world } = viewer;
    return convert(
      look.fileCamera ?? viewer.twin,
      keep.checked && !keep.disabled ? { ...chosen, world } : chosen,
    );
  }

  function edit(change: (camera: Camera) => void): void {
    const camera = inspected();
    const { near, far } = camera.lens;
    change(camera);
    if (camera.lens.near !== near || camera.lens.far !== far) navigation.fitsPlanes = false;
    look.jumpTo(camera);
    refresh();
  }

  function fill(selector: string, fields: Field[]): Row[] {
    const rows = fields.map((field) => rowOf(field, edit));
    find(selector, HTMLElement).replaceChildren(...rows.map(({ element }) => element));
    return rows;
  }

  const fixedRows = [...fill('#pose', POSE), ...fill('#matrices', MATRICES)];
  let lens = { shape: '', rows: [] as Row[] };

  function refresh(): void {
    if (card.hidden) return;
    keep.disabled = !isRightHanded(CONVENTIONS[choice.value]);
    fit.checked = navigation.fitsPlanes;
    const camera = inspected();
    const shape = String(Object.keys(camera.lens));
    if (shape !== lens.shape) lens = { shape, rows: fill('#lens', lensFields(camera.lens)) };
    for (const row of [...fixedRows, ...lens.rows]) row.show(camera);

    const { world, view, depth, reversedDepth, clipYDown } = camera.convention;
    find('#lens-kind', HTMLElement).textContent = camera.lens.kind;
    find('#own', HTMLElement).hidden = !look.fileCamera || look.isEdited;
    find('#axes', HTMLElement).textContent = [
      world === viewer.world ? `World ${world}` : `World ${world} (the model's is ${viewer.world})`,
      `view ${view}`,
      `depth ${depth === 'zero-to-one' ? 0 : '−1'} to 1`,
      ...(reversedDepth ? ['reversed'] : []),
      ...(clipYDown ? ['clip y down'] : []),
    ].join(', ');
  }

  for (const [name, write] of Object.entries(COPY_AS)) {
    const button = withText('button', name);
    onPress(button, () => copy(write(inspected()), button));
    find('#copy-as', HTMLElement).append(button);
  }
  keep.onchange = refresh;
  choice.onchange = () => {
    remember('convention', choice);
    refresh();
  };
  fit.onchange = () => {
    const { fileCamera } = look;
    navigation.fitsPlanes = fit.checked;
    if (fileCamera && !fit.checked) look.jumpTo(fileCamera);
  };
  viewer.on('draw', refresh);
  viewer.on('up', () => {
    if (recall('convention', choice)) return;
    choice.value =
      Object.keys(CONVENTIONS).find((name) => CONVENTIONS[name].world === viewer.world) ?? 'openGL';
  });
}

import type { Axes } from 'eyepoint';
import type { Finding, PoseDirection, ReadOptions } from 'eyepoint/formats';
import { chosenSources, type Request } from '../files/sources.js';
import type { LookThrough } from '../look-through.js';
import type { CameraSet } from '../scene/content.js';
import type { Viewer } from '../viewer.js';
import { setCardOpen } from './card-tabs.js';
import { find, onChoose, onPress, sizeIn, withText } from './elements.js';
import type { Opening } from './opening.js';

/** The options that a finding's flags stand for, if it names any that the viewer has. */
function remedyOf({ message }: Finding): ReadOptions | undefined {
  const direction = message.match(/--direction ([a-z-]+)/)?.[1] as PoseDirection | undefined;
  const axes = message.match(/--axes ([A-Z]{3})/)?.[1] as Axes | undefined;
  return direction || axes ? { ...(direction && { direction }), ...(axes && { axes }) } : undefined;
}

function summaryOf({ check: { findings, reprojectionError } }: CameraSet): string {
  const error =
    reprojectionError === undefined
      ? ''
      : `The mean reprojection error is ${reprojectionError.toFixed(2)} px.`;
  return `${findings.length === 0 ? 'Nothing was found wrong.' : ''} ${error}`.trim();
}

/** What `eyepoint check` finds, other ways to read the file, and a second set to compare it with. */
export function addCheckCard(viewer: Viewer, look: LookThrough, opening: Opening): void {
  const tab = find('[aria-controls=check]', HTMLElement);
  const direction = find('#direction', HTMLSelectElement);
  const axes = find('#camera-axes', HTMLSelectElement);
  const size = find('#image-size', HTMLInputElement);
  const aligns = find('#align', HTMLInputElement);

  /** Stays with the camera that is looked through, which is where a wrong reading shows best. */
  async function reopen(changes: Partial<Request>): Promise<void> {
    const index = look.isActive ? look.index : undefined;
    await opening.reopen(changes);
    refresh();
    if (index !== undefined) await look.choose(index, 0);
  }

  function itemOf(finding: Finding, { cameras }: CameraSet): HTMLElement {
    const item = Object.assign(document.createElement('li'), { className: finding.level });
    const offer = (label: string, action: () => void) =>
      onPress(item.appendChild(withText('button', label)), action);
    item.appendChild(document.createElement('p')).append(withText('b', finding.level), ` ${finding.message}`);
    const names = new Set(finding.cameras);
    const concerned = cameras.flatMap(({ name }, i) => (names.has(name) ? i : []));
    const options = remedyOf(finding);
    if (options) offer('Read them so', () => reopen({ options }));
    if (concerned.length > 0)
      offer(
        concerned.length > 1 ? `Go to the next of ${concerned.length}` : `Go to ${finding.cameras[0]}`,
        () => look.choose(concerned.find((i) => i > (look.index ?? -1)) ?? concerned[0]),
      );
    return item;
  }

  function refresh(): void {
    const set = viewer.model?.cameraSet;
    tab.hidden = !set;
    if (!set) {
      setCardOpen('check', false);
      return;
    }
    const faults = set.check.findings.filter(({ level }) => level !== 'note');
    tab.classList.toggle('has-faults', faults.length > 0);
    tab.title = faults.length > 0 ? faults[0].message : '';
    find('#verdict', HTMLElement).textContent = summaryOf(set);
    find('#findings', HTMLElement).replaceChildren(
      ...set.check.findings.map((finding) => itemOf(finding, set)),
    );
    if (![...axes.options].some(({ value }) => value === set.axes)) axes.add(new Option(set.axes));
    [direction.value, axes.value] = [set.direction, set.axes];
    find('#image-size-row', HTMLElement).hidden = !set.assumedSize;
    size.value = set.assumedSize?.join(' × ') ?? '';
    find('#second-set', HTMLElement).hidden = !set.comparison;
    find('#comparison', HTMLElement).textContent = set.comparison ?? '';
    aligns.checked = opening.request.aligns ?? false;
  }

  viewer.on('model', refresh);
  direction.onchange = () => reopen({ options: { direction: direction.value as PoseDirection } });
  axes.onchange = () => reopen({ options: { axes: axes.value as Axes } });
  size.onchange = () => {
    const imageSize = sizeIn(size);
    if (imageSize) reopen({ options: { imageSize } });
  };
  aligns.onchange = () => reopen({ aligns: aligns.checked });
  onChoose('#compare', (files) => reopen({ second: chosenSources(files) }));
  onPress('#uncompare', () => reopen({ second: undefined }));
}

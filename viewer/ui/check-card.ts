import type { Axes } from 'eyepoint';
import type { CheckResult, Finding, PoseDirection, ReadOptions } from 'eyepoint/formats';
import type { Trainer } from '../../src/folders/trainers.js';
import { chosenSources, type Request } from '../files/sources.js';
import type { LookThrough } from '../look-through.js';
import type { CameraSet } from '../scene/content.js';
import type { Viewer } from '../viewer.js';
import { setCardOpen } from './card-tabs.js';
import { find, onChoose, onPress, sizeIn, withText } from './elements.js';
import type { Opening } from './opening.js';

/** What to do about a finding, by its code, with the page's own controls. */
const ADVICE: Record<string, string> = {
  'missing-photographs': 'Open the folder that holds both them and the cameras.',
  'no-photographs': 'Open the folder that holds both them and the cameras.',
  'unknown-reading': 'Open a point cloud or a mesh together with the cameras, to judge them by.',
  'no-points': 'Open a point cloud together with the cameras, and export them.',
};

function adviceFor({ code, remedy }: Finding): string {
  const target = [...find('#format', HTMLSelectElement).options].find(({ value }) => value === remedy?.to);
  return target ? `Export them as ${target.text}.` : (ADVICE[code] ?? '');
}

const rereads = ({ remedy }: Finding) => Boolean(remedy?.direction || remedy?.axes);

function summaryOf({ findings, reprojectionError }: CheckResult): string {
  const error =
    reprojectionError === undefined
      ? ''
      : `The mean reprojection error is ${reprojectionError.toFixed(2)} px.`;
  const sound = `Nothing was found wrong${findings.length > 0 ? ' in what could be checked' : ''}.`;
  return `${findings.every(({ level }) => level === 'note') ? sound : ''} ${error}`.trim();
}

/** What `eyepoint check` finds, other ways to read the file, and a second set to compare it with. */
export function addCheckCard(viewer: Viewer, look: LookThrough, opening: Opening): void {
  const tab = find('[aria-controls=check]', HTMLElement);
  const trainer = find('#trainer', HTMLSelectElement);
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

  /** @param isLast Whether no later finding has the same remedy. */
  function itemOf(finding: Finding, { cameras }: CameraSet, isLast: boolean): HTMLElement {
    const item = Object.assign(document.createElement('li'), { className: finding.level });
    const offer = (label: string, action: () => void) =>
      onPress(item.appendChild(withText('button', label)), action);
    item
      .appendChild(document.createElement('p'))
      .append(
        withText('b', finding.level),
        ` ${finding.problem} ${isLast ? adviceFor(finding) : ''}`.trimEnd(),
      );
    const names = new Set(finding.cameras);
    const concerned = cameras.flatMap(({ name }, i) => (names.has(name) ? i : []));
    if (isLast && rereads(finding))
      offer('Read them so', () => reopen({ options: finding.remedy as ReadOptions }));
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
    const check = set.checkFor[trainer.value as Trainer] ?? set.check;
    const faults = check.findings.filter(({ level }) => level !== 'note');
    const remedies = check.findings.map(({ code, remedy }) => JSON.stringify(remedy ?? code));
    tab.classList.toggle('has-faults', faults.length > 0);
    tab.title = faults[0]?.problem ?? '';
    find('#verdict', HTMLElement).textContent = summaryOf(check);
    find('#findings', HTMLElement).replaceChildren(
      ...check.findings.map((finding, i) => itemOf(finding, set, remedies.lastIndexOf(remedies[i]) === i)),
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
  trainer.onchange = refresh;
  direction.onchange = () => reopen({ options: { direction: direction.value as PoseDirection } });
  axes.onchange = () => reopen({ options: { axes: axes.value as Axes } });
  size.onchange = () => {
    const imageSize = sizeIn(size);
    if (imageSize) reopen({ options: { imageSize } });
  };
  aligns.onchange = () => reopen({ aligns: aligns.checked });
  onChoose('#compare', (files) => reopen({ second: chosenSources(files) }));
  onPress('#uncompare', () => reopen({ second: [] }));
}

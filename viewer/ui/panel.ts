import type { Side } from 'eyepoint';
import { type Attachment, type Binding, defaultBindings, presets } from 'eyepoint/dom';
import { UP_AXES, type UpAxis } from '../model.js';
import type { ModeName, Navigation, Projection } from '../navigation.js';
import { Bookmarks } from './bookmarks.js';
import { find, onPress } from './elements.js';
import { showHelp } from './help.js';

const PRESETS: Record<string, readonly Binding[] | undefined> = {
  Eyepoint: undefined,
  Blender: presets.blender,
  Maya: presets.maya,
  Unity: presets.unity,
  SolidWorks: presets.solidWorks,
  Fusion: presets.fusion,
  Onshape: presets.onshape,
  'Web map': presets.webMap,
  Trackpad: presets.trackpad,
};

const buttonsIn = (group: string) => [...document.querySelectorAll<HTMLButtonElement>(`${group} button`)];

function fill(selector: string, names: string[]): HTMLSelectElement {
  const select = find(selector, HTMLSelectElement);
  select.append(...names.map((name) => new Option(name)));
  return select;
}

/** The buttons, lists and shortcuts that change how the model is viewed. */
export class Panel {
  readonly bookmarks: Bookmarks;
  readonly #up = fill('#up', Object.keys(UP_AXES));
  readonly #preset = fill('#preset', Object.keys(PRESETS));
  readonly #collide = find('#collide', HTMLInputElement);

  constructor(
    readonly navigation: Navigation,
    attachment: Attachment,
    setUp: (axis: UpAxis) => void,
  ) {
    this.bookmarks = new Bookmarks(navigation);
    const groups: Record<string, (value: string) => void> = {
      '#mode': (mode) => navigation.setMode(mode as ModeName),
      '#projection': (projection) => navigation.setProjection(projection as Projection),
      '#sides': (side) => navigation.frame(side === 'all' ? undefined : (side as Side)),
    };
    for (const [group, choose] of Object.entries(groups)) {
      for (const button of buttonsIn(group)) onPress(button, () => choose(button.value));
    }
    this.#up.onchange = () => setUp(this.#up.value as UpAxis);
    this.#preset.onchange = () => attachment.setOptions({ bindings: PRESETS[this.#preset.value] });
    this.#collide.onchange = () => {
      navigation.collides = this.#collide.checked;
    };
    find('#view', HTMLElement).addEventListener('keydown', (event) => this.#shortcut(event));
    // Whatever was just chosen has been acted on by the time that its event gets here.
    for (const type of ['change', 'keydown']) addEventListener(type, () => this.refresh());
    addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && this.refresh());

    const isRoomy = matchMedia('(min-width: 760px) and (min-height: 520px)').matches;
    for (const card of document.querySelectorAll('details')) card.open = isRoomy;
  }

  refresh(up = this.#up.value): void {
    const { mode, projection, collides, controls } = this.navigation;
    for (const button of buttonsIn('.choices'))
      button.ariaPressed = String(button.value === mode || button.value === projection);
    this.#up.value = up;
    this.#collide.checked = collides;
    showHelp(mode, PRESETS[this.#preset.value] ?? defaultBindings(controls.mode.drag));
  }

  #shortcut(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    const { navigation } = this;
    if (event.code.startsWith('Digit')) buttonsIn('#mode')[Number(event.code.slice(5)) - 1]?.click();
    const key = event.key.toLowerCase();
    if (key === 'f') navigation.frame();
    if (key === 'p')
      navigation.setProjection(navigation.projection === 'perspective' ? 'orthographic' : 'perspective');
    if (key === 'b') this.bookmarks.add();
    if (key === 't') this.bookmarks.toggleTour();
  }
}

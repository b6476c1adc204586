import { moveTo } from 'eyepoint';
import { type Binding, defaultBindings, presets } from 'eyepoint/dom';
import { type Projection, projectionOf } from '../lenses.js';
import { MODES, type ModeName } from '../rules.js';
import { axisAlong, UP_AXES, type UpAxis } from '../scene/axes.js';
import { recall, remember } from '../settings.js';
import type { Viewer } from '../viewer.js';
import { buttonsIn, filledSelect, find, onPress, onShortcut } from './elements.js';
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

/** The up that was found from a set of cameras, where that is along no axis. */
const ESTIMATED = 'Estimated';

const choicesIn = (group: string) => buttonsIn(group).filter(({ value }) => value);

function light(group: string, value: string): void {
  for (const button of choicesIn(group)) button.ariaPressed = String(button.value === value);
}

/** Applies a list's choice now and whenever it changes, and keeps it for the next visit. */
function remembered(
  name: 'theme' | 'preset',
  select: HTMLSelectElement,
  apply: (value: string) => void,
): void {
  recall(name, select);
  apply(select.value);
  select.onchange = () => {
    remember(name, select);
    apply(select.value);
  };
}

/** The buttons, lists and shortcuts that change how the model is viewed. */
export class Panel {
  readonly #up = filledSelect('#up', [ESTIMATED, ...Object.keys(UP_AXES)]);
  readonly #preset = filledSelect('#preset', Object.keys(PRESETS));
  readonly #clickToWalk = find('#click-to-walk', HTMLInputElement);
  readonly #collide = find('#collide', HTMLInputElement);

  constructor(readonly viewer: Viewer) {
    const { navigation } = viewer;
    const groups: Record<string, (value: string) => void> = {
      '#mode': (mode) => navigation.setMode(mode as ModeName),
      '#projection': (projection) => navigation.setProjection(projection as Projection),
    };
    for (const [group, choose] of Object.entries(groups)) {
      for (const button of choicesIn(group)) onPress(button, () => choose(button.value));
    }
    this.#up.onchange = () => viewer.stand(UP_AXES[this.#up.value as UpAxis]?.up ?? viewer.model?.up);
    remembered('preset', this.#preset, (name) => {
      viewer.attachment.setOptions({ bindings: PRESETS[name] });
      this.#refresh();
    });
    this.#collide.onchange = () => {
      navigation.collides = this.#collide.checked;
    };
    remembered('theme', find('#theme', HTMLSelectElement), (scheme) =>
      document.documentElement.style.setProperty('color-scheme', scheme),
    );
    const splats = find('#splats', HTMLSelectElement);
    splats.onchange = () => {
      viewer.stage.drawsSplats = splats.value === 'splats';
      viewer.redraw();
    };
    viewer.on('model', () => {
      find('#splats-row', HTMLElement).hidden = !viewer.stage.hasSplats;
    });
    this.#clickToWalk.addEventListener('change', () => this.#refresh());
    onPress('#fit', () => navigation.frame());
    onPress('#level', () => moveTo(viewer.controls, { roll: 0 }));
    onPress('#reset-lens', () => navigation.resetLens());

    onShortcut({
      ...Object.fromEntries(MODES.map((mode, i) => [`Digit${i + 1}`, () => navigation.setMode(mode)])),
      f: () => navigation.frame(),
      p: () => navigation.setProjection(),
      r: () => navigation.resetLens(),
    });
    navigation.addEventListener('change', () => this.#refresh());
    viewer.on('draw', () => light('#projection', projectionOf(viewer.camera.lens)));
  }

  #refresh(): void {
    const { camera, controls, model, navigation } = this.viewer;
    const { mode, collides } = navigation;
    light('#mode', mode);
    const [estimated] = this.#up.options;
    estimated.hidden = estimated.disabled = !model || axisAlong(model.up) !== undefined;
    this.#up.value = axisAlong(camera.worldUp) ?? ESTIMATED;
    this.#collide.checked = collides;
    const bindings = PRESETS[this.#preset.value] ?? defaultBindings(controls.mode.drag);
    showHelp(mode, bindings, {
      hasCameras: !!model?.cameraSet,
      clickWalks: mode === 'walk' && this.#clickToWalk.checked,
    });
  }
}

import type { Side } from 'eyepoint';
import { type Binding, defaultBindings, presets } from 'eyepoint/dom';
import { MODES, type ModeName, type Projection } from '../navigation.js';
import { axisAlong, UP_AXES, type UpAxis } from '../scene/axes.js';
import type { Viewer } from '../viewer.js';
import { Bookmarks } from './bookmarks.js';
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

/** The buttons, lists and shortcuts that change how the model is viewed. */
export class Panel {
  readonly #up = filledSelect('#up', [ESTIMATED, ...Object.keys(UP_AXES)]);
  readonly #preset = filledSelect('#preset', Object.keys(PRESETS));
  readonly #collide = find('#collide', HTMLInputElement);

  constructor(readonly viewer: Viewer) {
    const { navigation } = viewer;
    const bookmarks = new Bookmarks(navigation);
    const groups: Record<string, (value: string) => void> = {
      '#mode': (mode) => navigation.setMode(mode as ModeName),
      '#projection': (projection) => navigation.setProjection(projection as Projection),
      '#sides': (side) => navigation.frame(side as Side),
    };
    for (const [group, choose] of Object.entries(groups)) {
      for (const button of buttonsIn(group)) onPress(button, () => choose(button.value));
    }
    this.#up.onchange = () => viewer.stand(UP_AXES[this.#up.value as UpAxis]?.up ?? viewer.model?.up);
    this.#preset.onchange = () => {
      viewer.attachment.setOptions({ bindings: PRESETS[this.#preset.value] });
      this.#refresh();
    };
    this.#collide.onchange = () => {
      navigation.collides = this.#collide.checked;
    };
    const theme = find('#theme', HTMLSelectElement);
    theme.onchange = () => document.documentElement.style.setProperty('color-scheme', theme.value);

    onShortcut({
      ...Object.fromEntries(MODES.map((mode, i) => [`Digit${i + 1}`, () => navigation.setMode(mode)])),
      f: () => navigation.frame(),
      p: () =>
        navigation.setProjection(navigation.projection === 'perspective' ? 'orthographic' : 'perspective'),
      b: () => bookmarks.add(),
      t: () => bookmarks.toggleTour(),
    });
    navigation.addEventListener('change', () => this.#refresh());
    viewer.on('model', () => bookmarks.clear());
    this.#refresh();
  }

  #refresh(): void {
    const { camera, controls, model, navigation } = this.viewer;
    const { mode, projection, collides } = navigation;
    for (const button of [...buttonsIn('#mode'), ...buttonsIn('#projection')])
      button.ariaPressed = String(button.value === mode || button.value === projection);
    const [estimated] = this.#up.options;
    estimated.hidden = estimated.disabled = !model || axisAlong(model.up) !== undefined;
    this.#up.value = axisAlong(camera.worldUp) ?? ESTIMATED;
    this.#collide.checked = collides;
    showHelp(mode, PRESETS[this.#preset.value] ?? defaultBindings(controls.mode.drag), !!model?.cameraSet);
  }
}

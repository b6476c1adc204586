import { type Path, pathFromJSON, playPath, type Vec2 } from 'eyepoint';
import type { Viewer } from '../viewer.js';
import { storageKeyOf, storedPathOf } from './storage.js';
import { EMPTY, pathAlong, spaceOf, type Timeline, timelineOf } from './timeline.js';

/** The present model's path: its edits, its copy in this browser's storage, and its playing. It sends "change", and "elsewhere" when another tab has edited it. */
export class PathEditor extends EventTarget {
  #history = [EMPTY];
  #tour?: AbortController;
  #time = 0;

  constructor(
    readonly viewer: Viewer,
    readonly report: (what: string, error: unknown) => void,
  ) {
    super();
    viewer.on('model', () => this.#load());
    viewer.on('up', () => this.stop());
    addEventListener(
      'storage',
      ({ key }) => viewer.model && key === storageKeyOf(viewer.model) && this.#takeOver(),
    );
  }

  get timeline(): Timeline {
    return this.#history[this.#history.length - 1];
  }

  get canUndo(): boolean {
    return this.#history.length > 1;
  }

  get isPlaying(): boolean {
    return this.#tour !== undefined;
  }

  /** Seconds along the path that the camera was last put or played to. */
  get time(): number {
    return this.#time;
  }

  /** Nothing while there are no keys. */
  path(size?: Vec2): Path | undefined {
    const { twin } = this.viewer;
    if (size) twin.setViewport(...size);
    return this.timeline.keys.length > 0 ? pathAlong(this.timeline, twin) : undefined;
  }

  edit(timeline: Timeline): void {
    const space = timeline.keys.length > 0 ? (timeline.space ?? spaceOf(this.viewer.twin)) : undefined;
    this.#history.push({ ...timeline, space });
    this.#save();
  }

  undo(): void {
    if (this.canUndo) this.#history.pop();
    this.#save();
  }

  /** Puts the camera at a time, at once or by a move. */
  goTo(time: number, isAtOnce: boolean): void {
    const { navigation } = this.viewer;
    const view = this.path()?.viewAt(time);
    this.stop();
    this.#leaveGround();
    this.#time = time;
    if (view) navigation[isAtOnce ? 'jumpTo' : 'goTo'](view);
  }

  /** From where it was left, or from the start if that was its end. */
  async play(): Promise<void> {
    const { navigation, controls } = this.viewer;
    const path = this.path();
    if (!path || path.keys.length < 2 || this.#tour) return;
    const tour = new AbortController();
    const from = this.#time < path.duration ? this.#time : 0;
    this.#tour = tour;
    this.#leaveGround();
    navigation.setFree(tour, true);
    this.#announce();
    const viewAt = (time: number) => {
      this.#time = time;
      return path.viewAt(time);
    };
    const options = { signal: tour.signal, essential: true };
    if ((await navigation.goTo(path.viewAt(from), options)) === 'finished')
      await playPath(controls, { ...path, viewAt }, { ...options, from });
    if (this.#tour === tour) this.stop();
  }

  stop(): void {
    const tour = this.#tour;
    if (!tour) return;
    this.#tour = undefined;
    tour.abort();
    this.viewer.navigation.setFree(tour, false);
    this.#announce();
  }

  /** A walker would fall from wherever the path leaves them. */
  #leaveGround(): void {
    if (this.viewer.navigation.mode === 'walk') this.viewer.navigation.setMode('fly');
  }

  #stored(): Timeline {
    try {
      const saved = this.viewer.model && storedPathOf(this.viewer.model);
      if (saved) return timelineOf(pathFromJSON(saved));
    } catch (error) {
      // Where storage is switched off there is nothing to lose, and saving will say so.
      if (!(error instanceof DOMException)) this.report('Could not restore the saved path', error);
    }
    return EMPTY;
  }

  #load(): void {
    this.#history = [this.#stored()];
    this.#time = 0;
    this.#announce();
  }

  /** Another tab's edit counts as one made here, so the next builds on it, and undoing goes back past it. */
  #takeOver(): void {
    this.stop();
    this.#history.push(this.#stored());
    this.#announce();
    this.dispatchEvent(new Event('elsewhere'));
  }

  #save(): void {
    const [{ model }, path] = [this.viewer, this.path()];
    this.stop();
    this.#time = Math.min(this.#time, path?.duration ?? 0);
    try {
      if (model && path) localStorage.setItem(storageKeyOf(model), JSON.stringify(path));
      else if (model) localStorage.removeItem(storageKeyOf(model));
    } catch (error) {
      this.report('The path will not survive a reload, so export it', error);
    }
    this.#announce();
  }

  #announce(): void {
    this.viewer.redraw();
    this.dispatchEvent(new Event('change'));
  }
}

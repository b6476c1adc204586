// All the markers of one camera, placed together. Nothing here reads the page's layout.
import { hasPerspective } from '../../camera/lenses.js';
import { stateOf } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import { defineFeature } from '../../controls/define-feature.js';
import { redrawCounts } from '../../dom/redraws.js';
import { dot, minus } from '../../math/tuples.js';
import { project } from '../../queries/project.js';
import { isHidden } from '../../queries/surface.js';
import { Part } from '../part.js';
import { Lookout } from './lookout.js';
import type { Marker, MarkerState } from './marker.js';

export class Board extends Part {
  readonly markers = new Set<Marker>();
  readonly #moving = new Set<Marker>();
  /** Those that have come or moved since the last drawing. */
  readonly #changed = new Set<Marker>();
  readonly #lookout: Lookout;
  readonly #redraw: () => void;
  /** What the last drawing went by, besides the markers. */
  #drawnFor: unknown[] = [];

  constructor(controls: Controls) {
    super(controls);
    this.#lookout = new Lookout(controls);
    this.onClose(() => this.#lookout.stop());
    this.#redraw = this.draws(() => this.#draw());
    // Points and scenes may change while the camera rests, and a program that changes them updates its controls.
    const track = () => {
      if (this.#moving.size > 0 || this.#isStale) this.#redraw();
    };
    this.onClose(controls.addFeature(defineFeature('markers', () => ({ track }))));
  }

  add(marker: Marker): void {
    for (const set of [this.markers, this.#changed]) set.add(marker);
    if (marker.locate) this.#moving.add(marker);
    this.#place([marker]);
    this.#redraw();
  }

  remove(marker: Marker): void {
    for (const set of [this.markers, this.#changed, this.#moving]) set.delete(marker);
    this.#lookout.forget(marker);
    marker.answered = Infinity;
  }

  get #inputs(): unknown[] {
    const { controls } = this;
    return [
      controls.camera.watch.revision,
      controls.pick,
      controls.pipeline.region,
      redrawCounts.get(controls),
    ];
  }

  get #isStale(): boolean {
    return this.#inputs.some((input, i) => input !== this.#drawnFor[i]);
  }

  #draw(): void {
    for (const marker of this.#moving) if (marker.locate?.()) this.#changed.add(marker);
    const due = this.#isStale ? this.markers : this.#changed;
    this.#drawnFor = this.#inputs;
    if (due.size === 0) return;
    this.#place(due);
    this.#changed.clear();
    const shown = [...this.markers].filter(({ sight }) => sight !== 'outside');
    shown.sort((a, b) => b.pixel[2] - a.pixel[2]);
    for (let i = 0; i < shown.length; i++) shown[i].setLayer(i + 1);
  }

  #place(markers: Iterable<Marker>): void {
    const { camera, pick, pipeline } = this.controls;
    const { position, forward, lens, insets, viewport } = camera;
    const { shape } = stateOf(camera).ground;
    const [width, height] = viewport;
    const [left, top, across, down] = pipeline.region ?? [0, 0, 1, 1];

    function sightOf({ point, normal, pixel }: Marker): MarkerState {
      if (!point) return 'outside';
      const [x, y, depth] = project(camera, point, pixel);
      const isInRoom =
        x >= insets.left && x <= width - insets.right && y >= insets.top && y <= height - insets.bottom;
      if (!isInRoom || depth <= Math.min(lens.near, 0)) return 'outside';
      const facesAway = normal && dot(normal, hasPerspective(lens) ? minus(point, position) : forward) > 0;
      return facesAway || (shape && isHidden(shape, position, point)) ? 'covered' : 'visible';
    }

    for (const marker of markers) {
      marker.sight = sightOf(marker);
      const [x, y] = marker.pixel;
      if (marker.sight !== 'outside') marker.moveTo(x + (left * width) / across, y + (top * height) / down);
      if (!pick) marker.isBlocked = false;
      if (pick && marker.sight === 'visible') this.#lookout.ask(marker);
      else this.#lookout.forget(marker);
      marker.showState();
    }
  }
}

import type { CameraState } from '../../camera/state.js';
import type { Playing, Source } from '../../controls/source.js';
import type { Model } from './model.js';

/** Smooth times after which a spring is all but at its end. */
const SETTLING = 6;

/**
 * Tells the controls inside that a transition goes to a place, as a timed move does, so that `collisions` lets it
 * through walls. The springs do the moving.
 */
export class Passage implements Source, Playing {
  readonly position = true;
  readonly orientation = true;
  readonly lens = false;
  readonly toPlace = true;
  secondsLeft = 0;

  constructor(
    readonly model: Model,
    readonly destination: () => CameraState,
  ) {}

  get isActive(): boolean {
    return this.secondsLeft > 0 && this.model.gap > 0;
  }

  get playing(): Playing {
    return this;
  }

  begin(seconds = SETTLING * this.model.settings.smoothTime): void {
    this.secondsLeft = seconds;
  }

  advance(seconds: number): void {
    this.secondsLeft = Math.max(this.secondsLeft - seconds, 0);
  }

  interrupt(): void {
    this.secondsLeft = 0;
  }
}

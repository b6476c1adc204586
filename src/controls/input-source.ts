import type { CameraState } from '../camera/state.js';
import type { Goal } from './goal.js';
import { HeldRates } from './held-rates.js';
import { type DragCommand, heldIn, type Mode } from './mode.js';
import type { Cause, Source } from './source.js';

/** The source that has the goal by default: commands and held rates, as the mode means them. */
export class InputSource implements Source {
  readonly rates = new HeldRates();
  /** Whether the mode is still to be entered. That waits for the end of a timed move. */
  isEntering = false;
  /** Whether the target is still where a first-person mode left it, which may be in the air. */
  wasBody = false;
  #isSettling = false;

  constructor(
    readonly goal: Goal,
    public mode: Mode,
  ) {
    this.settleAgain();
  }

  get isActive(): boolean {
    return this.rates.isDriving || this.#isSettling;
  }

  destination(): CameraState {
    return this.goal.pending.goal;
  }

  setMode(mode: Mode): void {
    if (!this.isEntering) this.wasBody ||= heldIn(this.mode) === 'eye';
    this.mode = mode;
    this.isEntering = true;
  }

  enter(): void {
    this.isEntering = false;
    this.mode.enter?.(this.goal);
    this.settleAgain();
  }

  /** Has the mode look at where the camera now is, as a walker does for the ground. */
  settleAgain(): void {
    this.#isSettling = this.mode.settle !== undefined;
  }

  /** Has the mode settle again if the scene round a resting camera has changed. */
  survey(): void {
    if (this.mode.survey?.(this.goal)) this.settleAgain();
  }

  step(command: DragCommand, x: number, y: number): void {
    const { mode, goal } = this;
    if (mode[command]) mode[command](goal, x, y);
    else goal[command](x, y);
  }

  advance(seconds: number): void {
    const { mode, goal, rates } = this;
    if (rates.isDriving) mode.drive?.(goal, rates.sum, seconds);
    if (this.isActive) this.#isSettling = mode.settle?.(goal, rates.sum, seconds) === true;
  }

  interrupt(cause: Cause): void {
    if (cause !== 'command') this.#isSettling = false;
    if (cause !== 'stop' && !this.isEntering) this.wasBody = false;
  }
}

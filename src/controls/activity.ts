import { Listeners } from '../math/listeners.js';

/** The controls' events: gestures that start and end, and a frame loop that wakes and rests. */
export class Activity {
  readonly events = {
    start: new Listeners(),
    end: new Listeners(),
    wake: new Listeners(),
    change: new Listeners(),
    rest: new Listeners(),
  };
  /** Whether frame loops have been woken, and not yet told of rest. */
  isAwake = false;
  /** Whether there has been no update since rest. The next one's time may then include a sleep. */
  wasResting = true;
  /** The devices that are in a gesture. */
  readonly #gestures = new Set<unknown>();

  get isSteering(): boolean {
    return this.#gestures.size > 0;
  }

  /** Overlapping gestures count as one. */
  setGesture(device: unknown, isOn: boolean): void {
    const wasSteering = this.isSteering;
    if (isOn) this.#gestures.add(device);
    else this.#gestures.delete(device);
    if (wasSteering !== this.isSteering) this.events[isOn ? 'start' : 'end'].call();
  }

  wake(): void {
    if (this.isAwake) return;
    this.isAwake = true;
    this.events.wake.call();
  }

  rest(): void {
    this.wasResting = true;
    if (!this.isAwake) return;
    this.isAwake = false;
    this.events.rest.call();
  }
}

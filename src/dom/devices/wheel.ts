// Wheels and trackpads. A trackpad's pinch comes as Ctrl+wheel, as Safari's gesture events, or as both.
import { clamp } from '../../math/arithmetic.js';
import { isScaling } from '../bindings.js';
import type { Surface } from '../surface.js';

/** Pixels for each `deltaMode`. A notch is 100 pixels, or three lines; a page counts as two notches. */
const UNITS = [1, 100 / 3, 200];
const MOST_PIXELS = 500;
/** The logarithm of the magnification for a pixel of scrolling, and of pinching, where browsers agree on it. */
const SCROLL_SPEED = 0.0016;
const PINCH_SPEED = 0.01;
/** The most for one event of a pinch. A real notch with Ctrl down is many times any pinch's. */
const MOST_PINCH = 0.25;
/** Milliseconds without an event that end a run of them. */
const IDLE = 200;

interface GestureEvent extends MouseEvent {
  /** Since the gesture began. */
  readonly scale: number;
}

export function listenToWheel(surface: Surface): void {
  const { source, input, scope } = surface;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The kind of event that began the pinch under way. The other kind only repeats it. */
  let pinchSource: 'wheel' | 'gesture' | undefined;
  let lastScale = 1;

  function prolong(): void {
    clearTimeout(timer);
    timer = setTimeout(end, IDLE);
    input.gesture('wheel', true);
  }

  function end(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = pinchSource = undefined;
    input.gesture('wheel', false);
  }

  function pinch(event: MouseEvent, kind: typeof pinchSource, amount: number): void {
    const action = surface.isLive && surface.isAt(event) && surface.actionOf('pinch', event);
    if (!action) return;
    event.preventDefault();
    // On a touch screen, the fingers' own events have it already.
    if (surface.fingers > 0) return;
    pinchSource ??= kind;
    prolong();
    if (kind === pinchSource) surface.magnify(action, amount, surface.pixelAt(event), true);
  }

  scope.listen(source, 'wheel', (event: WheelEvent) => {
    // Firefox gives pixels only if a delta is read before the mode.
    const [dx, dy] = [event.deltaX, event.deltaY].map((delta) =>
      clamp(-delta * UNITS[event.deltaMode], -MOST_PIXELS, MOST_PIXELS),
    );
    // The browser has already given this run of events to the page.
    if (event.isTrusted && !event.cancelable) return;
    if (event.ctrlKey || (event.metaKey && surface.settings.letPageScroll)) {
      pinch(event, 'wheel', clamp(dy * PINCH_SPEED, -MOST_PINCH, MOST_PINCH));
      return;
    }
    const action =
      surface.isLive &&
      surface.isAt(event) &&
      !surface.settings.letPageScroll &&
      surface.actionOf('wheel', event);
    if (!action) return;
    event.preventDefault();
    prolong();
    // With Shift down, most systems turn the wheel sideways.
    const along = dy || (event.shiftKey ? dx : 0);
    if (isScaling(action)) surface.magnify(action, along * SCROLL_SPEED, surface.pixelAt(event));
    else surface.move(action, dx, dy, surface.pixelAt(event));
  });

  for (const type of ['gesturestart', 'gesturechange']) {
    scope.listen(source, type, (event: GestureEvent) => {
      const scale = event.scale > 0 ? event.scale : 1;
      const amount = type === 'gesturestart' ? 0 : Math.log(scale / lastScale);
      lastScale = scale;
      pinch(event, 'gesture', amount);
    });
  }
  scope.onDisable(end);
}

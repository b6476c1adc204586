// What the components share: their ref, their element, their place in the canvas's state and their frames.
import { type RootState, useFrame, useThree } from '@react-three/fiber';
import {
  createElement,
  forwardRef,
  type ReactElement,
  type ReactNode,
  useMemo,
  useRef,
  version,
} from 'react';
import type { Controls } from '../../controls/controls.js';

/** Seconds. With `frameloop="demand"`, the first frame's time includes the sleep before it. */
const FIRST_FRAME = 1 / 60;

/** Before React 19, `ref` was not among the props. */
export function withRef<C extends (props: never) => ReactNode>(component: C): C {
  if (Number.parseInt(version, 10) >= 19) return component;
  return forwardRef((props, ref) => component({ ...props, ref } as never)) as unknown as C;
}

/** The element that gets the pointer's events: the canvas's wrapper, its `eventSource`, or a `View`'s own. */
export const useEventSource = (given?: HTMLElement): HTMLElement =>
  useThree((state) => given ?? (state.events.connected || state.gl.domElement));

/** Puts controls in the canvas's state. Returns the undo. */
export function makeDefaultIn({ set, controls: previous }: RootState, controls: object): () => void {
  set({ controls: controls as RootState['controls'] });
  return () => set({ controls: previous });
}

/** Updates before all else in a frame, and asks for frames while anything moves. A headset keeps its camera. */
export function useUpdates(find: () => Controls | undefined, update: (seconds: number) => unknown): void {
  const wasAsleep = useRef(true);
  useFrame(({ gl, invalidate }, seconds) => {
    const controls = find();
    if (!controls) return;
    if (gl.xr?.isPresenting) {
      controls.pipeline.sync();
      return;
    }
    update(Math.max(wasAsleep.current ? Math.min(seconds, FIRST_FRAME) : seconds, 0));
    wasAsleep.current = !controls.active;
    if (controls.active) invalidate();
  }, -1);
}

/** The element that gives a stand-in its props. One that has gone is put back to its default. */
export function usePrimitive(controls: object, props: object, ownDefaults = {}): ReactElement {
  // Fiber would set it to 0, which as a `maxDistance` puts the eye on the target.
  const defaults = useMemo<Record<string, unknown>>(() => ({ ...ownDefaults }), [controls]);
  const present = Object.entries(props).filter(([, value]) => value !== undefined);
  for (const [name] of present) {
    const value = Reflect.get(controls, name);
    if (value !== undefined) defaults[name] ??= value?.clone?.() ?? value;
  }
  return createElement('primitive', { ...defaults, ...Object.fromEntries(present), object: controls });
}

import { useThree } from '@react-three/fiber';
import { type ReactElement, type Ref, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { CameraControls as CameraControlsImpl } from '../camera-controls/camera-controls.js';
import type { CameraControlsEvent } from '../camera-controls/events.js';
import type { ThreeCamera } from '../three-fields.js';
import { makeDefaultIn, useEventSource, usePrimitive, useUpdates, withRef } from './hooks.js';

/** Each event's props, and whether it calls for a new frame. */
const HANDLERS = {
  controlstart: [true, 'onControlStart', 'onStart'],
  control: [true, 'onControl', 'onChange'],
  controlend: [false, 'onControlEnd', 'onEnd'],
  transitionstart: [true, 'onTransitionStart', 'onChange'],
  update: [true, 'onUpdate', 'onChange'],
  wake: [true, 'onWake', 'onChange'],
  rest: [false, 'onRest'],
  sleep: [false, 'onSleep'],
} as const;

type HandlerName = Exclude<(typeof HANDLERS)[CameraControlsEvent][number], boolean>;

type Properties = Omit<
  {
    [Name in keyof CameraControlsImpl as CameraControlsImpl[Name] extends (...args: never) => unknown
      ? never
      : Name]?: CameraControlsImpl[Name];
  },
  'camera' | 'driver' | 'eyepoint' | 'active' | 'currentAction'
>;

/** The props of `<CameraControls>`. Any property of the class is a prop as well, and each event has an `on` prop. */
export interface CameraControlsProps
  extends Properties,
    Partial<Record<HandlerName, (event: { type: CameraControlsEvent }) => void>> {
  ref?: Ref<CameraControlsImpl>;
  /** A subclass of `CameraControlsImpl` to make instead. */
  impl?: typeof CameraControlsImpl;
  /** The three.js camera to move. Default the canvas's. */
  camera?: ThreeCamera;
  /** The element to take input from. Default the one that the canvas takes its events from. */
  domElement?: HTMLElement;
  /** Sets `controls` in the canvas's state, where `useThree` and drei's helpers find them. Default false. */
  makeDefault?: boolean;
  /** Tells the canvas to lower its quality while the camera moves. Default false. */
  regress?: boolean;
}

/** What the `ref` of `<CameraControls>` holds. */
export type CameraControls = CameraControlsImpl;

/**
 * A drop-in replacement for drei's `<CameraControls>`, with the same props.
 *
 * @example
 * ```tsx
 * <Canvas>
 *   <CameraControls makeDefault dollyToCursor />
 * </Canvas>;
 * ```
 */
export const CameraControls = /* @__PURE__ */ withRef(function CameraControls(
  props: CameraControlsProps,
): ReactElement {
  const { impl: Impl = CameraControlsImpl, camera: given, domElement, makeDefault, regress, ...rest } = props;
  const camera = useThree((state) => given ?? state.camera);
  const get = useThree((state) => state.get);
  const element = useEventSource(domElement);
  const latest = useRef(props);

  const controls = useMemo(() => {
    const controls = new Impl(camera);
    controls.driver.onWake = () => get().invalidate();
    for (const [type, [draws, ...names]] of Object.entries(HANDLERS))
      controls.addEventListener(type as CameraControlsEvent, (event) => {
        if (draws) get().invalidate();
        if (draws && latest.current.regress) get().performance.regress();
        for (const name of names) latest.current[name]?.(event);
      });
    return controls;
  }, [Impl, camera, get]);

  useLayoutEffect(() => {
    latest.current = props;
  });
  useEffect(() => () => controls.driver.dispose(), [controls]);
  useEffect(() => {
    controls.connect(element);
    return () => controls.disconnect();
  }, [controls, element]);
  useEffect(() => (makeDefault ? makeDefaultIn(get(), controls) : undefined), [controls, makeDefault, get]);
  useUpdates(
    () => controls.driver.rig,
    (seconds) => controls.update(seconds),
  );

  const properties = Object.entries(rest).filter(([name]) => !/^on[A-Z]/.test(name));
  return usePrimitive(controls, Object.fromEntries(properties));
});

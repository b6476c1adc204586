import { useThree } from '@react-three/fiber';
import { type ReactElement, type Ref, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import type { Camera, Event, Vector3 } from 'three';
import { DreiControls } from '../orbit-controls/drei-controls.js';
import { type OrbitSettings, setUpAsMap } from '../orbit-controls/settings.js';
import { makeDefaultIn, useEventSource, usePrimitive, useUpdates, withRef } from './hooks.js';

type Point = Vector3 | readonly [x: number, y: number, z: number] | number;

type Properties = Omit<
  {
    [Name in keyof OrbitSettings as OrbitSettings[Name] extends (...args: never) => unknown
      ? never
      : Name]?: OrbitSettings[Name];
  },
  'object' | 'domElement' | 'dialect' | 'senses' | 'state' | 'target' | 'cursor'
> &
  Partial<Pick<DreiControls, 'reverseOrbit' | 'reverseHorizontalOrbit' | 'reverseVerticalOrbit' | 'zoom0'>>;

/**
 * The props of `<MapControls>`. Any property of `OrbitControls` is a prop as well. `enableDamping` is true by
 * default.
 */
export interface MapControlsProps extends Properties {
  /** Typed loosely, so that a ref which is declared for drei's controls still fits. */
  ref?: Ref<DreiControls> | Ref<Pick<DreiControls, 'target'>>;
  target?: Point;
  cursor?: Point;
  target0?: Point;
  position0?: Point;
  /** The three.js camera to move. Default the canvas's. */
  camera?: Camera;
  /** The element to take input from. Default the one that the canvas takes its events from. */
  domElement?: HTMLElement;
  /** Sets `controls` in the canvas's state, where `useThree` and drei's helpers find them. Default false. */
  makeDefault?: boolean;
  onStart?(event?: Event<'start', DreiControls>): void;
  onChange?(event?: Event<'change', DreiControls>): void;
  onEnd?(event?: Event<'end', DreiControls>): void;
}

export interface OrbitControlsProps extends MapControlsProps {
  /** Tells the canvas to lower its quality while the camera moves. Default false. */
  regress?: boolean;
  /**
   * Makes the arrow keys pan: when they are pressed in this element, or anywhere in the page if it is true.
   */
  keyEvents?: boolean | HTMLElement;
}

function useControls(props: OrbitControlsProps, isMap: boolean): ReactElement {
  const {
    camera: given,
    domElement,
    makeDefault,
    regress,
    keyEvents,
    onStart,
    onChange,
    onEnd,
    ...properties
  } = props;
  const camera = useThree((state) => given ?? state.camera);
  const get = useThree((state) => state.get);
  const element = useEventSource(domElement);
  const latest = useRef(props);

  const controls = useMemo(() => {
    const controls = new DreiControls(camera);
    if (isMap) setUpAsMap(controls);
    controls.driver.onWake = () => get().invalidate();
    controls.addEventListener('start', (event) => latest.current.onStart?.(event));
    controls.addEventListener('end', (event) => latest.current.onEnd?.(event));
    controls.addEventListener('change', (event) => {
      get().invalidate();
      if (latest.current.regress) get().performance.regress();
      latest.current.onChange?.(event);
    });
    return controls;
  }, [camera, isMap, get]);

  useLayoutEffect(() => {
    latest.current = props;
  });
  useEffect(() => () => controls.dispose(), [controls]);
  useEffect(() => {
    controls.connect(element);
    const keySource = keyEvents === true ? element.ownerDocument.defaultView : keyEvents;
    if (keySource) controls.listenToKeyEvents(keySource);
    return () => controls.disconnect();
  }, [controls, element, keyEvents]);
  useEffect(() => (makeDefault ? makeDefaultIn(get(), controls) : undefined), [controls, makeDefault, get]);

  // While drei's OrbitControls are disabled, the program has the camera to itself.
  const isRunning = () => isMap || controls.enabled || controls.driver.rig.pipeline.playing;
  useUpdates(
    () => (isRunning() ? controls.driver.rig : undefined),
    (seconds) => controls.update(Math.min(seconds, 1)),
  );

  return usePrimitive(controls, properties, { enableDamping: true });
}

/**
 * A drop-in replacement for drei's `<OrbitControls>`, with the same props.
 *
 * @example
 * ```tsx
 * <Canvas>
 *   <OrbitControls makeDefault maxPolarAngle={Math.PI / 2} />
 * </Canvas>;
 * ```
 */
export const OrbitControls = /* @__PURE__ */ withRef(function OrbitControls(
  props: OrbitControlsProps,
): ReactElement {
  return useControls(props, false);
});

/**
 * A drop-in replacement for drei's `<MapControls>`, with the same props.
 *
 * @example
 * ```tsx
 * <Canvas>
 *   <MapControls maxDistance={200} />
 * </Canvas>;
 * ```
 */
export const MapControls = /* @__PURE__ */ withRef(function MapControls(
  props: MapControlsProps,
): ReactElement {
  return useControls(props, true);
});

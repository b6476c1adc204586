import { useThree } from '@react-three/fiber';
import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Camera } from 'three';
import type { Insets } from '../../camera/insets.js';
import {
  CONTROLS_OPTIONS,
  type Controls,
  type ControlsEvent,
  type ControlsOptions,
} from '../../controls/controls.js';
import { turntable } from '../../controls/modes/turntable.js';
import { DEFAULT_HALF_LIFE } from '../../controls/smoothing.js';
import { type Attachment, INPUT_OPTIONS, type InputOptions } from '../../dom/attach.js';
import { vector } from '../../math/arithmetic.js';
import { onlyKeys, read } from '../../math/checks.js';
import type { Vec3Like } from '../../math/types.js';
import type { Destination } from '../../motion/destination.js';
import { moveTo } from '../../motion/move-to.js';
import { attachToCanvas } from './attach-to-canvas.js';
import { type FiberControls, FiberRig } from './fiber-controls.js';
import { makeDefaultIn, useEventSource, useUpdates, withRef } from './hooks.js';
import { SteadyFeatures, textOf } from './steady-features.js';

type Handlers = {
  [E in Exclude<ControlsEvent, 'wake'> as `on${Capitalize<E>}`]?: (controls: FiberControls) => void;
};

/**
 * The props of `<EyepointControls>`. You may write objects and built-in features inline: they are compared by
 * value. A `mode`, or a feature from your own `defineFeature`, is applied afresh whenever it is a new object.
 * `globe` is read only once, when the controls are made.
 */
export interface EyepointControlsProps extends ControlsOptions, InputOptions, Handlers {
  /** Receives the `Controls`, in time for a parent's mount effect to use them. */
  ref?: Ref<Controls | null>;
  /** The three.js camera to move. Default the canvas's. */
  camera?: Camera;
  /** The element to take input from. Default the one that the canvas takes its events from. */
  domElement?: HTMLElement;
  /** The point to look at. The camera turns to it whenever its value changes. */
  target?: Vec3Like;
  /** The camera starts at the first value, and animates to each new one with `moveTo`. */
  view?: Destination;
  /**
   * How many CSS pixels your panels cover on each side. If they change together with `view`, both are
   * animated.
   */
  insets?: Partial<Insets>;
  /** Set it to false to ignore input. Default true. */
  enabled?: boolean;
  /** Sets `controls` in the canvas's state, where `useThree` and drei's helpers find them. Default false. */
  makeDefault?: boolean;
}

const HANDLERS = { start: 'onStart', end: 'onEnd', change: 'onChange', rest: 'onRest' } as const;

const OWN_PROPS = ['ref', 'camera', 'domElement', 'target', 'view', 'insets', 'enabled', 'makeDefault'];

/** Gives props to controls, each only when its value has changed, so that a render undoes nothing that code has done. */
class PropWriter {
  readonly #written = new Map<string, unknown>();
  readonly #features = new SteadyFeatures();

  constructor(readonly controls: FiberRig) {}

  write(props: EyepointControlsProps): void {
    const { controls } = this;
    const { mode, smoothing = DEFAULT_HALF_LIFE, pick, enabled = true, target } = props;
    const features = this.#features.match(props.features ?? []);
    const isFirst = this.#written.size === 0;
    if (this.#isNew('features', features)) controls.setFeatures(features);
    if (this.#isNew('mode', mode)) controls.setMode(mode ?? turntable());
    for (const [name, value] of Object.entries({ smoothing, pick, enabled }))
      if (this.#isNew(name, value)) Object.assign(controls, { [name]: value });
    const point = target === undefined ? target : read('target', target, vector());
    if (this.#isNew('target', point?.join()) && point) controls.camera.setTarget(point);
    this.#writeView(props, isFirst);
  }

  #writeView({ view, insets = {} }: EyepointControlsProps, isFirst: boolean): void {
    const { camera } = this.controls;
    const hasNewInsets = this.#isNew('insets', textOf(insets));
    const hasNewView = this.#isNew('view', textOf(view));
    if (view && hasNewView)
      moveTo(this.controls, { ...(hasNewInsets && { insets }), ...view }, isFirst ? { duration: 0 } : {});
    else if (hasNewInsets) camera.setInsets(insets);
  }

  #isNew(name: string, value: unknown): boolean {
    const isNew = !this.#written.has(name) || this.#written.get(name) !== value;
    this.#written.set(name, value);
    return isNew;
  }
}

/**
 * Camera controls for React Three Fiber. Put the component inside a `Canvas`, and it moves that canvas's
 * camera.
 *
 * @example
 * ```tsx
 * <Canvas>
 *   <EyepointControls makeDefault target={[0, 1, 0]} features={[limits({ distance: [2, 50] })]} />
 * </Canvas>;
 * ```
 */
export const EyepointControls = /* @__PURE__ */ withRef(function EyepointControls(
  props: EyepointControlsProps,
): null {
  onlyKeys('props', props, [...OWN_PROPS, ...Object.values(HANDLERS), ...CONTROLS_OPTIONS, ...INPUT_OPTIONS]);
  const { ref, makeDefault = false, bindings, sensitivity, letPageScroll, toCursor, allow } = props;
  const camera = useThree((state) => props.camera ?? state.camera);
  const canvas = useThree((state) => state.gl.domElement);
  const get = useThree((state) => state.get);
  const source = useEventSource(props.domElement);
  const latest = useRef(props);
  const writer = useRef<PropWriter | undefined>(undefined);
  const attachment = useRef<Attachment | undefined>(undefined);

  // All are layout effects, so the controls are whole before any effect of a parent runs. Each of StrictMode's two
  // mounts has controls of its own to dispose of. A new camera means new controls, so the later ones depend on it.
  useLayoutEffect(() => {
    latest.current = props;
  });
  useLayoutEffect(() => {
    const { mode, target, globe } = latest.current;
    const controls = new FiberRig(camera, { mode, target, globe });
    for (const [event, handler] of Object.entries(HANDLERS))
      controls.on(event as ControlsEvent, () => latest.current[handler]?.(controls));
    controls.on('wake', () => get().invalidate());
    controls.camera.onChange(() => get().invalidate());
    writer.current = new PropWriter(controls);
    return () => controls.dispose();
  }, [camera, get]);
  useLayoutEffect(() => {
    attachment.current = writer.current && attachToCanvas(writer.current.controls, canvas, source);
    return attachment.current;
  }, [camera, canvas, source]);
  useLayoutEffect(() => {
    attachment.current?.setOptions({ bindings, sensitivity, letPageScroll, toCursor, allow });
    writer.current?.write(props);
  });
  useLayoutEffect(
    () => (makeDefault && writer.current ? makeDefaultIn(get(), writer.current.controls) : undefined),
    [camera, makeDefault, get],
  );
  useImperativeHandle<Controls | null, Controls | null>(ref, () => writer.current?.controls ?? null, [
    camera,
  ]);

  useUpdates(
    () => writer.current?.controls,
    (seconds) => writer.current?.controls.update(seconds),
  );
  return null;
});

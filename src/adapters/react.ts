import { type RootState, useFrame, useThree } from '@react-three/fiber';
import { type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react';
import type { Controls, ControlsEvent, ControlsOptions } from '../controls/controls.js';
import { orbitMode } from '../controls/modes/orbit.js';
import { type Attachment, attach, type InputOptions } from '../dom/attach.js';
import { vector } from '../math/arithmetic.js';
import { read } from '../math/checks.js';
import type { Vec3Like } from '../math/types.js';
import { createControls } from './three.js';

type Handlers = {
  [E in Exclude<ControlsEvent, 'wake'> as `on${Capitalize<E>}`]?: (controls: Controls) => void;
};

/** Make `mode` and `features` outside the render, or memoise them: a new one starts afresh. */
export interface EyepointControlsProps extends ControlsOptions, InputOptions, Handlers {
  /** The `Controls`, once they are attached. */
  ref?: Ref<Controls | null>;
  /** The camera turns to it when its value changes. */
  target?: Vec3Like;
  /** Default true. */
  enabled?: boolean;
  /** Puts the controls in the canvas's state, where gizmos find and disable them. Default false. */
  makeDefault?: boolean;
}

/** Seconds. With `frameloop="demand"`, the first frame's time includes the sleep before it. */
const FIRST_FRAME = 1 / 60;

/** Moves the default camera of the React Three Fiber `Canvas` that it is in. */
export function EyepointControls(props: EyepointControlsProps): null {
  const { ref, mode, features, smoothing = 0.05, pick, enabled = true, makeDefault = false } = props;
  const { bindings, sensitivity, letPageScroll, toCursor } = props;
  const [x, y, z] = props.target === undefined ? [] : read('target', props.target, vector());
  const camera = useThree((state) => state.camera);
  const canvas = useThree((state) => state.gl.domElement);
  const invalidate = useThree((state) => state.invalidate);
  const get = useThree((state) => state.get);
  const [{ controls, attachment }, setLive] = useState<{ controls?: Controls; attachment?: Attachment }>({});
  const latest = useRef(props);
  const wasAsleep = useRef(true);

  useEffect(() => {
    latest.current = props;
  });

  // Made in an effect, so that each of StrictMode's two mounts has controls of its own to dispose of.
  useEffect(() => {
    const { mode, target } = latest.current;
    const controls = createControls(camera, { mode, target });
    for (const [event, handler] of [
      ['start', 'onStart'],
      ['end', 'onEnd'],
      ['change', 'onChange'],
      ['rest', 'onRest'],
    ] as const) {
      controls.on(event, () => latest.current[handler]?.(controls));
    }
    controls.on('wake', () => invalidate());
    controls.camera.onChange(() => invalidate());
    setLive({ controls, attachment: attach(controls, canvas) });
    return () => controls.dispose();
  }, [camera, canvas, invalidate]);

  useEffect(() => controls?.setFeatures(features ?? []), [controls, features]);
  useEffect(() => controls?.setMode(mode ?? orbitMode()), [controls, mode]);
  useEffect(() => {
    if (controls) Object.assign(controls, { smoothing, pick, enabled });
  }, [controls, smoothing, pick, enabled]);
  useEffect(() => {
    if (x !== undefined) controls?.camera.setTarget([x, y, z]);
  }, [controls, x, y, z]);
  useEffect(
    () => attachment?.setOptions({ bindings, sensitivity, letPageScroll, toCursor }),
    [attachment, bindings, sensitivity, letPageScroll, toCursor],
  );
  useEffect(() => {
    if (!makeDefault || !controls) return undefined;
    const { set, controls: previous } = get();
    set({ controls: controls as unknown as RootState['controls'] });
    return () => set({ controls: previous });
  }, [controls, makeDefault, get]);
  useImperativeHandle<Controls | null, Controls | null>(ref, () => controls ?? null, [controls]);

  useFrame((_, seconds) => {
    if (!controls) return;
    controls.update(Math.max(wasAsleep.current ? Math.min(seconds, FIRST_FRAME) : seconds, 0));
    wasAsleep.current = !controls.active;
    if (controls.active) invalidate();
  }, -1);

  return null;
}

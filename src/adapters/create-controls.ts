import type { Controls } from '../controls/controls.js';
import { type AttachOptions, attach } from '../dom/attach.js';
import { onlyKeys } from '../math/checks.js';
import type { EngineCamera } from './engine-camera.js';
import { ENGINE_OPTIONS, EngineControls, type EngineOptions } from './engine-controls.js';

export interface AdapterOptions extends EngineOptions {
  /** The element to take input and the viewport size from, usually the canvas. */
  element?: HTMLElement;
  /** The options of `attach` for that element, such as `{ letPageScroll: 'vertical' }`. It needs `element`. */
  input?: AttachOptions;
}

/** What each adapter's `createControls` does. */
export function controlsFor(engine: EngineCamera, options: AdapterOptions = {}): Controls {
  const { element, input, ...rest } = onlyKeys('options', options, ['element', 'input', ...ENGINE_OPTIONS]);
  const isAttached = element !== undefined || input !== undefined;
  return new EngineControls(
    engine,
    rest,
    isAttached ? (controls) => attach(controls, element as HTMLElement, input) : undefined,
  );
}

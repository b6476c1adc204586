import { stateOf } from '../camera/readonly-camera.js';
import type { Controls } from '../controls/controls.js';
import { cameraAt, type Destination } from '../motion/destination.js';
import { flyTo, moveTo } from '../motion/move-to.js';

/** Checks a destination now, so that a bad one does not wait for a press. Returns what goes there. */
export function goingTo(
  controls: Controls,
  name: string,
  given: Destination | (() => Destination),
): () => unknown {
  const isFunction = typeof given === 'function';
  const isInsetsAlone = !isFunction && given?.insets && Object.keys(given).length === 1;
  if (!isFunction && !isInsetsAlone) cameraAt(stateOf(controls.camera), given, name);
  // Only a planet is large enough to need a flight, which in a house would rise through the roof.
  return () => (controls.globe ? flyTo : moveTo)(controls, isFunction ? given() : given);
}

import { animate, attach, presets, remoteControls } from 'eyepoint/dom';
import { expect, test } from 'vitest';
import { standardControls } from '../support/frames.js';

test('the DOM layer imports with no window, and refuses to attach to what is not an element', () => {
  expect(globalThis.window ?? globalThis.document).toBeUndefined();
  expect(presets.blender).toContainEqual({ button: 'middle', modifiers: [], action: 'orbit' });
  expect(() => attach(standardControls(), null)).toThrow('element must be an element of a page, got null');
  expect(() => remoteControls({})).toThrow('port.postMessage must be a function');
});

function manualFrames() {
  let next;
  const frames = {
    time: 0,
    performance: { now: () => frames.time },
    requestAnimationFrame(callback) {
      next = callback;
      return 1;
    },
    cancelAnimationFrame() {
      next = undefined;
    },
    /** Lets time pass, and runs the frame if one was requested. */
    pass(milliseconds) {
      frames.time += milliseconds;
      const callback = next;
      next = undefined;
      callback?.(frames.time);
    },
  };
  return frames;
}

test('animate starts time afresh on waking', () => {
  const [controls, frames] = [standardControls(), manualFrames()];
  animate(controls, () => {}, frames);
  frames.pass(16);
  frames.pass(200);
  controls.orbit(1, 0);
  frames.pass(50);
  expect(controls.camera.getAngles().yaw).toBeNear(0.5);
});

test('animate goes on after a draw that throws, and ends with the controls', () => {
  const [controls, frames] = [standardControls(), manualFrames()];
  let draws = 0;
  animate(controls, () => draws++ || expect.unreachable('first draw'), frames);
  controls.orbit(1, 0);
  expect(() => frames.pass(16)).toThrow('first draw');
  frames.pass(16);
  controls.dispose();
  controls.camera.walk(1);
  frames.pass(16);
  expect(draws).toBe(2);
});

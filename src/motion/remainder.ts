// What goes on when something else takes the pose from a timed move: half a slide or half a projection is of no use.
import type { Camera } from '../camera/camera.js';
import type { Insets } from '../camera/insets.js';
import type { Lens } from '../camera/lens-types.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { Controls } from '../controls/controls.js';
import { lensBetween } from './lens-between.js';
import { CLOCK_ROUNDING, runFeature } from './outcome.js';
import type { Script } from './script.js';
import { LOG_DISTANCE, LOG_SIZE, numbersOf, PERSPECTIVE, type ViewNumbers } from './view-numbers.js';

/** Makes as much of a change of projection as lies between two views. Things at the target keep their size. */
function changeProjection(
  camera: Camera,
  from: ViewNumbers,
  to: ViewNumbers,
  end: Lens,
  movesEye: boolean,
): void {
  const state = stateOf(camera);
  const numbers = numbersOf(state, 'target');
  const retreat = to[LOG_DISTANCE] - to[LOG_SIZE] - (from[LOG_DISTANCE] - from[LOG_SIZE]);
  if (movesEye) {
    numbers[LOG_DISTANCE] += retreat;
    camera.slide(0, 0, -camera.distance * Math.expm1(retreat));
    camera.setDistance(camera.distance * Math.exp(retreat));
  }
  numbers[PERSPECTIVE] = to[PERSPECTIVE];
  camera.setLens(lensBetween(numbers, camera.lens, end, state.size));
}

/**
 * Plays the rest of a script's insets and of its change of projection, from a time.
 *
 * @param insets Those that it last set. Once the program has set others, they are the program's.
 * @param hasLens Whether the lens is still the script's to change.
 */
export function playRemainder(
  controls: Controls,
  script: Script,
  from: number,
  insets: Insets,
  hasLens: boolean,
): void {
  const { duration, insetsAt } = script;
  if (duration === Infinity) return;
  const end = script.viewAt(duration).lens;
  const numbersAt = (time: number) => numbersOf(script.viewAt(time), 'target');
  // A script that only keeps the morph that it found has no change of its own to finish.
  let morphs = hasLens && script.viewAt(from).lens.kind === 'morph' && end.kind !== 'morph';
  let time = from;
  if (!morphs && !insetsAt) return;
  runFeature(controls, 'moveTo', undefined, (context, finish) => ({
    stage: 'follow',
    isLeftOver: true,
    track(lasting, seconds) {
      const before = time;
      time = time + seconds < duration - CLOCK_ROUNDING ? time + seconds : duration;
      if (insetsAt && stateOf(lasting).insets === insets) {
        lasting.setInsets(insetsAt(time));
        ({ insets } = stateOf(lasting));
      }
      const movesEye = !context.playing?.position && context.goal.held === 'target';
      if (morphs && (time > before || time === duration))
        changeProjection(lasting, numbersAt(before), numbersAt(time), end, movesEye);
      // A later move that has the lens would put back the morph that it started from.
      return time < duration || (morphs && !!context.playing?.lens) || finish();
    },
    interrupt(cause, { lens }) {
      morphs &&= cause === 'command' || !lens;
    },
  }));
}

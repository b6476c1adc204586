import { copyParts, EVERYTHING } from '../camera/parts.js';
import { ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { FeatureContext } from './feature.js';
import type { Pipeline } from './pipeline.js';

/** All of the pipeline that a feature can reach. */
export function contextOf(pipeline: Pipeline): FeatureContext {
  const { goal, pending, activity, mover } = pipeline;
  const carried = pipeline.camera.clone();
  return {
    goal,
    smoothed: new ReadonlyCamera(pending.smoothed),
    initialView: pipeline.initialView,
    get isSteering() {
      return activity.isSteering;
    },
    get playing() {
      return pipeline.playing;
    },
    get landing() {
      return pipeline.landing;
    },
    get subject() {
      return pipeline.features?.subject;
    },
    carry(change) {
      stateOf(carried).copyFrom(pending.smoothed);
      change(carried);
      pending.edit((smoothed) => copyParts(smoothed, stateOf(carried), EVERYTHING));
      // Following is the code's doing, once what the user asked for has been done.
      if (pipeline.features?.holdsTarget && !pending.isMoving && !activity.isSteering)
        mover.ofMotion = 'code';
      if (!pipeline.isUpdating) pipeline.requestUpdate();
    },
    coast(drag, command, x, y) {
      const held = goal.drag;
      goal.drag = drag;
      try {
        pipeline.input.step(command, x, y);
      } finally {
        goal.drag = held;
      }
      mover.note('input');
    },
    requestUpdate: () => pipeline.requestUpdate(),
  };
}

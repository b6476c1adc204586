import { cloneOf } from '../camera/camera.js';
import { stateOf } from '../camera/readonly-camera.js';
import { toVec3, vector } from '../math/arithmetic.js';
import type { FeatureContext } from './feature.js';
import { divert } from './lead.js';
import type { Pipeline } from './pipeline.js';

const point = vector();

/** All of the pipeline that a feature can reach. */
export function contextOf(pipeline: Pipeline): FeatureContext {
  const { goal, pending, activity, mover, record } = pipeline;
  return {
    goal,
    smoothed: goal.shown,
    initialView: pipeline.initialView,
    get previous() {
      return record.previous;
    },
    get pivot() {
      pending.lasting.fromEyeSpace(point, pending.arm);
      return toVec3(point);
    },
    get isSteering() {
      return activity.isSteering;
    },
    get isTracking() {
      return !!pipeline.features?.isTracking;
    },
    get isCut() {
      return record.isCut;
    },
    get isSurvey() {
      return record.isSurvey;
    },
    get playing() {
      return pipeline.playing;
    },
    get landing() {
      return record.landing;
    },
    get subject() {
      return record.subject;
    },
    set subject(subject) {
      record.subject = subject;
      record.isCut ||= !!subject?.hasJumped;
    },
    carry(change) {
      if (!pipeline.features?.isInHook) pipeline.sync();
      change(pipeline.lasting);
      if (!pipeline.isUpdating) pipeline.requestUpdate();
    },
    divert: (change) => divert(pending, () => change(pipeline.lasting)),
    restate(change) {
      for (const past of [record.previous, record.earlier]) {
        const camera = cloneOf(past);
        change(camera);
        stateOf(past).copyFrom(stateOf(camera));
      }
      change(pipeline.lasting);
    },
    constrainAgain: () => pipeline.constrainAgain(),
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

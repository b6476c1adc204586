// What only a timed move, a director or a globe does to a pipeline, so that other programs do not bundle it.
import type { Ground } from '../camera/ground.js';
import { NOTHING } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { Pipeline } from './pipeline.js';
import type { Source } from './source.js';

/** Gives the goal to a timed move or a path. */
export function play(pipeline: Pipeline, source: Source, startsWithCut: boolean): void {
  pipeline.source = source;
  pipeline.record.isCut ||= startsWithCut;
  pipeline.wake();
}

/** Has the next update put the camera in its place at once, as when a director cuts to it. */
export function cut({ record, features }: Pipeline): void {
  record.isCut = true;
  features?.interrupt('cut', NOTHING);
}

/** Says anew which way is up. That is no write, and moves nothing. */
export function setGround({ camera, lasting, record, pending }: Pipeline, ground: Ground): void {
  for (const each of [camera, lasting, record.previous]) stateOf(each).ground = ground;
  pending.noteEdit();
}

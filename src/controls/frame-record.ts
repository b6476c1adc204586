import { ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Subject, Velocities } from './feature.js';

/** Seconds between two surveys of the surroundings. */
const SURVEY_INTERVAL = 0.25;

/** What the steps of an update know of each other, and of the update before. */
export class FrameRecord {
  /** What is being tracked in this update. */
  subject?: Subject;
  /** Left by a timed move that has just finished, for following to take over. */
  landing?: Velocities;
  /** Whether the camera has been put in a new place since the last update, and has not travelled there. */
  isCut = false;
  /** Whether the scene may have changed, so that what is known of it is to be checked in this update. */
  isSurvey = false;
  #secondsToSurvey = SURVEY_INTERVAL;
  /** The lasting pose as the last update or an outside write left it. */
  previous: ReadonlyCamera;
  /** The one before that, and the seconds between the two: 0 if the camera did not travel between them. */
  earlier: ReadonlyCamera;
  seconds = 0;

  constructor(readonly lasting: CameraState) {
    this.previous = new ReadonlyCamera(lasting.clone());
    this.earlier = new ReadonlyCamera(lasting.clone());
  }

  /** Whether the lasting pose has changed since it was last noted. */
  get hasMoved(): boolean {
    return !this.lasting.hasViewOf(stateOf(this.previous));
  }

  begin(elapsed: number): void {
    if (elapsed > 0) this.landing = undefined;
    this.#secondsToSurvey -= elapsed;
    this.isSurvey = this.#secondsToSurvey <= 0;
    if (this.isSurvey) this.#secondsToSurvey = SURVEY_INTERVAL;
  }

  /** Has the next update survey the surroundings. */
  requestSurvey(): void {
    this.#secondsToSurvey = 0;
  }

  /** Notes the lasting pose, which has come from the previous one in so many seconds. */
  notePose(seconds: number): void {
    const { previous, earlier, lasting } = this;
    if (seconds === 0 && !this.hasMoved) stateOf(previous).copySettings(lasting);
    else {
      stateOf(earlier).copyFrom(lasting);
      this.previous = earlier;
      this.earlier = previous;
      this.seconds = this.isCut ? 0 : seconds;
    }
  }
}

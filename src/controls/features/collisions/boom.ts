import type { Camera } from '../../../camera/camera.js';
import { hasPerspective } from '../../../camera/lenses.js';
import { arc, rotated, rotationOf, turnOf } from '../../../math/rotations.js';
import { distanceBetween, lengthOf, minus, ORIGIN, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { rotateAbout } from '../../camera-moves.js';
import type { FeatureContext } from '../../feature.js';
import { closedShare } from '../../smoothing.js';
import { directionFrom, roomBefore, skinOf, swingAs, Turntable, wallAlong } from './arm.js';
import { RecentMost, Spring } from './easing.js';
import { Foot } from './foot.js';
import { clearNearPlane } from './near-plane.js';
import type { Probe, Wall } from './probe.js';
import { Reach } from './reach.js';
import { Scout } from './scout.js';
import { Shoulder } from './shoulder.js';
import { Sweep } from './sweep.js';
import { ALL_WHISKERS } from './whiskers.js';

/** The rays of one update, unless safety takes more. */
const CASTS = 12;
/** Half-lives in seconds: of a dodge, and of the eye's return to the arm after a wall has held it off. */
const [DODGE, RETURN] = [0.12, 0.1];
/** The most seconds, beyond the delay, for which the eye tries to get round what hides the foot before it cuts across. */
const GRACE = 0.35;
/** Radii a second. */
const RETREAT = 20;
/** Seconds. No easing takes longer. */
const SETTLING = 3;
/** Radians of an orbit that one straight sweep stands for. */
const CHORD = 0.2;

/** The straight line from the foot to the eye that was asked for, in one update. */
interface Arm {
  readonly foot: Vec3;
  readonly tip: Vec3;
  readonly direction: Vec3;
  readonly length: number;
  /** Whether the foot is to be kept in sight. */
  readonly seeks: boolean;
  /** The first wall along it, and the length that this leaves. */
  readonly wall?: Wall;
  readonly room: number;
  /** The length to ease to: it lets pass what is brief, and allows for what is coming. */
  readonly wanted: number;
}

/**
 * The arm to an orbiting eye. It is a correction, and has two jobs. The hard one is to keep the eye out of
 * walls, so the eye is swept to wherever it goes. The soft one is to keep the foot in sight.
 *
 *     shoulder -> dodge -> length -> sweep -> near plane
 */
export class Boom {
  /** Where it last put the eye. */
  eye?: Vec3;
  readonly foot: Foot;
  readonly reach: Reach;
  readonly #sweep: Sweep;
  readonly #shoulder: Shoulder;
  readonly #scout: Scout;
  readonly #dodge = [0, 1].map(() => new Spring(0, DODGE, 1e-5));
  readonly #lastingRoom: RecentMost;
  /** From the arm's end to the eye. */
  #offset = ORIGIN;
  /** The foot when the eye last saw it. */
  #seenFoot?: Vec3;
  #lastTip?: Vec3;
  #secondsHidden = 0;
  /** What it was last asked and last found, and for how long that has been the same. */
  #facts: readonly number[] = [];
  #secondsSame = 0;
  #time = 0;
  /** Whether it needs more updates. */
  isBusy = false;

  constructor(
    readonly probe: Probe,
    readonly delay: number,
  ) {
    this.foot = new Foot(probe);
    this.reach = new Reach(probe.radius);
    this.#sweep = new Sweep(probe.radius);
    this.#shoulder = new Shoulder(probe, delay);
    this.#scout = new Scout(probe, delay);
    this.#lastingRoom = new RecentMost(delay);
  }

  /** Whether it holds the camera away from where it was asked to be. */
  get isHolding(): boolean {
    return this.reach.isShort || this.#offset !== ORIGIN || this.#isDodging || this.#shoulder.isDrawnIn;
  }

  get touching() {
    return this.#sweep.touching;
  }

  get #isDodging(): boolean {
    return this.#dodge.some(({ value }) => value !== 0);
  }

  /** Starts afresh, with the eye at a place; or with none, wherever it next belongs. */
  reset(eye?: Vec3): void {
    [this.eye, this.#offset, this.#seenFoot, this.#secondsHidden] = [eye, ORIGIN, undefined, 0];
    this.reach.set(Infinity);
    this.#facts = [];
    for (const angle of this.#dodge) angle.set(0);
    this.#shoulder.reset();
    for (const memory of [this.#sweep, this.#scout, this.#lastingRoom]) memory.forget();
  }

  /**
   * @param passes Whether the eye goes through walls, on its way to a place.
   */
  fit(camera: Camera, context: FeatureContext, seconds: number, passes: boolean): void {
    const { probe, foot, reach } = this;
    if (context.isCut) this.reset();
    const last = { offset: this.#offset, length: reach.of(Infinity) };
    // In a parallel view, a step toward the subject would shift the picture.
    const subject = hasPerspective(camera.lens) ? context.subject : undefined;
    const lapse = this.eye ? seconds : Infinity;
    probe.spareCasts = CASTS;
    this.#time += seconds;
    foot.place(camera, subject, lapse);
    foot.checkCover(directionFrom(foot.position, camera), this.eye ?? camera.position);
    const isFree = passes || (foot.isBuried && !!context.playing?.toPlace);
    const seeks = !foot.isBuried && !isFree;
    if (isFree) this.#sweep.forget();
    // Whether it is in the open is found out anew after the eye has gone through walls.
    foot.isBuried ||= passes;

    this.#shoulder.fit(
      camera,
      foot.position,
      seeks ? context.subject?.shoulder : undefined,
      this.#time,
      lapse,
    );
    this.#swingAside(camera, seeks && !!subject, seconds);
    const arm = this.#measureArm(camera, seeks);
    const isSettled = this.#isSettled(arm, seconds);
    if (!isSettled) this.#ease(arm, seconds, isFree ? context.playing?.secondsLeft : undefined);
    const eye = this.#cutIfHidden(arm, this.#moveEye(arm, isFree, context, seconds), seconds);
    const end = this.#endOf(arm);
    this.#show(camera, end, eye, arm.length);
    if (subject && seeks) clearNearPlane(camera, probe);
    [this.eye, this.#lastTip] = [camera.position, arm.tip];
    this.#offset = distanceBetween(this.eye, end) > 0 ? minus(this.eye, end) : ORIGIN;
    this.#scout.look();

    const isEasing =
      seconds > 0
        ? distanceBetween(this.#offset, last.offset) > 1e-6 * probe.radius ||
          reach.of(Infinity) !== last.length
        : this.isBusy || this.#offset !== last.offset || reach.of(arm.length) !== arm.wanted;
    const isWaiting = this.#secondsHidden > 0 || Math.min(arm.room, arm.length) !== arm.wanted;
    const isLettingGo = !subject && (this.#isDodging || this.#shoulder.isDrawnIn || foot.isMoving);
    this.isBusy = (isEasing && !isSettled) || isWaiting || isLettingGo || this.#sweep.whiskers.isWatching;
  }

  #measureArm(camera: Camera, seeks: boolean): Arm {
    const { probe } = this;
    const [foot, tip] = [this.foot.position, camera.position];
    const [direction, length] = [directionFrom(foot, camera), distanceBetween(tip, foot)];
    const wall = seeks ? wallAlong(probe, foot, direction, length) : undefined;
    const room = roomBefore(wall, direction, probe.radius);
    const wanted = Math.min(length, this.#lastingRoom.with(room, this.#time), this.#scout.room);
    return { foot, tip, direction, length, seeks, wall, room, wanted };
  }

  /** Rays feel an outer edge only now and then, so an eye beside one could hunt for its place for ever. */
  #isSettled({ foot, tip, room }: Arm, seconds: number): boolean {
    const facts = [...foot, ...tip, room, this.#sweep.whiskers.changes];
    const isSame = facts.every(
      (fact, i) => fact === this.#facts[i] || Math.abs(fact - this.#facts[i]) < 1e-9 * this.probe.radius,
    );
    this.#secondsSame = isSame ? this.#secondsSame + seconds : 0;
    this.#facts = facts;
    return this.#secondsSame > SETTLING;
  }

  #endOf({ foot, tip, direction, length }: Arm): Vec3 {
    return this.reach.isShort ? plus(foot, times(direction, this.reach.of(length))) : tip;
  }

  /** Brings the arm toward the length that is wanted, and the eye back onto it. */
  #ease(arm: Arm, seconds: number, secondsLeft = Infinity): void {
    const { probe, reach } = this;
    const returned = Math.max(closedShare(seconds, RETURN), seconds / (seconds + secondsLeft) || 0);
    const offset = times(this.#offset, 1 - returned);
    this.#offset = lengthOf(offset) > (seconds && 1e-4 * probe.radius) ? offset : ORIGIN;
    const limit = reach.limitAt(arm.seeks ? this.touching : [], arm, this.#offset);
    reach.ease(arm.wanted, Math.min(arm.room, limit), arm.length, seconds, secondsLeft);
    // A wall that is found late is backed away from over some updates.
    const most = distanceBetween(arm.tip, this.#lastTip ?? arm.tip) + RETREAT * probe.radius * seconds;
    reach.giveWay(Math.max(limit, reach.of(arm.length) - most), arm.room, arm.length);
  }

  #moveEye(arm: Arm, isFree: boolean, context: FeatureContext, seconds: number): Vec3 {
    const end = this.#endOf(arm);
    const wanted = this.#offset === ORIGIN ? end : plus(end, this.#offset);
    return this.eye && !isFree ? this.#travel(this.eye, wanted, context, seconds) : wanted;
  }

  /** The last resort: an eye that cannot get round what hides the foot is put in front of that. */
  #cutIfHidden(arm: Arm, eye: Vec3, seconds: number): Vec3 {
    const { reach, delay } = this;
    const isOnArm = distanceBetween(eye, this.#endOf(arm)) === 0;
    const isHidden =
      arm.seeks && (isOnArm ? (arm.wall?.distance ?? Infinity) < reach.of(arm.length) : !this.#sees(eye));
    this.#secondsHidden = isHidden && !this.foot.isBetween ? this.#secondsHidden + seconds : 0;
    const cuts = !this.eye || (isHidden && this.#secondsHidden >= delay + Math.min(GRACE, 2.5 * delay));
    this.#seenFoot = arm.seeks && (cuts || !isHidden) ? arm.foot : undefined;
    if (!cuts) return eye;
    reach.set(Math.min(arm.room, arm.wanted), arm.length);
    this.#sweep.forget();
    this.#secondsHidden = 0;
    return this.#endOf(arm);
  }

  /** Sweeps the eye to a place. A long way goes round the foot, as the orbit did, and not through it. */
  sweep(from: Vec3, to: Vec3, up: Vec3): Vec3 {
    const { foot, probe } = this;
    const [start, end] = [from, to].map((place) => minus(place, foot.position));
    const [near, far] = [lengthOf(start), lengthOf(end)];
    const turn = near && far ? turnOf(arc(unitOf(start), unitOf(end), up)) : ORIGIN;
    const chords = Math.ceil(lengthOf(turn) / CHORD - 1e-9);
    let place = from;
    for (let i = 1; i < chords && Math.min(near, far) > 5 * probe.radius; i++) {
      const swung = rotated(start, rotationOf(times(turn, i / chords)));
      const stretch = 1 + ((far / near - 1) * i) / chords;
      place = this.#sweep.move(probe.feel, place, plus(foot.position, times(swung, stretch)));
    }
    return this.#sweep.move(probe.feel, place, to);
  }

  #swingAside(camera: Camera, scouts: boolean, seconds: number): void {
    const scout = this.#scout;
    if (!scouts) scout.forget();
    if (!scouts && !this.#isDodging) return;
    const { position: foot } = this.foot;
    const table = new Turntable(camera);
    const [direction, length] = [directionFrom(foot, camera), distanceBetween(camera.position, foot)];
    if (scouts) scout.note({ foot, direction, length, table, worldUp: camera.worldUp }, this.#time);
    const [rise, side] = this.#dodge.map((angle, i) => angle.advance(scout.dodge[i], seconds));
    if (this.#isDodging)
      rotateAbout(camera, foot, table.rotationOf([Math.min(rise, Math.PI / 2 - table.dip), side]));
  }

  #travel(from: Vec3, to: Vec3, context: FeatureContext, seconds: number): Vec3 {
    const { probe } = this;
    const up = context.smoothed.worldUp;
    const { whiskers } = this.#sweep;
    const isStill = distanceBetween(from, to) < 1e-6 * probe.radius;
    whiskers.keepWatch(probe.feel, from, up, seconds);
    if (context.subject || !isStill) {
      // Beside a wall the rays are needed elsewhere, so then it feels round less often.
      if (this.touching.length === 0 || context.isSurvey)
        whiskers.feelRound(probe.feel, from, up, ALL_WHISKERS, 'next');
    } else if (context.isSurvey) whiskers.feelRound(probe.feel, from, up, ALL_WHISKERS, 'all');
    const reached = this.sweep(from, to, up);
    if (reached === to) return to;
    // In a vehicle, the walls may have moved on past the eye's last place. Then it has crossed none.
    const isLeftBehind = this.#seenFoot && distanceBetween(this.#seenFoot, this.foot.position) > 0;
    if (
      isLeftBehind &&
      distanceBetween(reached, to) > skinOf(probe.radius) &&
      !this.#sees(from, this.#seenFoot)
    ) {
      this.#sweep.forget();
      if (this.#sees(to)) return to;
    }
    return distanceBetween(reached, from) < 1e-6 * probe.radius ? from : reached;
  }

  #sees(eye: Vec3, foot = this.foot.position): boolean {
    const [length, skin] = [distanceBetween(eye, foot), skinOf(this.probe.radius)];
    return length <= skin || this.probe.isClear(plus(foot, times(minus(eye, foot), skin / length)), eye);
  }

  /** Puts the camera at the eye. If that is off the arm, it turns so that the foot keeps its pixel. */
  #show(camera: Camera, end: Vec3, eye: Vec3, whole: number): void {
    if (!this.reach.isShort && distanceBetween(eye, end) === 0) return;
    const { position: foot } = this.foot;
    if (distanceBetween(eye, end) > 0) {
      // A very short arm would whip round.
      const arm = times(
        directionFrom(foot, camera),
        Math.max(distanceBetween(end, foot), 3 * this.probe.radius),
      );
      swingAs(camera, foot, arm, plus(arm, minus(eye, end)));
    }
    camera.setPosition(eye);
    const length = Math.max(distanceBetween(eye, foot), skinOf(this.probe.radius));
    if (whole > 0) camera.setDistance((camera.distance * length) / whole);
  }
}

/** Where three's controls and drei's behave differently. */
export interface Dialect {
  /** Whether each event of the wheel or of a middle drag zooms by one notch, whatever its size. */
  readonly zoomsByNotches: boolean;
  /** Whether the mouse's pan along the ground keeps the grabbed point under the cursor. */
  readonly grabsGround: boolean;
  /** Whether the arrow keys orbit while Ctrl, Shift or Meta is down. */
  readonly orbitsByKeys: boolean;
  readonly wheelsWhileOrbiting: boolean;
  /** Whether a pinch, and a middle drag after its first step, zoom to the cursor as the wheel does. */
  readonly dragsToCursor: boolean;
  /** Whether the finger that is left when another lifts begins a new gesture. */
  readonly resumesWithOneFinger: boolean;
  /** Whether `minZoom` and `maxZoom` hold at all times, and not only for a step of zoom. */
  readonly holdsZoom: boolean;
}

export const THREE_ORBIT: Dialect = {
  zoomsByNotches: false,
  grabsGround: false,
  orbitsByKeys: true,
  wheelsWhileOrbiting: false,
  dragsToCursor: true,
  resumesWithOneFinger: true,
  holdsZoom: true,
};

export const THREE_MAP: Dialect = { ...THREE_ORBIT, grabsGround: true };

export const DREI: Dialect = {
  zoomsByNotches: true,
  grabsGround: false,
  orbitsByKeys: false,
  wheelsWhileOrbiting: true,
  dragsToCursor: false,
  resumesWithOneFinger: false,
  holdsZoom: false,
};

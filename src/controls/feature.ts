import type { Hooks } from './hooks.js';
import type { Rig } from './rig.js';

/** Something that `Controls` can be given, such as `limits()`. One may serve several controls. */
export interface Feature {
  /** The name of the factory that made it. */
  readonly feature: string;
  /** @internal */
  install(rig: Rig): Hooks;
}

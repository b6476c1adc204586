import type { CameraState } from '../camera/state.js';
import type { Controls } from '../controls/controls.js';
import { Goal } from '../controls/goal.js';
import { type ImmediatePicker, Picking } from '../controls/picking.js';

/** A goal of its own at a view, on which to see what the mode and the limits would make of a command. */
export function rehearsalAt(controls: Controls, view: CameraState, pick?: ImmediatePicker): Goal {
  const { features, globe, record, held, input } = controls.pipeline;
  const picking = new Picking(controls.camera, globe?.pick);
  picking.pick = pick;
  const rules = { features, globe, record, held, input, picking };
  return new Goal(controls.pipeline.createPending(view.clone()), rules);
}

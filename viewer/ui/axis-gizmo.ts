import { Vector3 } from 'three';
import { dot } from '../../src/math/tuples.js';
import { UP_AXES } from '../scene/axes.js';
import type { Viewer } from '../viewer.js';
import { find, onPress, svg, withText } from './elements.js';

/** Pixels from the gizmo's middle to the end of an axis. */
const ARM = 32;

/** The world's axes as the camera sees them. Each end is a button that looks from there. */
export function addAxisGizmo(viewer: Viewer): void {
  const { camera, navigation } = viewer;
  const ends = (['+X', '+Y', '+Z', '−X', '−Y', '−Z'] as const).map((name) => {
    const [sign, letter] = name;
    const axis = UP_AXES[name].up;
    const button = Object.assign(withText('button', sign === '+' ? letter : ''), {
      className: `axis-${letter.toLowerCase()}`,
      ariaLabel: `Look from ${name}`,
      title: `Look from ${name}`,
    });
    const arm = svg('line', { class: button.className });
    find('#gizmo', HTMLElement).append(button);
    if (sign === '+') find('#gizmo svg', SVGElement).append(arm);

    onPress(button, () => {
      // The end that faces the eye hides the other, so it stands for that one.
      const side = new Vector3(...axis)
        .multiplyScalar(dot(axis, camera.forward) < -0.9999 ? -1 : 1)
        .toArray();
      const height = dot(side, camera.worldUp);
      navigation.frame(Math.abs(height) < 0.9999 ? side : height > 0 ? 'top' : 'bottom');
    });
    return { axis, button, arm };
  });

  viewer.on('draw', () => {
    const { right, up, forward } = camera;
    for (const { axis, button, arm } of ends) {
      const [x, y] = [ARM * dot(axis, right), -ARM * dot(axis, up)];
      button.style.translate = `${x}px ${y}px`;
      button.style.zIndex = String(Math.round(10 - 9 * dot(axis, forward)));
      arm.setAttribute('x2', String(x));
      arm.setAttribute('y2', String(y));
    }
  });
}

// 1,000 labels during an orbit: attachMarker beside three's CSS2DRenderer.
import { createControls } from 'eyepoint/three';
import { attachMarker } from 'eyepoint/ui';
import * as THREE from 'three';
import { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { median } from '../median.js';

const [COUNT, FRAMES, SIZE] = [1000, 40, [800, 600]];
const POINTS = Array.from({ length: COUNT }, (_, i) =>
  new THREE.Vector3().setFromSphericalCoords(3, Math.acos(1 - (2 * i + 1) / COUNT), 2.4 * i),
);
const createLabel = (i) => Object.assign(document.createElement('span'), { textContent: i });
let picks = 0;

/** Each sets up in a container, and gives what it does on a frame after the controls' update. */
const CASES = {
  attachMarker(controls, _camera, container) {
    controls.pick = () => void picks++;
    for (const [i, position] of POINTS.entries())
      attachMarker(controls, container.appendChild(createLabel(i)), { position });
  },
  CSS2DRenderer(_controls, camera, container) {
    const [scene, renderer] = [new THREE.Scene(), new CSS2DRenderer({ element: container })];
    renderer.setSize(...SIZE);
    for (const [i, point] of POINTS.entries())
      scene.add(new CSS2DObject(createLabel(i)).translateOnAxis(point, 1));
    return () => renderer.render(scene, camera);
  },
};

/** Milliseconds a frame: of script, and with the style and layout that the browser then owes. */
async function orbit(setUp) {
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = `position: fixed; inset: 0; width: ${SIZE[0]}px; height: ${SIZE[1]}px`;
  const camera = new THREE.PerspectiveCamera(50).translateZ(10);
  const controls = createControls(camera);
  controls.camera.setViewport(...SIZE);
  const draw = setUp(controls, camera, container);
  const samples = [];
  for (let i = 0; i < FRAMES; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    controls.orbit(0.02, 0);
    controls.update(1 / 60);
    draw?.();
    const script = performance.now() - start;
    container.lastChild.getBoundingClientRect();
    samples.push([script, performance.now() - start]);
  }
  const { x, width } = [...container.children]
    .find(({ textContent }) => textContent === '500')
    .getBoundingClientRect();
  controls.dispose();
  container.remove();
  return { times: [0, 1].map((i) => median(samples.map((sample) => sample[i]))), centre: x + width / 2 };
}

export async function measure() {
  const rounds = [];
  for (let i = 0; i < 5; i++)
    rounds.push([await orbit(CASES.attachMarker), await orbit(CASES.CSS2DRenderer)]);
  if (rounds.some(([ours, theirs]) => Math.abs(ours.centre - theirs.centre) > 0.5))
    throw new Error('The labels are not in the same places');
  const lines = ['script', 'script, style and layout'].map((name, i) => {
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side].times[i])));
    return `  ${name}: attachMarker ${ours.toFixed(1)} ms, CSS2DRenderer ${theirs.toFixed(1)} ms: ${(theirs / ours).toFixed(2)}x`;
  });
  return [
    `${COUNT} markers in an orbit, with ${(picks / rounds.length / FRAMES).toFixed(1)} picks a frame`,
    ...lines,
  ];
}

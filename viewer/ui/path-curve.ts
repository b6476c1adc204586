import { project, type Vec3 } from 'eyepoint';
import { Vector3 } from 'three';
import type { PathEditor } from '../paths/editor.js';
import { find, onPress, svg } from './elements.js';

const SAMPLES_A_KEY = 24;

/** Draws the eye's way over the scene while the Path card is open. It is no part of a picture or a video. */
export function addPathCurve(editor: PathEditor): void {
  const { viewer } = editor;
  const { camera, navigation } = viewer;
  const drawing = find('#curve', SVGElement);
  let eyes: Vec3[] = [];

  function sample(): void {
    const path = editor.path();
    const steps = SAMPLES_A_KEY * editor.timeline.keys.length;
    eyes = path
      ? Array.from({ length: steps + 1 }, (_, i) => path.viewAt((i * path.duration) / steps).position)
      : [];
  }

  /** Nothing for what is behind the eye or at it. */
  function pixelOf(point: Vec3): number[] | undefined {
    const [x, y, depth] = project(camera, point);
    return depth > 0.02 * camera.distance || camera.lens.kind === 'orthographic' ? [x, y] : undefined;
  }

  function shapes(): SVGElement[] {
    const pixels = eyes.map(pixelOf);
    const d = pixels.map((pixel, i) => (pixel ? `${pixels[i - 1] ? 'L' : 'M'}${pixel}` : '')).join('');
    const marks = editor.timeline.keys.flatMap(({ position }, i) => {
      const [x, y] = pixelOf(position) ?? [];
      if (x === undefined) return [];
      return [
        svg('circle', { cx: x, cy: y, r: 9 }),
        Object.assign(svg('text', { x, y }), { textContent: i + 1 }),
      ];
    });
    return [svg('path', { d }), ...marks];
  }

  editor.addEventListener('change', sample);
  viewer.on('up', sample);
  viewer.on('draw', () => {
    const isShown = !find('#path', HTMLElement).hidden && !editor.isPlaying;
    drawing.replaceChildren(...(isShown ? shapes() : []));
  });
  onPress('#frame-path', () => {
    const bounds = viewer.model?.bounds.clone();
    for (const eye of eyes) bounds?.expandByPoint(new Vector3(...eye));
    navigation.frame(bounds);
  });
}

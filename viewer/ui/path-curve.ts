import { project, type Vec3 } from 'eyepoint';
import { Vector3 } from 'three';
import { imageBoxOf, plainView } from '../lenses.js';
import type { PathEditor } from '../paths/editor.js';
import { find, onPress, svg } from './elements.js';

const SAMPLES_A_KEY = 24;

/** Draws the eye's way and the video's frame over the scene while the Path card is open. They are no part of a picture or a video. */
export function addPathCurve(editor: PathEditor): void {
  const { viewer } = editor;
  const { camera, navigation } = viewer;
  const drawing = find('#curve', SVGElement);
  const frame = find('#video-frame', SVGElement);
  const size = find('#video-size', HTMLInputElement);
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

  /** Shades what a video of the chosen size would leave out. */
  function videoFrame(): SVGElement[] {
    const [across, down] = size.value.match(/\d+/g)?.map(Number) ?? [];
    if (!size.validity.valid) return [];
    const video = viewer.twin;
    video.setView(plainView(video));
    video.setViewport(across, down);
    const { left, top, width, height } = imageBoxOf(video, camera);
    const [right, bottom] = camera.viewport;
    const d = `M0 0H${right}V${bottom}H0zM${left} ${top}h${width}v${height}h${-width}z`;
    return [svg('path', { class: 'shade', d }), svg('rect', { x: left, y: top, width, height })];
  }

  size.addEventListener('input', viewer.redraw);
  editor.addEventListener('change', sample);
  viewer.on('up', sample);
  viewer.on('draw', () => {
    const isOpen = !find('#path', HTMLElement).hidden;
    drawing.replaceChildren(...(isOpen && !editor.isPlaying ? shapes() : []));
    frame.replaceChildren(...(isOpen ? videoFrame() : []));
  });
  onPress('#frame-path', () => {
    const bounds = viewer.model?.bounds.clone();
    for (const eye of eyes) bounds?.expandByPoint(new Vector3(...eye));
    navigation.frame(bounds);
  });
}

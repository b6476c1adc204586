// The viewer's own lens, and those that it borrows from a file's cameras.
import {
  calibrated,
  type Lens,
  orthographic,
  perspective,
  project,
  type ReadonlyCamera,
  unproject,
  type View,
} from 'eyepoint';

export type Projection = 'perspective' | 'orthographic';

export const LENS = perspective({ fovY: Math.PI / 3.6 });

/** A morph counts as the end that it is nearer to. */
export function projectionOf(lens: Lens): Projection {
  const share = lens.kind === 'morph' ? lens.perspective : Number(lens.kind !== 'orthographic');
  return share > 0.5 ? 'perspective' : 'orthographic';
}

export const isBorrowed = ({ kind }: Lens): boolean => ['calibrated', 'physical', 'offAxis'].includes(kind);

/** A camera's view with a centred lens that sees as high, and so suits a picture of any shape. */
export function plainView(camera: ReadonlyCamera): View {
  const view = camera.getView();
  const { near, far, kind } = view.lens;
  const halfHeight = 1 / camera.projectionMatrix()[5];
  if (kind === 'perspective' && view.lens.fovY) return view;
  const lens =
    projectionOf(view.lens) === 'perspective'
      ? perspective({ fovY: kind === 'morph' ? LENS.fovY : 2 * Math.atan(halfHeight), near, far })
      : orthographic({ height: 2 * halfHeight, near, far });
  return { ...view, lens };
}

/** The width and height of what the cards leave of the window, in pixels. */
export const roomOf = ({ viewport: [width, height], insets }: ReadonlyCamera): number[] => [
  width - insets.left - insets.right,
  height - insets.top - insets.bottom,
];

/** The lens with which the whole of a pinhole camera's image just fits what the cards leave of the window. */
export function lensToShow(pinhole: ReadonlyCamera, shown: ReadonlyCamera): Lens {
  const [width, height] = shown.viewport;
  const { lens, viewport } = pinhole;
  const { near, far } = lens;
  const room = roomOf(shown);
  const scale = Math.max(Math.min(room[0] / viewport[0], room[1] / viewport[1]), 1e-6);
  const [across, down] = viewport.map((side) => (side * scale) / 2);
  const m = pinhole.projectionMatrix();
  if (lens.kind === 'morph') return lens;
  if (lens.kind === 'orthographic')
    return orthographic({ height: height * Math.max(1 / (m[0] * across), 1 / (m[5] * down)), near, far });
  const [cx, cy] = [width / 2 - m[8] * across, height / 2 + m[9] * down];
  return calibrated({
    fx: m[0] * across,
    fy: m[5] * down,
    cx,
    cy,
    width,
    height,
    pixelCenter: 0.5,
    near,
    far,
  });
}

export type Box = Record<'left' | 'top' | 'width' | 'height', number>;

/** Where the image of a camera lies in the window of another that stands in its place, in pixels. */
export function imageBoxOf(camera: ReadonlyCamera, shown: ReadonlyCamera): Box {
  const [[left, top], [right, bottom]] = [[0, 0], camera.viewport].map(([x, y]) =>
    project(shown, unproject(camera, [x, y, camera.distance])),
  );
  return { left, top, width: right - left, height: bottom - top };
}

// The fields from which three.js builds a camera's projection.
import type { OrthographicCamera, PerspectiveCamera } from 'three';
import type { Optics } from '../camera/optics.js';
import { DEGREES } from './engine-camera.js';

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;

/** By its class. Its flags go by the projection that it has now. */
export const isPerspective = (camera: ThreeCamera): camera is PerspectiveCamera => 'focus' in camera;

/** A canvas with no size gives an aspect of 0 or NaN. */
export const sizeOr1 = (size: number) => (size > 0 && size < Infinity ? size : 1);

/** Keeps the program's own number where ours differs by rounding alone, so that a `fov` of 50 stays 50. */
const settled = (old: number, next: number) => (Math.abs(next - old) <= 1e-12 * Math.abs(next) ? old : next);

const out = new Float64Array(4);

/** Half width, half height and centre of the window that three builds from the fields; in perspective, at depth 1. It holds until the next call. */
export function findWindow(camera: ThreeCamera): Float64Array {
  const { zoom, view } = camera;
  const hasFov = isPerspective(camera);
  const height = hasFov ? 2 * Math.tan(camera.fov / DEGREES / 2) : sizeOr1(camera.top - camera.bottom);
  const width = hasFov ? height * sizeOr1(camera.aspect) : sizeOr1(camera.right - camera.left);
  out[0] = width / 2 / zoom;
  out[1] = height / 2 / zoom;
  out[2] = hasFov ? camera.filmOffset / camera.getFilmWidth() || 0 : (camera.right + camera.left) / 2;
  out[3] = hasFov ? 0 : (camera.top + camera.bottom) / 2;
  if (view?.enabled && view.width * view.height > 0) {
    out[2] += out[0] * ((2 * view.offsetX + view.width) / view.fullWidth - 1);
    out[3] -= out[1] * ((2 * view.offsetY + view.height) / view.fullHeight - 1);
    out[0] *= view.width / view.fullWidth;
    out[1] *= view.height / view.fullHeight;
  }
  return out;
}

/** Gives the fields' window the size of some optics. */
export function writeSize(camera: ThreeCamera, { halfWidth, halfHeight }: Optics): void {
  const [oldWidth, oldHeight] = findWindow(camera);
  const [growth, stretch] = [halfHeight / oldHeight, (halfWidth / halfHeight) * (oldHeight / oldWidth)];
  if (isPerspective(camera)) {
    camera.fov = settled(camera.fov, 2 * Math.atan(Math.tan(camera.fov / DEGREES / 2) * growth) * DEGREES);
    camera.aspect = settled(camera.aspect, sizeOr1(camera.aspect) * stretch);
    return;
  }
  // The size goes into `zoom`, so that a program which sets the edges on a resize keeps it.
  camera.zoom = settled(camera.zoom, camera.zoom / growth);
  if (settled(1, stretch) === 1) return;
  const [middle, half] = [(camera.right + camera.left) / 2, ((camera.right - camera.left) / 2) * stretch];
  Object.assign(camera, { left: middle - half, right: middle + half });
}

/** A camera that has the other class's projection has the fields of both, since gizmos and labels go by its flags. */
export type Guest = OrthographicCamera & Pick<PerspectiveCamera, 'fov' | 'aspect' | 'filmOffset'>;

/** Gives both kinds of field an aspect. A resize handler may set either. */
export function writeGuestAspect(camera: Guest, aspect: number): void {
  const { left = 0, right = 0, top = 1, bottom = -1 } = camera;
  const [middle, half] = [(right + left) / 2, (aspect * (top - bottom)) / 2];
  Object.assign(camera, { aspect, top, bottom, left: middle - half, right: middle + half });
}

/** Gives the fields of its present kind the size of some optics. */
export function writeGuestSize(camera: Guest, { b, halfHeight }: Optics): void {
  camera.zoom = b ? 1 : (camera.top - camera.bottom) / 2 / halfHeight;
  if (b && !isPerspective(camera)) camera.fov = 2 * Math.atan(halfHeight * b) * DEGREES;
}

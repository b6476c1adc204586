// A photograph, undistorted to lie where a pinhole camera draws the same points.
import { Camera, type ReadonlyCamera, unproject, type Vec2 } from 'eyepoint';
import {
  CustomBlending,
  DoubleSide,
  Group,
  Mesh,
  OneFactor,
  PlaneGeometry,
  ShaderMaterial,
  Texture,
} from 'three';
import { isSamePose } from './same-pose.js';

/** Cells on a side. Between their corners the distortion is taken as linear. */
const CELLS = 96;

export interface Photograph {
  readonly image: ImageBitmap;
  /** From a place in the calibrated image to one in `image`, both in shares from the top left. */
  readonly placeOf: (across: number, down: number) => Vec2;
}

// The vertices are in eye space, and no clip plane cuts them.
const vertexShader = `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = projectionMatrix * vec4(position, 1.0);
    gl_Position.z = 0.0;
  }`;
const fragmentShader = `
  uniform sampler2D map;
  uniform float opacity;
  varying vec2 place;
  void main() {
    gl_FragColor = texture2D(map, place) * vec4(1.0, 1.0, 1.0, opacity);
  }`;

function gridOf({ lens, viewport, distance }: ReadonlyCamera, { placeOf }: Photograph): PlaneGeometry {
  const atOrigin = new Camera({ lens, viewport, position: [0, 0, 0], target: [0, 0, -distance] });
  const grid = new PlaneGeometry(1, 1, CELLS, CELLS);
  const { position, uv } = grid.attributes;
  for (let i = 0; i < uv.count; i++) {
    const [across, down] = [uv.getX(i), uv.getY(i)];
    position.setXYZ(i, ...unproject(atOrigin, [across * viewport[0], down * viewport[1], distance]));
    uv.setXY(i, ...placeOf(across, down));
  }
  // A fisheye's corners may look sideways or back, where a pinhole has no place for them.
  const corners = [...(grid.index?.array ?? [])];
  const isAhead = (i: number) => Number.isFinite(position.getX(i)) && position.getZ(i) < 0;
  return grid.setIndex(corners.filter((_, i) => corners.slice(i - (i % 3), i - (i % 3) + 3).every(isAhead)));
}

/** It is drawn twice: behind the model, and over it. */
export class Backdrop extends Group {
  readonly #map = { value: new Texture<ImageBitmap | null>() };
  readonly #layers = [-1, 1].map((renderOrder) => {
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { map: this.#map, opacity: { value: 0 } },
      // Three draws what is transparent last, whatever its order.
      transparent: renderOrder > 0,
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
      side: DoubleSide,
      depthTest: false,
      depthWrite: false,
    });
    return Object.assign(new Mesh(new PlaneGeometry(), material), { renderOrder, frustumCulled: false });
  });

  #camera?: ReadonlyCamera;

  /** A photograph is true only from the place where it was taken. */
  isSeenBy(camera: ReadonlyCamera): boolean {
    return this.#camera !== undefined && isSamePose(this.#camera, camera);
  }

  /** At 0 there is only the model, at a half the photograph is behind it, and at 1 there is only that. */
  setFade(share: number): void {
    for (const [i, { material }] of this.#layers.entries()) {
      material.uniforms.opacity.value = Math.min(2 * share - i, 1);
      material.visible = 2 * share > i;
    }
  }

  show(camera: ReadonlyCamera, photograph: Photograph): void {
    this.hide();
    this.#camera = camera;
    this.#map.value = Object.assign(new Texture(photograph.image), { flipY: false, needsUpdate: true });
    const geometry = gridOf(camera, photograph);
    this.add(...this.#layers.map((layer) => Object.assign(layer, { geometry })));
  }

  hide(): void {
    this.#camera = undefined;
    this.clear();
    this.#layers[0].geometry.dispose();
    this.#map.value.dispose();
    this.#map.value.image?.close();
  }
}

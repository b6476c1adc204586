// Every library reads the same flat arrays, and writes the same flat results.
import { babylonCamera, eyepointCamera, HEIGHT, playCanvasMatrix, threeCamera, WIDTH } from './scene.js';

/** Seeded items in a cube round the camera, of which about a sixth are in view. */
function scatter(count, itemAt) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const items = new Float32Array(count * itemAt([0, 0, 0], 0).length);
  for (let i = 0; i < count; i++) {
    const item = itemAt(
      [0, 1, 2].map(() => 400 * random() - 200),
      0.5 + 2 * random(),
    );
    items.set(item, i * item.length);
  }
  return items;
}

/** Ours three ways: on ordinary arrays, on its own, and on float64, which takes the plain path. */
function ours(name, buffersName) {
  const way = (place) => async (items, out) => {
    const [batch, camera] = [await import('eyepoint/batch'), await eyepointCamera()];
    const [input, output] = place(items, out, batch[buffersName]);
    return { step: () => batch[name](camera, input, output), output };
  };
  return {
    Eyepoint: way((items, out) => [items, out]),
    'Eyepoint, own buffers': way((items, out, makeBuffers) => {
      const [input, output] = Object.values(
        makeBuffers(name === 'projectPoints' ? out.length / 3 : out.length),
      );
      input.set(items);
      return [input, output];
    }),
    'Eyepoint, no SIMD': way((items, out) => [Float64Array.from(items), out]),
  };
}

const casesOf = (itemAt, makeOut, summarise, ways) =>
  Object.fromEntries(
    Object.entries(ways).map(([library, make]) => [
      library,
      async (count) => {
        const out = makeOut(count);
        const { step, output = out } = await make(scatter(count, itemAt), out);
        return { step, result: () => summarise(output) };
      },
    ]),
  );

const culling = (itemAt, ways) =>
  casesOf(
    itemAt,
    (count) => new Uint8Array(count),
    (mask) => [mask.reduce((sum, bit) => sum + bit, 0)],
    ways,
  );

/** A step that asks a peer about each item in turn. */
const eachOf = (mask, size, isVisible) => ({
  step() {
    for (let i = 0; i < mask.length; i++) mask[i] = isVisible(i * size) ? 1 : 0;
  },
});

async function threeFrustum() {
  const { THREE, viewProjection } = await threeCamera();
  return { THREE, frustum: new THREE.Frustum().setFromProjectionMatrix(viewProjection()) };
}

async function babylonPlanes() {
  const { BABYLON, viewProjection } = await babylonCamera();
  return { BABYLON, planes: BABYLON.Frustum.GetPlanes(viewProjection()) };
}

async function playCanvasFrustum() {
  const { pc, matrix } = await playCanvasMatrix();
  const frustum = new pc.Frustum();
  frustum.setFromMat4(matrix);
  return { pc, frustum };
}

export const spheres = culling((center, size) => [...center, size], {
  ...ours('cullSpheres', 'sphereBuffers'),
  async 'three.js'(items, mask) {
    const { THREE, frustum } = await threeFrustum();
    const sphere = new THREE.Sphere();
    return eachOf(mask, 4, (at) => {
      sphere.center.fromArray(items, at);
      sphere.radius = items[at + 3];
      return frustum.intersectsSphere(sphere);
    });
  },
  async 'Babylon.js'(items, mask) {
    const { BABYLON, planes } = await babylonPlanes();
    const sphere = new BABYLON.BoundingSphere(BABYLON.Vector3.Zero(), BABYLON.Vector3.One());
    return eachOf(mask, 4, (at) => {
      sphere.centerWorld.fromArray(items, at);
      sphere.radiusWorld = items[at + 3];
      return sphere.isInFrustum(planes);
    });
  },
  async PlayCanvas(items, mask) {
    const { pc, frustum } = await playCanvasFrustum();
    const sphere = new pc.BoundingSphere();
    return eachOf(mask, 4, (at) => {
      sphere.center.fromArray(items, at);
      sphere.radius = items[at + 3];
      return frustum.containsSphere(sphere);
    });
  },
});

export const boxes = culling(
  (center, size) => [...center.map((x) => x - size), ...center.map((x) => x + size)],
  {
    ...ours('cullBoxes', 'boxBuffers'),
    async 'three.js'(items, mask) {
      const { THREE, frustum } = await threeFrustum();
      const box = new THREE.Box3();
      return eachOf(mask, 6, (at) => {
        box.min.fromArray(items, at);
        box.max.fromArray(items, at + 3);
        return frustum.intersectsBox(box);
      });
    },
    async 'Babylon.js'(items, mask) {
      const { BABYLON, planes } = await babylonPlanes();
      const [min, max] = [BABYLON.Vector3.Zero(), BABYLON.Vector3.One()];
      const box = new BABYLON.BoundingBox(min, max);
      return eachOf(mask, 6, (at) => {
        box.reConstruct(min.fromArray(items, at), max.fromArray(items, at + 3));
        return box.isInFrustum(planes);
      });
    },
    async PlayCanvas(items, mask) {
      const { pc, frustum } = await playCanvasFrustum();
      const [min, max, box] = [new pc.Vec3(), new pc.Vec3(), new pc.BoundingBox()];
      return eachOf(mask, 6, (at) => {
        box.setMinMax(min.fromArray(items, at), max.fromArray(items, at + 3));
        return frustum.containsAabb(box);
      });
    },
  },
);

/** A step that has a peer turn each point into device coordinates, and makes pixels of them. */
const eachPoint = (out, toDevice) => ({
  step() {
    for (let at = 0; at < out.length; at += 3) {
      const { x, y, z } = toDevice(at);
      out[at] = ((1 + x) * WIDTH) / 2;
      out[at + 1] = ((1 - y) * HEIGHT) / 2;
      out[at + 2] = z;
    }
  },
});

// Peers give device depth and we give distance, so only the pixels are compared.
const firstPixels = (out) => out.subarray(0, 3000).filter((_, i) => i % 3 < 2);

export const points = casesOf(
  ([x, y, z]) => [x, y, z - 400],
  (count) => new Float32Array(3 * count),
  firstPixels,
  {
    ...ours('projectPoints', 'pointBuffers'),
    async 'three.js'(items, out) {
      const { THREE, viewProjection } = await threeCamera();
      const [point, matrix] = [new THREE.Vector3(), viewProjection()];
      return eachPoint(out, (at) => point.fromArray(items, at).applyMatrix4(matrix));
    },
    async 'Babylon.js'(items, out) {
      const { BABYLON, viewProjection } = await babylonCamera();
      const [point, matrix] = [new BABYLON.Vector3(), viewProjection()];
      return eachPoint(out, (at) =>
        BABYLON.Vector3.TransformCoordinatesToRef(point.fromArray(items, at), matrix, point),
      );
    },
    async PlayCanvas(items, out) {
      const { pc, matrix } = await playCanvasMatrix();
      const point = new pc.Vec4();
      return eachPoint(out, (at) => {
        matrix.transformVec4(point.set(items[at], items[at + 1], items[at + 2], 1), point);
        return point.divScalar(point.w);
      });
    },
  },
);

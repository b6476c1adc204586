// A camera as code. Where a library has a function that gives the very matrix, that is called; otherwise it is spelt out.
import { conventions, convert, type ReadonlyCamera } from 'eyepoint';
import { drawnIn, isRightHanded, rightHandedWorldOf } from '../scene/axes.js';
import { placesOf, withoutNoise } from './numbers.js';

const rounded = (values: readonly number[]) =>
  withoutNoise(values).map((value) => Number(value.toPrecision(12)));
const numbers = (...values: number[]) => rounded(values).join(', ');
const floats = (...values: number[]) =>
  rounded(values)
    .map((value) => `${String(Number(value.toPrecision(9))).replace(/^-?\d+$/, '$&.0')}f`)
    .join(', ');

function block(matrix: number[], spell: typeof numbers): string {
  const clean = withoutNoise(matrix);
  return [0, 4, 8, 12].map((i) => `\n  ${spell(...clean.slice(i, i + 4))}`).join(',');
}

/** The arguments of the classic projection function that makes the camera's, if there is one. */
function classicLensOf(camera: ReadonlyCamera) {
  const { near, far } = camera.lens;
  const m = convert(camera, conventions.openGL).projectionMatrix();
  if (m[11] === 0) {
    const [left, right, bottom, top] = [0, 1].flatMap((axis) =>
      [-1, 1].map((edge) => (edge - m[12 + axis]) / m[5 * axis]),
    );
    return { box: { left, right, bottom, top }, near, far };
  }
  const isCentred = m[15] === 0 && Math.hypot(m[8], m[9]) < 1e-12;
  if (!isCentred || far === Infinity) return undefined;
  return { fovY: 2 * Math.atan(1 / m[5]), aspect: m[5] / m[0], near, far };
}

function asThree(given: ReadonlyCamera): string {
  const world = rightHandedWorldOf(given.convention);
  const camera = convert(given, drawnIn(world));
  const lens = classicLensOf(camera);
  const lines = [`// World axes ${world}`];
  if (lens?.box) {
    const { left, right, top, bottom } = lens.box;
    lines.push(
      `const camera = new THREE.OrthographicCamera(${numbers(left, right, top, bottom, lens.near, lens.far)});`,
    );
  } else if (lens) {
    const { fovY, aspect, near, far } = lens;
    lines.push(
      `const camera = new THREE.PerspectiveCamera(${numbers((fovY * 180) / Math.PI, aspect, near, far)});`,
    );
  } else {
    lines.push(
      'const camera = new THREE.PerspectiveCamera();',
      '// updateProjectionMatrix() would undo this.',
      `camera.projectionMatrix.fromArray([${block(camera.projectionMatrix(), numbers)}]);`,
      'camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();',
    );
  }
  const { eye, target } = placesOf(camera);
  lines.push(
    `camera.position.set(${numbers(...eye)});`,
    `camera.quaternion.set(${numbers(...camera.orientation)});`,
    `camera.up.set(${numbers(...camera.worldUp)});`,
    `const target = new THREE.Vector3(${numbers(...target)});`,
  );
  return lines.join('\n');
}

interface Dialect {
  readonly type: string;
  readonly matrix: string;
  readonly vector: (xyz: readonly number[]) => string;
  readonly lookAt: string;
  readonly perspective: string;
  readonly orthographic: string;
  readonly depthSuffix: string;
}

function asCpp(camera: ReadonlyCamera, dialect: Dialect): string {
  const { world, view, depth, reversedDepth, clipYDown } = camera.convention;
  const hand = view === 'RUB' ? 'RH' : view === 'RUF' ? 'LH' : undefined;
  const spelt = (matrix: number[]) => `${dialect.matrix}(${block(matrix, floats)})`;

  const canLookAt = hand === (isRightHanded(camera.convention) ? 'RH' : 'LH');
  const { eye, target } = placesOf(camera);
  const vectors = [eye, target, camera.up].map((xyz) => `\n  ${dialect.vector(xyz)}`);
  const viewCode = canLookAt ? `${dialect.lookAt}${hand}(${vectors.join(',')})` : spelt(camera.viewMatrix());

  const lens = hand && !reversedDepth && !clipYDown ? classicLensOf(camera) : undefined;
  const [name, shape] = lens?.box
    ? [dialect.orthographic, Object.values(lens.box)]
    : [dialect.perspective, lens ? [lens.fovY, lens.aspect] : []];
  const projectionCode = lens
    ? `${name}${hand}${dialect.depthSuffix}(${floats(...shape, lens.near, lens.far)})`
    : spelt(camera.projectionMatrix());

  const clip = [depth, reversedDepth && 'reversed', clipYDown && 'y down'].filter(Boolean).join(', ');
  return [
    `// World axes ${world}, view axes ${view}, depth ${clip}`,
    `const ${dialect.type} view = ${viewCode};`,
    `const ${dialect.type} projection = ${projectionCode};`,
  ].join('\n');
}

const asGlm = (camera: ReadonlyCamera) =>
  asCpp(camera, {
    type: 'glm::mat4',
    matrix: 'glm::mat4',
    vector: (xyz) => `glm::vec3(${floats(...xyz)})`,
    lookAt: 'glm::lookAt',
    perspective: 'glm::perspective',
    orthographic: 'glm::ortho',
    depthSuffix: camera.convention.depth === 'zero-to-one' ? '_ZO' : '_NO',
  });

/** Direct3D has one clip space, whatever the convention's is. */
const asDirectXMath = (camera: ReadonlyCamera) =>
  asCpp(convert(camera, { ...camera.convention, depth: 'zero-to-one', clipYDown: false }), {
    type: 'XMMATRIX',
    matrix: 'XMMatrixSet',
    vector: (xyz) => `XMVectorSet(${floats(...xyz, 0)})`,
    lookAt: 'XMMatrixLookAt',
    perspective: 'XMMatrixPerspectiveFov',
    orthographic: 'XMMatrixOrthographicOffCenter',
    depthSuffix: '',
  });

export const COPY_AS: Record<string, (camera: ReadonlyCamera) => string> = {
  JSON: (camera) => JSON.stringify(camera, null, 2),
  'three.js': asThree,
  GLM: asGlm,
  DirectXMath: asDirectXMath,
};

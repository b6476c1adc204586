// Splats as a trainer saves them. Their world is COLMAP's, with Y down.
const HARMONIC = 0.5 / Math.sqrt(Math.PI);

const asFile = (name, buffer) => ({ name, mimeType: 'application/octet-stream', buffer });

/** From a list of `{ at, size, color, opacity }`, where `size` is one number or three. */
export function splatsOf(list) {
  return {
    positions: list.flatMap(({ at }) => at),
    scales: list.flatMap(({ size }) => (size.length ? size : [size, size, size])),
    rotations: list.flatMap(() => [0, 0, 0, 1]),
    opacities: list.map(({ opacity = 0.99 }) => opacity),
    colors: list.flatMap(({ color }) => color),
  };
}

/** @param harmonics How many higher terms each splat has, which are all 0. */
export function trainedPly(
  { positions, scales, rotations, opacities, colors },
  name = 'point_cloud.ply',
  harmonics = 0,
) {
  const numbered = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}_${i}`);
  const names = [
    ...'xyz',
    ...numbered('f_dc', 3),
    'opacity',
    ...numbered('scale', 3),
    ...numbered('rot', 4),
    ...numbered('f_rest', harmonics),
  ];
  const lines = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${opacities.length}`,
    ...names.map((one) => `property float ${one}`),
    'end_header\n',
  ];
  const body = new Float32Array(names.length * opacities.length);
  for (const [i, opacity] of opacities.entries()) {
    const [at, color, scale] = [positions, colors, scales].map((values) => [
      ...values.slice(3 * i, 3 * i + 3),
    ]);
    const [x, y, z, w] = rotations.slice(4 * i, 4 * i + 4);
    body.set(
      [
        ...at,
        ...color.map((level) => (level - 0.5) / HARMONIC),
        Math.log(opacity / (1 - opacity)),
        ...scale.map(Math.log),
        w,
        x,
        y,
        z,
      ],
      names.length * i,
    );
  }
  return asFile(name, Buffer.concat([Buffer.from(lines.join('\n')), Buffer.from(body.buffer)]));
}

export function dotSplat({ positions, scales, rotations, opacities, colors }, name = 'scene.splat') {
  const buffer = Buffer.alloc(32 * opacities.length);
  for (const [i, opacity] of opacities.entries()) {
    const [x, y, z, w] = rotations.slice(4 * i, 4 * i + 4);
    new Float32Array(buffer.buffer, buffer.byteOffset + 32 * i, 6).set([
      ...positions.slice(3 * i, 3 * i + 3),
      ...scales.slice(3 * i, 3 * i + 3),
    ]);
    const levels = [
      ...colors.slice(3 * i, 3 * i + 3),
      opacity,
      ...[w, x, y, z].map((part) => (part + 1) / 2),
    ];
    buffer.set(
      levels.map((level) => Math.round(255 * level)),
      32 * i + 24,
    );
  }
  return asFile(name, buffer);
}

/** A red sheet, three wide and one high, that faces along Z. */
export const SHEET = splatsOf(
  Array.from({ length: 300 }, (_, i) => ({
    at: [(i % 30) / 10, Math.floor(i / 30) / 10, 0],
    size: [0.06, 0.06, 0.005],
    color: [0.9, 0.05, 0.05],
  })),
);

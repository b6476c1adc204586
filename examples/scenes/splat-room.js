// A room of Gaussian splats, made up as training leaves one: their sizes span three orders of magnitude, they lie
// at any angle, and there is haze, floaters and far outliers. It needs no renderer.

/** The inside of the room, and a pillar in it. */
export const ROOM = { min: [-5, 0, -4], max: [5, 3, 4] };
export const PILLAR = { min: [1, 0, -1.5], max: [2, 3, -0.5] };

const SMALLEST = 0.0003;
const LARGEST = 0.3;

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
}

/** A box's sides, each with the axis that it faces along. */
const sidesOf = ({ min, max }, colors) =>
  [0, 1, 2].flatMap((axis) =>
    [min, max].map((end, i) => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      return {
        min,
        max,
        axis,
        at: end[axis],
        area: (max[u] - min[u]) * (max[v] - min[v]),
        color: colors[2 * axis + i],
      };
    }),
  );

const SIDES = [
  ...sidesOf(ROOM, [
    [0.85, 0.5, 0.35],
    [0.4, 0.6, 0.8],
    [0.6, 0.45, 0.3],
    [0.9, 0.9, 0.85],
    [0.5, 0.7, 0.45],
    [0.9, 0.8, 0.5],
  ]),
  ...sidesOf(
    PILLAR,
    [0.55, 0.55, 0.5, 0.5, 0.7, 0.7].map((grey) => [grey, grey, grey + 0.05]),
  ),
];

/** Turns a splat's third axis, which is its thinnest, to each of the world's. */
const FACING = [
  [0, Math.SQRT1_2, 0, Math.SQRT1_2],
  [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
  [0, 0, 0, 1],
];

export function createRoom(count, seed = 1) {
  const random = randomFrom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const [positions, scales, rotations, opacities, colors] = [3, 3, 4, 1, 3].map(
    (each) => new Float32Array(each * count),
  );
  const ends = SIDES.map((_, i) => SIDES.slice(0, i + 1).reduce((sum, side) => sum + side.area, 0));
  const area = ends.at(-1);
  // More splats are smaller ones, so that the walls are as dense at any count.
  const usual = 0.9 * Math.sqrt(area / count);
  for (let i = 0; i < count; i++) {
    const drawn = random() * area;
    const side = SIDES[ends.findIndex((end) => drawn <= end)];
    const center = side.min.map((low, k) => low + random() * (side.max[k] - low));
    // No large splat reaches far past an edge.
    const margins = center.map((x, k) =>
      k === side.axis ? Infinity : Math.min(x - side.min[k], side.max[k] - x),
    );
    const largest = Math.min(usual + Math.min(...margins) / 2, LARGEST);
    const size = Math.min(Math.max(usual * Math.exp(normal()), SMALLEST), largest);
    const isStray = i % 200 === 0;
    if (!isStray) center[side.axis] = side.at + 0.1 * Math.min(size, usual) * normal();
    else if (i % 600 === 0) for (const k of [0, 1, 2]) center[k] = 60 * normal();
    // A small splat lies at any angle. A large one has to lie near its surface, or it would spoil the picture.
    const tilt = Math.min((usual / size) ** 1.5 / 4, 9);
    positions.set(center, 3 * i);
    scales.set([size, size * (0.3 + 0.7 * random()), size * 0.1 * random()], 3 * i);
    const rotation = FACING[side.axis].map((part) => part + tilt * normal());
    rotations.set(
      rotation.map((part) => part / Math.hypot(...rotation)),
      4 * i,
    );
    opacities[i] = isStray ? 0.1 * random() : 0.3 + 0.7 * random();
    const shade = center.reduce((sum, x, k) => sum + (k === side.axis ? 0 : Math.floor(x)), 0) % 2 ? 1 : 0.85;
    colors.set(
      side.color.map((part) => part * shade),
      3 * i,
    );
  }
  return { positions, scales, rotations, opacities, colors };
}

/** A half turn about X, from Y up to the Y down that trainers write. */
export function upsideDown({ positions, rotations, ...rest }) {
  return {
    ...rest,
    positions: positions.map((value, i) => (i % 3 ? -value : value)),
    rotations: rotations.map((_, i) => rotations[i - (i % 4) + 3 - (i % 4)] * (i % 2 ? -1 : 1)),
  };
}

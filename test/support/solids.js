// A scene of boxes that may move, in double precision. It shares no code with the library.
const AXES = [0, 1, 2];

export const box = (x0, y0, z0, x1, y1, z1) => ({ min: [x0, y0, z0], max: [x1, y1, z1] });
export const ground = () => box(-1e4, -1e4, -1e4, 1e4, 0, 1e4);

export function shift(solid, offset) {
  for (const end of ['min', 'max']) solid[end] = solid[end].map((x, i) => x + offset[i]);
}

/** Where a ray enters a box, or leaves it if it starts inside. */
function hitOn({ min, max }, { origin, direction }) {
  let [enter, leave] = [{ distance: -Infinity }, { distance: Infinity }];
  for (const axis of AXES) {
    if (direction[axis] === 0) {
      if (origin[axis] < min[axis] || origin[axis] > max[axis]) return undefined;
      continue;
    }
    const [a, b] = [
      (min[axis] - origin[axis]) / direction[axis],
      (max[axis] - origin[axis]) / direction[axis],
    ];
    if (Math.min(a, b) > enter.distance) enter = { distance: Math.min(a, b), axis };
    if (Math.max(a, b) < leave.distance) leave = { distance: Math.max(a, b), axis };
  }
  if (enter.distance > leave.distance || leave.distance < 0) return undefined;
  const { distance, axis } = enter.distance >= 0 ? enter : leave;
  return { distance, normal: AXES.map((i) => Number(i === axis)) };
}

/** Negative inside. */
export function gapToBox({ min, max }, point) {
  const beyond = AXES.map((i) => Math.max(min[i] - point[i], point[i] - max[i]));
  return Math.min(Math.max(...beyond), 0) + Math.hypot(...beyond.map((x) => Math.max(x, 0)));
}

/** The list may be changed later. */
export function solidsOf(...solids) {
  function cast(ray) {
    let first;
    for (const solid of solids) {
      const hit = hitOn(solid, ray);
      if (hit && !(first?.distance < hit.distance)) first = hit;
    }
    return first;
  }
  return {
    solids,
    cast,
    /** As in engines, a pick sees no face from behind. */
    pick: (ray) =>
      solids.some((solid) => gapToBox(solid, ray.origin) < 0) ? undefined : cast(ray)?.distance,
    gapAt: (point) => Math.min(...solids.map((solid) => gapToBox(solid, point))),
    isBetween(from, to) {
      const length = Math.hypot(...to.map((x, i) => x - from[i]));
      return cast({ origin: from, direction: to.map((x, i) => (x - from[i]) / length) })?.distance < length;
    },
  };
}

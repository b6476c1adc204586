// AssemblyScript. Each kernel takes four items at a time, with no branch, and reads its constants from the
// start of memory. `npm run kernels` compiles it into src/batch/kernel-code.ts.
//
// Coordinates are first made relative to the eye, which is exact near it. So precision depends on the
// distance from the eye, and not on that from the origin.

/** Float32 rounding is a few times 6e-8 of the sizes involved. Bounds are grown by this share of those. */
const SLACK: f32 = 1e-6;

/** The constant at an index, in every lane. The first three are the eye. */
function constant(index: usize): v128 {
  return v128.load(index << 4);
}

function add3(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.add(a, b), c);
}

/** The dot product with three constants in a row. */
function dot(first: usize, x: v128, y: v128, z: v128): v128 {
  return add3(
    f32x4.mul(x, constant(first)),
    f32x4.mul(y, constant(first + 1)),
    f32x4.mul(z, constant(first + 2)),
  );
}

/** A plane has seven constants: its normal, its offset, and the normal's absolute values. */
function planeAt(plane: usize): usize {
  return 3 + 7 * plane;
}

function pointDistance(plane: usize, x: v128, y: v128, z: v128): v128 {
  return f32x4.add(dot(planeAt(plane), x, y, z), constant(planeAt(plane) + 3));
}

function boxDistance(plane: usize, x: v128, y: v128, z: v128, hx: v128, hy: v128, hz: v128): v128 {
  return f32x4.add(pointDistance(plane, x, y, z), dot(planeAt(plane) + 4, hx, hy, hz));
}

function least(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmin(f32x4.pmin(a, b), c);
}

function slackFor(x: v128, y: v128, z: v128, size: v128): v128 {
  return f32x4.mul(f32x4.add(add3(f32x4.abs(x), f32x4.abs(y), f32x4.abs(z)), size), f32x4.splat(SLACK));
}

/** Writes four bytes, 0 where either number is negative, and returns how many are 1. NaN is not negative. */
function storeVisible(mask: usize, margin: v128, size: v128): i32 {
  const zero = f32x4.splat(0);
  const bits = i32x4.bitmask(v128.or(f32x4.lt(margin, zero), f32x4.lt(size, zero))) ^ 15;
  store<u32>(mask, (bits * 0x204081) & 0x01010101);
  return popcnt(bits);
}

/** The first or last two lanes of two vectors, interleaved. */
function zipLow(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 0, 4, 1, 5);
}

function zipHigh(a: v128, b: v128): v128 {
  return f32x4.shuffle(a, b, 2, 6, 3, 7);
}

export function cullSpheres(items: usize, mask: usize, count: usize): i32 {
  let visible = 0;
  for (const end = mask + count; mask < end; mask += 4, items += 64) {
    const xy02 = zipLow(v128.load(items), v128.load(items, 32));
    const zr02 = zipHigh(v128.load(items), v128.load(items, 32));
    const xy13 = zipLow(v128.load(items, 16), v128.load(items, 48));
    const zr13 = zipHigh(v128.load(items, 16), v128.load(items, 48));
    const x = f32x4.sub(zipLow(xy02, xy13), constant(0));
    const y = f32x4.sub(zipHigh(xy02, xy13), constant(1));
    const z = f32x4.sub(zipLow(zr02, zr13), constant(2));
    const radius = zipHigh(zr02, zr13);
    const distance = f32x4.pmin(
      least(pointDistance(0, x, y, z), pointDistance(1, x, y, z), pointDistance(2, x, y, z)),
      least(pointDistance(3, x, y, z), pointDistance(4, x, y, z), pointDistance(5, x, y, z)),
    );
    visible += storeVisible(mask, add3(distance, radius, slackFor(x, y, z, radius)), radius);
  }
  return visible;
}

export function cullBoxes(items: usize, mask: usize, count: usize): i32 {
  let visible = 0;
  const eye = f32x4.shuffle(zipLow(constant(0), constant(1)), constant(2), 0, 1, 4, 4);
  const half = f32x4.splat(0.5);
  for (const end = mask + count; mask < end; mask += 4, items += 96) {
    // Each box's centre and half size. The fourth lane is a neighbour's number, and is dropped.
    const h0 = f32x4.mul(f32x4.sub(v128.load(items, 12), v128.load(items, 0)), half);
    const h1 = f32x4.mul(f32x4.sub(v128.load(items, 36), v128.load(items, 24)), half);
    const h2 = f32x4.mul(f32x4.sub(v128.load(items, 60), v128.load(items, 48)), half);
    const h3 = f32x4.mul(f32x4.sub(v128.load(items, 84), v128.load(items, 72)), half);
    const c0 = f32x4.add(f32x4.sub(v128.load(items, 0), eye), h0);
    const c1 = f32x4.add(f32x4.sub(v128.load(items, 24), eye), h1);
    const c2 = f32x4.add(f32x4.sub(v128.load(items, 48), eye), h2);
    const c3 = f32x4.add(f32x4.sub(v128.load(items, 72), eye), h3);
    const x = zipLow(zipLow(c0, c2), zipLow(c1, c3));
    const y = zipHigh(zipLow(c0, c2), zipLow(c1, c3));
    const z = zipLow(zipHigh(c0, c2), zipHigh(c1, c3));
    const hx = zipLow(zipLow(h0, h2), zipLow(h1, h3));
    const hy = zipHigh(zipLow(h0, h2), zipLow(h1, h3));
    const hz = zipLow(zipHigh(h0, h2), zipHigh(h1, h3));
    let distance = boxDistance(0, x, y, z, hx, hy, hz);
    for (let plane: usize = 1; plane < 6; plane++)
      distance = f32x4.pmin(distance, boxDistance(plane, x, y, z, hx, hy, hz));
    visible += storeVisible(
      mask,
      f32x4.add(distance, slackFor(x, y, z, add3(hx, hy, hz))),
      least(hx, hy, hz),
    );
  }
  return visible;
}

/** Constants 3 to 14 are rows that give scaled right, scaled down and depth; then come a, b and the axis's pixel. */
export function projectPoints(items: usize, out: usize, count: usize): i32 {
  for (const end = items + 12 * count; items < end; items += 48, out += 48) {
    const xyzx = v128.load(items);
    const yzxy = v128.load(items, 16);
    const zxyz = v128.load(items, 32);
    const xy23 = f32x4.shuffle(yzxy, zxyz, 2, 3, 5, 6);
    const yz01 = f32x4.shuffle(xyzx, yzxy, 1, 2, 4, 5);
    const x = f32x4.sub(f32x4.shuffle(xyzx, xy23, 0, 3, 4, 6), constant(0));
    const y = f32x4.sub(f32x4.shuffle(yz01, xy23, 0, 2, 5, 7), constant(1));
    const z = f32x4.sub(f32x4.shuffle(yz01, zxyz, 1, 3, 4, 7), constant(2));

    const depth = f32x4.add(dot(11, x, y, z), constant(14));
    const spread = f32x4.add(constant(15), f32x4.mul(constant(16), depth));
    // In the eye's own plane there is no pixel; as with `project`, the result is not NaN.
    const divisor = v128.or(spread, v128.and(f32x4.eq(spread, f32x4.splat(0)), f32x4.splat(1e-30)));
    const inverse = f32x4.div(f32x4.splat(1), divisor);
    const u = f32x4.add(f32x4.mul(f32x4.add(dot(3, x, y, z), constant(6)), inverse), constant(17));
    const v = f32x4.add(f32x4.mul(f32x4.add(dot(7, x, y, z), constant(10)), inverse), constant(18));

    const uv02 = f32x4.shuffle(u, v, 0, 2, 4, 6);
    const vd13 = f32x4.shuffle(v, depth, 1, 3, 5, 7);
    const du = f32x4.shuffle(depth, u, 0, 2, 5, 7);
    v128.store(out, f32x4.shuffle(uv02, du, 0, 2, 4, 6));
    v128.store(out, f32x4.shuffle(vd13, uv02, 0, 2, 5, 7), 16);
    v128.store(out, f32x4.shuffle(du, vd13, 1, 3, 5, 7), 32);
  }
  return 0;
}

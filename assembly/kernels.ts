// AssemblyScript. Each kernel takes four items at a time, with no branch, and reads its constants from the
// start of memory. `npm run kernels` compiles it into src/batch/kernel-code.ts.
//
// Coordinates are first made relative to the eye, which is exact near it. So precision depends on the
// distance from the eye, and not on that from the origin.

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

function offsetOf(plane: usize): v128 {
  return constant(planeAt(plane) + 3);
}

function pointDistance(plane: usize, x: v128, y: v128, z: v128): v128 {
  return f32x4.add(dot(planeAt(plane), x, y, z), offsetOf(plane));
}

function least(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmin(f32x4.pmin(a, b), c);
}

const NEAR: usize = 4;
const FAR: usize = 5;
/** The constants after the planes. As literals, they would be built anew for each four items. */
const SIGN_BIT: usize = 45;
const SLACK: usize = 46;

/** How much to grow bounds by, to cover the rounding of float32. */
function slackFor(x: v128, y: v128, z: v128, size: v128): v128 {
  const sign = constant(SIGN_BIT);
  const reach = add3(v128.andnot(x, sign), v128.andnot(y, sign), v128.andnot(z, sign));
  return f32x4.mul(f32x4.add(reach, size), constant(SLACK));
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
    // The near and far planes face each other, and so share a dot product.
    const depth = dot(planeAt(NEAR), x, y, z);
    const distance = least(
      f32x4.pmin(pointDistance(0, x, y, z), pointDistance(1, x, y, z)),
      f32x4.pmin(pointDistance(2, x, y, z), pointDistance(3, x, y, z)),
      f32x4.pmin(f32x4.add(offsetOf(NEAR), depth), f32x4.sub(offsetOf(FAR), depth)),
    );
    visible += storeVisible(mask, add3(distance, radius, slackFor(x, y, z, radius)), radius);
  }
  return visible;
}

// Boxes go a block at a time. A plane need only test the corner that is farthest along its normal, and with
// the block's numbers in columns, choosing that corner is choosing three columns.
const BLOCK: usize = 128;
const COLUMN: usize = 4 * BLOCK;
/** Columns of min x, y and z, then of max x, y and z. They follow the constants. */
const MIN: usize = 1024;
const MAX: usize = MIN + 3 * COLUMN;
/** Columns of each box's shortest side, its slack, and its least distance inside the planes so far. */
const SIDE: usize = MAX + 3 * COLUMN;
const SLACKS: usize = SIDE + COLUMN;
const MARGIN: usize = SLACKS + COLUMN;

function fillColumns(items: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16, items += 96) {
    const low02 = zipLow(v128.load(items), v128.load(items, 48));
    const low13 = zipLow(v128.load(items, 24), v128.load(items, 72));
    const middle02 = zipHigh(v128.load(items), v128.load(items, 48));
    const middle13 = zipHigh(v128.load(items, 24), v128.load(items, 72));
    const high02 = zipHigh(v128.load(items, 8), v128.load(items, 56));
    const high13 = zipHigh(v128.load(items, 32), v128.load(items, 80));
    const x = f32x4.sub(zipLow(low02, low13), constant(0));
    const y = f32x4.sub(zipHigh(low02, low13), constant(1));
    const z = f32x4.sub(zipLow(middle02, middle13), constant(2));
    const maxX = f32x4.sub(zipHigh(middle02, middle13), constant(0));
    const maxY = f32x4.sub(zipLow(high02, high13), constant(1));
    const maxZ = f32x4.sub(zipHigh(high02, high13), constant(2));
    const width = f32x4.sub(maxX, x);
    const height = f32x4.sub(maxY, y);
    const depth = f32x4.sub(maxZ, z);
    v128.store(at, x, MIN);
    v128.store(at, y, MIN + COLUMN);
    v128.store(at, z, MIN + 2 * COLUMN);
    v128.store(at, maxX, MAX);
    v128.store(at, maxY, MAX + COLUMN);
    v128.store(at, maxZ, MAX + 2 * COLUMN);
    v128.store(at, least(width, height, depth), SIDE);
    v128.store(at, slackFor(x, y, z, add3(width, height, depth)), SLACKS);
  }
}

/** The column that holds the farthest corner's coordinate along an axis. */
function cornerColumn(plane: usize, axis: usize): usize {
  return (load<f32>((planeAt(plane) + axis) << 4) < 0 ? MIN : MAX) + axis * COLUMN;
}

/** Lowers the margins to the corners' distances from a plane. Its constants stay in registers throughout. */
function measureCorners(plane: usize, bytes: usize): void {
  const x = cornerColumn(plane, 0);
  const y = cornerColumn(plane, 1);
  const z = cornerColumn(plane, 2);
  const normalX = constant(planeAt(plane));
  const normalY = constant(planeAt(plane) + 1);
  const normalZ = constant(planeAt(plane) + 2);
  const offset = offsetOf(plane);
  for (let at: usize = 0; at < bytes; at += 16) {
    const along = add3(
      f32x4.mul(v128.load(x + at), normalX),
      f32x4.mul(v128.load(y + at), normalY),
      f32x4.mul(v128.load(z + at), normalZ),
    );
    const distance = f32x4.add(along, offset);
    v128.store(at, plane ? f32x4.pmin(v128.load(at, MARGIN), distance) : distance, MARGIN);
  }
}

export function cullBoxes(items: usize, mask: usize, count: usize): i32 {
  let visible = 0;
  for (let done: usize = 0; done < count; done += BLOCK) {
    const bytes: usize = 4 * min<usize>(count - done, BLOCK);
    fillColumns(items + 24 * done, bytes);
    for (let plane: usize = 0; plane < 6; plane++) measureCorners(plane, bytes);
    for (let at: usize = 0; at < bytes; at += 16) {
      const margin = f32x4.add(v128.load(at, MARGIN), v128.load(at, SLACKS));
      visible += storeVisible(mask + done + (at >> 2), margin, v128.load(at, SIDE));
    }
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

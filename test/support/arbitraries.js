import { Camera, calibrated, offAxis, orthographic, perspective, physical } from 'eyepoint';
import fc from 'fast-check';

/** Spread evenly over the range, where `fc.double` would crowd round zero. */
export const between = (min, max) =>
  fc.integer({ min: 0, max: 1_000_000 }).map((step) => min + ((max - min) * step) / 1_000_000);

export const point = (size = 20) => fc.tuple(...[0, 1, 2].map(() => between(-size, size)));
export const direction = point(1).filter((v) => Math.hypot(...v) > 0.1);
export const angle = between(-Math.PI, Math.PI);

const ORDERS = ['012', '021', '102', '120', '201', '210'];
const PAIRS = ['RL', 'UD', 'BF'];
const EVEN_ORDERS = ['012', '120', '201'];

/** All 48 frames. RUB is right-handed, and each swap or flip of axes changes that. */
export const FRAMES = ORDERS.flatMap((order) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((flips) => {
    const flipped = [0, 1, 2].map((i) => (flips >> i) & 1);
    return {
      code: [...order].map((pair, i) => PAIRS[pair][flipped[i]]).join(''),
      rightHanded: EVEN_ORDERS.includes(order) === ((flipped[0] + flipped[1] + flipped[2]) % 2 === 0),
    };
  }),
);

const codes = (frames) => fc.constantFrom(...frames.map(({ code }) => code));

export const conventionWithWorld = (world) =>
  fc.record({
    world: fc.constant(world.code),
    node: codes(FRAMES.filter(({ rightHanded }) => rightHanded === world.rightHanded)),
    view: codes(FRAMES),
    depth: fc.constantFrom('negative-one-to-one', 'zero-to-one'),
    reversedDepth: fc.boolean(),
    clipYDown: fc.boolean(),
  });

export const convention = fc.constantFrom(...FRAMES).chain(conventionWithWorld);

const finiteRange = { near: between(0.05, 1), far: between(100, 2000) };
const anyRange = { ...finiteRange, far: fc.oneof(finiteRange.far, fc.constant(Infinity)) };
const edges = (size) => ({
  left: between(-size, -size / 5),
  right: between(size / 5, size),
  bottom: between(-size, -size / 5),
  top: between(size / 5, size),
});

export const LENSES = {
  'perspective by fovY': fc.record({ fovY: between(0.2, 2), ...anyRange }).map(perspective),
  'perspective by fovX': fc.record({ fovX: between(0.2, 2), ...anyRange }).map(perspective),
  'orthographic by height': fc.record({ height: between(1, 40), ...finiteRange }).map(orthographic),
  'orthographic by edges': fc.record({ ...edges(20), ...finiteRange }).map(orthographic),
  offAxis: fc.record({ ...edges(0.3), ...anyRange, near: between(0.2, 1) }).map(offAxis),
  physical: fc
    .record({
      focalLength: between(15, 120),
      sensor: fc.tuple(between(10, 40), between(10, 40)),
      fit: fc.constantFrom('auto', 'horizontal', 'vertical'),
      shift: fc.tuple(between(-0.1, 0.1), between(-0.1, 0.1)),
      ...anyRange,
    })
    .map(physical),
  calibrated: fc
    .record({
      fx: between(400, 900),
      fy: between(400, 900),
      cx: between(280, 360),
      cy: between(200, 280),
      width: fc.constant(640),
      height: fc.constant(480),
      pixelCenter: fc.constantFrom(0, 0.5),
      ...anyRange,
    })
    .map(calibrated),
};

export const lens = fc.oneof(...Object.values(LENSES));
const viewport = fc.tuple(fc.integer({ min: 400, max: 1600 }), fc.integer({ min: 400, max: 1200 }));

/** A function that makes the same random camera each time, since tests move the one they get. */
export const cameraMaker = (overrides) =>
  fc
    .record({
      convention,
      lens,
      viewport,
      position: point(),
      worldUp: fc.option(direction, { nil: undefined, freq: 2 }),
      yaw: angle,
      pitch: between(-Math.PI / 2, Math.PI / 2),
      roll: angle,
      distance: between(2, 30),
      ...overrides,
    })
    .map((options) => {
      const make = () => {
        const { yaw, pitch, roll, distance, ...rest } = options;
        const camera = new Camera(rest);
        camera.setAngles({ yaw, pitch, roll });
        camera.setDistance(distance);
        return camera;
      };
      return Object.assign(make, { [fc.toStringMethod]: () => fc.stringify(options) });
    });

export const levelCameraMaker = (overrides) =>
  cameraMaker({ roll: fc.constant(0), pitch: between(-1.2, 1.2), ...overrides });

/** A place in the viewport, as fractions of its size. */
export const spot = fc.tuple(between(0, 1), between(0, 1));
export const pixelAt = (camera, [u, v]) => [u * camera.viewport[0], v * camera.viewport[1]];

/** Milliseconds. A long script can take minutes to shrink, and a half-shrunk failure will do. */
const SHRINKING = Number(process.env.SHRINK ?? 20_000);

/** Asserts a property. Once the time to shrink a failure is up, every further candidate counts as passing. */
export function check(...property) {
  const holds = property.pop();
  let deadline = Infinity;
  fc.assert(
    fc.property(...property, (...values) => {
      if (Date.now() > deadline) return true;
      try {
        return holds(...values);
      } catch (error) {
        if (!fc.PreconditionFailure.isFailure(error)) deadline = Math.min(deadline, Date.now() + SHRINKING);
        throw error;
      }
    }),
  );
}

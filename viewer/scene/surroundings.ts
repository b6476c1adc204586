// What metal has to mirror: a sky, a ground and a few soft lamps, with Y up.
import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  RGBAFormat,
  Vector3,
} from 'three';

const [WIDTH, HEIGHT] = [128, 64];
const GROUND = new Vector3(0.3, 0.28, 0.26);
const SKY = new Vector3(0.62, 0.66, 0.72);
const LAMPS = [new Vector3(-0.55, 1, 0.7), new Vector3(1, 0.35, 0.2), new Vector3(-0.3, 0.4, -1)];

function lightFrom(direction: Vector3): Vector3 {
  const glow = LAMPS.reduce(
    (sum, lamp) => sum + 1 - MathUtils.smoothstep(direction.angleTo(lamp), 0.15, 0.4),
    0,
  );
  return GROUND.clone()
    .lerp(SKY, MathUtils.smoothstep(direction.y, -0.1, 0.15))
    .addScalar(2.5 * glow);
}

export function createSurroundings(): DataTexture {
  const texels = Array.from({ length: WIDTH * HEIGHT }, (_, i) => {
    const longitude = 2 * Math.PI * (((i % WIDTH) + 0.5) / WIDTH - 0.5);
    const latitude = Math.PI * ((Math.floor(i / WIDTH) + 0.5) / HEIGHT - 0.5);
    const across = Math.cos(latitude);
    return [
      ...lightFrom(
        new Vector3(across * Math.cos(longitude), Math.sin(latitude), across * Math.sin(longitude)),
      ),
      1,
    ];
  });
  const halves = Uint16Array.from(texels.flat(), DataUtils.toHalfFloat);
  return Object.assign(new DataTexture(halves, WIDTH, HEIGHT, RGBAFormat, HalfFloatType), {
    mapping: EquirectangularReflectionMapping,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

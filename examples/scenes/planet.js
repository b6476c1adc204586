// A generated planet with a graticule, and towns among hills. Every mesh is placed near its own vertices,
// so that the large numbers cancel in float64 before they reach the GPU.
import * as THREE from 'three';

const RADII = new THREE.Vector3(6378137, 6378137, 6356752.314245179);
const [RINGS, SPOKES] = [96, 96];
const TOWN_WIDTH = 5000;

export const scene = new THREE.Scene();
/** The terrain and the buildings, for ray casts. */
export const towns = new THREE.Group();
const sun = new THREE.DirectionalLight('white', 1.6);
scene.add(towns, sun, new THREE.AmbientLight('white', 1.5));

const surface = new THREE.Mesh(
  new THREE.PlaneGeometry(1, 1, SPOKES, RINGS),
  new THREE.ShaderMaterial({
    side: THREE.DoubleSide,
    depthTest: false,
    vertexShader: `varying vec3 up;
      void main() { up = normal; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }`,
    fragmentShader: `varying vec3 up;
      float lines(vec2 place) {
        vec2 width = max(fwidth(place), 1e-6), gap = abs(fract(place + 0.5) - 0.5) / width;
        vec2 line = (1.0 - smoothstep(0.3, 1.2, gap)) * (1.0 - smoothstep(0.02, 0.1, width));
        return max(line.x, line.y) * smoothstep(2e-5, 2e-4, max(width.x, width.y));
      }
      void main() {
        vec3 n = normalize(up), p = n;
        vec2 place = degrees(vec2(atan(n.y, n.x), atan(n.z, length(n.xy))));
        float land = 0.0;
        for (float size = 1.0; size > 0.01; size *= 0.5) {
          p = 2.0 * p.yzx + 0.6 * sin(2.0 * p.zxy);
          land += size * sin(p.x + 1.0) * cos(p.y + 0.5 * p.z);
        }
        vec3 color = land > -0.1 ? vec3(0.45, 0.65, 0.33) : vec3(0.13, 0.36, 0.68);
        if (abs(n.z) + 0.02 * land > 0.96) color = vec3(0.9, 0.94, 0.97);
        float graticule = max(0.6 * lines(place / 15.0), 0.3 * max(lines(place), lines(place * 20.0)));
        gl_FragColor = vec4(mix(color, vec3(1), graticule), 1);
      }`,
  }),
);
Object.assign(surface, { frustumCulled: false, renderOrder: -1 });
scene.add(surface);

/** Lays rings from under the eye out to the horizon, so that the surface is finest where it is nearest. */
function layRings(eye) {
  const { position, normal } = surface.geometry.attributes;
  const nadir = eye.clone().divide(RADII);
  const horizon = Math.acos(1 / Math.max(nadir.length(), 1 + 1e-7));
  const turn = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 1, 0), nadir.normalize());
  surface.position.copy(nadir).multiply(RADII);
  const point = new THREE.Vector3();
  for (let i = 0; i < position.count; i++) {
    const [ring, spoke] = [Math.floor(i / (SPOKES + 1)) / RINGS, (i % (SPOKES + 1)) / SPOKES];
    point.setFromSphericalCoords(1, horizon * ring ** 2, 2 * Math.PI * spoke).applyQuaternion(turn);
    normal.setXYZ(i, point.x / RADII.x, point.y / RADII.y, point.z / RADII.z);
    position.setXYZ(i, ...point.multiply(RADII).sub(surface.position));
  }
  position.needsUpdate = normal.needsUpdate = true;
}

function createHills() {
  const geometry = new THREE.PlaneGeometry(TOWN_WIDTH, TOWN_WIDTH, 50, 50);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, y] = [position.getX(i), position.getY(i)];
    const out = Math.hypot(x, y);
    const belt = THREE.MathUtils.smoothstep(out, 450, 1300) - THREE.MathUtils.smoothstep(out, 1500, 2500);
    position.setZ(i, belt * (170 + 130 * Math.sin(x / 260) * Math.cos(y / 330)) - out ** 2 / (2 * RADII.x));
  }
  geometry.computeVertexNormals();
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: '#73a654' }));
}

function createHouses() {
  const block = new THREE.BoxGeometry().translate(0, 0, 0.5);
  const houses = new THREE.InstancedMesh(block, new THREE.MeshLambertMaterial(), 2 * 100 + 1);
  const put = (i, [x, y], size, color) => {
    houses.setMatrixAt(i, new THREE.Matrix4().makeScale(...size).setPosition(x, y, 0));
    houses.setColorAt(i, new THREE.Color(color));
  };
  for (let i = 0; i < 100; i++) {
    const corner = [30 * (i % 10) - 135, 30 * Math.floor(i / 10) - 135];
    const chance = THREE.MathUtils.seededRandom();
    put(2 * i, corner, [18, 18, 6 + 30 * chance ** 3], `hsl(${(900 * chance) % 50}, 55%, 66%)`);
    put(2 * i + 1, corner, [21, 21, 0.3], '#d9d4c7');
  }
  put(200, [0, 0], [320, 320, 0.15], '#666b75');
  return houses;
}

/** Builds a town at a place, with its streets running north and east. */
export function addTown(globe, place) {
  const [site, above, northward] = [{}, { height: 1 }, { latitude: place.latitude + 1e-5 }].map(
    (change) => new THREE.Vector3(...globe.pointAt({ ...place, ...change })),
  );
  const town = new THREE.Group().add(createHills(), createHouses());
  town.position.copy(site);
  town.quaternion.setFromRotationMatrix(new THREE.Matrix4().lookAt(above, site, northward.sub(site)));
  towns.add(town);
  town.updateMatrixWorld();
}

/** Call it before drawing. */
export function prepare(camera, height) {
  layRings(camera.position);
  scene.background = new THREE.Color('#9fd0ff').multiplyScalar(Math.exp(-Math.max(height, 0) / 30_000));
  sun.position.copy(camera.position).normalize().add({ x: 0.5, y: -0.6, z: 0.3 });
  // The surface leaves no depth, and so would not hide a town that is beyond the horizon.
  for (const town of towns.children) town.visible = town.position.distanceTo(camera.position) < 400_000;
}

// Picks of what is drawn: the depth pick beside three's Raycaster, and the splat index beside Spark's raycast.
import { indexSplats } from 'eyepoint/splats';
import { createDepthPick } from 'eyepoint/three';
import * as THREE from 'three';
import { meshOf } from '../../examples/scenes/scan.js';
import { createRoom } from '../../examples/scenes/splat-room.js';
import { median } from '../median.js';

function timed(work) {
  const start = performance.now();
  const result = work();
  return { time: performance.now() - start, result };
}

const raycasterOf = ({ origin, direction }) =>
  new THREE.Raycaster(new THREE.Vector3(...origin), new THREE.Vector3(...direction));

function checkAgreement(ours, theirs, tolerance) {
  if (!(Math.abs(ours - theirs) < tolerance)) throw new Error(`The picks differ: ${ours} and ${theirs}`);
}

async function measureDepth() {
  const [renderer, camera] = [new THREE.WebGLRenderer(), new THREE.PerspectiveCamera(50, 2).translateZ(12)];
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(4, 1000, 501));
  const scene = new THREE.Scene().add(mesh);
  const pick = createDepthPick(renderer, scene, camera);
  const ray = { origin: [0, 0, 12], direction: new THREE.Vector3(0.05, 0.03, -1).normalize().toArray() };
  const samples = [];
  for (let round = 0; round < 9; round++) {
    const [ours, theirs] = [timed(() => pick(ray)), timed(() => raycasterOf(ray).intersectObject(mesh))];
    checkAgreement(await ours.result, theirs.result[0].distance, 0.02);
    samples.push([ours.time, theirs.time]);
  }
  const [ours, theirs] = [0, 1].map((i) => median(samples.map((sample) => sample[i])));
  return `A million triangles: createDepthPick ${ours.toFixed(2)} ms, the Raycaster ${theirs.toFixed(0)} ms: ${(theirs / ours).toFixed(0)}x`;
}

const RAYS = Array.from({ length: 500 }, (_, i) => ({
  origin: [-2, 1.6, 1],
  direction: new THREE.Vector3()
    .setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / 500), 2.4 * i)
    .toArray(),
}));

function timeIndex({ colors: _, ...splats }) {
  const builds = [0, 1, 2].map(() => timed(() => indexSplats(splats)));
  const index = builds[0].result;
  const each = (ask) => median([0, 1, 2].map(() => timed(() => RAYS.map(ask)).time)) / RAYS.length;
  return {
    index,
    build: median(builds.map(({ time }) => time)),
    pick: each(index.pick),
    cast: each((ray) => index.cast(ray, 99)),
  };
}

async function measureSplats() {
  const room = createRoom(1e6);
  const [tenth, whole] = [timeIndex(createRoom(1e5)), timeIndex(room)];
  const mesh = await meshOf(room).initialized;
  // Spark counts the splats when it first draws them.
  mesh.context.numSplats.value = 1e6;
  const casts = RAYS.filter((_, i) => i % 60 === 0).map((ray) => {
    const { time, result } = timed(() => raycasterOf(ray).intersectObject(mesh));
    checkAgreement(whole.index.pick(ray), result[0].distance, 0.5);
    return time;
  });
  const spark = median(casts);
  return [
    `A million splats: Spark's raycast ${spark.toFixed(0)} ms`,
    `  indexSplats ${whole.build.toFixed(0)} ms: ${(whole.build / spark).toFixed(1)} of those`,
    `  pick ${whole.pick.toFixed(3)} ms: ${(spark / whole.pick).toFixed(0)}x; cast ${whole.cast.toFixed(3)} ms`,
    `  Against a tenth of them: ${(whole.build / tenth.build).toFixed(1)} times the build, ${(whole.pick / tenth.pick).toFixed(1)} times the pick`,
  ];
}

export const measure = async () => [await measureDepth(), ...(await measureSplats())];

// Scenes in which something red stands at z = 4, before a blue wall at z = 0. The camera is at z = 10.
import { pickRay } from 'eyepoint';
import { attach } from 'eyepoint/dom';
import { createControls, createDepthPick } from 'eyepoint/three';
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ClippingGroup, WebGPURenderer } from 'three/webgpu';

const [WIDTH, HEIGHT] = [240, 180];
const RED = { color: 'red' };
const red = (options) => new THREE.MeshBasicMaterial({ ...RED, ...options });
/** It is off centre both ways, so that a mirrored pick would miss it. */
const card = (material = red(), z = 4) =>
  new THREE.Mesh(new THREE.PlaneGeometry(3, 2).translate(1, 1, z), material);
const leftOfOne = () => [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 1)];

const SUBJECTS = {
  plain: () => card(),
  skinned() {
    const geometry = new THREE.PlaneGeometry(3, 2);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Array(16).fill(0), 4));
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
        4,
      ),
    );
    const [mesh, bone] = [new THREE.SkinnedMesh(geometry, red()), new THREE.Bone()];
    mesh.add(bone).bind(new THREE.Skeleton([bone]));
    bone.position.set(1, 1, 4);
    return mesh;
  },
  displaced() {
    const displacementMap = Object.assign(new THREE.DataTexture(new Uint8Array([255, 255, 255, 255])), {
      needsUpdate: true,
    });
    return card(
      new THREE.MeshStandardMaterial({ color: 0, emissive: 'red', displacementMap, displacementScale: 3 }),
      1,
    );
  },
  clipped({ renderer }) {
    if (renderer.isWebGPURenderer)
      return Object.assign(new ClippingGroup(), { clippingPlanes: leftOfOne() }).add(card());
    renderer.localClippingEnabled = true;
    return card(red({ clippingPlanes: leftOfOne() }));
  },
  'clipped by the renderer'({ renderer }) {
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, -4).normalize(), 15 / Math.sqrt(17))];
    return card();
  },
  'alpha-tested'() {
    const map = Object.assign(new THREE.DataTexture(new Uint8Array([255, 255, 255, 255, 0, 0, 0, 0]), 2, 1), {
      needsUpdate: true,
    });
    return card(red({ map, alphaTest: 0.5 }));
  },
  instanced() {
    const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(1.5, 1.5), red(), 2);
    for (const i of [0, 1]) mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(4 * i - 2, 2 * i - 0.5, 4));
    return mesh;
  },
  points: () =>
    new THREE.Points(
      new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(1, 1, 4)]),
      new THREE.PointsMaterial({ ...RED, size: 4 }),
    ),
  'a wide line': () =>
    new Line2(
      new LineGeometry().setPositions([-2, 0, 4, 2, 2, 4]),
      new LineMaterial({ ...RED, linewidth: 40 }),
    ),
  'a sprite'() {
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial(RED));
    sprite.position.set(1, 1, 4);
    sprite.scale.setScalar(2);
    return sprite;
  },
  'beside a mirror'({ seen }) {
    const mirror = new Reflector(new THREE.PlaneGeometry(2, 2), { color: 'black', multisample: 0 })
      .translateX(-4)
      .translateZ(0.001);
    const { onBeforeRender } = mirror;
    mirror.onBeforeRender = (...given) => {
      seen.mirrors++;
      onBeforeRender.apply(mirror, given);
    };
    return new THREE.Group().add(card(), mirror);
  },
  'behind glass and a gizmo'({ camera }) {
    const glass = card(
      new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.002, depthWrite: false }),
      6,
    );
    const clear = card(red({ transparent: true, opacity: 0 }), 7);
    const gizmo = new TransformControls(camera).attach(glass);
    gizmo
      .getHelper()
      .traverse(
        ({ material }) =>
          material && Object.assign(material, { depthTest: true, depthWrite: true, colorWrite: true }),
      );
    return new THREE.Group().add(card(), glass, clear, gizmo.getHelper());
  },
};

async function build({ subject = 'plain', nodes, ratio = 1, isParallel, hasComposer, isSplit, ...options }) {
  const renderer = nodes
    ? await new WebGPURenderer({ forceWebGL: nodes === 'WebGL', ...options }).init()
    : new THREE.WebGLRenderer(options);
  renderer.setPixelRatio(ratio);
  renderer.setSize(isSplit ? 2 * WIDTH : WIDTH, HEIGHT);
  document.body.replaceChildren(renderer.domElement);
  const camera = isParallel
    ? new THREE.OrthographicCamera(-4, 4, 3, -3, 0.5, 100)
    : new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 100);
  camera.position.z = 10;
  const seen = { mirrors: 0 };
  const wall = new THREE.Mesh(
    new THREE.PlaneGeometry(40, 40),
    new THREE.MeshBasicMaterial({ color: 'blue' }),
  );
  const scene = new THREE.Scene().add(wall, SUBJECTS[subject]({ renderer, camera, seen }));
  const composer = hasComposer && new EffectComposer(renderer);
  if (composer) for (const pass of [new RenderPass(scene, camera), new OutputPass()]) composer.addPass(pass);
  if (isSplit) {
    renderer.setViewport(WIDTH, 0, WIDTH, HEIGHT);
    renderer.setScissor(WIDTH, 0, WIDTH, HEIGHT);
    renderer.setScissorTest(true);
  }
  const pick = createDepthPick(renderer, scene, camera);
  const controls = createControls(camera, { target: [0, 0, -5] });
  controls.camera.setViewport(WIDTH, HEIGHT);
  const draw = () => (composer ? composer.render() : renderer.render(scene, camera));
  return { renderer, canvas: renderer.domElement, controls, pick, draw, seen, wall };
}

/** The view's colours, which are at the right of the canvas. */
function photograph({ canvas, draw }) {
  draw();
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  const width = (canvas.height * WIDTH) / HEIGHT;
  context.drawImage(canvas, canvas.width - width, 0, width, canvas.height, 0, 0, WIDTH, HEIGHT);
  return context.getImageData(0, 0, WIDTH, HEIGHT).data;
}

/** The z that a press grabs at each of a grid of pixels, beside the z that the colour there stands for. */
async function survey(stage, colors) {
  const { controls, pick } = stage;
  const zOf = (x, y) => {
    const [r, g, b] = colors.subarray(4 * (y * WIDTH + x));
    return r > 200 && g + b < 60 ? 4 : b > 200 && r + g < 60 ? 0 : undefined;
  };
  const found = [];
  for (let y = 12; y < HEIGHT; y += 26) {
    for (let x = 14; x < WIDTH; x += 26) {
      const drawn = zOf(x, y);
      const isInside = [-2, 2].every((dx) => [-2, 2].every((dy) => zOf(x + dx, y + dy) === drawn));
      if (drawn === undefined || !isInside) continue;
      controls.pick = (ray) => {
        const late = pick(ray);
        found.push(late.then((distance) => [drawn, ray.origin[2] + distance * ray.direction[2]]));
        return late;
      };
      controls.grab(x + 0.5, y + 0.5);
      controls.release();
    }
  }
  return Promise.all(found);
}

window.compare = async (options) => {
  const stage = await build(options);
  const { renderer, seen } = stage;
  const programs = () => renderer.info.programs?.length ?? 0;
  const before = photograph(stage);
  const [programsBefore, mirrorsBefore] = [programs(), seen.mirrors];
  const pairs = await survey(stage, before);
  const [newPrograms, mirrors] = [programs() - programsBefore, seen.mirrors - mirrorsBefore];
  const isUnchanged = photograph(stage).every((value, i) => value === before[i]);
  stage.pick.dispose();
  renderer.dispose();
  return { pairs, newPrograms, mirrors, isUnchanged };
};

window.stage = async (options = {}) => {
  const stage = await build(options);
  stage.draw();
  stage.pickAt = (x, y) => stage.pick(pickRay(stage.controls.camera, x, y));
  stage.steer = () => {
    stage.controls.pick = stage.pick;
    attach(stage.controls, stage.canvas);
    stage.renderer.setAnimationLoop(() => stage.controls.update(1 / 60) && stage.draw());
  };
  window.staged = stage;
};

const ENGINES = {
  babylon: () => import('./depth-babylon.js'),
  playCanvas: () => import('./depth-playcanvas.js'),
};

window.compareIn = async (engine, options) => {
  const stage = await (await ENGINES[engine]()).build({ ...options, width: WIDTH, height: HEIGHT });
  stage.controls.camera.setViewport(WIDTH, HEIGHT);
  const before = photograph(stage);
  const pairs = await survey(stage, before);
  const isUnchanged = photograph(stage).every((value, i) => value === before[i]);
  stage.pick.dispose();
  return { pairs, isUnchanged, afterDisposal: await stage.pick(pickRay(stage.controls.camera, 9, 9)) };
};

import * as eyepoint from 'eyepoint';
import * as dom from 'eyepoint/dom';
import { createGlobe } from 'eyepoint/globe';
import * as ui from 'eyepoint/ui';
import * as solids from '../../support/solids.js';

const [container, canvas] = ['#container', 'canvas'].map((name) => document.querySelector(name));
container.style.cssText = 'position: fixed; inset: 0';
canvas.style.cssText = 'display: block; width: 100%; height: 100%; background: #9ab';

/** Makes controls that take input from the canvas, or from another element. */
function setUp(options = {}, cameraOptions = {}, input = {}, element = canvas) {
  const camera = new eyepoint.Camera({ position: [0, 0, 10], target: [0, 0, 0], ...cameraOptions });
  const controls = new eyepoint.Controls(camera, { smoothing: 0.01, ...options });
  const attachment = dom.attach(controls, element, input);
  Object.assign(window, { camera, controls, attachment, loop: dom.animate(controls, () => {}) });
}

function addMarker(options, tag = 'button', textContent = 'Mark') {
  const element = container.appendChild(Object.assign(document.createElement(tag), { textContent }));
  return Object.assign(element, { detach: ui.attachMarker(window.controls, element, options) });
}

async function frames(count = 3) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

async function rest() {
  do await frames();
  while (window.controls.active);
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const attachAll = () => [
  ...[
    ui.attachViewCube,
    ui.attachButtons,
    ui.attachPivot,
    ui.attachScaleBar,
    ui.attachJoystick,
    ui.attachClickToWalk,
    ui.attachGuides,
  ].map((attach) => attach(window.controls, container)),
  ui.attachHash(window.controls),
];

Object.assign(window, eyepoint, dom, ui, solids, { createGlobe, container, canvas });
Object.assign(window, { setUp, addMarker, attachAll, wait: frames, rest, centreOf });

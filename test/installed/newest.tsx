// Libraries that ask for three's own OrbitControls by type. It is only compiled.
import { OrbitControls } from 'eyepoint/orbit-controls';
import * as Fiber from 'eyepoint/react';
import { useRef } from 'react';
import { PerspectiveCamera, WebGLRenderer } from 'three';
import type { OrbitControls as Original } from 'three/addons/controls/OrbitControls.js';
import type { OrbitControls as OfDrei } from 'three-stdlib';
import { ViewportGizmo } from 'three-viewport-gizmo';

const camera = new PerspectiveCamera();
const controls = new OrbitControls(camera, document.body);
export const original: Original = controls;
new ViewportGizmo(camera, new WebGLRenderer()).attachControls(controls);

export const App = () => <Fiber.OrbitControls ref={useRef<OfDrei>(null)} />;

// Code as people write it for three's and drei's controls. It is only compiled.
import { Canvas } from '@react-three/fiber';
import { type Controls, limits, moveTo } from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import { attach } from 'eyepoint/dom';
import { MapControls, OrbitControls } from 'eyepoint/orbit-controls';
import * as Fiber from 'eyepoint/react';
import { createControls } from 'eyepoint/three';
import { useRef } from 'react';
import { MOUSE, PerspectiveCamera, TOUCH, type Vector3 } from 'three';

const canvas = document.createElement('canvas');
const orbit = new OrbitControls(new PerspectiveCamera(), canvas);
orbit.target.set(0, 1, 0);
orbit.mouseButtons = { LEFT: MOUSE.PAN, RIGHT: MOUSE.ROTATE };
orbit.touches.ONE = TOUCH.PAN;
orbit.listenToKeyEvents(window);
orbit.addEventListener('change', () => orbit.getAzimuthalAngle().toFixed());
moveTo(orbit.eyepoint, { yaw: 1 });
export const map: OrbitControls = new MapControls(new PerspectiveCamera(), canvas);
attach(createControls(new PerspectiveCamera()), canvas, { allow: { pan: false } });

const springs = new CameraControls(new PerspectiveCamera(), canvas);
springs.mouseButtons.left = CameraControls.ACTION.TRUCK;
springs.addEventListener('rest', ({ type }) =>
  springs.setLookAt(1, 2, 3, 0, 0, type.length, true).then(() => {}),
);

// These prove that the declarations were found, and are not `any`.
// @ts-expect-error
orbit.minDistance = 'near';
// @ts-expect-error
export const wrong = <Fiber.OrbitControls minDistance="near" />;

export function App() {
  const plain = useRef<Controls>(null);
  const rich = useRef<Fiber.FiberControls>(null);
  const theirs = useRef<{ target: Vector3; update(): void }>(null);
  const springy = useRef<Fiber.CameraControls>(null);
  return (
    <Canvas>
      <Fiber.EyepointControls ref={plain} features={[limits({ distance: [1, 5] })]} />
      <Fiber.EyepointControls ref={rich} view={{ yaw: 1 }} insets={{ left: 300 }} makeDefault />
      <Fiber.OrbitControls ref={theirs} target={[0, 1, 0]} onChange={(event) => event?.target.object} />
      <Fiber.CameraControls ref={springy} smoothTime={0.5} onRest={() => springy.current?.reset(true)} />
      <Fiber.MapControls enableRotate={false} maxPolarAngle={1} />
    </Canvas>
  );
}
